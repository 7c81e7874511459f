package mailer

import (
	"errors"
	"fmt"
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
	// ShortStart fetches a shorter Start, for a Judge that needs only the header and the first lines.
	ShortStart bool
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
	sweptTogether   = 500
	startBytes      = 64 << 10
	shortStartBytes = 16 << 10
)

func (sweep Sweep) startBytes() int64 {
	if sweep.ShortStart {
		return shortStartBytes
	}
	return startBytes
}

// Sweep does one, and counts the letters that it deleted or replaced. A missing folder has none.
func (c *Client) Sweep(sweep Sweep) (removed int, err error) {
	s := sweeper{Sweep: sweep, session: c.session}
	err = s.run()
	if errors.Is(err, ErrNotYet) {
		return s.removed, nil
	}
	return s.removed, err
}

// sweeper is a Sweep under way.
type sweeper struct {
	Sweep
	session *session
	removed int
}

func (s *sweeper) run() error {
	what := "opening " + string(s.Folder)
	folder, err := timed(s.session.conn, what, s.serversFolder)
	if err != nil || folder == mailbox.Stay {
		return err
	}
	// A folder that is already open need not show what has been filed since.
	end, err := timed(s.session.conn, what, func() (imap.UID, error) { return s.session.reopen(folder) })
	if err != nil {
		return err
	}
	var after imap.UID
	if s.After.Validity == s.session.validity {
		after = imap.UID(s.After.UID)
	}
	// A sweep that soon stops must not pay for listing the whole folder, so each search reaches twice as far as the one before.
	for reach := int64(sweptTogether); ; reach *= 2 {
		span := imap.UIDRange{Start: after + 1}
		if int64(after)+reach >= int64(end) {
			return s.sweepRange(span)
		}
		span.Stop = after + imap.UID(reach)
		if err := s.sweepRange(span); err != nil {
			return err
		}
		after = span.Stop
	}
}

// serversFolder returns the server's name for the folder, or Stay if there is none.
func (s *sweeper) serversFolder() (mailbox.Folder, error) {
	folders, err := s.session.directory()
	switch {
	case err != nil:
		return mailbox.Stay, err
	case s.Folder == mailbox.Sent:
		return folders.sent(), nil
	case s.Folder == mailbox.Trash:
		return s.session.trashToDeleteThrough(folders), nil
	}
	return folders.named(string(s.Folder)), nil
}

// sweepRange deals with a range of the open folder. One with no Stop runs to the folder's end.
func (s *sweeper) sweepRange(span imap.UIDRange) error {
	var criteria imap.SearchCriteria
	if s.Flagged {
		criteria.Flag = []imap.Flag{imap.FlagDeleted}
	}
	uids, err := timed(s.session.conn, "searching "+string(s.Folder), func() ([]imap.UID, error) {
		return s.session.searchIn(span, criteria)
	})
	if err != nil {
		return err
	}
	for some := range slices.Chunk(uids, sweptTogether) {
		if err := s.sweepLetters(some); err != nil {
			return err
		}
	}
	return nil
}

// sweepLetters judges some letters, deletes, and saves the progress. It returns ErrNotYet if the Judge stopped it short.
func (s *sweeper) sweepLetters(uids []imap.UID) error {
	toDelete, reached, err := s.judgeAll(uids)
	if err != nil {
		return err
	}
	if err := s.session.destroy(toDelete); err != nil {
		return err
	}
	s.removed += len(toDelete)
	if s.Save != nil && reached >= uids[0] {
		if err := s.Save(mailbox.Progress{Validity: s.session.validity, UID: uint32(reached)}); err != nil {
			return fmt.Errorf("saving how far %s is swept: %w", s.Folder, err)
		}
	}
	if reached < uids[len(uids)-1] {
		return ErrNotYet
	}
	return nil
}

// judgeAll stores any replacements, and returns the letters that are to be deleted. All up to the UID reached have been judged.
func (s *sweeper) judgeAll(uids []imap.UID) (toDelete []imap.UID, reached imap.UID, err error) {
	letters, err := timed(s.session.conn, "listing "+string(s.Folder), func() ([]listed, error) { return s.session.list(uids...) })
	if err != nil {
		return nil, 0, err
	}
	for batch := range slices.Chunk(letters, mostInBatch) {
		starts, err := s.fetchStarts(batch)
		if err != nil {
			return nil, 0, err
		}
		for _, l := range batch {
			unwanted, err := s.judge(l, starts[l.uid])
			switch {
			case errors.Is(err, ErrNotYet):
				return toDelete, l.uid - 1, nil
			case errors.Is(err, ErrGone):
			case err != nil:
				return nil, 0, err
			case unwanted:
				toDelete = append(toDelete, l.uid)
			}
		}
	}
	return toDelete, uids[len(uids)-1], nil
}

func (s *sweeper) fetchStarts(letters []listed) (map[imap.UID][]byte, error) {
	var uids imap.UIDSet
	var size int64
	for _, l := range letters {
		uids.AddNum(l.uid)
		size += min(l.size, s.startBytes())
	}
	return timedFor(s.session.conn, "fetching letters", size, func() (map[imap.UID][]byte, error) {
		return s.session.peekAll(uids, imap.PartSpecifierNone, s.startBytes())
	})
}

// judge reports whether a letter is to be deleted, once any replacement has been stored.
func (s *sweeper) judge(l listed, start []byte) (bool, error) {
	if start == nil {
		return false, ErrGone
	}
	whole := func() (message.Arrival, error) {
		if int64(len(start)) < s.startBytes() && l.size <= s.Limits.LetterBytes {
			return message.Arrival{Raw: start, Size: l.size, Received: l.received}, nil
		}
		return s.session.fetchFiled(l, s.Limits)
	}
	verdict, err := s.Judge(Filed{Received: l.received, Start: start, Whole: whole})
	if err != nil || !verdict.Delete {
		return false, err
	}
	if verdict.Replacement != nil {
		if err := s.session.storeReplacement(l, start, verdict.Replacement); err != nil {
			return false, err
		}
	}
	return true, nil
}
