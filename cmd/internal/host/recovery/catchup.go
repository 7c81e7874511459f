package recovery

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/cmd/internal/moderator/restore"
	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/store"
)

// CatchUp brings a restored database up to date, in a daemon that has yet to play anything.
type CatchUp struct {
	Config  config.Config
	Club    *instance.Club
	Account mailer.Account
	Log     *slog.Logger
}

// IsRestored reports whether a club's database is known to be a copy that has yet to catch up.
func IsRestored(club *instance.Club) bool {
	asOf, err := control.Restored(club.Club, control.None{})
	return err == nil && !asOf.IsZero()
}

// Run returns once the database is known to be up to date, which needs the mail server.
// It tries until then, and reports false if the context ends first.
func (c CatchUp) Run(ctx context.Context) bool {
	for failures := 1; ; failures++ {
		err := c.try(ctx)
		if err == nil || ctx.Err() != nil {
			return ctx.Err() == nil
		}
		c.Club.Watch.Report(store.PartReading, err)
		pause := wait.AfterMailError(failures, err)
		c.Log.Warn("cannot read the inbox", "error", err, "retry_in", pause)
		if !wait.For(ctx, pause, nil) {
			return false
		}
	}
}

func (c CatchUp) try(ctx context.Context) error {
	client, err := c.Account.Browse(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	// The whole folder may have been put back, with a logbook as old as its database.
	newest, err := c.Club.Logbook.Mailbox(c.Account).Last(client)
	if err != nil {
		c.Log.Warn("cannot read the logbook in the mailbox", "error", err)
	} else if newest != nil {
		if err := c.Club.Store.CompareWith(*newest); err != nil {
			return err
		}
	}
	asOf, err := control.Restored(c.Club.Club, control.None{})
	if err != nil || asOf.IsZero() {
		return err
	}
	c.Log.Warn("the database is a restored copy, so it will now catch up", "copy_of", asOf)
	return c.replay(client, asOf)
}

// replay applies the logbook's lines since a backup's date, and then the handled letters that those do not cover.
func (c CatchUp) replay(client *mailer.Client, asOf time.Time) error {
	since := restore.Reach(asOf)
	gathered := &gatheredLines{staging: c.Club.Store.Stage()}
	defer gathered.staging.Close() //nolint:errcheck // The next start drops what is left.
	complete, err := c.readLogbook(client, since, gathered)
	if err != nil {
		return err
	}
	if err := c.noteGap(asOf, gathered.lines); err != nil {
		return err
	}
	replay, err := restore.Begin(c.Club.Moderator, asOf, gathered.lines, gathered.staging)
	if err != nil {
		return err
	}
	handled := mailer.RereadOptions{Folder: mailbox.Handled, Since: since, Limits: c.Club.Limits, Known: replay.Known}
	if err := client.Reread(handled, replay.Reread); err != nil {
		return err
	}
	report, err := replay.Finish(complete)
	if err != nil {
		return err
	}
	c.Log.Info("caught up", "letters_played_again", report.Reread,
		"games_updated", len(report.Updated), "games_held", report.Held, "games_lost", report.Lost)
	return nil
}

// readLogbook gathers the lines of both copies of the logbook, and reports whether they are sure to be all that there were.
func (c CatchUp) readLogbook(client *mailer.Client, since time.Time, gathered *gatheredLines) (complete bool, err error) {
	if err := c.Club.Logbook.Mailbox(c.Account).Read(client, since, gathered.take); err != nil {
		return false, err
	}
	complete, err = c.logbookComplete(gathered.lines)
	if err != nil {
		return false, err
	}
	damaged, err := c.Club.Logbook.Folder.Read(since, gathered.take)
	if err != nil {
		return false, err
	}
	if gathered.err != nil {
		return false, gathered.err
	}
	if damaged > 0 {
		c.Log.Warn("some pages of the logbook on disk cannot be read", "pages", damaged)
	}
	return complete && damaged == 0, nil
}

// logbookComplete reports whether the logbook on disk reaches as far as the database and the mailbox do.
func (c CatchUp) logbookComplete(posted []store.LogLine) (bool, error) {
	last, err := c.Club.Logbook.Folder.Last()
	if err != nil || last == nil {
		return false, err
	}
	var own store.Place
	err = c.Club.Store.View(func(tx *store.Tx) (err error) {
		own, err = tx.Logbook().LastPosition()
		return err
	})
	if err != nil {
		return false, err
	}
	mailboxAhead := slices.ContainsFunc(posted, func(line store.LogLine) bool { return last.Compare(line.Place) < 0 })
	return last.Compare(own) >= 0 && !mailboxAhead, nil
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
