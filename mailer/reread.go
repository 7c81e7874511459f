package mailer

import (
	"cmp"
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
	first, err := c.firstToReread(r, letters)
	if err != nil {
		return err
	}
	letters = letters[first:]
	if err := c.session.inOrderReceived(letters); err != nil {
		return err
	}
	for _, l := range letters {
		arrival, err := c.session.fetchFiled(l, r.Limits)
		if errors.Is(err, ErrGone) {
			continue
		}
		if err != nil {
			return err
		}
		if err := handle(arrival); err != nil {
			return err
		}
	}
	return nil
}

// firstToReread returns the index of the first letter that the options pick, or the number of letters if they pick none.
func (c *Client) firstToReread(r RereadOptions, letters []listed) (int, error) {
	const longRun = 20
	first := slices.IndexFunc(letters, func(l listed) bool { return !l.received.Before(r.Since) })
	if first < 0 {
		first = len(letters)
	}
	if r.Known == nil {
		return first, nil
	}
	for at := first - 1; at >= max(0, first-longRun); at-- {
		arrival, err := c.session.fetchFiled(letters[at], r.Limits)
		switch {
		case errors.Is(err, ErrGone):
		case err != nil:
			return 0, err
		case !r.Known(arrival):
			first = at
		}
	}
	return first, nil
}

// filed opens the folder, and lists its letters in the order filed.
func (c *Client) filed(r RereadOptions) ([]listed, error) {
	s := c.session
	uids, err := timed(s.conn, "searching "+string(r.Folder), func() ([]imap.UID, error) {
		folders, err := s.directory()
		if err != nil {
			return nil, err
		}
		name := folders.named(string(r.Folder))
		if name == mailbox.Stay {
			return nil, nil
		}
		if err := s.open(name); err != nil {
			return nil, err
		}
		return s.search(imap.SearchCriteria{})
	})
	if err != nil {
		return nil, err
	}
	if r.Newest > 0 {
		uids = uids[max(0, len(uids)-r.Newest):]
	}
	// The list is fetched in parts, so that a folder of many years is not taken for a silent server.
	const listedTogether = 5000
	var letters []listed
	for some := range slices.Chunk(uids, listedTogether) {
		more, err := timed(s.conn, "listing "+string(r.Folder), func() ([]listed, error) { return s.list(some...) })
		if err != nil {
			return nil, err
		}
		letters = append(letters, more...)
	}
	return letters, nil
}

// inOrderReceived sorts letters of the open folder. Of those that came close together, a later one
// may have passed an earlier, so they go in the order in which they, or their originals, were filed.
func (s *session) inOrderReceived(letters []listed) error {
	slices.SortStableFunc(letters, func(a, b listed) int { return a.received.Compare(b.received) })
	for len(letters) > 0 {
		end := 1
		for end < len(letters) && letters[end].received.Sub(letters[end-1].received) <= passingTime {
			end++
		}
		if err := s.inOrderFiled(letters[:end]); err != nil {
			return err
		}
		letters = letters[end:]
	}
	return nil
}

func (s *session) inOrderFiled(letters []listed) error {
	if len(letters) == 1 {
		return nil
	}
	places := map[imap.UID]imap.UID{}
	for some := range slices.Chunk(letters, mostInBatch) {
		var uids imap.UIDSet
		for _, l := range some {
			uids.AddNum(l.uid)
		}
		err := s.conn.exchange("fetching letters", func() error {
			headers, err := s.peekAll(uids, imap.PartSpecifierHeader, placeFieldWithin)
			for uid, header := range headers {
				places[uid] = placeOf(uid, header)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	slices.SortStableFunc(letters, func(a, b listed) int { return cmp.Compare(places[a.uid], places[b.uid]) })
	return nil
}
