package daemon

import (
	"context"
	"strings"
	"sync"

	"github.com/induna/induna/cmd/internal/host/background"
	"github.com/induna/induna/cmd/internal/host/backups"
	"github.com/induna/induna/cmd/internal/host/erasure"
	"github.com/induna/induna/cmd/internal/host/health"
	"github.com/induna/induna/cmd/internal/host/inbox"
	"github.com/induna/induna/cmd/internal/host/pruning"
	"github.com/induna/induna/cmd/internal/host/site"
	"github.com/induna/induna/cmd/internal/logbook"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/moderator/outgoing"
	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/mailer/postoffice"
)

// loop does one part of the daemon's work until the context ends. It deals with its own failures, and never gives up.
type loop func(context.Context)

// loopSet is all the loops of one run.
type loopSet struct {
	// always play nothing, and so can run while a restored database catches up.
	always []loop
	// onceCaughtUp start when the database is known to be up to date.
	onceCaughtUp []loop
}

// bells has one for each loop that a commit may give work to.
type bells struct {
	outbox, logbook, bots, answers, circulars, held, erasure, site, campaigns wait.Bell
}

func newBells() bells {
	return bells{
		outbox: wait.NewBell(), logbook: wait.NewBell(), bots: wait.NewBell(), answers: wait.NewBell(),
		circulars: wait.NewBell(), held: wait.NewBell(), erasure: wait.NewBell(), site: wait.NewBell(), campaigns: wait.NewBell(),
	}
}

func (b bells) ring() {
	for _, bell := range []wait.Bell{b.outbox, b.logbook, b.bots, b.answers, b.circulars, b.held, b.erasure, b.site, b.campaigns} {
		bell.Ring()
	}
}

// loops makes the loops, and connects them to the club and to each other.
func (d *daemon) loops() (loopSet, error) {
	c := d.config
	m := d.club.Moderator
	watch := d.club.Watch
	wake := d.onCommit
	var backupLock sync.Mutex
	var logbookCopy *logbook.Mailbox
	if c.LogbookInMailbox {
		logbookCopy = new(d.club.Logbook.Mailbox(d.account))
	}

	incoming, err := inbox.New(c, d.club, d.account)
	if err != nil {
		return loopSet{}, err
	}
	eraser := &erasure.Loop{
		Config: c, Club: d.club, Account: d.account, Mailbox: logbookCopy, BackupLock: &backupLock, Wake: wake.erasure, Log: d.log,
	}
	eraser.WatchInbox(incoming)
	pruner := &pruning.Loop{
		Pruner:  pruning.Pruner{Club: m, Policy: c.Pruning, Backups: c.Backups, LogbookInMailbox: c.LogbookInMailbox},
		Account: d.account, Writer: d.club.Logbook, Mailbox: logbookCopy, Report: watch.Report, Log: d.log,
	}
	// The built-in post office keeps no copies of the club's letters.
	if c.Mail != nil && c.Pruning.Sent == 0 {
		pruner.Sent = wait.NewBell()
	}
	sending := d.newOutbox(func() {
		eraser.MailMoved()
		pruner.Sent.Ring()
	})
	logbooks := logbook.Loops{Writer: d.club.Logbook, Mailbox: logbookCopy, Wake: wake.logbook, Report: watch.Report, Log: d.log}
	bots := &background.Bots{Moderator: m, Watch: watch, Wake: wake.bots}

	return loopSet{
		always: []loop{
			func(ctx context.Context) { sending.Run(ctx, wake.outbox, d.retry) },
			logbooks.RunDisk,
			d.newAlerter().Run,
		},
		onceCaughtUp: []loop{
			eraser.Run,
			inbox.Loop{Inbox: incoming, Watch: watch}.Run,
			bots.Run,
			(&background.Campaigns{Moderator: m, Wake: wake.campaigns}).Run,
			background.Answers{Moderator: m, Wake: wake.answers}.Run,
			background.Circulars{Moderator: m, Wake: wake.circulars}.Run,
			background.HeldLetters{Moderator: m, Wake: wake.held}.Run,
			logbooks.RunMailbox,
			backups.Loop{Plan: c.Backups, Store: m.Store, Data: c.Data, Lock: &backupLock, Report: watch.Report, Log: d.log}.Run,
			pruner.Run,
			site.Loop{Config: c, Club: d.club, Wake: wake.site, Log: d.log}.Run,
		},
	}, nil
}

func (d *daemon) newOutbox(tried func()) *outbox.Outbox {
	m := d.club.Moderator
	letters := outgoing.New(m)
	return &outbox.Outbox{
		Store: m.Store, Renderer: letters, Budget: d.config.Budget, Connections: outbox.MostConnections,
		Serves: d.maySendTo, Probe: letters.Probe, Host: d.config.Alerts.To, Tried: tried, Now: m.Now, Log: d.log,
		Connect: func(ctx context.Context) (outbox.Sender, error) { return d.account.Connect(ctx) },
	}
}

// maySendTo is false of an address whose letters must wait.
func (d *daemon) maySendTo(address string) bool {
	// Letters for the world outside are kept until the club has an account.
	if d.config.Mail == nil && !postoffice.Serves(address) {
		return false
	}
	// A letter that was waiting in a backup may be to, or quote, a member who has since been erased.
	return !d.restored.Load() || strings.EqualFold(address, d.config.Alerts.To)
}

func (d *daemon) newAlerter() *health.Alerter {
	c := d.config
	return &health.Alerter{
		Watch: d.club.Watch, Alerts: c.Alerts, Club: c.Club, From: c.Address, Zone: c.Zone, Pages: d.club.Pages, Log: d.log,
		Commands: c.Commands.Anywhere(),
		Queued:   d.onCommit.outbox.Ring,
		Show:     func(line string) { d.notifySystemd("STATUS=" + line) },
		Send: func(ctx context.Context, letter message.Outgoing) error {
			sender, err := d.account.Connect(ctx)
			if err != nil {
				return err
			}
			defer sender.Close()
			return sender.Send(letter)
		},
	}
}
