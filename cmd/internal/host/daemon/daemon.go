package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"

	systemd "github.com/coreos/go-systemd/v22/daemon"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/cmd/internal/host/localmail"
	"github.com/induna/induna/cmd/internal/host/recovery"
	"github.com/induna/induna/cmd/internal/host/safelog"
	"github.com/induna/induna/cmd/internal/system/datadir"
	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/mailer"
)

// ErrRunning is returned by Run when the data folder has a daemon already.
var ErrRunning = errors.New("another induna is already serving this data folder")

// Run serves a club until the context ends, and returns once all its loops have stopped.
// It calls ready when commands and letters can be taken, and again after a restore.
func Run(ctx context.Context, c config.Config, handler slog.Handler, ready func()) error {
	if err := datadir.RemainOwner(); err != nil {
		return err
	}
	whyOpen, err := datadir.Make(c.Data)
	if err != nil {
		return err
	}
	// The database's own lock would not do: commands take it too, and a restore lets it go.
	unlock, err := datadir.Lock(c.Data)
	if errors.Is(err, datadir.ErrLocked) {
		return fmt.Errorf("%w: %s", ErrRunning, c.Data)
	}
	if err != nil {
		return err
	}
	defer unlock()
	shareProcessors()
	var account mailer.Account
	if c.Mail != nil {
		account, err = c.Mail.Account()
		if err != nil {
			return err
		}
	}
	log := safelog.New(handler, c.Address, account.Password)
	if whyOpen != "" {
		log.Warn("other users can look into the club's folder, which is left as it is", "data", c.Data, "because", whyOpen)
	}
	for {
		d := &daemon{config: c, account: account, log: log, ready: ready}
		err := d.run(ctx)
		swap := d.swap.Load()
		if swap == nil {
			return instance.WithAdvice(c, err)
		}
		if err := recovery.Replace(c, *swap); err != nil {
			return err
		}
		log.Info("a backup has been put in place, and the daemon starts again", "old_database", swap.Aside)
	}
}

// daemon is one run, from opening the database to closing it.
type daemon struct {
	config  config.Config
	account mailer.Account
	log     *slog.Logger
	ready   func()
	club    *instance.Club

	// onCommit are the bells that every commit rings. They are all made before anything can commit.
	onCommit bells
	// retry is rung when the host wants mail tried at once.
	retry wait.Bell
	// restored is true while the database is a copy that has yet to catch up.
	restored atomic.Bool
	// swap is set if the run ends so that a backup can be put in place.
	swap atomic.Pointer[control.Swap]
}

// run opens the club and its sockets, serves it, and closes them again. A failure to close is reported beside any other.
func (d *daemon) run(ctx context.Context) (err error) {
	club, client, err := instance.Open(d.config, d.log)
	if err != nil {
		return err
	}
	if client != nil {
		return errors.Join(fmt.Errorf("%w: %s", ErrRunning, d.config.Data), client.Close())
	}
	d.club = club
	defer func() { err = errors.Join(cmp.Or(club.Store.Damage(), err), club.Store.Close()) }()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// To write on in a damaged file would make it worse. Letters wait in the inbox.
	go func() {
		select {
		case <-club.Store.Failed():
			stop()
		case <-ctx.Done():
		}
	}()
	d.setHooks(stop)
	club.Lifetime = ctx

	if d.config.Endpoints.IsValid() {
		stopEndpoints, errEndpoints := club.Watch.Serve(d.config.Endpoints)
		if errEndpoints != nil {
			return errEndpoints
		}
		defer func() { err = errors.Join(err, stopEndpoints()) }()
		d.log.Info("serving /healthz and /metrics", "at", d.config.Endpoints)
	}
	stopControl, err := control.Serve(d.config.Data, club.Club)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stopControl()) }()
	if err := localmail.RemoveStale(d.config.Data); err != nil {
		return err
	}
	if d.config.Mail == nil {
		return d.serveWithPostOffice(ctx)
	}
	return d.serve(ctx)
}

// setHooks has the club tell the daemon of commits, failures and the host's requests.
func (d *daemon) setHooks(stop context.CancelFunc) {
	d.onCommit = newBells()
	d.retry = wait.NewBell()
	d.club.Committed = d.onCommit.ring
	d.club.Retried = func() {
		d.onCommit.outbox.Ring()
		d.retry.Ring()
	}
	d.club.Restart = func(swap control.Swap) {
		d.swap.Store(&swap)
		stop()
	}
	d.club.OnFailure = d.club.Watch.OnFailure
	d.club.Watch.Start(d.account.Password)
}

// serveWithPostOffice serves a club that has no mail account.
func (d *daemon) serveWithPostOffice(ctx context.Context) (err error) {
	office, err := localmail.Open(d.config, d.log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, office.Close()) }()
	d.account = office.Account(d.config.Address)
	// The post office is at hand, so the club catches up first. Whoever waits for the announcement finds it up to date.
	if !d.catchUp(ctx) {
		return nil
	}
	if err := office.Announce(d.config.Address, d.log); err != nil {
		return err
	}
	return d.serve(ctx)
}

// serve runs the loops until the context ends.
func (d *daemon) serve(ctx context.Context) error {
	d.account.Name = d.config.Club
	d.restored.Store(recovery.IsRestored(d.club))
	loops, err := d.loops()
	if err != nil {
		return err
	}
	var running sync.WaitGroup
	start := func(loops []loop) {
		for _, run := range loops {
			running.Go(func() { run(ctx) })
		}
	}
	start(loops.always)
	d.log.Info("serving", "address", d.config.Address, "data", d.config.Data)
	d.notifySystemd(systemd.SdNotifyReady)
	d.ready()
	// Nothing may be played until it is known that the database is not an old copy.
	if d.config.Mail == nil || d.catchUp(ctx) {
		d.restored.Store(false)
		d.onCommit.outbox.Ring()
		start(loops.onceCaughtUp)
	}
	running.Wait()
	d.log.Info("stopped")
	return nil
}

func (d *daemon) catchUp(ctx context.Context) bool {
	return recovery.CatchUp{Config: d.config, Club: d.club, Account: d.account, Log: d.log}.Run(ctx)
}

// notifySystemd tells systemd of a change of state, if that is what started the program.
func (d *daemon) notifySystemd(state string) {
	if _, err := systemd.SdNotify(false, state); err != nil {
		d.log.Warn("cannot reach systemd", "error", err)
	}
}
