// Package sandbox runs a program that the host has installed, in a folder of its own and within limits.
//
// The program has no shell and none of the moderator's environment but its PATH. When it ends, or passes a limit,
// so do the processes that it started. This guards the club against a program's faults, and not against
// its malice: it runs as the moderator's user, and can read whatever that user can.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/induna/induna/store/atomicfile"
)

// Limits bound all the commands that are run in one Box.
type Limits struct {
	Time time.Duration
	// Memory is the most that may be in use at once. Output is the most that may be printed, and added to the folder.
	Memory, Output int64
}

// Command is a program and its arguments.
type Command struct {
	Args []string
	// Env has settings in the form NAME=value, and Input is what the program is given to read.
	Env   []string
	Input string
}

// Box is a folder in which commands are run. It is for one goroutine.
type Box struct {
	// Root is the folder. No link leads out of it.
	Root *os.Root
	// top holds the folder, and the program's home beside it.
	top    string
	limits Limits

	// These are set by the first command. Baseline is the size of the files before it.
	deadline time.Time
	baseline int64
	printed  atomic.Int64
}

// New makes an empty box within a folder, or among the system's temporary files if that is empty.
func New(parent string, limits Limits) (*Box, error) {
	if parent != "" {
		if err := atomicfile.MkdirAll(parent, 0o700); err != nil {
			return nil, err
		}
	}
	top, err := os.MkdirTemp(parent, "induna-run-")
	if err != nil {
		return nil, err
	}
	b := &Box{limits: limits}
	b.top, err = filepath.Abs(top)
	for _, folder := range []string{"world", "home"} {
		if err == nil {
			err = os.Mkdir(filepath.Join(top, folder), 0o700)
		}
	}
	if err == nil {
		b.Root, err = os.OpenRoot(filepath.Join(b.top, "world"))
	}
	if err != nil {
		Remove(top)
		return nil, fmt.Errorf("making a folder for the program: %w", err)
	}
	return b, nil
}

// Close deletes the box.
func (b *Box) Close() {
	_ = b.Root.Close() // Every file is closed already.
	Remove(b.top)
}

// Remove deletes a folder of boxes, as far as it can, even if a program has made parts of it read-only.
func Remove(folder string) {
	if os.RemoveAll(folder) == nil {
		return
	}
	_ = filepath.WalkDir(folder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(folder)
}

// Failure is a program's own: it could not be started, did not succeed, or passed a limit.
type Failure struct {
	// Command is its name and first argument, and Cause ends a sentence that starts with that.
	Command, Cause string
	// Printed is the end of what it wrote.
	Printed string
	// Exited is true if it ended by itself, with a status other than 0.
	Exited bool
}

func (f *Failure) Error() string {
	text := fmt.Sprintf("%q %s", f.Command, f.Cause)
	if last := strings.TrimSpace(f.Printed); last != "" {
		lines := strings.Split(last, "\n")
		text += ". The last that it printed was:\n" + strings.Join(lines[max(0, len(lines)-20):], "\n")
	}
	return text
}

var errUnderSudo = errors.New("a campaign's program is not run under sudo, where it could regain root; start the moderator, which will run it")

// Run runs a command to its end, and returns the last 64 KB that it printed. The
// error is a *Failure, unless the context ended or the fault was not the program's.
func (b *Box) Run(ctx context.Context, c Command) (printed string, err error) {
	if os.Getuid() != os.Geteuid() {
		return "", errUnderSudo
	}
	if b.deadline.IsZero() {
		b.deadline = time.Now().Add(b.limits.Time)
		b.baseline, _ = b.measure()
	}
	output := &tail{count: &b.printed}
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Dir = b.Root.Name()
	cmd.Env = append(b.environment(), c.Env...)
	cmd.Stdin = strings.NewReader(c.Input)
	cmd.Stdout = output
	cmd.Stderr = output
	// Something that it left running may still have its output open.
	cmd.WaitDelay = time.Second

	cause, exited := b.supervise(ctx, cmd)
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	printed = strings.ToValidUTF8(string(output.kept), "?")
	if cause == "" {
		return printed, nil
	}
	name := strings.Join(append([]string{filepath.Base(c.Args[0])}, c.Args[1:min(3, len(c.Args))]...), " ")
	return printed, &Failure{Command: fmt.Sprintf("%.60s", name), Cause: cause, Printed: printed[max(0, len(printed)-4<<10):], Exited: exited}
}

func (b *Box) environment() []string {
	home := filepath.Join(b.top, "home")
	env := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home, "LANG=C.UTF-8", "TZ=UTC"}
	if runtime.GOOS == "windows" {
		env = append(env, "TEMP="+home, "TMP="+home)
	}
	return env
}

// tail keeps the end of what is written to it, and counts all of it.
type tail struct {
	kept  []byte
	count *atomic.Int64
}

func (t *tail) Write(data []byte) (int, error) {
	const most = 64 << 10
	t.count.Add(int64(len(data)))
	t.kept = append(t.kept, data...)
	t.kept = t.kept[max(0, len(t.kept)-most):]
	return len(data), nil
}
