package mailer

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// A lane fetches and prepares one slow letter at a time, on a connection of its own, while the
// inbox's loop deals with others. The loop still hands over and files every letter, so they are
// filed in the order in which they counted. A letter waits for its lane in the mailbox, not in memory.

// SlowError is returned by an Inbox's Handle for a letter that needs long work first. That is done
// in a lane, and the letter is then handed over again.
type SlowError struct {
	Prepare func(message.Arrival) message.Prepared
}

func (*SlowError) Error() string { return "the letter needs long work first" }

// Conversation is who wrote a letter, and what about.
type Conversation struct {
	Sender string
	// Game is empty for the club's own business.
	Game string
}

const (
	// largestInNearLane keeps a letter with a photograph from waiting behind the very largest.
	largestInNearLane = 2 << 20
	// passingTime is how much later than a letter about the same game another can have come, and still
	// count first. Mail's own delays differ by as much, so no player can have relied on their order.
	passingTime = time.Minute
)

type lane struct {
	// letter is the one in hand, if busy.
	letter waiting
	busy   bool
	done   chan delivery
	// session belongs to the lane's goroutine while it is busy.
	session *session
	// refused is true if the server would not have another connection.
	refused bool
}

// delivery is what came of a letter in a lane.
type delivery struct {
	arrival message.Arrival
	err     error
}

// errNoConnection is a lane's failure to log in.
var errNoConnection = errors.New("no further connection could be made")

// delayed is a letter of this round that has yet to be handed over.
type delayed struct {
	Conversation
	received time.Time
}

// heldBack reports whether a letter must wait for an earlier one.
func (w *watch) heldBack(letter waiting, c Conversation) bool {
	return slices.ContainsFunc(w.delayed, func(earlier delayed) bool {
		return earlier.Sender == c.Sender || earlier.Game == c.Game && letter.listed.received.Sub(earlier.received) > passingTime
	})
}

// delay leaves a letter for a later round.
func (w *watch) delay(letter waiting, c Conversation) {
	if _, known := w.concerns[letter.place]; !known {
		w.stirred = true
	}
	w.concerns[letter.place] = c
	w.delayed = append(w.delayed, delayed{c, letter.listed.received})
}

// concernOf reads only the header.
func (w *watch) concernOf(raw []byte) Conversation {
	return w.Concern(message.ReadHeader(raw))
}

func (w *watch) needsLane(letter waiting) bool {
	large := letter.listed.size > largestInArmful && letter.listed.size <= w.Limits.LetterBytes
	return w.Concern != nil && large || w.slow[letter.place] != nil
}

func (w *watch) laneFor(letter waiting) *lane {
	if letter.listed.size > largestInNearLane {
		return &w.lanes[1]
	}
	return &w.lanes[0]
}

// throughLane takes a letter as far as it can go now, and reports whether it has come out. It is fetched unless it is in hand.
func (w *watch) throughLane(ctx context.Context, letter waiting, inHand message.Arrival) (arrival message.Arrival, found bool, err error) {
	c, known := w.concerns[letter.place]
	if !known {
		header, err := w.bringHeader(letter)
		if err != nil {
			return message.Arrival{}, false, w.stumbleOn(letter, err)
		}
		c = w.concernOf(header)
	}
	l := w.laneFor(letter)
	held := w.heldBack(letter, c)
	// The letter ahead of it may need this lane.
	if held && l.letter.place == letter.place {
		w.stirred = w.stirred || len(l.done) > 0
		l.abandon()
	}
	if held || l.busy && (l.letter.place != letter.place || len(l.done) == 0) {
		w.delay(letter, c)
		return message.Arrival{}, false, nil
	}
	if l.busy {
		d := l.collect()
		w.stirred = true
		if d.err == nil || errors.Is(d.err, errForeign) {
			delete(w.stumbles, letter.place)
			return d.arrival, true, nil
		}
		if !errors.Is(d.err, errNoConnection) {
			return message.Arrival{}, false, w.stumbleOn(letter, d.err)
		}
		w.Log.Info("a large letter is fetched on the inbox's own connection", "because", d.err)
		l.refused = true
	}
	arrival = inHand
	if l.refused && arrival.Raw == nil {
		arrival, found, err = w.bringAlone(letter)
		if !found || arrival.Raw == nil {
			return arrival, found, err
		}
	}
	w.delay(letter, c)
	w.start(ctx, l, letter, arrival)
	return message.Arrival{}, false, nil
}

// start has a lane prepare a letter, and first fetch it if the arrival is empty.
func (w *watch) start(ctx context.Context, l *lane, letter waiting, arrival message.Arrival) {
	l.letter = letter
	l.busy = true
	l.done = make(chan delivery, 1)
	prepare := w.Prepare
	if slow := w.slow[letter.place]; slow != nil {
		prepare = slow.Prepare
	}
	order := w.orderFor(letter)
	w.working.Go(func() {
		var err error
		if arrival.Raw == nil {
			arrival, err = l.fetch(ctx, w.Account, order)
		}
		if err == nil && prepare != nil {
			arrival.Prepared = prepare(arrival)
		}
		l.done <- delivery{arrival, err}
		select {
		case w.news <- struct{}{}:
		default:
		}
	})
}

func (l *lane) fetch(ctx context.Context, account Account, order fetchOrder) (message.Arrival, error) {
	if l.session == nil {
		s, err := account.openSession(ctx)
		if err != nil {
			return message.Arrival{}, errors.Join(errNoConnection, err)
		}
		l.session = s
	}
	// A folder that stays selected is not told of letters that have come since.
	l.session.selected = mailbox.Stay
	return l.session.bring(order)
}

func (l *lane) collect() delivery {
	l.busy = false
	return <-l.done
}

// abandon drops a finished letter that will not be handed over.
func (l *lane) abandon() {
	if l.busy && len(l.done) > 0 {
		release(l.collect().arrival)
	}
}

func (l *lane) hangUp() {
	if l.session != nil {
		l.session.close()
	}
	l.session = nil
	l.refused = false
}

func release(a message.Arrival) {
	if a.Prepared != nil {
		a.Prepared.Release()
	}
}

// tidyLanes forgets what is known of letters that have left the pile, and hangs up lanes that have no more to do.
func (w *watch) tidyLanes(pile []waiting) {
	there := map[place]bool{}
	for _, letter := range pile {
		there[letter.place] = true
	}
	for letter := range w.concerns {
		if !there[letter] {
			delete(w.concerns, letter)
			delete(w.slow, letter)
		}
	}
	for i := range w.lanes {
		l := &w.lanes[i]
		if !there[l.letter.place] {
			l.abandon()
		}
		if !l.busy && len(w.concerns) == 0 {
			l.hangUp()
		}
	}
}

// closeLanes waits for them. Their context must have ended.
func (w *watch) closeLanes() {
	w.working.Wait()
	for i := range w.lanes {
		w.lanes[i].abandon()
		w.lanes[i].hangUp()
	}
}
