package moderator

import (
	"errors"
	"slices"
	"time"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// nextTurn returns when another keyed letter may be dealt with, which may be past.
func (m *Moderator) nextTurn(rate store.Rate) time.Time {
	letters := 0
	for _, minute := range slices.Backward(rate.Minutes) {
		letters += minute.Letters
		if letters >= m.KeyedPerHour {
			return time.Unix(minute.Last, 0).Add(time.Hour)
		}
	}
	return time.Time{}
}

func counted(rate store.Rate, now time.Time) store.Rate {
	rate.Minutes = slices.DeleteFunc(rate.Minutes, func(m store.Minute) bool { return m.Last <= now.Add(-time.Hour).Unix() })
	if n := len(rate.Minutes); n == 0 || rate.Minutes[n-1].Last/60 != now.Unix()/60 {
		rate.Minutes = append(rate.Minutes, store.Minute{})
	}
	last := &rate.Minutes[len(rate.Minutes)-1]
	last.Last = now.Unix()
	last.Letters = last.Letters + 1
	return rate
}

// admit counts a keyed letter against its sender's rate or, if that is spent, holds it.
// It then returns when their letters will be read, unless they have been told.
func (m *Moderator) admit(tx *store.Tx, in *incoming) (admitted bool, until time.Time, err error) {
	rate, err := tx.Rate(in.From)
	if err != nil || m.muted {
		return err == nil, until, err
	}
	now := m.Now()
	turn := m.nextTurn(rate)
	if in.released || !turn.After(now) && !slices.ContainsFunc(tx.Holding(), sameAs(in.From)) {
		return true, until, tx.PutRate(in.From, counted(rate, now))
	}
	in.outcome = "held, as the hour's allowance is spent"
	held := store.Held{From: in.From, Letter: in.id, Read: in.Letter, Received: in.Received}
	if refusal := unreadable(in.Letter); refusal != nil {
		held.Fault = string(refusal.Reason)
	}
	err = tx.Hold(held)
	if err != nil || now.Sub(rate.Told) < time.Hour || !turn.After(now) {
		return false, until, err
	}
	rate.Told = now
	return false, turn, tx.PutRate(in.From, rate)
}

// ReleaseHeld deals with the oldest held letter of each address whose turn has
// come. It returns when to call again, or the zero time if nothing is held.
func (m *Moderator) ReleaseHeld() (next time.Time, err error) {
	var due []string
	err = m.Store.View(func(tx *store.Tx) error {
		for _, address := range tx.Holding() {
			rate, err := tx.Rate(address)
			if err != nil {
				return err
			}
			turn := m.nextTurn(rate)
			if !turn.After(m.Now()) {
				due = append(due, address)
				turn = m.Now()
			}
			if next.IsZero() || turn.Before(next) {
				next = turn
			}
		}
		return nil
	})
	for _, address := range due {
		err = errors.Join(err, m.release(address))
	}
	return next, err
}

func (m *Moderator) release(address string) error {
	var held store.Held
	if err := m.Store.View(func(tx *store.Tx) (err error) { held, err = tx.FirstHeld(address); return err }); err != nil {
		return err
	}
	_, err := m.handle(heldLetter(held), func(tx *store.Tx) error { return tx.Release(held) })
	return err
}

func heldLetter(held store.Held) *incoming {
	held.Read.Fault = faults[templates.Reason(held.Fault)]
	return &incoming{Letter: held.Read, Arrival: mailer.Arrival{Received: held.Received}, id: held.Letter, released: true}
}
