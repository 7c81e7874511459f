package erasure

import (
	"context"
	"errors"
	"time"

	"github.com/induna/induna/cmd/internal/moderator/purge"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

const (
	sweepEvery = 24 * time.Hour
	// watchAfterErasure is how long after an erasure every letter in or out calls for a sweep. The
	// confirmation, the farewell and any bounce of it are all filed after the erasure itself.
	watchAfterErasure = 10 * time.Minute
)

// WatchInbox has an inbox tell the loop of letters, once they have been moved.
func (l *Loop) WatchInbox(inbox *mailer.Inbox) {
	handle := inbox.Handle
	drained := inbox.Drained
	// The last run may have filed a password, and then been killed.
	password := true
	handled := false
	inbox.Handle = func(a message.Arrival) (mailbox.Folder, error) {
		handled = true
		password = password || purge.MayHoldPassword(a)
		return handle(a)
	}
	inbox.Drained = func(read time.Time) {
		if password {
			l.sweepDue.Store(true)
		}
		if password || handled {
			l.MailMoved()
		}
		password = false
		handled = false
		drained(read)
	}
}

// MailMoved tells the loop that a letter has been filed or sent. Any goroutine may call it.
func (l *Loop) MailMoved() {
	l.mailMoved.Store(true)
	l.Wake.Ring()
}

// noteErasures keeps the time of the latest erasure.
func (l *Loop) noteErasures(purges []store.Purge) {
	for _, purge := range purges {
		if purge.Begun.After(l.lastErasure) {
			l.lastErasure = purge.Begun
		}
	}
}

// sweepIfDue clears the mail folders of passwords and of erased members. It looks at each letter once: soon after one
// with a password is filed or a member is erased, and otherwise on starting and daily.
func (l *Loop) sweepIfDue(ctx context.Context) error {
	due := l.sweepDue.Swap(false)
	mailMoved := l.mailMoved.Swap(false)
	recentErasure := time.Since(l.lastErasure) < watchAfterErasure
	overdue := !l.lastSweep.IsZero() && time.Since(l.lastSweep) > sweepEvery
	mayHoldErased := mailMoved && recentErasure
	if !due && !overdue && !mayHoldErased {
		return nil
	}
	if err := l.sweep(ctx); err != nil {
		l.sweepDue.Store(true)
		return err
	}
	l.lastSweep = time.Now()
	if l.lastErasure.IsZero() {
		return nil
	}
	return l.Club.Store.Update(func(tx *store.Tx) error { return tx.ErasedPress().DeleteExpired(time.Now()) })
}

func (l *Loop) sweep(ctx context.Context) error {
	client, err := l.Account.Browse(ctx)
	if err != nil {
		return err
	}
	defer client.Close()
	eraser := l.eraser()
	sweeps := []mailer.Sweep{
		{Folder: mailbox.Handled, Judge: eraser.JudgeReceived},
		{Folder: mailbox.SetAside, Judge: eraser.JudgeReceived},
		{Folder: mailbox.Incoming, Flagged: true, Judge: eraser.JudgeLeftover},
	}
	if !l.lastErasure.IsZero() {
		sweeps = append(sweeps, mailer.Sweep{Folder: mailbox.Sent, Judge: eraser.JudgeSent})
	}
	var failures []error
	for _, sweep := range sweeps {
		failures = append(failures, l.sweepFolder(client, sweep))
	}
	return errors.Join(failures...)
}

// sweepFolder goes on from where the last sweep got to. Flagged letters are few, and any may be flagged later.
func (l *Loop) sweepFolder(client *mailer.Client, sweep mailer.Sweep) error {
	db := l.Club.Store
	sweep.Limits = l.Club.Limits
	if !sweep.Flagged {
		sweep.Save = func(progress mailbox.Progress) error {
			return db.Update(func(tx *store.Tx) error {
				return tx.Mailboxes().PutSweepProgress(l.Club.Address, sweep.Folder, progress)
			})
		}
	}
	err := db.View(func(tx *store.Tx) (err error) {
		sweep.After, err = tx.Mailboxes().SweepProgress(l.Club.Address, sweep.Folder)
		return err
	})
	if err != nil {
		return err
	}
	removed, err := client.Sweep(sweep)
	if removed > 0 {
		l.Log.Info("deleted or replaced letters that held a password, or something of an erased member's",
			"folder", sweep.Folder, "letters", removed)
	}
	return err
}
