// Package daemon keeps a club's mail moving. Its loops run side by side and meet
// only in the database: the inbox, the outbox, the bots, the held letters, the
// logbook, the backups, the pruning, the purge of erased members, the archive and the watch on their health.
package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"

	systemd "github.com/coreos/go-systemd/v22/daemon"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/datadir"
	"github.com/induna/induna/cmd/internal/host/wait"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/postoffice"
)

// ErrRunning is returned by Run when the data folder has a daemon already.
var ErrRunning = errors.New("another induna is already serving this data folder")

// Run serves a club until the context ends, and returns once all its work is put
// away. It calls ready when commands and letters can be taken, and again after a restore.
func Run(ctx context.Context, c config.Config, handler slog.Handler, ready func()) (err error) {
	if err := datadir.RemainOwner(); err != nil {
		return err
	}
	open, err := datadir.Make(c.Data)
	if err != nil {
		return err
	}
	// The database's own lock would not do: commands take it too, and a restore lets it go.
	release, err := datadir.Lock(c.Data)
	if errors.Is(err, datadir.ErrLocked) {
		return fmt.Errorf("%w: %s", ErrRunning, c.Data)
	} else if err != nil {
		return err
	}
	defer release()
	shareProcessors()
	var account mailer.Account
	if c.Mail != nil {
		account, err = c.Mail.Account()
		if err != nil {
			return err
		}
	}
	log := slog.New(discreet{unaddressed{handler, c.Address}, account.Password})
	if open != "" {
		log.Warn("other users can look into the club's folder, which is left as it is", "data", c.Data, "because", open)
	}
	for {
		d := &daemon{Config: c, account: account, log: log}
		err := d.run(ctx, ready)
		swap := d.restoring.Load()
		if swap == nil {
			return advise(c, err)
		}
		if err := replace(c, *swap); err != nil {
			return err
		}
		log.Info("a backup has been put in place, and the daemon starts again", "old_database", swap.Aside)
	}
}

// daemon is one run, from opening the database to closing it.
type daemon struct {
	config.Config
	account mailer.Account
	log     *slog.Logger
	club    *club
	// restoring is set if the run ends so that a backup can be put in place.
	restoring atomic.Pointer[control.Swap]

	letters, retry, jobs, answers, circulars, held, lines, site, purges wait.Bell
	// backingUp is held while a backup is made or changed.
	backingUp sync.Mutex
}

func (d *daemon) run(ctx context.Context, ready func()) (err error) {
	client, m, err := reach(d.Config, d.log)
	if client != nil {
		return errors.Join(fmt.Errorf("%w: %s", ErrRunning, d.Data), client.Close())
	} else if err != nil {
		return err
	}
	defer func() { err = errors.Join(cmp.Or(m.Store.Damage(), err), m.Store.Close()) }()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// To write on in a damaged file would make it worse. Letters wait in the inbox.
	go func() {
		select {
		case <-m.Store.Failed():
			stop()
		case <-ctx.Done():
		}
	}()

	for _, bell := range []*wait.Bell{&d.letters, &d.retry, &d.jobs, &d.answers, &d.circulars, &d.held, &d.lines, &d.site, &d.purges} {
		*bell = wait.NewBell()
	}
	m.Committed = func() {
		for _, bell := range []wait.Bell{d.letters, d.jobs, d.answers, d.circulars, d.held, d.lines, d.site, d.purges} {
			bell.Ring()
		}
	}
	m.Retried = func() { d.letters.Ring(); d.retry.Ring() }
	m.Restart = func(swap control.Swap) { d.restoring.Store(&swap); stop() }
	m.OnFailure = m.Watch.OnFailure
	m.scribe.report = m.Watch.Report
	m.Watch.Start(d.account.Password)
	d.club = m
	if d.Endpoints.IsValid() {
		stopEndpoints, errEndpoints := m.Watch.Serve(d.Endpoints)
		if errEndpoints != nil {
			return errEndpoints
		}
		defer func() { err = errors.Join(err, stopEndpoints()) }()
		d.log.Info("serving /healthz and /metrics", "at", d.Endpoints)
	}
	stopControl, err := control.Serve(d.Data, m.Club)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stopControl()) }()
	if err := forgetPostOffice(d.Data); err != nil {
		return err
	}
	if d.Mail != nil {
		return d.serve(ctx, func(string) bool { return true }, ready)
	}

	office, err := openPostOffice(d.Config, d.log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, office.close()) }()
	// The post office is at hand, so whoever waits for it finds the club up to date.
	d.account = office.Account(d.Address)
	if !d.catchUp(ctx) {
		return nil
	}
	if err := office.announce(d.Address, d.log); err != nil {
		return err
	}
	// Letters for the world outside are kept until the club has an account.
	return d.serve(ctx, postoffice.Serves, ready)
}

func (d *daemon) serve(ctx context.Context, serves func(address string) bool, ready func()) error {
	m := d.club
	d.account.Name = d.Club
	inbox, err := newInbox(d.Config, m.Moderator, d.account, m.Watch)
	if err != nil {
		return err
	}
	sweeper := &sweeper{daemon: d}
	sweeper.watch(inbox)
	var restored atomic.Bool
	restored.Store(!d.caughtUp())
	sent := wait.NewBell()
	tried := func() {
		sweeper.stir()
		sent.Ring()
	}
	out := &outbox.Outbox{
		Store: m.Store, Renderer: m, Budget: m.Budget, Connections: outbox.MostConnections, Tried: tried, Now: m.Now, Log: d.log,
		Probe: m.Probe, Host: d.Alerts.To,
		// A letter that was waiting in a backup may be to, or quote, a member who has since been erased.
		Serves: func(address string) bool {
			return serves(address) && (!restored.Load() || strings.EqualFold(address, d.Alerts.To))
		},
		Connect: func(ctx context.Context) (outbox.Sender, error) { return d.account.Connect(ctx) },
	}
	var loops sync.WaitGroup
	loops.Go(func() { out.Run(ctx, d.letters, d.retry) })
	loops.Go(func() { m.scribe.keepOnDisk(ctx, d.lines, d.log) })
	loops.Go(func() { d.sentry().Run(ctx) })
	d.log.Info("serving", "address", d.Address, "data", d.Data)
	d.notify(systemd.SdNotifyReady)
	ready()
	// Nothing may be played until it is known that the database is not an old copy.
	if d.Mail == nil || d.catchUp(ctx) {
		restored.Store(false)
		d.letters.Ring()
		loops.Go(func() { (&purger{d, sweeper}).run(ctx) })
		loops.Go(func() { watchInbox(ctx, inbox, m.Watch) })
		loops.Go(func() { playBots(ctx, m.Moderator, d.jobs, m.Watch) })
		loops.Go(func() { writeAnswers(ctx, m.Moderator, d.answers) })
		loops.Go(func() { sendCirculars(ctx, m.Moderator, d.circulars) })
		loops.Go(func() { releaseHeld(ctx, m.Moderator, d.held) })
		loops.Go(func() { m.scribe.keepInMailbox(ctx, d.logbookMailbox(), d.log) })
		loops.Go(func() { d.keepBackups(ctx) })
		loops.Go(func() { d.keepPruned(ctx, sent) })
		loops.Go(func() { d.keepArchive(ctx) })
	}
	loops.Wait()
	d.log.Info("stopped")
	return nil
}
