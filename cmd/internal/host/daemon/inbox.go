package daemon

import (
	"context"
	"errors"
	"time"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/health"
	"github.com/induna/induna/cmd/internal/host/wait"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

func newInbox(c config.Config, m *moderator.Moderator, account mailer.Account, watch *health.Watch) (*mailer.Inbox, error) {
	inbox := &mailer.Inbox{
		Account: account, Poll: c.Poll, Limits: m.Limits, Log: m.Log,
		Handle: m.Offer, Concern: m.Concern, Prepare: m.Prepare,
	}
	keepTime := func(err error) {
		if err != nil {
			m.Log.Error("cannot keep the games' time, so no deadline is enforced", "error", err)
		}
	}
	inbox.Connected = func() { m.Log.Info("watching the inbox", "server", account.IMAP.Addr); keepTime(m.Reconnected()) }
	inbox.Drained = func(read time.Time) {
		err := m.Drained(read)
		watch.Report(store.PartReading, err)
		keepTime(err)
	}
	// The built-in post office has never been anyone else's.
	if c.Mail == nil {
		return inbox, nil
	}
	// Once a mailbox is adopted, the daemon can start on a full disk.
	var box store.Mailbox
	err := m.Store.View(func(tx *store.Tx) (err error) { box, err = tx.Mailboxes().Get(c.Address); return err })
	if errors.Is(err, store.ErrNotFound) {
		err = m.Store.Update(func(tx *store.Tx) (err error) { box, err = tx.Mailboxes().Adopt(c.Address, m.Now()); return err })
	}
	// A search goes by the server's day, and its clock may not agree with ours.
	inbox.Since = box.Adopted.AddDate(0, 0, -2)
	inbox.Junk = c.Mail.JunkFolder
	inbox.Adopted = box.Adopted
	inbox.Bookmarks = box.Bookmarks
	inbox.Mark = func(folder mailer.Folder, mark mailer.Bookmark) error {
		return m.Store.Update(func(tx *store.Tx) error { return tx.Mailboxes().PutBookmark(c.Address, folder, mark) })
	}
	return inbox, err
}

func watchInbox(ctx context.Context, inbox *mailer.Inbox, watch *health.Watch) {
	const steady = time.Minute
	failures := 0
	handle := inbox.Handle
	// A connection that keeps dropping is still worth making while letters come over it.
	inbox.Handle = func(a mailer.Arrival) (mailer.Folder, error) {
		folder, err := handle(a)
		if err == nil {
			failures = 0
		}
		return folder, err
	}
	for {
		began := time.Now()
		err := inbox.Watch(ctx)
		if ctx.Err() != nil {
			return
		}
		if time.Since(began) > steady {
			failures = 0
		}
		failures++
		watch.Report(store.PartReading, err)
		pause := pauseAfter(failures, err)
		inbox.Log.Warn("cannot read the inbox", "error", err, "retry_in", pause)
		if !wait.For(ctx, pause, nil) {
			return
		}
	}
}

func pauseAfter(failures int, err error) time.Duration {
	if _, refused := errors.AsType[*mailer.LoginError](err); refused {
		return wait.Refused.After(failures)
	}
	return wait.Unreachable.After(failures)
}

// releaseHeld deals with letters that came too fast, as their turns come.
func releaseHeld(ctx context.Context, m *moderator.Moderator, news wait.Bell) {
	for {
		pause := time.Hour
		wake := news
		if next, err := m.ReleaseHeld(); err != nil {
			pause = time.Minute
			wake = nil
			m.Log.Error("cannot deal with the held letters", "error", err, "retry_in", pause)
		} else if !next.IsZero() {
			pause = time.Until(next)
		}
		if !wait.For(ctx, pause, wake) {
			return
		}
	}
}
