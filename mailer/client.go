package mailer

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"

	"github.com/induna/induna/mailer/internal/prose"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// ErrGone is returned for a letter that is not, or is no longer, in a folder.
var ErrGone = errors.New("the letter is not in that folder")

// Client is one logged-in IMAP connection, used as a person's mail program
// would. It knows letters by ID, which rises within a folder as they arrive.
type Client struct{ s *session }

// Filter picks letters. Its zero value picks them all.
type Filter struct {
	// After leaves out the letter with that ID and all before it.
	After  uint32
	Unread bool
	// From and Subject must be found in those fields, in any letter case.
	From, Subject string
}

// Heading is a letter as a list shows it.
type Heading struct {
	ID uint32
	// From, Name, Subject and Recipients are as in Letter.
	From, Name, Subject string
	Recipients          []string
	Received            time.Time
	Unread              bool
}

// Browse logs in to the account's IMAP server. The connection ends with the context.
func (a Account) Browse(ctx context.Context) (*Client, error) {
	s, err := a.openSession(ctx)
	if err != nil {
		return nil, err
	}
	return &Client{s}, nil
}

// Close hangs up.
func (c *Client) Close() { c.s.close() }

// in runs one timed exchange in a folder, which is made if it is missing.
func (c *Client) in(folder mailbox.Folder, what string, exchange func() error) error {
	return c.s.line.timed(what, func() error {
		err := c.s.open(folder)
		if refused(err) {
			// Another connection may make it first. Any other failure shows in the SELECT.
			_ = c.s.client.Create(string(folder), nil).Wait()
			err = c.s.open(folder)
		}
		if err != nil {
			return err
		}
		return exchange()
	})
}

// ServerInfo is what an Inbox would find on a server.
type ServerInfo struct {
	// Idle is true if the server announces new mail, and Move if it can move a letter in one step.
	Idle, Move bool
	// Junk and Handled are the server's names for those folders. Junk is empty if there is none.
	Junk, Handled mailbox.Folder
}

// Inspect looks the server over, and makes the folder Handled if it is missing.
// The junk folder's name is as in Inbox.
func (c *Client) Inspect(junk mailbox.Folder) (ServerInfo, error) {
	survey := ServerInfo{Idle: c.s.caps.Has(imap.CapIdle), Move: c.s.caps.Has(imap.CapMove)}
	err := c.s.line.timed("looking at the folders", func() error {
		d, err := c.s.directory()
		if err == nil {
			survey.Junk = d.junk(junk)
			survey.Handled, err = c.s.provide(mailbox.Handled)
		}
		return err
	})
	return survey, err
}

// File moves a letter to Handled, as an Inbox would.
func (c *Client) File(from mailbox.Folder, id uint32) error {
	if err := c.in(from, "opening "+string(from), func() error { return nil }); err != nil {
		return err
	}
	return c.s.file(imap.UIDSetNum(imap.UID(id)), mailbox.Handled)
}

// Search returns the IDs of a folder's letters that pass a filter, newest first.
func (c *Client) Search(folder mailbox.Folder, f Filter) (ids []uint32, err error) {
	criteria := imap.SearchCriteria{NotFlag: []imap.Flag{imap.FlagDeleted}}
	if f.After > 0 {
		criteria.UID = []imap.UIDSet{{{Start: imap.UID(f.After)}}}
	}
	if f.Unread {
		criteria.NotFlag = append(criteria.NotFlag, imap.FlagSeen)
	}
	for _, field := range []imap.SearchCriteriaHeaderField{{Key: "From", Value: f.From}, {Key: "Subject", Value: f.Subject}} {
		if field.Value != "" {
			criteria.Header = append(criteria.Header, field)
		}
	}
	err = c.in(folder, "searching "+string(folder), func() error {
		found, err := c.s.search(criteria)
		for _, uid := range found {
			// RFC 3501 §6.4.8: "n:*" takes in the newest letter, even if that is below n.
			if uint32(uid) > f.After {
				ids = append(ids, uint32(uid))
			}
		}
		return err
	})
	slices.Sort(ids)
	slices.Reverse(ids)
	return ids, err
}

// List returns the headings of those letters that still exist, newest first.
func (c *Client) List(folder mailbox.Folder, ids ...uint32) (headings []Heading, err error) {
	if len(ids) == 0 {
		return nil, nil
	}
	var uids imap.UIDSet
	for _, id := range ids {
		uids.AddNum(imap.UID(id))
	}
	options := &imap.FetchOptions{UID: true, Flags: true, InternalDate: true, BodySection: []*imap.FetchItemBodySection{
		{Peek: true, Specifier: imap.PartSpecifierHeader, Partial: &imap.SectionPartial{Size: message.MaxHeaderBytes}},
	}}
	err = c.in(folder, "listing "+string(folder), func() error {
		found, err := c.s.fetchAll(uids, options)
		for _, m := range found {
			// Without a section, it is news of a flag that another connection changed.
			if len(m.BodySection) > 0 {
				l := message.Read(message.Arrival{Raw: m.BodySection[0].Bytes}, message.DefaultLimits())
				headings = append(headings, Heading{
					ID: uint32(m.UID), From: l.From, Name: prose.Clean(l.Name), Subject: l.Subject, Recipients: l.Recipients,
					Received: m.InternalDate, Unread: !slices.Contains(m.Flags, imap.FlagSeen),
				})
			}
		}
		return err
	})
	slices.SortFunc(headings, func(a, b Heading) int { return cmp.Compare(b.ID, a.ID) })
	return headings, err
}

// Fetch returns a letter and leaves it unread. Of one over DefaultLimits it
// returns only the header.
func (c *Client) Fetch(folder mailbox.Folder, id uint32) (letter message.Arrival, err error) {
	// To the server, zero would mean the newest letter.
	if id == 0 {
		return letter, ErrGone
	}
	err = c.in(folder, "fetching a letter", func() error {
		found, err := c.s.list(imap.UID(id))
		if len(found) == 0 {
			return cmp.Or(err, ErrGone)
		}
		letter, err = c.s.fetch(found[0], message.DefaultLimits(), false)
		return err
	})
	return letter, err
}

// MarkRead flags a letter as seen.
func (c *Client) MarkRead(folder mailbox.Folder, id uint32) error {
	return c.in(folder, "marking a letter as read", func() error {
		seen := &imap.StoreFlags{Op: imap.StoreFlagsAdd, Silent: true, Flags: []imap.Flag{imap.FlagSeen}}
		return c.s.client.Store(imap.UIDSetNum(imap.UID(id)), seen, nil).Close()
	})
}

// Keep puts a copy of a letter in a folder, as read.
func (c *Client) Keep(folder mailbox.Folder, raw []byte) error {
	return c.in(folder, "keeping a copy in "+string(folder), func() error { return c.s.keep(folder, raw, time.Time{}) })
}

// keep stores a letter as received at a time or, if that is zero, now.
func (s *session) keep(folder mailbox.Folder, raw []byte, received time.Time) error {
	command := s.client.Append(string(folder), int64(len(raw)), &imap.AppendOptions{Flags: []imap.Flag{imap.FlagSeen}, Time: received})
	_, err := command.Write(raw)
	if err := errors.Join(err, command.Close()); err != nil {
		return err
	}
	_, err = command.Wait()
	return err
}

// Await searches the inbox until a letter passes the filter or the time is up,
// and returns the last search.
func (c *Client) Await(ctx context.Context, f Filter, most time.Duration) ([]uint32, error) {
	for end := time.Now().Add(most); ; {
		ids, err := c.Search(mailbox.Incoming, f)
		if err != nil || len(ids) > 0 || time.Until(end) <= 0 {
			return ids, err
		}
		if _, err := c.s.wait(ctx, time.Until(end)); err != nil {
			return nil, err
		}
	}
}

// SearchField returns the IDs of a folder's letters that have some text in a header field, oldest first.
func (c *Client) SearchField(folder mailbox.Folder, field, text string) ([]uint32, error) {
	criteria := imap.SearchCriteria{
		NotFlag: []imap.Flag{imap.FlagDeleted},
		Header:  []imap.SearchCriteriaHeaderField{{Key: field, Value: text}},
	}
	var ids []uint32
	err := c.in(folder, "searching "+string(folder), func() error {
		found, err := c.s.search(criteria)
		for _, uid := range found {
			ids = append(ids, uint32(uid))
		}
		return err
	})
	slices.Sort(ids)
	return ids, err
}
