package pairing

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/induna/induna/store"
)

func tournament(format store.Format, players, rounds int) store.Tournament {
	t := store.Tournament{Format: format, Length: rounds}
	for id := range players {
		t.Entrants = append(t.Entrants, store.Entrant{Member: store.MemberID(id + 1)})
	}
	t.Length = Length(t)
	return t
}

// play runs a tournament to its end. After each round, one player in so many withdraws.
func play(t store.Tournament, leavers int, rng *rand.Rand, outcome func(store.Board) store.Outcome) store.Tournament {
	for boards := Next(t); boards != nil; boards = Next(t) {
		for i, b := range boards {
			if b.Outcome == "" {
				boards[i].Game = "g"
				boards[i].Outcome = outcome(b)
			}
		}
		t.Rounds = append(t.Rounds, boards)
		for i := range t.Entrants {
			t.Entrants[i].Withdrawn = t.Entrants[i].Withdrawn || leavers > 0 && rng.IntN(leavers) == 0
		}
	}
	return t
}

func bySeed(b store.Board) store.Outcome {
	if b.First < b.Second {
		return store.FirstWon
	}
	return store.SecondWon
}

func atRandom(rng *rand.Rand) func(store.Board) store.Outcome {
	return func(store.Board) store.Outcome {
		return []store.Outcome{store.FirstWon, store.FirstWon, store.SecondWon, store.Drawn, store.NoResult}[rng.IntN(5)]
	}
}

func checkNoRematches(t *testing.T, played store.Tournament, mostImbalance int) {
	t.Helper()
	for _, p := range newField(played) {
		met := map[*player]bool{}
		for _, opponent := range p.met {
			met[opponent] = true
		}
		if len(met) != len(p.met) || p.byes > 1 && len(played.Entrants) > 8 || max(p.imbalance, -p.imbalance) > mostImbalance {
			t.Fatalf("of %d, player %d met %d in %d games, with %d byes and a lean of %d",
				len(played.Entrants), p.Member, len(met), len(p.met), p.byes, p.imbalance)
		}
		if !p.Withdrawn && len(p.met)+p.byes != len(played.Rounds) {
			t.Fatalf("player %d was not in each round once: %v", p.Member, played.Rounds)
		}
	}
}

func TestSwissHasNoRematchesAndEvenSides(t *testing.T) {
	for seed := range uint64(400) {
		rng := rand.New(rand.NewPCG(seed, 1))
		players := 2 + rng.IntN(40)
		rounds := 1 + rng.IntN(min(MostSwissRounds, players/2))
		leavers := []int{0, 30}[seed%2]
		played := play(tournament(store.Swiss, players, rounds), leavers, rng, atRandom(rng))
		checkNoRematches(t, played, 2)
		if leavers == 0 && len(played.Rounds) != rounds {
			t.Fatalf("seed %d: %d players had %d of %d rounds", seed, players, len(played.Rounds), rounds)
		}
	}
}

func TestSwissPairsHalfAgainstHalf(t *testing.T) {
	played := play(tournament(store.Swiss, 9, 3), 0, nil, bySeed)
	var first []string
	for _, b := range played.Rounds[0] {
		first = append(first, fmt.Sprint(b.First, "-", b.Second))
	}
	if want := []string{"1-5", "6-2", "3-7", "8-4", "9-0"}; !slices.Equal(first, want) {
		t.Errorf("got %v, want %v", first, want)
	}
	if best := Table(played)[0]; best.Member != 1 || best.Points != 3 {
		t.Errorf("the table starts with %+v", best)
	}
}

func TestRoundRobinsAreCompleteAndEven(t *testing.T) {
	for players := 2; players <= 20; players++ {
		played := play(tournament(store.RoundRobin, players, 0), 0, nil, bySeed)
		checkNoRematches(t, played, 1)
		for place, s := range Table(played) {
			if int(s.Member) != place+1 || int(s.Points) != players-1-place {
				t.Fatalf("of %d, place %d is %+v", players, place+1, s)
			}
		}
	}
}

func TestKnockoutsKeepSeedsApart(t *testing.T) {
	for players := 2; players <= 33; players++ {
		played := play(tournament(store.Knockout, players, 0), 0, nil, bySeed)
		final := played.Rounds[len(played.Rounds)-1]
		games := slices.DeleteFunc(slices.Concat(played.Rounds...), func(b store.Board) bool { return b.Game == "" })
		if len(final) != 1 || final[0].First+final[0].Second != 3 || len(games) != players-1 || Table(played)[1].Member != 2 {
			t.Fatalf("%d players: %v", players, played.Rounds)
		}
	}
}

func TestThoseWhoWithdrawPlayNoMore(t *testing.T) {
	for _, format := range []store.Format{store.Swiss, store.RoundRobin, store.Knockout} {
		begun := tournament(format, 8, 3)
		begun.Rounds = [][]store.Board{Next(begun)}
		for i, b := range begun.Rounds[0] {
			begun.Rounds[0][i].Outcome = bySeed(b)
		}
		begun.Entrants[0].Withdrawn = true
		played := play(begun, 0, nil, bySeed)
		if last := Table(played)[7]; format != store.Knockout && last.Member != 1 {
			t.Errorf("%s: the table ends with %+v", format, last)
		}
		for _, b := range slices.Concat(played.Rounds[1:]...) {
			if (b.First == 1 || b.Second == 1) && (b.Game != "" || b.Outcome == bySeed(b)) {
				t.Errorf("%s: %+v", format, b)
			}
		}
	}
}

func TestTieBreaks(t *testing.T) {
	played := tournament(store.Swiss, 4, 2)
	played.Rounds = [][]store.Board{
		{{First: 1, Second: 3, Game: "a", Outcome: store.SecondWon}, {First: 4, Second: 2, Game: "b", Outcome: store.Drawn}},
		{{First: 3, Second: 4, Game: "c", Outcome: store.SecondWon}, {First: 2, Second: 1, Game: "d", Outcome: store.Drawn}},
	}
	// Players 2 and 3 are level until Sonneborn-Berger.
	want := "4: 1.5 2 1.5 1; 2: 1 2 1 0; 3: 1 2 0.5 1; 1: 0.5 2 0.5 0; "
	got := ""
	for _, s := range Table(played) {
		got += fmt.Sprintf("%d: %v %v %v %d; ", s.Member, s.Points, s.Buchholz, s.SonnebornBerger, s.Wins)
	}
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestTheLastPlayerLeftWinsAKnockout(t *testing.T) {
	begun := tournament(store.Knockout, 4, 0)
	for i := range 3 {
		begun.Entrants[i].Withdrawn = true
	}
	if best := Table(play(begun, 0, nil, bySeed))[0]; best.Member != 4 {
		t.Errorf("it was won by %+v", best)
	}
}
