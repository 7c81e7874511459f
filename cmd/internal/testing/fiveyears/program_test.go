package fiveyears

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/testing/fakeclock"
	"github.com/induna/induna/cmd/internal/testing/program"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// realProgram is `induna serve`, which is killed for each spell of downtime.
type realProgram struct {
	*world
	path, data string
	clock      *fakeclock.Clock
	provider   *provider
	booted     time.Time
	// process and client are nil while it is halted.
	process *program.Daemon
	client  *control.Client
}

func newProgram(w *world, data string) *realProgram {
	d := &realProgram{world: w, data: data, provider: newProvider(w)}
	d.path, d.clock = fakeclock.Build(w.t)
	account := mailer.Account{
		Address: w.Address, Password: d.provider.password,
		IMAP: mailer.Server{Addr: d.provider.imap, Security: mailer.Plaintext},
		SMTP: mailer.Server{Addr: d.provider.smtp, Security: mailer.Plaintext},
	}
	club := fmt.Sprintf("master = %q\nnewsletter = '%s'", w.Master, w.Newsletter)
	program.WriteSettings(w.t, data, account, club, fmt.Sprintf("poll = '%s'\nper_minute = 0", tick))
	w.t.Cleanup(d.halt)
	return d
}

func (d *realProgram) boot() {
	d.must(d.Store.Close())
	d.must(d.clock.Set(d.now))
	d.provider.deliver()
	rounds := d.provider.rounds.Load()
	d.process = program.Serve(d.t, program.Options{Path: d.path, Data: d.data, Env: []string{d.clock.Env()}})
	d.await("a first look at the inbox", func() bool { return d.provider.rounds.Load() > rounds })
	var err error
	d.client, err = control.Dial(d.data)
	d.must(err)
	d.booted = d.now
}

func (d *realProgram) halt() {
	if d.process == nil {
		return
	}
	d.process.Kill()
	if d.client != nil {
		_ = d.client.Close() // The daemon has hung up.
	}
	for _, line := range d.process.Log() {
		// The outbox does right to complain of the failures that the world makes.
		expected := strings.Contains(line.Text, outOfService) || strings.Contains(line.Text, noSuchUser)
		if strings.Contains(line.Text, "level=ERROR") && !expected {
			fmt.Fprintln(&d.log, line.Text)
		}
	}
	d.process = nil
	d.client = nil
	db, err := store.Open(filepath.Join(d.data, "induna.db"), d.now)
	d.must(err)
	d.Store = db
}

func (d *realProgram) endpoint() control.Endpoint {
	if d.client == nil {
		return &control.Club{Moderator: d.Moderator}
	}
	return d.client
}

func (d *realProgram) serve() {
	if rounds := d.provider.rounds.Load(); d.now.After(d.booted) {
		d.must(d.clock.Set(d.now))
		d.await("the poll", func() bool { return d.provider.rounds.Load() > rounds })
	}
	d.provider.deliver()
	d.await("an empty inbox", d.provider.drained)
	d.await("the outbox", func() bool {
		listing, err := control.Outbox(d.client, control.None{})
		d.must(err)
		inOutage := listing.Stopped != nil && d.now.Before(d.unreachable)
		return inOutage || !slices.ContainsFunc(listing.Letters, func(l outbox.Letter) bool { return l.State == outbox.Due })
	})
}

// await takes the program's letters meanwhile. Its time limit only keeps a failing test from hanging.
func (d *realProgram) await(what string, done func() bool) {
	nudges := time.NewTicker(time.Second)
	defer nudges.Stop()
	for end := time.Now().Add(3 * time.Minute); !done(); {
		select {
		case h := <-d.provider.deliveries:
			h.result <- d.Send(h.letter)
		case <-nudges.C:
			d.must(d.clock.Nudge())
		case <-time.After(time.Millisecond):
		}
		if time.Now().After(end) {
			d.t.Fatalf("gave up waiting for %s at %v; the log ends:\n%s", what, d.now, d.process.Tail())
		}
	}
}
