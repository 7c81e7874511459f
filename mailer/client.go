package mailer

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"github.com/induna/induna/mailer/internal/prose"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// ErrGone is returned for a letter that is not, or is no longer, in a folder.
var ErrGone = errors.New("the letter is not in that folder")

// Client is one logged-in IMAP connection, used as a person's mail program
// would. It knows letters by ID, which rises within a folder as they arrive.
type Client struct{ session *session }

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
	// From, Name, Subject and Recipients are as in message.Letter.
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
	return &Client{session: s}, nil
}

// Close hangs up.
func (c *Client) Close() { c.session.close() }

// in runs one timed exchange in a folder, which is made if it is missing.
func (c *Client) in(folder mailbox.Folder, what string, exchange func() error) error {
	return c.session.conn.exchange(what, func() error {
		err := c.session.open(folder)
		if refused(err) {
			// Another connection may make it first. Any other failure shows in the SELECT.
			_ = c.session.client.Create(string(folder), nil).Wait()
			err = c.session.open(folder)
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
	s := c.session
	return timed(s.conn, "looking at the folders", func() (ServerInfo, error) {
		info := ServerInfo{Idle: s.caps.Has(imap.CapIdle), Move: s.caps.Has(imap.CapMove)}
		folders, err := s.directory()
		if err != nil {
			return info, err
		}
		info.Junk = folders.junk(junk)
		info.Handled, err = s.ensureFolder(mailbox.Handled)
		return info, err
	})
}

// File moves a letter to Handled, as an Inbox would.
func (c *Client) File(from mailbox.Folder, id uint32) error {
	if err := c.in(from, "opening "+string(from), func() error { return nil }); err != nil {
		return err
	}
	return c.session.file(imap.UIDSetNum(imap.UID(id)), mailbox.Handled)
}

// Search returns the IDs of a folder's letters that pass a filter, newest first.
func (c *Client) Search(folder mailbox.Folder, f Filter) ([]uint32, error) {
	var criteria imap.SearchCriteria
	if f.After > 0 {
		criteria.UID = []imap.UIDSet{{{Start: imap.UID(f.After)}}}
	}
	if f.Unread {
		criteria.NotFlag = []imap.Flag{imap.FlagSeen}
	}
	for _, field := range []imap.SearchCriteriaHeaderField{{Key: "From", Value: f.From}, {Key: "Subject", Value: f.Subject}} {
		if field.Value != "" {
			criteria.Header = append(criteria.Header, field)
		}
	}
	ids, err := c.search(folder, criteria)
	if err != nil {
		return nil, err
	}
	// RFC 3501 §6.4.8: "n:*" takes in the newest letter, even if that is below n.
	var newestFirst []uint32
	for _, id := range slices.Backward(ids) {
		if id > f.After {
			newestFirst = append(newestFirst, id)
		}
	}
	return newestFirst, nil
}

// SearchField returns the IDs of a folder's letters that have some text in a header field, oldest first.
func (c *Client) SearchField(folder mailbox.Folder, field, text string) ([]uint32, error) {
	return c.search(folder, imap.SearchCriteria{Header: []imap.SearchCriteriaHeaderField{{Key: field, Value: text}}})
}

// search leaves out letters that are flagged as deleted, and gives the oldest first.
func (c *Client) search(folder mailbox.Folder, criteria imap.SearchCriteria) ([]uint32, error) {
	criteria.NotFlag = append(criteria.NotFlag, imap.FlagDeleted)
	var ids []uint32
	err := c.in(folder, "searching "+string(folder), func() error {
		found, err := c.session.search(criteria)
		for _, uid := range found {
			ids = append(ids, uint32(uid))
		}
		return err
	})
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
		found, err := c.session.fetchAll(uids, options)
		for _, m := range found {
			// Without a section, it is news of a flag that another connection changed.
			if len(m.BodySection) > 0 {
				l := message.ReadHeader(m.BodySection[0].Bytes)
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
		found, err := c.session.list(imap.UID(id))
		if len(found) == 0 {
			return cmp.Or(err, ErrGone)
		}
		letter, err = c.session.fetch(found[0], message.DefaultLimits(), false)
		return err
	})
	return letter, err
}

// MarkRead flags a letter as seen.
func (c *Client) MarkRead(folder mailbox.Folder, id uint32) error {
	return c.in(folder, "marking a letter as read", func() error {
		seen := &imap.StoreFlags{Op: imap.StoreFlagsAdd, Silent: true, Flags: []imap.Flag{imap.FlagSeen}}
		return c.session.client.Store(imap.UIDSetNum(imap.UID(id)), seen, nil).Close()
	})
}

// Keep puts a copy of a letter in a folder, as read.
func (c *Client) Keep(folder mailbox.Folder, raw []byte) error {
	return c.in(folder, "keeping a copy in "+string(folder), func() error { return c.session.keep(folder, raw, time.Time{}) })
}

// Append puts a letter in one of the club's folders, which is made if it is missing.
func (c *Client) Append(folder mailbox.Folder, raw []byte) error {
	return c.session.conn.transfer("writing to "+string(folder), int64(len(raw)), func() error {
		name, err := c.session.ensureFolder(folder)
		if err != nil {
			return err
		}
		return c.session.keep(name, raw, time.Time{})
	})
}

// Await searches the inbox until a letter passes the filter or the time is up,
// and returns the last search.
func (c *Client) Await(ctx context.Context, f Filter, most time.Duration) ([]uint32, error) {
	end := time.Now().Add(most)
	for {
		ids, err := c.Search(mailbox.Incoming, f)
		if err != nil || len(ids) > 0 || time.Until(end) <= 0 {
			return ids, err
		}
		if _, err := c.session.wait(ctx, time.Until(end)); err != nil {
			return nil, err
		}
	}
}

// tighter keeps the allowance that leaves less room, since a mailbox may be under several. RFC 9208 §3.2.
func tighter(a, other mailbox.Allowance) mailbox.Allowance {
	if other.Limit > 0 && (a.Limit == 0 || other.Limit-other.Used < a.Limit-a.Used) {
		return other
	}
	return a
}

// Quota asks the server for the mailbox's. It is zero if the server gives none.
func (c *Client) Quota() (mailbox.Quota, error) {
	var quota mailbox.Quota
	s := c.session
	if !s.caps.Has(imap.CapQuota) {
		return quota, nil
	}
	roots, err := timed(s.conn, "asking for the mailbox's quota", func() ([]imapclient.QuotaData, error) {
		return s.client.GetQuotaRoot(string(mailbox.Incoming)).Wait()
	})
	// Some servers offer the command, and refuse it for a mailbox that has no quota.
	if refused(err) {
		return quota, nil
	}
	if err != nil {
		return quota, err
	}
	for _, root := range roots {
		// RFC 9208 §5.1: storage is counted in units of 1,024 bytes.
		storage := root.Resources[imap.QuotaResourceStorage]
		quota.Bytes = tighter(quota.Bytes, mailbox.Allowance{Used: storage.Usage << 10, Limit: storage.Limit << 10})
		letters := root.Resources[imap.QuotaResourceMessage]
		quota.Letters = tighter(quota.Letters, mailbox.Allowance{Used: letters.Usage, Limit: letters.Limit})
	}
	return quota, nil
}
