package daemon

import (
	"cmp"
	"context"

	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/logbook"
	"github.com/induna/induna/cmd/internal/host/wait"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// logbookMailbox is nil if the club keeps no logbook there.
func (d *daemon) logbookMailbox() *logbook.Mailbox {
	if !d.LogbookInMailbox {
		return nil
	}
	return &logbook.Mailbox{Account: d.account, Key: d.club.scribe.folder.Key}
}

// caughtUp reports false while the database is a restored copy.
func (d *daemon) caughtUp() bool {
	asOf, err := control.Restored(d.club.Club, control.None{})
	return err != nil || asOf.IsZero()
}

// catchUp brings the database up to date, if it is an old copy. It tries until it
// has, and reports false if the context ends first.
func (d *daemon) catchUp(ctx context.Context) bool {
	for failures := 1; ; failures++ {
		err := d.tryCatchingUp(ctx)
		if err == nil || ctx.Err() != nil {
			return ctx.Err() == nil
		}
		d.club.Watch.Report(store.PartReading, err)
		pause := pauseAfter(failures, err)
		d.log.Warn("cannot read the inbox", "error", err, "retry_in", pause)
		if !wait.For(ctx, pause, nil) {
			return false
		}
	}
}

func (d *daemon) tryCatchingUp(ctx context.Context) error {
	m := d.club
	box := logbook.Mailbox{Account: d.account, Key: d.club.scribe.folder.Key}
	client, err := d.account.Browse(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	// The whole folder may have been put back, with a logbook as old as its database.
	newest, err := box.Last(client)
	if err != nil {
		d.log.Warn("cannot read the logbook in the mailbox", "error", err)
	} else if newest != nil {
		if err := m.Store.CompareWith(*newest); err != nil {
			return err
		}
	}
	asOf, err := control.Restored(m.Club, control.None{})
	if err != nil || asOf.IsZero() {
		return err
	}

	d.log.Warn("the database is a restored copy, so it will now catch up", "copy_of", asOf)
	since := moderator.Reach(asOf)
	gathered := gatheredLines{staging: m.Store.Stage()}
	defer gathered.staging.Close() //nolint:errcheck // The next start drops what is left.
	errPosted := box.Read(client, since, gathered.take)
	complete, errComplete := d.logbookComplete(gathered.lines)
	spoilt, err := m.scribe.folder.Read(since, gathered.take)
	if err := cmp.Or(errPosted, errComplete, err, gathered.err); err != nil {
		return err
	}
	if spoilt > 0 {
		d.log.Warn("some pages of the logbook on disk cannot be read", "pages", spoilt)
	}
	if err := d.noteGap(asOf, gathered.lines); err != nil {
		return err
	}
	recovery, err := m.Recover(asOf, gathered.lines, gathered.staging)
	if err != nil {
		return err
	}
	err = client.Reread(mailer.Rereading{Folder: mailer.Handled, Since: since, Limits: m.Limits, Known: recovery.Known}, recovery.Reread)
	if err != nil {
		return err
	}
	r, err := recovery.Finish(complete && spoilt == 0)
	if err == nil {
		d.log.Info("caught up", "letters_played_again", r.Reread, "games_updated", len(r.Updated), "games_held", r.Held, "games_lost", r.Lost)
	}
	return err
}

// logbookComplete reports whether the logbook on disk reaches as far as the database and the mailbox do.
func (d *daemon) logbookComplete(posted []store.LogLine) (bool, error) {
	last, err := d.club.scribe.folder.Last()
	if last == nil {
		return false, err
	}
	var own store.Place
	err = d.club.Store.View(func(tx *store.Tx) (err error) { own, err = tx.Logbook().LastPosition(); return err })
	complete := last.Compare(own) >= 0
	for _, line := range posted {
		complete = complete && last.Compare(line.Place) >= 0
	}
	return complete, err
}

// gatheredLines are the logbook's, for a restore. Their files go straight into the database, and are not held in memory.
type gatheredLines struct {
	lines   []store.LogLine
	staging *store.Staging
	// err is the first failure to stage a file.
	err error
}

func (g *gatheredLines) take(page []store.LogLine) {
	for _, line := range page {
		for _, file := range line.Files() {
			if g.err == nil {
				g.err = g.staging.Add(*file)
			}
		}
		g.lines = append(g.lines, line.Light())
	}
}
