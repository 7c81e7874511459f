package rating

import (
	"cmp"
	"math"
	"slices"

	"github.com/induna/induna/store"
)

// The Diplomacy hobby has two rating systems of its own. The club keeps neither, but can show what its results would give in each.

// HobbySystem is one of them, as it is written in a command.
type HobbySystem string

// JDPR is Doug Massey's, from the Judges. Ghost is webDiplomacy's.
const (
	JDPR  HobbySystem = "JDPR"
	Ghost HobbySystem = "GHOST"
)

// Tally is a member's rating in a HobbySystem.
type Tally struct {
	Value float64
	Games int
}

// Tallies works out the ratings that some results give, in order.
func (system HobbySystem) Tallies(results []store.Result) map[store.MemberID]Tally {
	start := 1000.0
	changes := jdprChanges
	if system == Ghost {
		start = 100
		changes = ghostChanges
	}
	tallies := map[store.MemberID]Tally{}
	for _, result := range results {
		finishes := result.Rated()
		if finishes == nil {
			continue
		}
		before := make([]Tally, len(finishes))
		for i, f := range finishes {
			before[i] = cmp.Or(tallies[f.Member], Tally{Value: start})
		}
		for i, change := range changes(result, before) {
			tallies[finishes[i].Member] = Tally{Value: before[i].Value + change, Games: before[i].Games + 1}
		}
	}
	return tallies
}

// shares divides 1 among some things, by their weights, or equally if none has any.
func shares[T any](things []T, weight func(T) float64) []float64 {
	total := 0.0
	for _, thing := range things {
		total += weight(thing)
	}
	parts := slices.Repeat([]float64{1 / float64(len(things))}, len(things))
	for i := 0; i < len(things) && total > 0; i++ {
		parts[i] = weight(things[i]) / total
	}
	return parts
}

// drawShares divides a game among those who did best in it.
func drawShares(finishes []store.Finish) []float64 {
	best := slices.MaxFunc(finishes, func(a, b store.Finish) int { return cmp.Compare(a.Fate, b.Fate) }).Fate
	return shares(finishes, func(f store.Finish) float64 { return float64(1 + cmp.Compare(f.Fate, best)) })
}

func jdprChanges(result store.Result, before []Tally) []float64 {
	const established = 7
	seats := float64(len(before))
	veterans := 0.0
	for _, t := range before {
		if t.Games >= established {
			veterans++
		}
	}
	value := 7.5 * (1 + veterans/seats)
	expected := shares(before, func(t Tally) float64 { return math.Exp(t.Value / 500) })
	changes := drawShares(result.Rated())
	for i, share := range changes {
		changes[i] = jdprChange(before[i], value, seats*share, seats*expected[i])
	}
	return changes
}

// jdprChange is E·V·(S − X), where E is larger for a player with little experience.
func jdprChange(player Tally, value, scored, expected float64) float64 {
	return (1 + 40/float64(10+player.Games)) * value * (scored - expected)
}

func ghostChanges(result store.Result, before []Tally) []float64 {
	rated := result.Rated()
	scored := drawShares(rated)
	expected := shares(before, func(t Tally) float64 { return t.Value })
	stake := 0.0
	for _, t := range before {
		stake += t.Value / (17.5 * ghostPress(result.Manners))
	}
	switch {
	case len(rated) == 2:
		// A duel is rated as in Elo's system.
		expected = shares(before, func(t Tally) float64 { return math.Pow(10, t.Value/400) })
		stake = 32
	case result.Scoring == store.Squares:
		scored = shares(rated, func(f store.Finish) float64 { return f.Score })
		expected = shares(before, func(t Tally) float64 { return t.Value * t.Value })
	}
	changes := make([]float64, len(rated))
	for i := range changes {
		changes[i] = stake * (scored[i] - expected[i])
	}
	return changes
}

// ghostPress is how many games with some kind of press count for as much as one with full press.
func ghostPress(manners store.Manners) float64 {
	switch {
	case manners.Press == store.NoPress:
		return 4
	case manners.PublicPress:
		return 2
	}
	return 1
}
