package mailer

import (
	"cmp"
	"errors"
	"time"

	"github.com/emersion/go-imap/v2"
)

// An armful is letters that are fetched with one command and moved with another, which costs a server little more than one does.
const (
	mostInArmful    = 50
	largestInArmful = 256 << 10
)

// takePile deals with letters in order, and counts those that could be fetched.
func (w *watch) takePile(pile []waiting) (taken int, err error) {
	for len(pile) > 0 {
		armful := w.armful(pile)
		fetched, err := w.bringAll(armful)
		if w.wary = w.wary || err != nil; w.tolerate(err) != nil {
			return 0, err
		}
		filing := map[Folder][]place{}
		for _, letter := range armful {
			arrival, found := fetched[letter.uid]
			if !found {
				if arrival, found, err = w.bringAlone(letter); err != nil {
					return 0, err
				}
			}
			if !found {
				continue
			}
			to := Stay
			if taken++; arrival.Raw != nil {
				if to, err = w.Handle(arrival); err != nil {
					return 0, err
				}
			}
			filing[to] = append(filing[to], letter.place)
		}
		for to, letters := range filing {
			if err := w.tolerate(w.putAway(to, letters...)); err != nil {
				return 0, err
			}
		}
		pile = pile[len(armful):]
	}
	w.wary = false
	return taken, nil
}

// armful returns the first letter, with any behind it in its folder that need no care of their own.
func (w *watch) armful(pile []waiting) []waiting {
	n := 0
	for _, letter := range pile[:min(len(pile), mostInArmful)] {
		if w.wary || letter.folder != pile[0].folder || letter.listed.size > min(largestInArmful, w.Limits.LetterBytes) ||
			w.stumbles[letter.place].count > 0 || w.Bookmarks[letter.folder].mayPredate(w.Adopted, letter.listed) {
			break
		}
		n++
	}
	return pile[:max(1, n)]
}

// bringAll fetches an armful of two or more. What it leaves out must be brought alone.
func (w *watch) bringAll(armful []waiting) (map[imap.UID]Arrival, error) {
	if len(armful) == 1 {
		return nil, nil
	}
	var uids imap.UIDSet
	var size int64
	for _, letter := range armful {
		uids.AddNum(letter.uid)
		size += letter.listed.size
	}
	var bodies map[imap.UID][]byte
	err := w.line.carry("fetching letters", size, func() (err error) {
		if err = w.reach(armful[0].place); err == nil {
			bodies, err = w.peekAll(uids, imap.PartSpecifierNone, largestInArmful+1)
		}
		return err
	})
	fetched := map[imap.UID]Arrival{}
	for _, letter := range armful {
		// Some servers only estimate sizes.
		if raw := bodies[letter.uid]; raw != nil && len(raw) <= largestInArmful {
			fetched[letter.uid] = Arrival{Raw: raw, Size: letter.listed.size, Received: letter.listed.received, Junk: letter.folder != Incoming}
		}
	}
	return fetched, err
}

// errForeign is returned for a letter from before the mailbox was the club's, with no key.
var errForeign = errors.New("not the club's")

// bringAlone reports whether a letter could be fetched. One that is not the club's has no bytes.
func (w *watch) bringAlone(letter waiting) (arrival Arrival, found bool, err error) {
	err = w.line.carry("fetching a letter", min(letter.listed.size, w.Limits.LetterBytes), func() (err error) {
		arrival, err = w.bring(letter)
		return err
	})
	if err == nil || errors.Is(err, errForeign) {
		delete(w.stumbles, letter.place)
		return arrival, true, nil
	}
	before := w.stumbles[letter.place]
	s := stumble{before.count + 1, time.Now(), cmp.Or(before.first, time.Now()), letter.listed.received}
	if w.stumbles[letter.place] = s; s.count >= mostStumbles {
		w.Log.Error("a letter cannot be fetched, so those behind it go first",
			"folder", letter.folder, "received", letter.listed.received, "error", err, "retry_in", stumbleRest)
	}
	return arrival, false, w.tolerate(err)
}

// reach opens a letter's folder, unless its number no longer means that letter.
func (w *watch) reach(letter place) error {
	err := w.open(letter.folder)
	if err == nil && w.validity != letter.validity {
		return ErrGone
	}
	return err
}

func (w *watch) bring(letter waiting) (Arrival, error) {
	if err := w.reach(letter.place); err != nil {
		return Arrival{}, err
	}
	old := false
	if w.Bookmarks[letter.folder].mayPredate(w.Adopted, letter.listed) {
		header, err := w.header(letter.uid)
		if err != nil {
			return Arrival{}, err
		}
		if old = predates(w.Adopted, letter.listed, header); old && Read(Arrival{Raw: header}, w.Limits).Answered == nil {
			return Arrival{}, errForeign
		}
	}
	// A structure that the server or the library cannot describe may be why the last try failed.
	arrival, err := w.fetch(letter.listed, w.Limits, w.stumbles[letter.place].count == 0)
	arrival.Old, arrival.Junk = old, letter.folder != Incoming
	return arrival, err
}

// putAway moves some letters of one folder or, if they are to Stay, notes that they have been left.
func (w *watch) putAway(to Folder, letters ...place) error {
	from := letters[0].folder
	var uids imap.UIDSet
	for _, letter := range letters {
		uids.AddNum(letter.uid)
	}
	if to == Stay {
		left := w.left[from]
		left.AddSet(uids)
		w.left[from] = left
		return nil
	}
	err := w.line.timed("opening "+string(from), func() error { return w.reach(letters[0]) })
	if err == nil {
		err = w.file(uids, to)
	}
	if err == nil || errors.Is(err, ErrGone) {
		to = Stay
	}
	for _, letter := range letters {
		w.filed[letter] = to
	}
	return err
}
