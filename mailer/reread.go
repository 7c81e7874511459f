package mailer

import (
	"errors"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"

	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// RereadOptions picks letters to be read a second time.
type RereadOptions struct {
	Folder mailbox.Folder
	// Since picks all that were filed after the first one received from then on.
	Since  time.Time
	Limits message.Limits
	// Known, if set, picks earlier ones too, back to a long run for which it is true.
	// A letter can wait for days before it is dealt with.
	Known func(message.Arrival) bool
	// Newest, if set, picks only that many.
	Newest int
}

// Reread hands over letters from one of the club's folders, in the order received,
// just as an Inbox would have. A missing folder has none.
func (c *Client) Reread(r RereadOptions, handle func(message.Arrival) error) error {
	letters, err := c.filed(r)
	if err != nil {
		return err
	}
	fetch := func(l listed) (a message.Arrival, err error) {
		err = c.s.line.carry("fetching a letter", min(l.size, r.Limits.LetterBytes), func() (err error) {
			a, err = c.s.fetch(l, r.Limits, true)
			return err
		})
		return a, err
	}
	first := slices.IndexFunc(letters, func(l listed) bool { return !l.received.Before(r.Since) })
	if first < 0 {
		first = len(letters)
	}
	const longRun = 20
	for at, run := first-1, 0; r.Known != nil && at >= 0 && run < longRun; at-- {
		a, err := fetch(letters[at])
		if err != nil && !errors.Is(err, ErrGone) {
			return err
		}
		run++
		if err == nil && !r.Known(a) {
			first = at
			run = 0
		}
	}
	letters = letters[first:]
	if err := c.s.inOrderReceived(letters); err != nil {
		return err
	}
	for _, l := range letters {
		a, err := fetch(l)
		if err == nil {
			err = handle(a)
		}
		if err != nil && !errors.Is(err, ErrGone) {
			return err
		}
	}
	return nil
}

// filed opens the folder, and lists its letters in the order filed.
func (c *Client) filed(r RereadOptions) (letters []listed, err error) {
	var uids []imap.UID
	err = c.s.line.timed("searching "+string(r.Folder), func() error {
		d, err := c.s.directory()
		if name := d.named(string(r.Folder)); err != nil || name == mailbox.Stay {
			return err
		} else if err := c.s.open(name); err != nil {
			return err
		}
		uids, err = c.s.search(imap.SearchCriteria{})
		return err
	})
	slices.Sort(uids)
	if r.Newest > 0 {
		uids = uids[max(0, len(uids)-r.Newest):]
	}
	// In parts, so that a folder of many years is not taken for a silent server.
	for some := range slices.Chunk(uids, 5000) {
		if err == nil {
			err = c.s.line.timed("listing "+string(r.Folder), func() error {
				more, err := c.s.list(some...)
				letters = append(letters, more...)
				return err
			})
		}
	}
	return letters, err
}

// Deposit puts a letter in one of the club's folders, which is made if it is missing.
func (c *Client) Deposit(folder mailbox.Folder, raw []byte) error {
	return c.s.line.carry("writing to "+string(folder), int64(len(raw)), func() error {
		name, err := c.s.provide(folder)
		if err != nil {
			return err
		}
		return c.s.keep(name, raw, time.Time{})
	})
}
