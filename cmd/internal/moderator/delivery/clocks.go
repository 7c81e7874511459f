package delivery

import (
	"errors"
	"fmt"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/store"
)

// Dispatched starts any clock that was waiting for a letter which has gone, or never can.
func Dispatched(tx *store.Tx, q store.Queued, now time.Time) error {
	if q.Trigger == nil {
		return nil
	}
	if q.Trigger.Confirmation != "" {
		return setAsked(tx, q, now.UTC(), now)
	}
	g, err := tx.Games().Get(q.Game)
	if err != nil {
		return fmt.Errorf("reading the game of a letter that went: %w", err)
	}
	if !clock.Sent(&g, *q.Trigger, now) {
		return nil
	}
	return putClock(tx, g, now)
}

// Recalled undoes Dispatched for a letter that the account has failed to deliver. Any clock that called
// for it stands still from when it was lost. It returns what the letter's going again is to do to that clock.
func Recalled(tx *store.Tx, q store.Queued, now time.Time) (*store.ClockTrigger, error) {
	if q.Trigger == nil {
		return nil, nil
	}
	if q.Trigger.Confirmation != "" {
		if !tx.Outbox().HasMessage(q) {
			return q.Trigger, nil
		}
		return q.Trigger, setAsked(tx, q, time.Time{}, now)
	}
	g, err := tx.Games().Get(q.Game)
	if errors.Is(err, store.ErrNotFound) {
		return q.Trigger, nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading the game of a letter that was lost: %w", err)
	}
	trigger := *q.Trigger
	if !clock.NeedsLostLetter(g, trigger, q.Stuck) {
		return q.Trigger, nil
	}
	if tx.Outbox().HasMessage(q) {
		trigger = clock.WaitForResend(&g, trigger, q.Stuck)
	} else {
		// An erasure has left only its label, so a new report takes its place.
		g.Clock.Delays = append(g.Clock.Delays, store.Span{From: q.Stuck, To: now.UTC()})
		g.Seat(trigger.Role).Owed = true
	}
	return &trigger, putClock(tx, g, now)
}

func putClock(tx *store.Tx, g store.Game, now time.Time) error {
	if _, err := clock.SetTimer(tx, g, now); err != nil {
		return fmt.Errorf("setting the timer of %s: %w", g.Name, err)
	}
	return tx.Games().Put(g)
}

// setAsked notes when a request to confirm orders first went or, with the zero time, that it has yet to.
func setAsked(tx *store.Tx, q store.Queued, sent, now time.Time) error {
	waiting, err := tx.Confirmations().For(q.To)
	if err != nil {
		return fmt.Errorf("reading the orders that wait to be confirmed: %w", err)
	}
	for _, pending := range waiting {
		if pending.Code != q.Trigger.Confirmation || pending.Sent.IsZero() == sent.IsZero() {
			continue
		}
		pending.Sent = sent
		if err := tx.Confirmations().Put(pending); err != nil {
			return err
		}
	}
	return tx.Logbook().AddRows(now)
}
