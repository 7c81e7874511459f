package fiveyears

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/testing/fakeclock"
	"github.com/induna/induna/store"
)

// program is `induna serve`, which is killed for each spell of downtime.
type program struct {
	*world
	path, data string
	clock      *fakeclock.Clock
	provider   *provider
	booted     time.Time
	// process and client are nil while it is halted.
	process *exec.Cmd
	client  *control.Client
}

func newProgram(w *world, data string) *program {
	d := &program{world: w, data: data, provider: newProvider(w)}
	d.path, d.clock = fakeclock.Build(w.t)
	settings := fmt.Sprintf("[club]\nmaster = %q\nnewsletter = '%s'\n[mail]\naddress = %q\npassword_file = 'password'\npoll = '%s'\nper_minute = 0\n",
		w.Master, w.Newsletter, w.Address, tick)
	for table, addr := range map[string]string{"imap": d.provider.imap, "smtp": d.provider.smtp} {
		name, port, _ := strings.Cut(addr, ":")
		settings += fmt.Sprintf("[mail.%s]\nhost = %q\nport = %s\nsecurity = 'none'\n", table, name, port)
	}
	w.must(os.WriteFile(filepath.Join(data, "induna.toml"), []byte(settings), 0o600))
	w.must(os.WriteFile(filepath.Join(data, "password"), []byte(d.provider.password), 0o600))
	w.t.Cleanup(d.halt)
	return d
}

func (d *program) boot() {
	log, err := os.Create(filepath.Join(d.data, "log"))
	d.must(errors.Join(err, d.Store.Close(), d.clock.Set(d.now)))
	d.provider.deliver()
	rounds := d.provider.rounds.Load()
	process := exec.Command(d.path, "serve", "--data", d.data)
	process.Env, process.Stderr = append(os.Environ(), d.clock.Env()), log
	d.must(errors.Join(process.Start(), log.Close()))
	d.process = process
	d.await("a first look at the inbox", func() bool { return d.provider.rounds.Load() > rounds })
	d.client, err = control.Dial(d.data)
	d.must(err)
	d.booted = d.now
}

func (d *program) halt() {
	if d.process == nil {
		return
	}
	d.must(d.process.Process.Kill())
	_ = d.process.Wait() // It reports the kill.
	if d.client != nil {
		_ = d.client.Close()
	}
	d.process, d.client = nil, nil
	log, errLog := os.ReadFile(filepath.Join(d.data, "log"))
	for line := range strings.Lines(string(log)) {
		// The outbox does right to complain of the failures that the world makes.
		if strings.Contains(line, "level=ERROR") && !strings.Contains(line, outOfService) && !strings.Contains(line, noSuchUser) {
			d.log.WriteString(line)
		}
	}
	db, err := store.Open(filepath.Join(d.data, "induna.db"), d.now)
	d.must(errors.Join(err, errLog))
	d.Store = db
}

func (d *program) desk() control.Endpoint {
	if d.client == nil {
		return &control.Club{Moderator: d.Moderator}
	}
	return d.client
}

func (d *program) serve() {
	if rounds := d.provider.rounds.Load(); d.now.After(d.booted) {
		d.must(d.clock.Set(d.now))
		d.await("the poll", func() bool { return d.provider.rounds.Load() > rounds })
	}
	d.provider.deliver()
	d.await("an empty inbox", d.provider.drained)
	d.await("the outbox", func() bool {
		listing, err := control.Outbox(d.client, control.None{})
		d.must(err)
		return listing.Stopped != nil && d.now.Before(d.unreachable) || !slices.ContainsFunc(listing.Letters, func(l outbox.Letter) bool { return l.State == outbox.Due })
	})
}

// await takes the program's letters meanwhile. Its patience only keeps a failing test from hanging.
func (d *program) await(what string, done func() bool) {
	nudges := time.NewTicker(time.Second)
	defer nudges.Stop()
	for end := time.Now().Add(3 * time.Minute); !done(); {
		select {
		case h := <-d.provider.handed:
			h.verdict <- d.Send(h.letter)
		case <-nudges.C:
			d.must(d.clock.Nudge())
		case <-time.After(time.Millisecond):
		}
		if time.Now().After(end) {
			log, _ := os.ReadFile(filepath.Join(d.data, "log"))
			d.t.Fatalf("gave up waiting for %s at %v; the log ends:\n%s", what, d.now, log[max(0, len(log)-3000):])
		}
	}
}
