package rating

import (
	"math"
	"slices"
	"testing"

	"github.com/induna/induna/store"
)

func threeWayDraw() store.Result {
	var result store.Result
	for i := range 7 {
		result.Finishes = append(result.Finishes, store.Finish{Member: store.MemberID(i + 1), Fate: store.Lost, Rated: true})
	}
	for i := range 3 {
		result.Finishes[i].Fate = store.Drew
	}
	return result
}

func within(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if math.Abs(got-want) > tolerance {
		t.Errorf("%s is %v, and not %v", what, got, want)
	}
}

// The first figures are from a game that was published with the system.
func TestJDPR(t *testing.T) {
	within(t, "the new rating", 1441+jdprChange(Tally{Value: 1441, Games: 9}, 12.12, 7.0/3, 1.636), 1467, 0.5)

	// Seven newcomers each expect 1, and have E = 5 and V = 7.5.
	tallies := JDPR.Tallies([]store.Result{threeWayDraw()})
	within(t, "a drawer's", tallies[1].Value, 1050, 1e-9)
	within(t, "a loser's", tallies[7].Value, 962.5, 1e-9)
}

func TestGhostRating(t *testing.T) {
	before := slices.Repeat([]Tally{{Value: 100}}, 7)
	before[0].Value = 200
	result := threeWayDraw()
	for i, want := range []float64{3.81, 9.52, 9.52, -5.71, -5.71, -5.71, -5.71} {
		within(t, "a change", ghostChanges(result, before)[i], want, 0.005)
	}
	result.Manners.Press = store.NoPress
	within(t, "with no press, a change", ghostChanges(result, before)[0], 3.81/4, 0.005)

	// By squares, the 200 is expected to take 4 parts in 10.
	result = threeWayDraw()
	result.Scoring = store.Squares
	result.Finishes[0].Score = 50
	result.Finishes[1].Score = 50
	within(t, "by squares, a change", ghostChanges(result, before)[0], (0.5-0.4)*800/17.5, 1e-9)

	result.Finishes = result.Finishes[2:4]
	within(t, "a duel's winner's", Ghost.Tallies([]store.Result{result})[3].Value, 116, 1e-9)
}

func TestRatingsCanFollowTheScore(t *testing.T) {
	result := threeWayDraw()
	result.Finishes[0].Score = 70
	result.Finishes[1].Score = 20
	result.Finishes[2].Score = 10
	if plain := After(result, New); plain[0].Value != plain[2].Value {
		t.Errorf("those who drew have %v and %v", plain[0].Value, plain[2].Value)
	}
	result.ByScore = true
	if r := After(result, New); r[0].Value <= r[1].Value || r[1].Value <= r[2].Value || r[2].Value <= r[3].Value {
		t.Errorf("by score, they have %+v", r[:4])
	}
}

func TestTeammatesAreNotOpponents(t *testing.T) {
	duel := After(store.Result{Finishes: []store.Finish{{Member: 1, Fate: store.Won, Rated: true}, {Member: 2, Fate: store.Lost, Rated: true}}}, New)
	teams := After(store.Result{Finishes: []store.Finish{
		{Member: 1, Fate: store.Won, Rated: true, Team: 1}, {Member: 2, Fate: store.Won, Rated: true, Team: 1},
		{Member: 3, Fate: store.Lost, Rated: true, Team: 2}, {Member: 4, Fate: store.Lost, Rated: true, Team: 2},
	}}, New)
	if !Same(teams[0], duel[0]) {
		t.Errorf("a team's win gives %+v, and a duel's %+v", teams[0], duel[0])
	}
}
