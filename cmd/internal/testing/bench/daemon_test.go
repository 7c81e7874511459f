//go:build linux

package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/testing/program"
)

// build returns the path of the real program.
func build(b *testing.B) string {
	path, err := program.Build(b.TempDir())
	must(b, err)
	return path
}

// daemon is a running "induna serve" that is being measured. Anything but news in its log fails the benchmark.
type daemon struct {
	*program.Daemon
	b *testing.B
}

func serve(b *testing.B, binary, data string) *daemon {
	check := func(line string) {
		// A private export puts its game on hold, with a warning.
		if !strings.Contains(line, "level=INFO") && !strings.Contains(line, "cause=moved") {
			b.Error(line)
		}
	}
	d := &daemon{b: b, Daemon: program.Serve(b, program.Options{Path: binary, Data: data, OnLog: check})}
	b.Cleanup(d.stop)
	return d
}

func (d *daemon) stop() { d.Signal(syscall.SIGTERM) }

func (d *daemon) logged(words string) bool { return d.Find(words) != "" }

// await returns when the log had its nth line with some words.
func (d *daemon) await(words string, n int) (at time.Time) {
	d.b.Helper()
	read := 0
	until(d.b, fmt.Sprintf("%q in the log", words), func() bool {
		for log := d.Log(); read < len(log) && n > 0; read++ {
			if strings.Contains(log[read].Text, words) {
				n--
				at = log[read].At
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
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", d.Pid))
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
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", d.Pid))
	must(d.b, err)
	_, value, _ := strings.Cut(string(text), field+":")
	_, err = fmt.Sscan(value, &mb)
	must(d.b, err)
	return mb * 1024 / 1e6
}
