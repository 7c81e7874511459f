package clock

import (
	"slices"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// WaitForLetter stops a game's clock until a letter goes, and returns the number for that letter's ClockTrigger.
func WaitForLetter(g *store.Game, now time.Time) int {
	c := &g.Clock
	c.LastDebt++
	c.Debts = append(c.Debts, store.OwedLetter{Number: c.LastDebt, Since: now.UTC()})
	return c.LastDebt
}

// stopWaiting notes that a numbered letter has gone, and reports whether the clock was waiting for it.
func stopWaiting(c *store.Clock, number int, now time.Time) bool {
	i := slices.IndexFunc(c.Debts, func(d store.OwedLetter) bool { return d.Number == number })
	if i < 0 {
		return false
	}
	if span, counts := delay(*c, c.Debts[i], now); counts {
		c.Delays = append(c.Delays, span)
	}
	c.Debts = slices.Delete(c.Debts, i, i+1)
	return true
}

// delay is the time for which a letter has waited, and whether that is long enough to count.
func delay(c store.Clock, d store.OwedLetter, now time.Time) (span store.Span, counts bool) {
	return store.Span{From: d.Since, To: now.UTC()}, isDelayed(c, d.Since, now)
}

// delays are the times for which a clock has waited for letters, as if those that have yet to go went now.
func delays(c store.Clock, now time.Time) []store.Span {
	spans := slices.Clone(c.Delays)
	for _, d := range c.Debts {
		if span, counts := delay(c, d, now); counts {
			spans = append(spans, span)
		}
	}
	return spans
}

// Sent notes that a letter has gone, or never can, and reports whether the clock was waiting for it.
func Sent(g *store.Game, s store.ClockTrigger, now time.Time) bool {
	c := &g.Clock
	if s.Debt != 0 {
		return stopWaiting(c, s.Debt, now)
	}
	if s.Confirmation != "" || s.Serial != c.Serial || !slices.Contains(c.Unsent, s.Role) {
		return false
	}
	c.Unsent = slices.DeleteFunc(c.Unsent, func(role engine.Role) bool { return role == s.Role })
	sentAt(c, now)
	return true
}

// sentAt moves the start of the time allowed, or of the grace period, to when its letter went.
func sentAt(c *store.Clock, now time.Time) {
	if !c.Warned.IsZero() {
		if isDelayed(*c, c.Warned, now) {
			c.Warned = now.UTC()
		}
	} else if isDelayed(*c, c.Start, now) {
		c.Start = now.UTC()
	}
}

// NeedsLostLetter reports whether a game's present step called for a letter that was lost at some time, and its
// clock is not waiting for that letter already.
func NeedsLostLetter(g store.Game, s store.ClockTrigger, lost time.Time) bool {
	c := g.Clock
	if g.Status.Over() || !g.Status.Awaits(s.Role) {
		return false
	}
	if s.Debt == 0 && s.Serial == c.Serial && slices.Contains(c.Unsent, s.Role) {
		return false
	}
	if slices.ContainsFunc(c.Debts, func(d store.OwedLetter) bool { return d.Number == s.Debt }) {
		return false
	}
	// A warning changes the serial, and leaves the step as it was.
	return s.Serial == c.Serial || !c.Warned.IsZero() && s.Serial == c.Serial-1 || lost.After(c.Start)
}

// WaitForResend stops a clock from when a letter was lost until it goes again, and returns the letter's new
// trigger.
func WaitForResend(g *store.Game, s store.ClockTrigger, lost time.Time) store.ClockTrigger {
	return store.ClockTrigger{Role: s.Role, Serial: g.Clock.Serial, Debt: WaitForLetter(g, lost)}
}

// isDelayed reports whether a letter has waited long enough to move the deadline. Every letter
// takes a moment to go, and that must not change the deadline that the letter itself gives.
func isDelayed(c store.Clock, since, now time.Time) bool { return now.Sub(since) > c.Allowed/1000 }
