//go:build linux

package bench

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// build returns the real program.
func build(b *testing.B) string {
	program := filepath.Join(b.TempDir(), "induna")
	if out, err := exec.Command("go", "build", "-o", program, "../../../induna").CombinedOutput(); err != nil {
		b.Fatalf("building induna: %v\n%s", err, out)
	}
	return program
}

// daemon is a running "induna serve".
type daemon struct {
	b       *testing.B
	process *os.Process
	began   time.Time
	ended   chan struct{}

	mu  sync.Mutex
	log []logLine
}

type logLine struct {
	at   time.Time
	text string
}

func serve(b *testing.B, program, data string) *daemon {
	command := exec.Command(program, "serve", "--data", data)
	log, err := command.StderrPipe()
	must(b, err)
	d := &daemon{b: b, began: time.Now(), ended: make(chan struct{})}
	must(b, command.Start())
	d.process = command.Process
	go func() {
		defer close(d.ended)
		for lines := bufio.NewScanner(log); lines.Scan(); {
			d.mu.Lock()
			d.log = append(d.log, logLine{time.Now(), lines.Text()})
			d.mu.Unlock()
			// A private export puts its game on hold, with a warning.
			if !strings.Contains(lines.Text(), "level=INFO") && !strings.Contains(lines.Text(), "cause=moved") {
				b.Error(lines.Text())
			}
		}
		if err := command.Wait(); err != nil {
			b.Errorf("the daemon ended with %v", err)
		}
	}()
	b.Cleanup(d.stop)
	return d
}

func (d *daemon) stop() {
	_ = d.process.Signal(syscall.SIGTERM) // It may have been stopped already.
	<-d.ended
}

// await returns when the log had its nth line with some words.
func (d *daemon) await(words string, n int) (at time.Time) {
	d.b.Helper()
	read := 0
	until(d.b, fmt.Sprintf("%q in the log", words), func() bool {
		d.mu.Lock()
		defer d.mu.Unlock()
		for ; read < len(d.log) && n > 0; read++ {
			if strings.Contains(d.log[read].text, words) {
				n, at = n-1, d.log[read].at
			}
		}
		return n == 0
	})
	return at
}

func until(b *testing.B, what string, done func() bool) {
	b.Helper()
	for giveUp := time.Now().Add(5 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if b.Failed() || time.Now().After(giveUp) {
			b.Fatalf("gave up waiting for %s", what)
		}
	}
}

// processor returns the time for which its threads have run.
func (d *daemon) processor() (total time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", d.process.Pid))
	for _, file := range threads {
		var ran time.Duration
		if text, err := os.ReadFile(file); err == nil {
			_, err = fmt.Sscan(string(text), &ran)
			must(d.b, err)
		}
		total += ran
	}
	return total
}

// megabytes returns a field of the kernel's account of its memory.
func (d *daemon) megabytes(field string) (mb float64) {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", d.process.Pid))
	must(d.b, err)
	_, value, _ := strings.Cut(string(text), field+":")
	_, err = fmt.Sscan(value, &mb)
	must(d.b, err)
	return mb * 1024 / 1e6
}

func (d *daemon) logged(words string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.ContainsFunc(d.log, func(l logLine) bool { return strings.Contains(l.text, words) })
}
