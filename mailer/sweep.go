package mailer

import (
	"errors"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"

	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// Sweep goes through a folder, oldest letter first, and deletes or replaces those
// that Judge picks. It can be cut short at any point and run again: a replacement
// is stored before its original is deleted, and progress is saved after both.
type Sweep struct {
	// Folder is one of the club's own, Incoming, or Sent or Trash for whatever the server calls those.
	Folder mailbox.Folder
	// Flagged picks only the letters that are flagged as deleted.
	Flagged bool
	// Glance fetches a shorter Start, for a Judge that needs only the header and the first lines.
	Glance bool
	// After is where an earlier sweep got to. Save, if set, keeps that for the next.
	After  mailbox.Progress
	Save   func(mailbox.Progress) error
	Limits message.Limits
	Judge  func(Filed) (Verdict, error)
}

// ErrNotYet is for a Judge to return. It ends the Sweep without failing it, and the next starts at the same letter.
var ErrNotYet = errors.New("the letter cannot be judged yet")

// Filed is a letter that a Sweep has come to.
type Filed struct {
	Received time.Time
	// Start is the letter's first bytes, which hold its header and most often all its text.
	Start []byte
	// Whole returns the letter as an Inbox would have handed it over.
	Whole func() (message.Arrival, error)
}

// Verdict is what becomes of a letter. The zero value keeps it.
type Verdict struct {
	Delete bool
	// Replacement, if any, takes a deleted letter's place, with its time of arrival.
	Replacement []byte
}

const (
	// sweptTogether is how many letters are deleted with one command.
	sweptTogether = 500
	startBytes    = 64 << 10
	glanceBytes   = 16 << 10
)

func (sweep Sweep) startBytes() int64 {
	if sweep.Glance {
		return glanceBytes
	}
	return startBytes
}

// Sweep does one, and counts the letters that it deleted or replaced. A missing folder has none.
func (c *Client) Sweep(sweep Sweep) (removed int, err error) {
	end, found, err := c.s.openToSweep(sweep.Folder)
	if err != nil || !found {
		return 0, err
	}
	var after imap.UID
	if sweep.After.Validity == c.s.validity {
		after = imap.UID(sweep.After.UID)
	}
	// A sweep that soon stops must not pay for listing the whole folder, so each search reaches twice as far as the one before.
	for reach := int64(sweptTogether); ; reach *= 2 {
		stretch := imap.UIDRange{Start: after + 1}
		if int64(after)+reach < int64(end) {
			stretch.Stop = after + imap.UID(reach)
		}
		more, stopped, err := c.s.sweepStretch(sweep, stretch)
		removed += more
		if err != nil || stopped || stretch.Stop == 0 {
			return removed, err
		}
		after = stretch.Stop
	}
}

// openToSweep opens a folder, and returns the UID that its next letter will have, or 0 if the server does not say.
func (s *session) openToSweep(folder mailbox.Folder) (next imap.UID, found bool, err error) {
	err = s.line.timed("opening "+string(folder), func() error {
		d, err := s.directory()
		if err != nil {
			return err
		}
		name := d.named(string(folder))
		switch folder {
		case mailbox.Sent:
			name = d.sent()
		case mailbox.Trash:
			name = s.trashToDeleteThrough(d)
		}
		if name == mailbox.Stay {
			return nil
		}
		// A folder that is already open need not show what has been filed since.
		s.selected = mailbox.Stay
		data, err := s.client.Select(string(name), nil).Wait()
		if err != nil {
			return err
		}
		s.selected = name
		s.validity = data.UIDValidity
		next = data.UIDNext
		found = true
		return nil
	})
	return next, found, err
}

// sweepStretch deals with a range of the open folder. One with no Stop runs to the folder's end.
func (s *session) sweepStretch(sweep Sweep, stretch imap.UIDRange) (removed int, stopped bool, err error) {
	var criteria imap.SearchCriteria
	if sweep.Flagged {
		criteria.Flag = []imap.Flag{imap.FlagDeleted}
	}
	var uids []imap.UID
	err = s.line.timed("searching "+string(sweep.Folder), func() (err error) {
		uids, err = s.searchIn(stretch, criteria)
		return err
	})
	if err != nil {
		return 0, false, err
	}
	for some := range slices.Chunk(uids, sweptTogether) {
		doomed, stop, err := s.judgeAll(sweep, some)
		if err != nil {
			return removed, false, err
		}
		if err := s.destroy(doomed); err != nil {
			return removed, false, err
		}
		removed += len(doomed)
		reached := some[len(some)-1]
		if stop != 0 {
			reached = stop - 1
		}
		if sweep.Save != nil && reached >= some[0] {
			err = sweep.Save(mailbox.Progress{Validity: s.validity, UID: uint32(reached)})
		}
		if err != nil || stop != 0 {
			return removed, stop != 0, err
		}
	}
	return removed, false, nil
}

// searchIn returns, in order, the letters in a range that meet some criteria.
func (s *session) searchIn(stretch imap.UIDRange, criteria imap.SearchCriteria) ([]imap.UID, error) {
	criteria.UID = []imap.UIDSet{{stretch}}
	uids, err := s.search(criteria)
	// RFC 3501 §6.4.8: "n:*" takes in the newest letter, even if that is below n.
	uids = slices.DeleteFunc(uids, func(uid imap.UID) bool { return uid < stretch.Start })
	slices.Sort(uids)
	return uids, err
}

// judgeAll stores any replacements, and returns the letters that are to be deleted, and any at which to stop.
func (s *session) judgeAll(sweep Sweep, uids []imap.UID) (doomed []imap.UID, stop imap.UID, err error) {
	var letters []listed
	err = s.line.timed("listing "+string(sweep.Folder), func() (err error) {
		letters, err = s.list(uids...)
		return err
	})
	if err != nil {
		return nil, 0, err
	}
	for armful := range slices.Chunk(letters, mostInArmful) {
		starts, err := s.starts(armful, sweep.startBytes())
		if err != nil {
			return nil, 0, err
		}
		for _, l := range armful {
			deleted, err := s.judge(sweep, l, starts[l.uid])
			if errors.Is(err, ErrNotYet) {
				return doomed, l.uid, nil
			}
			if err != nil && !errors.Is(err, ErrGone) {
				return nil, 0, err
			}
			if deleted {
				doomed = append(doomed, l.uid)
			}
		}
	}
	return doomed, 0, nil
}

func (s *session) starts(letters []listed, most int64) (starts map[imap.UID][]byte, err error) {
	var uids imap.UIDSet
	var size int64
	for _, l := range letters {
		uids.AddNum(l.uid)
		size += min(l.size, most)
	}
	err = s.line.carry("fetching letters", size, func() (err error) {
		starts, err = s.peekAll(uids, imap.PartSpecifierNone, most)
		return err
	})
	return starts, err
}

// judge reports whether a letter is to be deleted, once any replacement has been stored.
func (s *session) judge(sweep Sweep, l listed, start []byte) (bool, error) {
	if start == nil {
		return false, ErrGone
	}
	whole := func() (a message.Arrival, err error) {
		if int64(len(start)) < sweep.startBytes() && l.size <= sweep.Limits.LetterBytes {
			return message.Arrival{Raw: start, Size: l.size, Received: l.received}, nil
		}
		err = s.line.carry("fetching a letter", min(l.size, sweep.Limits.LetterBytes), func() (err error) {
			a, err = s.fetch(l, sweep.Limits, true)
			return err
		})
		return a, err
	}
	verdict, err := sweep.Judge(Filed{Received: l.received, Start: start, Whole: whole})
	if err != nil || !verdict.Delete {
		return false, err
	}
	if verdict.Replacement != nil {
		if err := s.storeReplacement(l, start, verdict.Replacement); err != nil {
			return false, err
		}
	}
	return true, nil
}
