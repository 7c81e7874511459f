package sandbox

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// isolate gives a program a process group of its own, and has it end if the moderator is killed.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// restrict sets the kernel's own limits, which catch a program that grows too fast to be seen doing so.
// They are looser than ours, which can say what happened. Where they cannot be set, ours still hold.
func restrict(p *os.Process, limits Limits, baseline int64) {
	const reserved = 1 << 30 // A language's runtime may ask for this much and never use it.
	for resource, most := range map[int]int64{
		unix.RLIMIT_DATA:  2*limits.Memory + reserved,
		unix.RLIMIT_FSIZE: baseline + 2*limits.Output,
		unix.RLIMIT_CORE:  0,
	} {
		_ = unix.Prlimit(p.Pid, resource, &unix.Rlimit{Cur: uint64(most), Max: uint64(most)}, nil)
	}
}

// memoryOf adds up what is resident in a program's process group. proc(5) numbers the fields.
func memoryOf(p *os.Process) (size int64) {
	const afterName, groupField, residentField = 3, 5, 24
	group := strconv.Itoa(p.Pid)
	processes, _ := filepath.Glob("/proc/[0-9]*/stat") // The pattern is good.
	for _, name := range processes {
		stat, _ := os.ReadFile(name) // A process that has ended has no fields.
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if len(fields) > residentField-afterName && fields[groupField-afterName] == group {
			pages, _ := strconv.ParseInt(fields[residentField-afterName], 10, 64)
			size += pages * int64(os.Getpagesize())
		}
	}
	return size
}

// endAll kills a program's process group, which may have ended already.
func endAll(p *os.Process) {
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL)
	_ = p.Kill()
}
