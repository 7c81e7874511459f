// Package inbox connects a club's mailbox to its moderator, and keeps it connected. This is where a letter's life in
// the daemon begins.
package inbox

import (
	"context"
	"errors"
	"time"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/health"
	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// New returns an inbox that hands each letter to a club's moderator. It also tells the moderator when it
// has connected and when it has read everything, since deadlines are enforced only then.
func New(c config.Config, club *instance.Club, account mailer.Account) (*mailer.Inbox, error) {
	m := club.Moderator
	inbox := &mailer.Inbox{
		Account: account, Poll: c.Poll, Limits: m.Limits, Log: m.Log,
		Handle: m.Offer, ConversationOf: m.Conversation, Prepare: m.Prepare,
	}
	logTimeError := func(err error) {
		if err != nil {
			m.Log.Error("cannot keep the games' time, so no deadline is enforced", "error", err)
		}
	}
	inbox.Connected = func() {
		m.Log.Info("watching the inbox", "server", account.IMAP.Addr)
		logTimeError(m.Reconnected())
	}
	inbox.Drained = func(read time.Time) {
		err := m.Drained(read)
		club.Watch.Report(store.PartReading, err)
		logTimeError(err)
	}
	// The built-in post office has never been anyone else's, so all its mail is for the club.
	if c.Mail == nil {
		return inbox, nil
	}
	box, err := adopt(m.Store, c.Address, m.Now())
	if err != nil {
		return nil, err
	}
	// A search goes by the server's day, and its clock may not agree with ours.
	inbox.Since = box.Adopted.AddDate(0, 0, -2)
	inbox.Junk = c.Mail.JunkFolder
	inbox.Adopted = box.Adopted
	inbox.Bookmarks = box.Bookmarks
	inbox.Mark = func(folder mailbox.Folder, mark mailbox.Bookmark) error {
		return m.Store.Update(func(tx *store.Tx) error { return tx.Mailboxes().PutBookmark(c.Address, folder, mark) })
	}
	return inbox, nil
}

// adopt returns what is known of the club's mailbox, and notes when the club began to use one that is new.
// It writes nothing otherwise, so that the daemon can start on a full disk.
func adopt(db *store.Store, address string, now time.Time) (box store.Mailbox, err error) {
	err = db.View(func(tx *store.Tx) (err error) {
		box, err = tx.Mailboxes().Get(address)
		return err
	})
	if !errors.Is(err, store.ErrNotFound) {
		return box, err
	}
	err = db.Update(func(tx *store.Tx) (err error) {
		box, err = tx.Mailboxes().Adopt(address, now)
		return err
	})
	return box, err
}

// Loop is the daemon's loop that reads mail.
type Loop struct {
	Inbox *mailer.Inbox
	Watch *health.Watch
}

// Run watches the inbox, and connects again after each failure, until the context ends.
func (l Loop) Run(ctx context.Context) {
	// A connection that has lasted this long ends a run of failures.
	const steady = time.Minute
	failures := 0
	handle := l.Inbox.Handle
	// A connection that keeps dropping is still worth making while letters come over it.
	l.Inbox.Handle = func(a message.Arrival) (mailbox.Folder, error) {
		folder, err := handle(a)
		if err == nil {
			failures = 0
		}
		return folder, err
	}
	wait.Loop(ctx, func() wait.Next {
		began := time.Now()
		err := l.Inbox.Watch(ctx)
		if ctx.Err() != nil {
			return wait.Next{}
		}
		if time.Since(began) > steady {
			failures = 0
		}
		failures++
		l.Watch.Report(store.PartReading, err)
		pause := wait.AfterMailError(failures, err)
		l.Inbox.Log.Warn("cannot read the inbox", "error", err, "retry_in", pause)
		return wait.Next{Pause: pause}
	})
}
