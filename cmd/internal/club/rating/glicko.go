// Package rating turns results into Glicko-2 ratings. A rating depends on nothing but the results
// and their order, so Recompute can always work out again what After has built up game by game.
// The steps and symbols in glicko.go are those of Mark Glickman's "Example of the Glicko-2 system".
package rating

import (
	"math"

	"github.com/induna/induna/store"
)

// A newcomer's figures.
const (
	startValue      = 1500
	StartDeviation  = 350
	startVolatility = 0.06
)

const (
	scale     = 173.7178
	tau       = 0.5
	tolerance = 1e-6
)

// An encounter is a score against one opponent: from 0 for a loss to 1 for a win. Its weight is 1 unless one game gave several.
type encounter struct {
	opponent      store.Rating
	score, weight float64
}

// update is one rating period with at least one encounter.
func update(r store.Rating, encounters []encounter) store.Rating {
	mu := (r.Value - startValue) / scale
	phi := r.Deviation / scale
	// Steps 3 and 4.
	var information, surprise float64
	for _, m := range encounters {
		spread := m.opponent.Deviation / scale
		g := 1 / math.Sqrt(1+3*spread*spread/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-g*(mu-(m.opponent.Value-startValue)/scale)))
		information += m.weight * g * g * expected * (1 - expected)
		surprise += m.weight * g * (m.score - expected)
	}
	r.Volatility = volatility(r.Volatility, phi, 1/information, surprise/information)
	// Steps 6 to 8.
	phi = 1 / math.Sqrt(1/(phi*phi+r.Volatility*r.Volatility)+information)
	r.Value = startValue + scale*(mu+phi*phi*surprise)
	r.Deviation = min(scale*phi, StartDeviation)
	return r
}

// volatility is step 5, the Illinois algorithm.
func volatility(sigma, phi, v, delta float64) float64 {
	origin := math.Log(sigma * sigma)
	known := phi*phi + v
	f := func(x float64) float64 {
		e := math.Exp(x)
		return e*(delta*delta-known-e)/(2*(known+e)*(known+e)) - (x-origin)/(tau*tau)
	}
	a, b := origin, origin-tau
	if delta*delta > known {
		b = math.Log(delta*delta - known)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > tolerance; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a = b
			fa = fb
		} else {
			fa /= 2
		}
		b = c
		fb = fc
	}
	return math.Exp(a / 2)
}
