//go:build linux

package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/testing/mailstack"
	"github.com/induna/induna/mailer"
)

const moderator = "moderator@club.test"

// program is the real binary, built once.
var program string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "induna-ordeal")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // It holds only the program.
	program = filepath.Join(dir, "induna")
	if out, err := exec.Command("go", "build", "-o", program, "../../../induna").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("building induna: %v\n%s", err, out))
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

	mu     sync.Mutex
	daemon *exec.Cmd
	ended  chan struct{}
	log    []string
}

// newHost writes the settings for an account, with some more lines of the [mail] table.
func newHost(t *testing.T, a mailer.Account, more string) *host {
	h := &host{t: t, data: t.TempDir()}
	mailstack.Configure(t, h.data, a, "poll = '200ms'\n"+more)
	t.Cleanup(func() {
		if h.signal(syscall.SIGKILL); t.Failed() {
			t.Logf("the end of the daemon's log:\n%s", strings.Join(h.log[max(0, len(h.log)-40):], "\n"))
		}
	})
	return h
}

func (h *host) run(args ...string) string {
	h.t.Helper()
	out, err := exec.Command(program, append(args, "--data", h.data)...).CombinedOutput()
	if err != nil {
		h.t.Fatalf("induna %s: %v\n%s", args, err, out)
	}
	return string(out)
}

func (h *host) outbox() (listing outbox.Listing) {
	must(h.t, json.Unmarshal([]byte(h.run("outbox", "--json")), &listing))
	return listing
}

// start runs the daemon, unless it is running.
func (h *host) start() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.daemon != nil {
		return
	}
	daemon, ended := exec.Command(program, "serve", "--data", h.data), make(chan struct{})
	log, err := daemon.StderrPipe()
	must(h.t, err)
	must(h.t, daemon.Start())
	h.daemon, h.ended = daemon, ended
	go func() {
		defer close(ended)
		for lines := bufio.NewScanner(log); lines.Scan(); {
			h.note(lines.Text())
		}
		if err := daemon.Wait(); daemon.ProcessState.ExitCode() > 0 {
			h.t.Errorf("the daemon gave up: %v", err)
		}
	}()
}

func (h *host) note(line string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.log = append(h.log, line)
	if strings.Contains(line, "msg=sent") || strings.Contains(line, "outcome=played") {
		h.work.Add(1)
	} else if strings.Contains(line, "database cannot be written") {
		h.diskFaults.Add(1)
	}
}

func (h *host) logged(words string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return strings.Contains(strings.Join(h.log, "\n"), words)
}

// signal ends the daemon, if it is running, and waits until it has gone.
func (h *host) signal(s syscall.Signal) {
	h.mu.Lock()
	daemon, ended := h.daemon, h.ended
	h.daemon = nil
	h.mu.Unlock()
	if daemon != nil {
		_ = daemon.Process.Signal(s) // If it has ended by itself, that is reported.
		<-ended
	}
}

// limitDisk makes the daemon's every write fail past some length of file, as on a full disk.
func (h *host) limitDisk(bytes uint64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := unix.Prlimit(h.daemon.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil); err != nil {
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

// patience only keeps a failing test from hanging.
const patience = 3 * time.Minute

func (h *host) await(what string, done func() bool) {
	h.t.Helper()
	if !within(patience, func() bool { return h.t.Failed() || done() }) || h.t.Failed() {
		h.t.Fatalf("gave up waiting for %s", what)
	}
}
