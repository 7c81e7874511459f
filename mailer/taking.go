package mailer

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/emersion/go-imap/v2"

	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// An armful is letters that are fetched with one command and moved with another, which costs a server little more than one does.
const (
	mostInArmful    = 50
	largestInArmful = 256 << 10
)

// takePile deals with letters in order, but for those that wait for a lane or behind one that does. It counts those dealt with.
func (w *watch) takePile(ctx context.Context, pile []waiting) (taken int, err error) {
	w.delayed = nil
	w.stirred = false
	for len(pile) > 0 {
		armful := w.armful(pile)
		fetched, err := w.bringAll(armful)
		w.wary = w.wary || err != nil
		if w.tolerate(err) != nil {
			return 0, err
		}
		filing := map[mailbox.Folder][]place{}
		for _, letter := range armful {
			to, handled, err := w.take(ctx, letter, fetched)
			if err != nil {
				return 0, err
			}
			if handled {
				taken++
				filing[to] = append(filing[to], letter.place)
			}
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

// take reports whether a letter has been dealt with, and if so where it belongs.
func (w *watch) take(ctx context.Context, letter waiting, fetched map[imap.UID]message.Arrival) (to mailbox.Folder, handled bool, err error) {
	arrival, found := fetched[letter.uid]
	switch {
	case w.needsLane(letter):
		arrival, found, err = w.throughLane(ctx, letter, arrival)
	case w.waits(letter):
		w.delay(letter, w.concerns[letter.place])
		return mailbox.Stay, false, nil
	case !found:
		arrival, found, err = w.bringAlone(letter)
	}
	defer release(arrival)
	if !found || arrival.Raw == nil {
		return mailbox.Stay, found, err
	}
	if w.delayed != nil && !w.needsLane(letter) {
		if c := w.concernOf(arrival.Raw); w.heldBack(letter, c) {
			w.delay(letter, c)
			return mailbox.Stay, false, nil
		}
	}
	to, err = w.Handle(arrival)
	if slow, is := errors.AsType[*SlowError](err); is && w.Concern != nil {
		w.slow[letter.place] = slow
		w.concerns[letter.place] = w.concernOf(arrival.Raw)
		inHand := arrival
		inHand.Prepared = nil
		return w.take(ctx, letter, map[imap.UID]message.Arrival{letter.uid: inHand})
	}
	return to, err == nil, err
}

// waits reports whether a letter is known, without being fetched again, to need a lane or to be held back.
func (w *watch) waits(letter waiting) bool {
	c, known := w.concerns[letter.place]
	return w.needsLane(letter) || known && w.heldBack(letter, c)
}

// armful returns the first letter, with any behind it in its folder that need no care of their own.
func (w *watch) armful(pile []waiting) []waiting {
	n := 0
	for _, letter := range pile[:min(len(pile), mostInArmful)] {
		if w.wary || w.waits(letter) || letter.folder != pile[0].folder || letter.listed.size > min(largestInArmful, w.Limits.LetterBytes) ||
			w.stumbles[letter.place].count > 0 || mayPredate(w.Bookmarks[letter.folder], w.Adopted, letter.listed) {
			break
		}
		n++
	}
	return pile[:max(1, n)]
}

// bringAll fetches an armful of two or more. What it leaves out must be brought alone.
func (w *watch) bringAll(armful []waiting) (map[imap.UID]message.Arrival, error) {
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
	fetched := map[imap.UID]message.Arrival{}
	for _, letter := range armful {
		// Some servers only estimate sizes.
		if raw := bodies[letter.uid]; raw != nil && len(raw) <= largestInArmful {
			fetched[letter.uid] = message.Arrival{Raw: raw, Size: letter.listed.size, Received: letter.listed.received, Junk: letter.folder != mailbox.Incoming}
		}
	}
	return fetched, err
}

// errForeign is returned for a letter from before the mailbox was the club's, with no key.
var errForeign = errors.New("not the club's")

// bringAlone reports whether a letter could be fetched. One that is not the club's has no bytes.
func (w *watch) bringAlone(letter waiting) (arrival message.Arrival, found bool, err error) {
	arrival, err = w.bring(w.orderFor(letter))
	if err != nil && !errors.Is(err, errForeign) {
		return arrival, false, w.stumbleOn(letter, err)
	}
	delete(w.stumbles, letter.place)
	return arrival, true, nil
}

func (w *watch) bringHeader(letter waiting) (header []byte, err error) {
	err = w.line.timed("fetching a letter", func() (err error) {
		if err = w.reach(letter.place); err == nil {
			header, err = w.header(letter.uid)
		}
		return err
	})
	return header, err
}

// stumbleOn notes a failure to fetch a letter, and returns it unless the next can be tried.
func (w *watch) stumbleOn(letter waiting, err error) error {
	before := w.stumbles[letter.place]
	s := stumble{before.count + 1, time.Now(), cmp.Or(before.first, time.Now()), letter.listed.received}
	w.stumbles[letter.place] = s
	if s.count >= mostStumbles {
		w.Log.Error("a letter cannot be fetched, so those behind it go first",
			"folder", letter.folder, "received", letter.listed.received, "error", err, "retry_in", stumbleRest)
	}
	return w.tolerate(err)
}

// reach opens a letter's folder, unless its number no longer means that letter.
func (s *session) reach(letter place) error {
	err := s.open(letter.folder)
	if err == nil && s.validity != letter.validity {
		return ErrGone
	}
	return err
}

// fetchOrder is all that any connection needs to fetch a letter.
type fetchOrder struct {
	waiting
	limits message.Limits
	// adopted is set if the letter may be from before that time.
	adopted      time.Time
	askStructure bool
}

func (w *watch) orderFor(letter waiting) fetchOrder {
	// A structure that the server or the library cannot describe may be why the last try failed.
	order := fetchOrder{waiting: letter, limits: w.Limits, askStructure: w.stumbles[letter.place].count == 0}
	if mayPredate(w.Bookmarks[letter.folder], w.Adopted, letter.listed) {
		order.adopted = w.Adopted
	}
	return order
}

func (s *session) bring(order fetchOrder) (arrival message.Arrival, err error) {
	err = s.line.carry("fetching a letter", min(order.listed.size, order.limits.LetterBytes), func() (err error) {
		if err := s.reach(order.place); err != nil {
			return err
		}
		old := false
		if !order.adopted.IsZero() {
			header, err := s.header(order.uid)
			if err != nil {
				return err
			}
			old = predates(order.adopted, order.listed, header)
			if old && message.Read(message.Arrival{Raw: header}, order.limits).Answered == nil {
				return errForeign
			}
		}
		arrival, err = s.fetch(order.listed, order.limits, order.askStructure)
		arrival.Old = old
		arrival.Junk = order.folder != mailbox.Incoming
		return err
	})
	return arrival, err
}

// putAway moves some letters of one folder or, if they are to Stay, notes that they have been left.
func (w *watch) putAway(to mailbox.Folder, letters ...place) error {
	from := letters[0].folder
	var uids imap.UIDSet
	for _, letter := range letters {
		uids.AddNum(letter.uid)
	}
	if to == mailbox.Stay {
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
		to = mailbox.Stay
	}
	for _, letter := range letters {
		w.filed[letter] = to
	}
	return err
}
