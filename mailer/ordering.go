package mailer

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/induna/induna/mailer/message"
)

// This file decides which letters go to a worker, and which others may pass them meanwhile.

// SlowError is returned by an Inbox's Handle for a letter that needs long work first.
// A background worker calls Prepare, and the letter is then handed over again.
type SlowError struct {
	Prepare func(message.Arrival) message.Prepared
}

func (*SlowError) Error() string { return "the letter needs long work first" }

// Conversation is who wrote a letter, and what about. A letter never passes an earlier
// one from the same Sender, nor one about the same Game that came over a minute before it.
type Conversation struct {
	Sender string
	// Game is empty for the club's own business.
	Game string
}

const (
	// passingTime is how much later than a letter about the same game another can have come, and still
	// count first. Mail's own delays differ by as much, so no player can have relied on their order.
	passingTime = time.Minute
	// hugeLetter is the size above which a letter goes to the second worker.
	hugeLetter = 2 << 20
)

// delayedLetter is one of this round's that has yet to be handed over.
type delayedLetter struct {
	Conversation
	received time.Time
}

// conversationIn reads only a letter's header.
func (w *watcher) conversationIn(raw []byte) Conversation {
	return w.ConversationOf(message.ReadHeader(raw))
}

// heldBack reports whether a letter must wait for an earlier one.
func (w *watcher) heldBack(letter waiting, c Conversation) bool {
	return slices.ContainsFunc(w.delayed, func(earlier delayedLetter) bool {
		longAfter := letter.listed.received.Sub(earlier.received) > passingTime
		return earlier.Sender == c.Sender || earlier.Game == c.Game && longAfter
	})
}

// knownToBeHeldBack is heldBack as far as can be told without fetching the letter.
func (w *watcher) knownToBeHeldBack(letter waiting) bool {
	c, known := w.conversations[letter.location]
	return known && w.heldBack(letter, c)
}

// delay leaves a letter for a later round, and returns errLater.
func (w *watcher) delay(letter waiting, c Conversation) error {
	if _, known := w.conversations[letter.location]; !known {
		w.again = true
	}
	w.conversations[letter.location] = c
	w.delayed = append(w.delayed, delayedLetter{Conversation: c, received: letter.listed.received})
	return errLater
}

func (w *watcher) needsWorker(letter waiting) bool {
	large := letter.listed.size > largestInBatch && letter.listed.size <= w.Limits.LetterBytes
	return w.ConversationOf != nil && large || w.slow[letter.location] != nil
}

func (w *watcher) workerFor(letter waiting) *worker {
	if letter.listed.size > hugeLetter {
		return &w.workers[1]
	}
	return &w.workers[0]
}

// obtainFromWorker is obtain for a slow letter. One round gives the letter to its worker, and a later one collects it.
func (w *watcher) obtainFromWorker(ctx context.Context, letter waiting, arrival message.Arrival) (message.Arrival, error) {
	c, err := w.conversationOfWaiting(letter)
	if err != nil {
		return message.Arrival{}, w.noteFetch(letter, err)
	}
	k := w.workerFor(letter)
	ready := k.done() && k.letter == letter.location
	switch {
	case w.heldBack(letter, c):
		// The letter ahead of it may need this worker.
		if ready {
			k.discard()
			w.again = true
		}
		return message.Arrival{}, w.delay(letter, c)
	case ready:
		w.again = true
		prepared, err := k.collect()
		if !errors.Is(err, errNoConnection) {
			return prepared, w.noteFetch(letter, err)
		}
		w.Log.Info("a large letter is fetched on the inbox's own connection", "because", err)
		k.offline = true
	case k.busy():
		return message.Arrival{}, w.delay(letter, c)
	}

	if k.offline && arrival.Raw == nil {
		arrival, err = w.fetchAlone(letter)
		if err != nil {
			return message.Arrival{}, err
		}
	}
	j := job{account: w.Account, request: w.requestFor(letter), arrival: arrival, prepare: w.Prepare, finished: w.session.wake}
	if slow := w.slow[letter.location]; slow != nil {
		j.prepare = slow.Prepare
	}
	k.start(ctx, j)
	return message.Arrival{}, w.delay(letter, c)
}

// conversationOfWaiting fetches a letter's header, unless an earlier round has.
func (w *watcher) conversationOfWaiting(letter waiting) (Conversation, error) {
	if c, known := w.conversations[letter.location]; known {
		return c, nil
	}
	header, err := timed(w.session.conn, "fetching a letter", func() ([]byte, error) {
		if err := w.session.openFolderOf(letter.location); err != nil {
			return nil, err
		}
		return w.session.header(letter.uid)
	})
	if err != nil {
		return Conversation{}, err
	}
	return w.conversationIn(header), nil
}

// forgetAllBut drops what is known of letters that no longer wait, and hangs up workers that have no more to do.
func (w *watcher) forgetAllBut(queue []waiting) {
	waits := map[location]bool{}
	for _, letter := range queue {
		waits[letter.location] = true
	}
	for letter := range w.conversations {
		if !waits[letter] {
			delete(w.conversations, letter)
			delete(w.slow, letter)
		}
	}
	for i := range w.workers {
		k := &w.workers[i]
		if k.done() && !waits[k.letter] {
			k.discard()
		}
		if !k.busy() && len(w.conversations) == 0 {
			k.hangUp()
		}
	}
}

// stopWorkers waits for them. Their context must have ended.
func (w *watcher) stopWorkers() {
	for i := range w.workers {
		k := &w.workers[i]
		if k.busy() {
			k.discard()
		}
		k.hangUp()
	}
}
