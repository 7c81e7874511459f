package daemon

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/host/logbook"
	"github.com/induna/induna/cmd/internal/host/wait"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// purger takes erased members out of all that their erasure's transaction could not reach.
// What remains to be done is in the database, so a kill or an outage only delays it.
//
// The order matters. A member's past addresses are learnt from a logbook before it is
// redacted. The logbook in the mailbox is brought up to date before the sweeper deletes
// their letters, so that a restore never needs one of those. The backups come last, since they are slow.
type purger struct {
	*daemon
	sweeper *sweeper
}

// run also sweeps the mail folders, which have passwords to lose even if nobody is erased.
func (p *purger) run(ctx context.Context) {
	const rest = 500 * time.Millisecond
	if err := p.club.AdoptErasures(); err != nil {
		p.log.Error("cannot finish an earlier erasure", "error", err)
	}
	for failures := 0; ; {
		err := p.round(ctx)
		if ctx.Err() != nil {
			return
		}
		pause := time.Hour
		wake := p.purges
		if err == nil {
			failures = 0
		} else {
			failures++
			pause = pauseAfter(failures, err)
			wake = nil
			p.log.Warn("cannot yet clear passwords or erased members from everywhere", "error", err, "retry_in", pause)
		}
		// The rest gathers a busy club's letters, so that it does not log in for each.
		if !wait.For(ctx, pause, wake) || !wait.For(ctx, rest, nil) {
			return
		}
	}
}

// round tries every task that is due. One that fails holds up none of the others.
func (p *purger) round(ctx context.Context) error {
	var purges []store.Purge
	err := p.club.Store.View(func(tx *store.Tx) (err error) {
		purges, err = tx.PurgesTable().All()
		return err
	})
	if err != nil {
		return err
	}
	p.sweeper.notice(purges)
	if !slices.ContainsFunc(purges, func(purge store.Purge) bool { return len(purge.Tasks) > 0 }) {
		return p.sweeper.sweepIfDue(ctx)
	}
	var failures []error
	failures = append(failures, p.do(store.PurgeDisk, p.purgeDisk))
	failures = append(failures, p.do(store.PurgeMailbox, func(ids []store.MemberID) error { return p.purgeMailbox(ctx, ids) }))
	failures = append(failures, p.do(store.PurgeFarewell, p.purgeFarewell))
	failures = append(failures, p.sweeper.sweepIfDue(ctx))
	failures = append(failures, p.do(store.PurgeCopies, func(ids []store.MemberID) error { return p.purgeCopies(ctx, ids) }))
	return errors.Join(failures...)
}

// do runs a task, if any members await it.
func (p *purger) do(task store.PurgeTask, work func([]store.MemberID) error) error {
	var ids []store.MemberID
	err := p.club.Store.View(func(tx *store.Tx) (err error) {
		ids, err = tx.PurgesTable().Awaiting(task)
		return err
	})
	if err == nil && len(ids) > 0 {
		err = work(ids)
	}
	if err != nil {
		return fmt.Errorf("purging (%s): %w", task, err)
	}
	return nil
}

func (p *purger) finish(ids []store.MemberID, done store.PurgeTask, next ...store.PurgeTask) error {
	return p.club.Store.Update(func(tx *store.Tx) error { return tx.PurgesTable().FinishTask(ids, done, next...) })
}

func (p *purger) purgeDisk(ids []store.MemberID) error {
	copies, err := p.copies()
	if err != nil {
		return err
	}
	for _, file := range copies {
		_ = p.club.LearnFromCopy(file) // A copy that cannot be read is reported when it is to be purged.
	}
	if err := p.club.scribe.toDisk(); err != nil {
		return err
	}
	if err := p.learnFrom(p.club.scribe.rewrite); err != nil {
		return err
	}
	if err := p.redactLocally(); err != nil {
		return err
	}
	return p.finish(ids, store.PurgeDisk)
}

// learnFrom reads a whole logbook, through its means of rewriting, and changes nothing in it.
func (p *purger) learnFrom(rewrite func(logbook.Editor) error) error {
	const batch = 500
	var gathered []store.LogLine
	err := rewrite(func(lines []store.LogLine) (bool, error) {
		for _, line := range lines {
			gathered = append(gathered, withoutData(line))
		}
		if len(gathered) < batch {
			return false, nil
		}
		err := p.club.LearnFromLines(gathered)
		gathered = nil
		return false, err
	})
	if err != nil {
		return err
	}
	return p.club.LearnFromLines(gathered)
}

// withoutData drops a line's files and record, so that many lines take little memory.
func withoutData(line store.LogLine) store.LogLine {
	line = line.Light()
	if line.Change != nil {
		line.Change.Record = nil
	}
	return line
}

// redactLocally takes the database first, so that no line reaches the disk unredacted afterwards.
func (p *purger) redactLocally() error {
	if err := p.club.PurgeDatabase(); err != nil {
		return err
	}
	return p.club.scribe.rewrite(p.club.Redact)
}

func (p *purger) purgeMailbox(ctx context.Context, ids []store.MemberID) error {
	client, err := p.account.Browse(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	box := logbook.Mailbox{Account: p.account, Key: p.club.scribe.folder.Key}
	rewrite := func(edit logbook.Editor) error { return box.Rewrite(client, edit) }
	// The mailbox's logbook goes back further than the disk's, so it may show more addresses.
	if err := p.learnFrom(rewrite); err != nil {
		return err
	}
	if err := p.redactLocally(); err != nil {
		return err
	}
	if err := p.postLogbook(ctx, client, box); err != nil {
		return err
	}
	if err := rewrite(p.club.Redact); err != nil {
		return err
	}
	p.sweeper.due.Store(true)
	return p.club.Store.Update(func(tx *store.Tx) error {
		if err := tx.Mailboxes().RestartSweeps(); err != nil {
			return err
		}
		return tx.PurgesTable().FinishTask(ids, store.PurgeMailbox, store.PurgeCopies)
	})
}

// postLogbook brings the logbook in the mailbox up to now. A club that keeps none there
// relies on its letters if the disk is lost, so it gets the disk's in place of those that go.
func (p *purger) postLogbook(ctx context.Context, client *mailer.Client, box logbook.Mailbox) error {
	if err := p.club.scribe.flush(ctx, p.logbookMailbox()); err != nil || p.LogbookInMailbox {
		return err
	}
	return p.club.scribe.topUp(client, box)
}

// purgeFarewell leaves its task undone while the last letter to an erased member waits to go.
func (p *purger) purgeFarewell(ids []store.MemberID) error {
	waiting, err := p.club.AwaitsFarewell()
	if err != nil || waiting {
		return err
	}
	if err := p.club.PurgeDatabase(); err != nil {
		return err
	}
	p.sweeper.due.Store(true)
	return p.finish(ids, store.PurgeFarewell, store.PurgeCopies)
}

func (p *purger) purgeCopies(ctx context.Context, ids []store.MemberID) error {
	// A backup that is being made may date from before the erasure.
	p.backingUp.Lock()
	defer p.backingUp.Unlock()
	var errScrub error
	wait.Until(ctx, time.Second, func() bool {
		errScrub = p.club.Store.Scrub()
		return !errors.Is(errScrub, store.ErrBusy)
	})
	if errScrub != nil {
		return errScrub
	}
	copies, err := p.copies()
	if err != nil {
		return err
	}
	var failures []error
	for _, file := range copies {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		err := p.club.PurgeCopy(file)
		if _, damaged := errors.AsType[*store.DamageError](err); damaged {
			p.log.Warn("a damaged copy of the database may still hold an erased member, so delete it if it is not needed", "file", file)
		} else if err != nil && !errors.Is(err, store.ErrOtherClub) {
			failures = append(failures, fmt.Errorf("%s: %w", file, err))
		}
	}
	if failures != nil {
		return errors.Join(failures...)
	}
	p.log.Info("erased members are gone from the database and its backups", "members", ids)
	return p.finish(ids, store.PurgeCopies)
}

var oldDatabase = regexp.MustCompile(`^` + regexp.QuoteMeta(databaseName) + `\.(replaced|format)-\d+$`)

// copies lists the backups that the daemon made, and the databases that restores and upgrades left.
func (p *purger) copies() (files []string, err error) {
	made, err := p.Backups.Made()
	if err != nil {
		return nil, err
	}
	for _, at := range made {
		files = append(files, p.Backups.File(at))
	}
	entries, err := os.ReadDir(p.Data)
	for _, entry := range entries {
		if oldDatabase.MatchString(entry.Name()) {
			files = append(files, filepath.Join(p.Data, entry.Name()))
		}
	}
	return files, err
}
