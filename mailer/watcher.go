package mailer

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"

	"github.com/induna/induna/mailer/mailbox"
)

// watcher is an Inbox on one connection. It works in rounds, each of which lists the waiting letters and then takes them.
type watcher struct {
	*Inbox
	session *session
	// junk is the server's name for the junk folder, or Stay if there is none.
	junk mailbox.Folder
	// refreshed is when the folders were last listed and refused moves tried again.
	refreshed time.Time
	// left has the letters that were dealt with and belong where they are.
	left map[mailbox.Folder]imap.UIDSet
	// filed has the letters that were to be moved and may still be listed: with Stay if
	// the move is done, or else with the folder that the server refused to move them to.
	filed map[location]mailbox.Folder

	// workers are for large letters and for huge ones, so that a photograph does not wait behind 25 MB.
	workers [2]worker
	// slow has the letters that Handle has sent to a worker.
	slow map[location]*SlowError
	// delayed has the letters that this round has left for a later one.
	delayed []delayedLetter
	// conversations has that of each letter that any round has left, so that it need not be fetched again to be passed over.
	conversations map[location]Conversation
	// again is true if this round has delayed a new letter or freed a worker, so that another should follow at once.
	again bool
}

func newWatcher(in *Inbox, s *session) *watcher {
	return &watcher{
		Inbox:         in,
		session:       s,
		left:          map[mailbox.Folder]imap.UIDSet{},
		filed:         map[location]mailbox.Folder{},
		slow:          map[location]*SlowError{},
		conversations: map[location]Conversation{},
	}
}

// waiting is a letter to be dealt with.
type waiting struct {
	location
	listed listed
}

func (w *watcher) run(ctx context.Context) error {
	const mostFalseHints = 3
	falseHints := 0
	for {
		began := time.Now()
		taken, err := w.round(ctx)
		if err != nil {
			return err
		}
		if w.Drained != nil {
			w.Drained(w.drainedThrough(began))
		}
		// More may have come while another folder was open, and would not be announced.
		if taken > 0 || w.again {
			falseHints = 0
			continue
		}
		// Some servers announce the count of letters whether or not it has changed.
		if falseHints > mostFalseHints {
			time.Sleep(min(w.Poll, time.Second))
		}
		hinted, err := w.session.wait(ctx, w.Poll)
		if err != nil {
			return err
		}
		falseHints++
		if !hinted {
			falseHints = 0
		}
	}
}

// drainedThrough is when a round began or, if a letter was delayed or could not be fetched, just before that one came.
func (w *watcher) drainedThrough(began time.Time) time.Time {
	through := began
	for _, letter := range w.delayed {
		if before := letter.received.Add(-time.Second); before.Before(through) {
			through = before
		}
	}
	for _, failure := range w.failures {
		if time.Since(failure.first) < giveUpFetchAfter && failure.received.Before(through) {
			through = failure.received.Add(-time.Second)
		}
	}
	return through
}

// round deals with every waiting letter, oldest first, and counts them.
func (w *watcher) round(ctx context.Context) (int, error) {
	if time.Since(w.refreshed) >= w.Poll {
		if err := w.tolerate(w.refresh()); err != nil {
			return 0, err
		}
	}
	queue, err := w.queue()
	if err != nil {
		return 0, err
	}
	w.forgetAllBut(queue)
	taken, err := w.takeAll(ctx, queue)
	if err != nil {
		return 0, err
	}
	for folder, left := range w.left {
		if err := w.saveBookmark(folder, withLeft(w.Bookmarks[folder], left)); err != nil {
			return 0, err
		}
	}
	return taken, nil
}

// refresh looks for the junk folder, which some servers make only when it is needed,
// and tries refused moves again.
func (w *watcher) refresh() error {
	w.refreshed = time.Now()
	folders, err := timed(w.session.conn, "listing the folders", w.session.directory)
	if err != nil {
		return err
	}
	w.junk = folders.junk(w.Junk)
	if w.junk == mailbox.Incoming {
		w.junk = mailbox.Stay
	}
	for letter, to := range w.filed {
		if to == mailbox.Stay {
			continue
		}
		if err := w.file(to, letter); err != nil {
			return err
		}
	}
	return nil
}

// queue lists the letters that wait in the junk folder and the inbox, in the order received.
func (w *watcher) queue() ([]waiting, error) {
	var junk []waiting
	if w.junk != mailbox.Stay {
		var err error
		junk, err = w.waitingIn(w.junk)
		if w.tolerate(err) != nil {
			return nil, err
		}
	}
	inbox, err := w.waitingIn(mailbox.Incoming)
	if err != nil {
		return nil, err
	}
	return interleave(junk, inbox), nil
}

func (w *watcher) waitingIn(folder mailbox.Folder) ([]waiting, error) {
	s := w.session
	all, err := timed(s.conn, "searching "+string(folder), func() ([]imap.UID, error) {
		if err := s.open(folder); err != nil {
			return nil, err
		}
		return s.search(imap.SearchCriteria{Since: w.Since, NotFlag: []imap.Flag{imap.FlagDeleted}})
	})
	if err != nil {
		return nil, err
	}
	uids, err := w.unseen(folder, all)
	if err != nil {
		return nil, err
	}
	found, err := timed(s.conn, "listing "+string(folder), func() ([]listed, error) { return s.list(uids...) })
	if err != nil {
		return nil, err
	}
	var letters []waiting
	for _, l := range found {
		letters = append(letters, waiting{location: s.locate(l.uid), listed: l})
	}
	return letters, nil
}

// unseen picks the letters to be dealt with out of all in the open folder, and
// forgets any that are no longer there.
func (w *watcher) unseen(folder mailbox.Folder, all []imap.UID) ([]imap.UID, error) {
	mark := w.bookmarkFor(folder, all)
	leftBefore := leftIn(mark)
	var left imap.UIDSet
	var uids []imap.UID
	for _, uid := range all {
		letter := w.session.locate(uid)
		_, filed := w.filed[letter]
		switch {
		case leftBefore.Contains(uid):
			left.AddNum(uid)
		case !filed && w.failures[letter].due():
			uids = append(uids, uid)
		}
	}
	gone := func(letter location) bool {
		_, there := slices.BinarySearch(all, letter.uid)
		return letter.folder == folder && (!there || letter.validity != mark.Validity)
	}
	maps.DeleteFunc(w.filed, func(letter location, _ mailbox.Folder) bool { return gone(letter) })
	maps.DeleteFunc(w.failures, func(letter location, _ fetchFailure) bool { return gone(letter) })
	w.left[folder] = left
	return uids, w.saveBookmark(folder, withLeft(mark, left))
}

// bookmarkFor returns that of the open folder, or a new one if there is none for the folder's present numbering.
func (w *watcher) bookmarkFor(folder mailbox.Folder, all []imap.UID) mailbox.Bookmark {
	mark, known := w.Bookmarks[folder]
	if known && mark.Validity == w.session.validity {
		return mark
	}
	if known {
		w.Log.Info("the server has renumbered a folder, so it is read again", "folder", folder)
	}
	mark = mailbox.Bookmark{Validity: w.session.validity}
	if len(all) > 0 {
		mark.Found = uint32(all[len(all)-1])
	}
	return mark
}

func (w *watcher) saveBookmark(folder mailbox.Folder, mark mailbox.Bookmark) error {
	if old, known := w.Bookmarks[folder]; known && sameBookmark(old, mark) {
		return nil
	}
	if w.Mark != nil {
		if err := w.Mark(folder, mark); err != nil {
			return fmt.Errorf("saving the bookmark of %s: %w", folder, err)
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

// tolerate returns nil for a failure that concerns one letter or folder, so that the rest are not held up.
func (w *watcher) tolerate(err error) error {
	switch {
	case refused(err):
		w.Log.Warn("the IMAP server refused a command, which will be tried again", "error", err)
		return nil
	case errors.Is(err, ErrGone):
		return nil
	}
	return err
}
