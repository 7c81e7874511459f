// Package fakeclock builds the real program on a clock that a test can set.
package fakeclock

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/testing/program"
)

// clockSource goes into package time. Its clock runs on from wherever a file last put it, and each change to the file ends any After.
const clockSource = `package time

import ("sync/atomic"; "syscall")

var lead atomic.Int64

func init() {
	path, _ := syscall.Getenv("FAKE_CLOCK")
	look := func() {
		text, _ := readFile(path)
		if ahead, err := ParseDuration(string(text)); err == nil {
			lead.Store(int64(ahead))
		}
	}
	look()
	go func() { for { Sleep(Millisecond); look() } }()
}

func Now() Time { return machineNow().Round(0).Add(Duration(lead.Load())) }

func After(d Duration) <-chan Time {
	end, was, c := Now().Add(d), lead.Load(), make(chan Time, 1)
	go func() {
		for Now().Before(end) && lead.Load() == was {
			Sleep(min(5*Millisecond, Until(end)))
		}
		c <- Now()
	}()
	return c
}
`

// Clock is a file that sets the time of a program.
type Clock struct {
	file string
	lead time.Duration
}

// Build builds induna from its own source unchanged, against a package time that obeys a Clock.
func Build(t testing.TB) (path string, clock *Clock) {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	must(err)
	library := filepath.Join(strings.TrimSpace(string(root)), "src", "time")
	put := func(name, text string) {
		overlay.Replace[filepath.Join(library, name)] = filepath.Join(dir, name)
		must(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	for name, function := range map[string]string{"time.go": "Now(", "sleep.go": "After("} {
		text, err := os.ReadFile(filepath.Join(library, name))
		must(err)
		put(name, strings.Replace(string(text), "\nfunc "+function, "\nfunc machine"+function, 1))
	}
	put("fakeclock.go", clockSource)
	list, err := json.Marshal(overlay)
	must(err)
	must(os.WriteFile(filepath.Join(dir, "overlay.json"), list, 0o600))
	path, err = program.Build(dir, "-overlay", filepath.Join(dir, "overlay.json"))
	must(err)
	return path, &Clock{file: filepath.Join(dir, "clock")}
}

// Env is the variable that a program needs in order to obey the clock.
func (c *Clock) Env() string { return "FAKE_CLOCK=" + c.file }

// Set moves the clock, which runs on from there.
func (c *Clock) Set(to time.Time) error {
	c.lead = time.Until(to)
	return c.Nudge()
}

// Nudge ends a wait that began just after the clock was set.
func (c *Clock) Nudge() error {
	c.lead++
	if err := os.WriteFile(c.file+".new", []byte(c.lead.String()), 0o600); err != nil {
		return err
	}
	return os.Rename(c.file+".new", c.file)
}
