package clock

import (
	"slices"
	"time"

	"github.com/induna/induna/store"
)

// Owe stops a game's clock until a letter goes, and returns the number for that letter's Summons.
func Owe(g *store.Game, now time.Time) int {
	c := &g.Clock
	c.LastDebt++
	c.Debts = append(c.Debts, store.Debt{Number: c.LastDebt, Since: now.UTC()})
	return c.LastDebt
}

// pay reports whether the clock was waiting for a letter that has now gone.
func pay(c *store.Clock, number int, now time.Time) bool {
	i := slices.IndexFunc(c.Debts, func(d store.Debt) bool { return d.Number == number })
	if i < 0 {
		return false
	}
	if span, counts := delay(*c, c.Debts[i], now); counts {
		c.Delays = append(c.Delays, span)
	}
	c.Debts = slices.Delete(c.Debts, i, i+1)
	return true
}

// delay is how long a letter has waited. The usual moment does not count, so that it leaves the deadline which the letter gave.
func delay(c store.Clock, d store.Debt, now time.Time) (span store.Span, counts bool) {
	return store.Span{From: d.Since, To: now.UTC()}, now.Sub(d.Since) > c.Allowed/1000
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
