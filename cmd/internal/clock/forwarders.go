package clock

import (
	"time"

	"github.com/induna/induna/store"
)

// Owe is WaitForLetter.
//
//go:fix inline
func Owe(g *store.Game, now time.Time) int { return WaitForLetter(g, now) }

// Needs is NeedsLostLetter.
//
//go:fix inline
func Needs(g store.Game, s store.ClockTrigger, lost time.Time) bool {
	return NeedsLostLetter(g, s, lost)
}

// Lost is WaitForResend.
//
//go:fix inline
func Lost(g *store.Game, s store.ClockTrigger, lost time.Time) store.ClockTrigger {
	return WaitForResend(g, s, lost)
}
