//go:build linux

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/testing/program"
	"github.com/induna/induna/mailer"
)

const moderator = "moderator@club.test"

// binary is the real binary, built once.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "induna-e2e")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // It holds only the program.
	binary, err = program.Build(dir)
	if err != nil {
		panic(err)
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// host is a club's folder and the daemon that serves it.
type host struct {
	t    *testing.T
	data string
	// work counts the letters in and out that the daemon has logged, and diskFaults its failures to write.
	work, diskFaults atomic.Int64

	mu sync.Mutex
	// daemon is nil while none is running, and runs has every one that has been started.
	daemon *program.Daemon
	runs   []*program.Daemon
}

// newHost writes the settings for an account, with some more lines of the [mail] table.
func newHost(t *testing.T, a mailer.Account, more string) *host {
	h := &host{t: t, data: t.TempDir()}
	program.Configure(t, h.data, a, "poll = '200ms'\n"+more)
	t.Cleanup(func() {
		if t.Failed() && len(h.runs) > 0 {
			t.Logf("the end of the daemon's log:\n%s", h.runs[len(h.runs)-1].Tail())
		}
	})
	return h
}

// start runs the daemon, unless it is running.
func (h *host) start() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.daemon == nil {
		h.daemon = program.Serve(h.t, program.Options{Path: binary, Data: h.data, OnLog: h.count})
		h.runs = append(h.runs, h.daemon)
	}
}

func (h *host) count(line string) {
	if strings.Contains(line, "msg=sent") || strings.Contains(line, "outcome=played") {
		h.work.Add(1)
	} else if strings.Contains(line, "database cannot be written") {
		h.diskFaults.Add(1)
	}
}

// logged reports whether any run of the daemon has logged some words.
func (h *host) logged(words string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.ContainsFunc(h.runs, func(run *program.Daemon) bool { return run.Find(words) != "" })
}

// signal ends the daemon, if it is running, and waits until it has gone.
func (h *host) signal(s syscall.Signal) {
	h.mu.Lock()
	daemon := h.daemon
	h.daemon = nil
	h.mu.Unlock()
	if daemon != nil {
		daemon.Signal(s)
	}
}

func (h *host) run(args ...string) string {
	h.t.Helper()
	out, err := exec.Command(binary, append(args, "--data", h.data)...).CombinedOutput()
	if err != nil {
		h.t.Fatalf("induna %s: %v\n%s", args, err, out)
	}
	return string(out)
}

func (h *host) outbox() (listing outbox.Listing) {
	must(h.t, json.Unmarshal([]byte(h.run("outbox", "--json")), &listing))
	return listing
}

// limitDisk makes the daemon's every write fail past some length of file, as on a full disk.
func (h *host) limitDisk(bytes uint64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := unix.Prlimit(h.daemon.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil); err != nil {
		h.t.Error(err)
	}
}

// within polls until something is so, or the time is up.
func within(most time.Duration, done func() bool) bool {
	for end := time.Now().Add(most); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(end) {
			return false
		}
	}
	return true
}

// timeout only keeps a failing test from hanging.
const timeout = 3 * time.Minute

func (h *host) await(what string, done func() bool) {
	h.t.Helper()
	if !within(timeout, func() bool { return h.t.Failed() || done() }) || h.t.Failed() {
		h.t.Fatalf("gave up waiting for %s", what)
	}
}
