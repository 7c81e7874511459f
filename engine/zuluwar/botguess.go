package zuluwar

import (
	"math/rand/v2"
	"slices"
)

// guess is a square for each ibutho that fits what the British have seen.
type guess []Square

// tracker guesses where the ibuthos are. It reads only the public part of a view, so the
// Zulus can use it to see themselves as the British do.
type tracker struct{ view *View }

// guesses returns n guesses, each made afresh.
func (t tracker) guesses(n int, rng *rand.Rand) []guess {
	const tries = 6
	possible := t.possibleSquares()
	all := make([]guess, n)
	for i := range all {
		// Probes and sieges are weighed and not enforced, so keep the best of a few.
		least := -1
		for range tries {
			g, misfits := t.sampleHistory(possible, rng)
			if least < 0 || misfits < least {
				all[i] = g
				least = misfits
			}
			if least == 0 {
				break
			}
		}
	}
	return all
}

// possibleSquares gives, for each sighting and each ibutho, the marked squares
// from which that ibutho could go on to fit every later battle and dummy.
func (t tracker) possibleSquares() [][][]Square {
	possible := make([][][]Square, len(t.view.sightings))
	after := slices.Repeat([][]Square{slices.Compact(slices.Clone(t.view.Markers))}, len(t.view.strengths))
	for n, s := range slices.Backward(t.view.sightings) {
		possible[n] = slices.Clone(after)
		for i, squares := range after {
			switch {
			case s.fought(t.view.ibutho(i).Name):
				after[i] = []Square{s.Square}
			case s.Kind == sawBattle || s.Kind == sawDummy && !t.probed(n):
				after[i] = slices.DeleteFunc(slices.Clone(squares), func(sq Square) bool { return sq == s.Square })
			case s.Kind == sawMarkers:
				after[i] = nil
				for _, from := range t.view.Scenario.Board.squares {
					leadsOn := func(to Square) bool {
						return slices.Contains(s.Markers, to) && t.view.Scenario.zuluCanReach(from.Square, to)
					}
					if slices.ContainsFunc(squares, leadsOn) {
						after[i] = append(after[i], from.Square)
					}
				}
			}
		}
	}
	return possible
}

// probed reports whether a dummy shared its square with a real impi.
func (t tracker) probed(n int) bool {
	dummy := t.view.sightings[n]
	return slices.ContainsFunc(t.view.sightings[n:], func(s Sighting) bool {
		return s.Kind == sawProbe && s.Turn == dummy.Turn && s.Square == dummy.Square
	})
}

// sampleHistory walks the ibuthos from their starting squares through every sighting,
// and counts the ways in which that story fits badly.
func (t tracker) sampleHistory(possible [][][]Square, rng *rand.Rand) (g guess, misfits int) {
	for i := range t.view.strengths {
		g = append(g, t.view.Scenario.zulus.squareOf(i))
	}
	for n, s := range t.view.sightings {
		here := 0
		for _, sq := range g {
			if sq == s.Square {
				here++
			}
		}
		switch s.Kind {
		case sawMarkers:
			t.sampleMove(g, s.Markers, possible[n], rng)
		case sawProbe:
			off := sum(s.Reports) - here
			misfits += max(0, max(off, -off)-maxBluff*len(s.Reports)) + max(0, len(s.Reports)-here)
		case sawSiege:
			misfits += max(0, 1-here)
		case sawBattle:
			for _, ibutho := range s.Ibuthos {
				i := slices.Index(t.view.Scenario.ibuthoNames.All(), ibutho.Name)
				g[i] = s.Square
				if ibutho.Strength == 0 {
					g[i] = offMap
				} else if s.To != offMap {
					g[i] = s.To
				}
			}
		case sawDummy:
		}
	}
	return g, misfits
}

// sampleMove sends the ibuthos of each square to a marker within reach. They
// keep together where they can, but for a detachment now and then.
func (t tracker) sampleMove(g guess, markers []Square, possible [][]Square, rng *rand.Rand) {
	type options struct {
		main, detached []Square
		share          float64
	}
	bySquare := map[Square]options{}
	for i, from := range g {
		if from == offMap {
			continue
		}
		h, known := bySquare[from]
		if !known {
			near := slices.DeleteFunc(slices.Clone(markers), func(to Square) bool { return !t.view.Scenario.zuluCanReach(from, to) })
			h = options{main: shuffled(rng, near), detached: shuffled(rng, slices.Clone(near)), share: oneOf(rng, 0, 0, 0, 0.15, 0.5)}
			bySquare[from] = h
		}
		choices := h.main
		if rng.Float64() < h.share {
			choices = h.detached
		}
		if len(choices) > 0 {
			fit := slices.IndexFunc(choices, func(to Square) bool { return slices.Contains(possible[i], to) })
			g[i] = choices[max(0, fit)]
		}
	}
}
