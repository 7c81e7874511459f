package mailer

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/emersion/go-imap/v2"

	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// Inbox hands over an account's letters as they come, from the inbox and the
// junk folder. Whatever a failure leaves unmoved is handed over again, so Handle
// must know a letter that it has seen before.
type Inbox struct {
	Account Account
	// Junk names the junk folder. If it is empty, the server's own is looked for.
	Junk mailbox.Folder
	// Since leaves out mail from before that day.
	Since time.Time
	// Adopted, if set, is when the mailbox became the club's. Earlier mail is
	// handed over only if its header has a key.
	Adopted time.Time
	// Poll is the longest time between searches, whatever IDLE says.
	Poll   time.Duration
	Limits message.Limits
	// Handle deals with a letter. After an error the letter stays where it is.
	Handle func(message.Arrival) (mailbox.Folder, error)
	// Concern, if set, is given a letter's header. Large letters are then fetched in a lane, while those of other senders pass.
	Concern func(message.Letter) Conversation
	// Prepare, if set, does in the lane whatever need not wait for Handle. It runs beside the other functions.
	Prepare func(message.Arrival) message.Prepared
	// Bookmarks are those that Mark was last given. Mark, if set, keeps one for the next run.
	Bookmarks map[mailbox.Folder]mailbox.Bookmark
	Mark      func(mailbox.Folder, mailbox.Bookmark) error
	// Connected, if set, is called once the inbox is open.
	Connected func()
	// Drained, if set, is told of a time before which every letter that came has been handed over.
	Drained func(time.Time)
	Log     *slog.Logger

	stumbles map[place]stumble
	// wary is true once several letters could not be fetched together, until the pile has been gone through singly.
	wary bool
}

// place is where a letter is.
type place struct {
	folder   mailbox.Folder
	validity uint32
	uid      imap.UID
}

// stumble is a run of failures to fetch one letter. After a few it is rested, so
// that a letter which breaks the connection cannot hold up those behind it.
type stumble struct {
	count int
	last  time.Time
	// first is when it first failed, and received when it came.
	first, received time.Time
}

const (
	mostStumbles = 3
	stumbleRest  = 15 * time.Minute
	// stumblePatience is how long the inbox does not count as drained for want of one letter.
	stumblePatience = 24 * time.Hour
)

// Watch works through the mail on one connection, until that or the context
// ends or Handle fails.
func (in *Inbox) Watch(ctx context.Context) error {
	s, err := in.Account.openSession(ctx)
	if err != nil {
		return err
	}
	defer s.close()
	if in.stumbles == nil {
		in.stumbles = map[place]stumble{}
	}
	if in.Bookmarks == nil {
		in.Bookmarks = map[mailbox.Folder]mailbox.Bookmark{}
	}
	if in.Connected != nil {
		in.Connected()
	}
	w := &watch{
		Inbox: in, session: s, left: map[mailbox.Folder]imap.UIDSet{}, filed: map[place]mailbox.Folder{},
		concerns: map[place]Conversation{}, slow: map[place]*SlowError{},
	}
	defer w.closeLanes()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	for falseAlarms := 0; ; {
		began := time.Now()
		taken, err := w.round(ctx)
		if err != nil {
			return err
		}
		if in.Drained != nil {
			in.Drained(w.readThrough(began))
		}
		// More may have come while another folder was open, and would not be announced.
		if taken > 0 || w.stirred {
			falseAlarms = 0
			continue
		}
		// Some servers announce the count of letters whether or not it has changed.
		if falseAlarms > 3 {
			time.Sleep(min(in.Poll, time.Second))
		}
		hinted, err := s.wait(ctx, in.Poll)
		if err != nil {
			return err
		}
		falseAlarms++
		if !hinted {
			falseAlarms = 0
		}
	}
}

// readThrough is when a round began or, if a letter is in a lane, waits for one or could not be fetched, just before that one came.
func (w *watch) readThrough(began time.Time) time.Time {
	for _, letter := range w.delayed {
		if before := letter.received.Add(-time.Second); before.Before(began) {
			began = before
		}
	}
	for _, s := range w.stumbles {
		if time.Since(s.first) < stumblePatience && s.received.Before(began) {
			began = s.received.Add(-time.Second)
		}
	}
	return began
}

// watch is an Inbox on one connection.
type watch struct {
	*Inbox
	*session
	junk mailbox.Folder
	// tidied is when the folders were last listed and refused moves tried again.
	tidied time.Time
	left   map[mailbox.Folder]imap.UIDSet
	// filed has the letters that were dealt with and may still be listed: with Stay,
	// or with the folder that the server refused to move them to.
	filed map[place]mailbox.Folder

	lanes   [2]lane
	working sync.WaitGroup
	// delayed has the letters that this round has left for a later one, and concerns what is known of any that a round has left.
	delayed  []delayed
	concerns map[place]Conversation
	// slow has those that Handle has sent to a lane.
	slow map[place]*SlowError
	// stirred is true if this round has put off a new letter or freed a lane, so that another should follow.
	stirred bool
}

// waiting is a letter to be dealt with.
type waiting struct {
	place
	listed listed
}

// round deals with every waiting letter, oldest first, and counts them.
func (w *watch) round(ctx context.Context) (taken int, err error) {
	if time.Since(w.tidied) >= w.Poll {
		if err := w.tidy(); err != nil {
			return 0, err
		}
	}
	var pile []waiting
	for _, folder := range []mailbox.Folder{w.junk, mailbox.Incoming} {
		if folder == mailbox.Stay {
			continue
		}
		letters, err := w.survey(folder)
		if err != nil && (folder == mailbox.Incoming || w.tolerate(err) != nil) {
			return 0, err
		}
		pile = interleave(pile, letters)
	}
	w.tidyLanes(pile)
	taken, err = w.takePile(ctx, pile)
	if err != nil {
		return 0, err
	}
	for folder, left := range w.left {
		err = errors.Join(err, w.mark(folder, leaving(w.Bookmarks[folder], left)))
	}
	return taken, err
}

// tidy looks for the junk folder, which some servers make only when it is needed,
// and tries refused moves again.
func (w *watch) tidy() error {
	w.tidied = time.Now()
	err := w.line.timed("listing the folders", func() error {
		d, err := w.directory()
		w.junk = d.junk(w.Junk)
		if w.junk == mailbox.Incoming {
			w.junk = mailbox.Stay
		}
		return err
	})
	for letter, to := range w.filed {
		if err == nil && to != mailbox.Stay {
			err = w.putAway(to, letter)
		}
	}
	return w.tolerate(err)
}

// survey lists a folder's waiting letters.
func (w *watch) survey(folder mailbox.Folder) (letters []waiting, err error) {
	var uids []imap.UID
	err = w.line.timed("searching "+string(folder), func() (err error) {
		if err = w.open(folder); err == nil {
			uids, err = w.search(imap.SearchCriteria{Since: w.Since, NotFlag: []imap.Flag{imap.FlagDeleted}})
		}
		return err
	})
	if err == nil {
		slices.Sort(uids)
		uids, err = w.unseen(folder, uids)
	}
	if err != nil {
		return nil, err
	}
	err = w.line.timed("listing "+string(folder), func() error {
		found, err := w.list(uids...)
		for _, l := range found {
			letters = append(letters, waiting{place{folder, w.validity, l.uid}, l})
		}
		return err
	})
	return letters, err
}

// unseen picks the letters to be dealt with out of all in the open folder, and
// forgets any that are no longer there.
func (w *watch) unseen(folder mailbox.Folder, all []imap.UID) (uids []imap.UID, err error) {
	mark, known := w.Bookmarks[folder]
	if !known || mark.Validity != w.validity {
		mark = (mailbox.Bookmark{Validity: w.validity})
		if len(all) > 0 {
			mark.Found = uint32(all[len(all)-1])
		}
		if known {
			w.Log.Info("the server has renumbered a folder, so it is read again", "folder", folder)
		}
	}
	before := leftIn(mark)
	var left imap.UIDSet
	for _, uid := range all {
		letter := place{folder, w.validity, uid}
		_, filed := w.filed[letter]
		switch s := w.stumbles[letter]; {
		case before.Contains(uid):
			left.AddNum(uid)
		case !filed && (s.count < mostStumbles || time.Since(s.last) > stumbleRest):
			uids = append(uids, uid)
		}
	}
	for letter := range w.filed {
		if _, there := slices.BinarySearch(all, letter.uid); letter.folder == folder && (!there || letter.validity != w.validity) {
			delete(w.filed, letter)
		}
	}
	maps.DeleteFunc(w.stumbles, func(letter place, _ stumble) bool {
		return letter.folder == folder && (letter.validity != w.validity || !slices.Contains(all, letter.uid))
	})
	w.left[folder] = left
	return uids, w.mark(folder, leaving(mark, left))
}

func (w *watch) mark(folder mailbox.Folder, mark mailbox.Bookmark) error {
	if old, known := w.Bookmarks[folder]; known && sameBookmark(old, mark) {
		return nil
	}
	if w.Mark != nil {
		if err := w.Mark(folder, mark); err != nil {
			return err
		}
	}
	w.Bookmarks[folder] = mark
	return nil
}

// interleave merges two folders' letters by time, and keeps each folder's own order.
func interleave(a, b []waiting) (all []waiting) {
	for len(a) > 0 && len(b) > 0 {
		if b[0].listed.received.Before(a[0].listed.received) {
			all = append(all, b[0])
			b = b[1:]
		} else {
			all = append(all, a[0])
			a = a[1:]
		}
	}
	return slices.Concat(all, a, b)
}

// tolerate passes over a failure that concerns one letter or folder, so that the rest are not held up.
func (w *watch) tolerate(err error) error {
	if refused(err) {
		w.Log.Warn("the IMAP server refused a command, which will be tried again", "error", err)
	} else if !errors.Is(err, ErrGone) {
		return err
	}
	return nil
}
