// Package scoring turns the end of a game for many into a score for each player, and a tournament's scores into its table.
//
// The systems are those in common use at Diplomacy tournaments, and their constants are for seven powers and 34 centres.
// The package reads nothing and changes nothing.
package scoring

import (
	"cmp"
	"math"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Game is a finished one. It must not be void.
type Game struct {
	Result engine.Result
	// Scorecard has a holding for each role that was played, even in a game that has no centres.
	engine.Scorecard
	// Out are the roles that were eliminated or given up.
	Out []engine.Role
}

// formula gives the scores of a game that nobody won outright, in the order of its holdings.
type formula func(Game) []float64

// system is a formula, with what is scored for an outright win.
type system struct {
	formula formula
	solo    func(Game) float64
}

func fixed(score float64) func(Game) float64 { return func(Game) float64 { return score } }

var systems = map[store.Scoring]system{
	store.DrawSize:    {formula: drawSize, solo: fixed(100)},
	store.Squares:     {formula: squares, solo: fixed(100)},
	store.Carnage:     {formula: carnage, solo: allOfCarnage},
	store.CarnageTied: {formula: carnageTied, solo: allOfCarnage},
	store.Carnage2023: {formula: carnage2023, solo: allOfCarnage},
	store.CDiplo100:   {formula: cDiplo(1, 38, 14, 7), solo: fixed(100)},
	store.CDiplo80:    {formula: cDiplo(0, 25, 14, 7), solo: fixed(80)},
	store.Tribute:     {formula: tribute, solo: fixed(100)},
	store.OpenTribute: {formula: openTribute, solo: fixed(340)},
	store.ManorCon:    {formula: manorCon, solo: fixed(75)},
}

// Scores gives each role's.
func Scores(name store.Scoring, g Game) map[engine.Role]float64 {
	scores := map[engine.Role]float64{}
	if len(g.Result.Winners) != 1 || g.OutOfTime {
		for i, score := range systems[name].formula(g) {
			scores[g.Holdings[i].Role] = score
		}
		return scores
	}
	for _, h := range g.Holdings {
		scores[h.Role] = 0
		if name == store.ManorCon {
			scores[h.Role] = g.yearsSurvived(h) / 10
		}
	}
	scores[g.Result.Winners[0]] = systems[name].solo(g)
	return scores
}

func (g Game) yearsSurvived(h engine.Holding) float64 {
	if h.Centres > 0 {
		return float64(g.Years)
	}
	return float64(h.Lasted)
}

// each scores every holding by itself.
func (g Game) each(score func(engine.Holding) float64) []float64 {
	scores := make([]float64, len(g.Holdings))
	for i, h := range g.Holdings {
		scores[i] = score(h)
	}
	return scores
}

func (g Game) sum(term func(engine.Holding) float64) (total float64) {
	for _, h := range g.Holdings {
		total += term(h)
	}
	return total
}

func (g Game) count(pick func(engine.Holding) bool) (n float64) {
	for _, h := range g.Holdings {
		if pick(h) {
			n++
		}
	}
	return n
}

// lead returns the most centres that anyone has, and how many have them.
func (g Game) lead() (centres int, leaders float64) {
	centres = slices.MaxFunc(g.Holdings, byCentres).Centres
	return centres, g.count(func(h engine.Holding) bool { return h.Centres == centres })
}

func survives(h engine.Holding) bool { return h.Centres > 0 }

func byCentres(a, b engine.Holding) int { return cmp.Compare(a.Centres, b.Centres) }

// placed adds a role's centres to the points for its place, from 0. Those who tie share the points of their places.
func (g Game) placed(compare func(a, b engine.Holding) int, points func(place int) float64) []float64 {
	return g.each(func(h engine.Holding) float64 {
		above := int(g.count(func(other engine.Holding) bool { return compare(other, h) > 0 }))
		tied := g.count(func(other engine.Holding) bool { return compare(other, h) == 0 })
		shared := 0.0
		for place := range int(tied) {
			shared += points(above + place)
		}
		return float64(h.Centres) + shared/tied
	})
}

// drawSize takes a game that ran out of time as a draw among all who were still in it.
func drawSize(g Game) []float64 {
	shares := func(h engine.Holding) bool {
		inPlay := !slices.Contains(g.Out, h.Role)
		switch {
		case g.OutOfTime:
			return inPlay
		case g.Result.Winners != nil:
			return slices.Contains(g.Result.Winners, h.Role)
		}
		return g.Result.Draws(h.Role) && (inPlay || g.Result.Drawn != nil)
	}
	size := g.count(shares)
	return g.each(func(h engine.Holding) float64 {
		if !shares(h) {
			return 0
		}
		return 100 / size
	})
}

func squares(g Game) []float64 {
	square := func(h engine.Holding) float64 { return float64(h.Centres * h.Centres) }
	total := max(1, g.sum(square))
	return g.each(func(h engine.Holding) float64 { return 100 * square(h) / total })
}

func (g Game) carnagePoints(place int) float64 { return 1000 * float64(len(g.Holdings)-place) }

func allOfCarnage(g Game) float64 {
	n := len(g.Holdings)
	return float64(1000*n*(n+1)/2 + g.Centres)
}

func carnage(g Game) []float64 {
	return g.placed(func(a, b engine.Holding) int { return cmp.Or(byCentres(a, b), cmp.Compare(a.Lasted, b.Lasted)) }, g.carnagePoints)
}

func carnageTied(g Game) []float64 { return g.placed(byCentres, g.carnagePoints) }

func carnage2023(g Game) []float64 {
	scores := carnage(g)
	ranked := slices.SortedFunc(slices.Values(g.Holdings), byCentres)
	first := ranked[len(ranked)-1]
	second := ranked[len(ranked)-2]
	scores[slices.Index(g.Holdings, first)] += 300 * float64(first.Centres-second.Centres)
	return scores
}

func cDiplo(forPlaying float64, forPlaces ...float64) formula {
	return func(g Game) []float64 {
		return g.placed(byCentres, func(place int) float64 {
			if place < len(forPlaces) {
				return forPlaying + forPlaces[place]
			}
			return forPlaying
		})
	}
}

func tribute(g Game) []float64 {
	most, leaders := g.lead()
	survivors := g.count(survives)
	bonus := 66 / survivors
	paid := min(float64(max(most-6, 0)), bonus)
	return g.each(func(h engine.Holding) float64 {
		switch h.Centres {
		case 0:
			return 0
		case most:
			return float64(h.Centres) + bonus + paid*(survivors-leaders)/leaders
		}
		return float64(h.Centres) + bonus - paid
	})
}

func openTribute(g Game) []float64 {
	most, leaders := g.lead()
	behind := func(h engine.Holding) float64 { return float64(most - h.Centres) }
	collected := math.Floor(g.sum(behind) / (leaders * leaders))
	return g.each(func(h engine.Holding) float64 {
		switch h.Centres {
		case 0:
			return 0
		case most:
			return float64(34+3*h.Centres) + collected
		}
		return float64(34+3*h.Centres) - behind(h)
	})
}

func manorCon(g Game) []float64 {
	weight := func(h engine.Holding) float64 { return float64(h.Centres*h.Centres + 4*h.Centres + 16) }
	total := g.sum(weight)
	return g.each(func(h engine.Holding) float64 {
		if !survives(h) {
			return g.yearsSurvived(h) / 10
		}
		return 100 * weight(h) / total
	})
}
