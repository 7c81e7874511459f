package program

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// Options say how to run a daemon.
type Options struct {
	// Path is the program's, and Data the club's folder.
	Path, Data string
	// Env is added to the test's own environment.
	Env []string
	// OnLog, if set, is called with each line of the log, from another goroutine.
	OnLog func(line string)
}

// Daemon is a running "induna serve". It is safe for concurrent use.
type Daemon struct {
	// Started is just before the process was.
	Started time.Time
	Pid     int

	process *os.Process
	ended   chan struct{}
	mu      sync.Mutex
	log     []LogLine
}

// LogLine is a line of a daemon's log, and when the test read it.
type LogLine struct {
	At   time.Time
	Text string
}

// Serve starts a daemon, and does not wait for it to be ready. The test fails if
// the daemon exits with an error. One that is still running when the test ends is killed.
func Serve(tb testing.TB, options Options) *Daemon {
	tb.Helper()
	command := exec.Command(options.Path, "serve", "--data", options.Data)
	command.Env = append(os.Environ(), options.Env...)
	stderr, err := command.StderrPipe()
	if err != nil {
		tb.Fatal(err)
	}
	d := &Daemon{Started: time.Now(), ended: make(chan struct{})}
	if err := command.Start(); err != nil {
		tb.Fatal(err)
	}
	d.process = command.Process
	d.Pid = command.Process.Pid
	go func() {
		defer close(d.ended)
		d.readLog(stderr, options.OnLog)
		err := command.Wait()
		// The code is -1 for a process that a signal has killed.
		if command.ProcessState.ExitCode() > 0 {
			tb.Errorf("the daemon ended with %v; its log ends:\n%s", err, d.Tail())
		}
	}()
	tb.Cleanup(d.Kill)
	return d
}

func (d *Daemon) readLog(from io.Reader, onLog func(string)) {
	lines := bufio.NewScanner(from)
	for lines.Scan() {
		d.mu.Lock()
		d.log = append(d.log, LogLine{At: time.Now(), Text: lines.Text()})
		d.mu.Unlock()
		if onLog != nil {
			onLog(lines.Text())
		}
	}
}

// Signal sends the daemon a signal that ends it, and waits until it has gone and all its log has been read.
func (d *Daemon) Signal(signal os.Signal) {
	_ = d.process.Signal(signal) // It may have ended already.
	<-d.ended
}

// Kill ends the daemon as a crash would.
func (d *Daemon) Kill() { d.Signal(os.Kill) }

// Log returns the log so far.
func (d *Daemon) Log() []LogLine {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clip(d.log)
}

// Find returns the first line of the log that has some words, or "" if none has.
func (d *Daemon) Find(words string) string {
	for _, line := range d.Log() {
		if strings.Contains(line.Text, words) {
			return line.Text
		}
	}
	return ""
}

// Tail returns the end of the log, for a test's failure.
func (d *Daemon) Tail() string {
	const most = 40
	log := d.Log()
	var text strings.Builder
	for _, line := range log[max(0, len(log)-most):] {
		fmt.Fprintln(&text, line.Text)
	}
	return text.String()
}
