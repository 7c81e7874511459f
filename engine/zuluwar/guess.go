package zuluwar

import (
	"math/rand/v2"
	"slices"
)

// guess is a square for each ibutho that fits what the British have seen.
type guess []Square

// guesses returns n of them. It reads only the public part of a view, so the
// Zulus can use it to see themselves as the British do.
func (v *View) guesses(n int, rng *rand.Rand) []guess {
	const tries = 6
	possible := v.possibleSquares()
	all := make([]guess, n)
	for i := range all {
		// Probes and sieges are weighed and not enforced, so keep the best of a few.
		least := -1
		for range tries {
			if g, misfits := v.imagine(possible, rng); least < 0 || misfits < least {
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

func (v *View) zuluCanReach(from, to Square) bool {
	return from == to || slices.Contains(v.Scenario.zuluReach()[from], to)
}

// possibleSquares gives, for each sighting and each ibutho, the marked squares
// from which that ibutho could go on to fit every later battle and dummy.
func (v *View) possibleSquares() [][][]Square {
	possible := make([][][]Square, len(v.sightings))
	after := slices.Repeat([][]Square{slices.Compact(slices.Clone(v.Markers))}, len(v.strengths))
	for n, s := range slices.Backward(v.sightings) {
		possible[n] = slices.Clone(after)
		for i, squares := range after {
			switch {
			case s.fought(v.ibutho(i).Name):
				after[i] = []Square{s.Square}
			case s.Kind == sawBattle || s.Kind == sawDummy && !v.probed(n):
				after[i] = slices.DeleteFunc(slices.Clone(squares), func(sq Square) bool { return sq == s.Square })
			case s.Kind == sawMarkers:
				after[i] = nil
				for _, t := range v.Scenario.Board.squares {
					if slices.ContainsFunc(squares, func(to Square) bool { return slices.Contains(s.Markers, to) && v.zuluCanReach(t.Square, to) }) {
						after[i] = append(after[i], t.Square)
					}
				}
			}
		}
	}
	return possible
}

// probed reports whether a dummy shared its square with a real impi.
func (v *View) probed(n int) bool {
	dummy := v.sightings[n]
	return slices.ContainsFunc(v.sightings[n:], func(s Sighting) bool {
		return s.Kind == sawProbe && s.Turn == dummy.Turn && s.Square == dummy.Square
	})
}

// imagine walks the ibuthos from their starting squares through every sighting,
// and counts the ways in which that story fits badly.
func (v *View) imagine(possible [][][]Square, rng *rand.Rand) (g guess, misfits int) {
	for i := range v.strengths {
		g = append(g, v.Scenario.host.squareOf(i))
	}
	for n, s := range v.sightings {
		here := 0
		for _, sq := range g {
			if sq == s.Square {
				here++
			}
		}
		switch s.Kind {
		case sawMarkers:
			v.imagineMove(g, s.Markers, possible[n], rng)
		case sawProbe:
			off := sum(s.Reports) - here
			misfits += max(0, max(off, -off)-maxBluff*len(s.Reports)) + max(0, len(s.Reports)-here)
		case sawSiege:
			misfits += max(0, 1-here)
		case sawBattle:
			for _, ibutho := range s.Ibuthos {
				i := slices.Index(v.Scenario.ibuthoNames.All(), ibutho.Name)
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

// imagineMove sends the ibuthos of each square to a marker within reach. They
// keep together where they can, but for a detachment now and then.
func (v *View) imagineMove(g guess, markers []Square, possible [][]Square, rng *rand.Rand) {
	type habit struct {
		main, detached []Square
		share          float64
	}
	habits := map[Square]habit{}
	for i, from := range g {
		if from == offMap {
			continue
		}
		h, known := habits[from]
		if !known {
			near := slices.DeleteFunc(slices.Clone(markers), func(to Square) bool { return !v.zuluCanReach(from, to) })
			h = habit{shuffled(rng, near), shuffled(rng, slices.Clone(near)), oneOf(rng, 0, 0, 0, 0.15, 0.5)}
			habits[from] = h
		}
		choices := h.main
		if rng.Float64() < h.share {
			choices = h.detached
		}
		if fit := slices.IndexFunc(choices, func(to Square) bool { return slices.Contains(possible[i], to) }); len(choices) > 0 {
			g[i] = choices[max(0, fit)]
		}
	}
}
