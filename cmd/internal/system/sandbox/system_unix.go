//go:build unix && !linux

package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
)

// isolate gives a program a process group of its own.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// restrict does nothing, since only Linux can set another process's limits.
func restrict(*os.Process, Limits, int64) {}

// memoryOf adds up what is resident in a program's process group, which ps gives in kilobytes.
func memoryOf(p *os.Process) (size int64) {
	listed, _ := exec.Command("/bin/ps", "-A", "-o", "pgid=,rss=").Output() // Without it, nothing is counted.
	for line := range strings.Lines(string(listed)) {
		var group int
		var resident int64
		if _, err := fmt.Sscan(line, &group, &resident); err == nil && group == p.Pid {
			size += resident << 10
		}
	}
	return size
}

// endAll kills a program's process group, which may have ended already.
func endAll(p *os.Process) {
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL)
	_ = p.Kill()
}
