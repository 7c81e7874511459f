package sandbox

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"
)

// MostFiles is how many files and folders a box may hold.
const MostFiles = 20_000

// lookEvery is how often a running program is compared with its limits.
const lookEvery = 100 * time.Millisecond

// supervise returns why a command did not succeed, or nothing if it did.
func (b *Box) supervise(ctx context.Context, cmd *exec.Cmd) (cause string, exited bool) {
	// Linux ends the program when the thread that started it does.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	isolate(cmd)
	if err := cmd.Start(); err != nil {
		return fmt.Sprintf("could not be started (%v)", err), false
	}
	restrict(cmd.Process, b.limits, b.baseline)
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()

	looks := time.NewTicker(lookEvery)
	defer looks.Stop()
	for cause == "" {
		select {
		case <-ended:
			endAll(cmd.Process)
			return b.verdictOn(cmd.ProcessState)
		case <-ctx.Done():
			cause = "was stopped"
		case <-looks.C:
			cause = b.limitPassed(cmd.Process)
		}
	}
	endAll(cmd.Process)
	<-ended
	return cause, false
}

func (b *Box) verdictOn(state *os.ProcessState) (cause string, exited bool) {
	if cause := b.outputPassed(); cause != "" {
		return cause, false
	}
	switch {
	case state == nil:
		return "could not be waited for", false
	case state.Success():
		return "", false
	case state.Exited():
		return fmt.Sprintf("failed, with exit status %d", state.ExitCode()), true
	}
	return fmt.Sprintf("was ended by the system (%s)", state), false
}

func (b *Box) limitPassed(p *os.Process) string {
	switch {
	case time.Now().After(b.deadline):
		return fmt.Sprintf("was stopped, as it passed the time limit of %d seconds", int(b.limits.Time.Seconds()))
	case memoryOf(p) > b.limits.Memory:
		return fmt.Sprintf("was stopped, as it passed the memory limit of %d MB", b.limits.Memory>>20)
	}
	return b.outputPassed()
}

func (b *Box) outputPassed() string {
	size, files := b.measure()
	switch {
	case files > MostFiles:
		return fmt.Sprintf("made more than the limit of %d files", MostFiles)
	case max(0, size-b.baseline)+b.printed.Load() > b.limits.Output:
		return fmt.Sprintf("wrote more than the output limit of %d MB", b.limits.Output>>20)
	}
	return ""
}

// measure adds up the box's files. The program may be changing them, so any that cannot be read is passed over.
func (b *Box) measure() (size int64, files int) {
	_ = filepath.WalkDir(b.top, func(_ string, entry fs.DirEntry, err error) error {
		files++
		if files > MostFiles {
			return fs.SkipAll
		}
		if err == nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				size += info.Size()
			}
		}
		return nil
	})
	return size, files
}
