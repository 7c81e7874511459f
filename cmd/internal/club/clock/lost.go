package clock

import (
	"slices"
	"time"

	"github.com/induna/induna/store"
)

// Needs reports whether a game's present step called for a letter that was lost at some time, and is not waiting for it already.
func Needs(g store.Game, s store.ClockTrigger, lost time.Time) bool {
	c := g.Clock
	if g.Status.Over() || !g.Status.Awaits(s.Role) {
		return false
	}
	if s.Debt == 0 && s.Serial == c.Serial && slices.Contains(c.Unsent, s.Role) {
		return false
	}
	if slices.ContainsFunc(c.Debts, func(d store.Debt) bool { return d.Number == s.Debt }) {
		return false
	}
	// A warning changes the serial, and leaves the step as it was.
	return s.Serial == c.Serial || !c.Warned.IsZero() && s.Serial == c.Serial-1 || lost.After(c.Start)
}

// Lost stops a clock from when a letter was lost until it goes again, and returns the letter's new Summons.
func Lost(g *store.Game, s store.ClockTrigger, lost time.Time) store.ClockTrigger {
	return store.ClockTrigger{Role: s.Role, Serial: g.Clock.Serial, Debt: Owe(g, lost)}
}

// standstills lists the times that no clock counts, since a time: the outages, and any block on the account that still stands.
func standstills(tx *store.Tx, since, now time.Time) (spans []store.Span, blocked bool, err error) {
	spans, err = tx.Outages(since)
	if err != nil {
		return nil, false, err
	}
	inquiry, err := tx.Inquiry()
	if err != nil || inquiry.Block == nil {
		return spans, false, err
	}
	return append(spans, store.Span{From: inquiry.Block.Since, To: now}), true, nil
}
