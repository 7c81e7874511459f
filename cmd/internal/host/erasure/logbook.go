package erasure

import (
	"context"

	"github.com/induna/induna/cmd/internal/logbook"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// purgeDisk takes erased members out of the database's waiting lines and the logbook on disk.
func (l *Loop) purgeDisk(ids []store.MemberID) error {
	copies, err := l.copies()
	if err != nil {
		return err
	}
	for _, file := range copies {
		_ = l.eraser().LearnFromCopy(file) // A copy that cannot be read is reported when it is to be purged.
	}
	if err := l.Club.Logbook.ToDisk(); err != nil {
		return err
	}
	if err := l.learnFrom(l.Club.Logbook.Rewrite); err != nil {
		return err
	}
	if err := l.redactLocally(); err != nil {
		return err
	}
	return l.finish(ids, store.PurgeDisk)
}

// learnFrom finds erased members' past addresses in a whole logbook. It reads through the logbook's means of
// rewriting, and changes nothing.
func (l *Loop) learnFrom(rewrite func(logbook.Editor) error) error {
	const batch = 500
	var gathered []store.LogLine
	err := rewrite(func(lines []store.LogLine) (bool, error) {
		for _, line := range lines {
			gathered = append(gathered, withoutData(line))
		}
		if len(gathered) < batch {
			return false, nil
		}
		err := l.eraser().LearnFromLines(gathered)
		gathered = nil
		return false, err
	})
	if err != nil {
		return err
	}
	return l.eraser().LearnFromLines(gathered)
}

// withoutData drops a line's files and record, so that many lines take little memory.
func withoutData(line store.LogLine) store.LogLine {
	line = line.Light()
	if line.Change != nil {
		line.Change.Record = nil
	}
	return line
}

// redactLocally redacts the database and the disk's logbook. The database comes first, so that no line reaches the
// disk unredacted afterwards.
func (l *Loop) redactLocally() error {
	if err := l.eraser().PurgeDatabase(); err != nil {
		return err
	}
	return l.Club.Logbook.Rewrite(l.eraser().Redact)
}

// purgeMailbox takes erased members out of the logbook in the mailbox, and then calls for a sweep of their letters.
func (l *Loop) purgeMailbox(ctx context.Context, ids []store.MemberID) error {
	client, err := l.Account.Browse(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	box := l.Club.Logbook.Mailbox(l.Account)
	rewrite := func(edit logbook.Editor) error { return box.Rewrite(client, edit) }
	// The mailbox's logbook goes back further than the disk's, so it may show more addresses.
	if err := l.learnFrom(rewrite); err != nil {
		return err
	}
	if err := l.redactLocally(); err != nil {
		return err
	}
	if err := l.postLogbook(ctx, client, box); err != nil {
		return err
	}
	if err := rewrite(l.eraser().Redact); err != nil {
		return err
	}
	l.sweepDue.Store(true)
	return l.Club.Store.Update(func(tx *store.Tx) error {
		if err := tx.Mailboxes().RestartSweeps(); err != nil {
			return err
		}
		return tx.Purges().FinishTask(ids, store.PurgeMailbox, store.PurgeCopies)
	})
}

// postLogbook brings the logbook in the mailbox up to now. A club that keeps none there
// relies on its letters if the disk is lost, so it gets the disk's in place of those that go.
func (l *Loop) postLogbook(ctx context.Context, client *mailer.Client, box logbook.Mailbox) error {
	if err := l.Club.Logbook.Flush(ctx, l.Mailbox); err != nil || l.Config.LogbookInMailbox {
		return err
	}
	return l.Club.Logbook.TopUp(client, box)
}
