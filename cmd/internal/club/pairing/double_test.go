package pairing

import (
	"math/rand/v2"
	"testing"

	"github.com/induna/induna/store"
)

// playOutDouble decides each board by lot, and counts the losses.
func playOutDouble(players, doubleFrom int, lots *rand.Rand) (event store.Tournament, losses map[store.MemberID]int) {
	event = store.Tournament{Format: store.DoubleKnockout, DoubleFrom: doubleFrom}
	for i := range players {
		event.Entrants = append(event.Entrants, store.Entrant{Member: store.MemberID(i + 1)})
	}
	event.Length = Length(event)
	losses = map[store.MemberID]int{}
	for boards := Next(event); boards != nil; boards = Next(event) {
		for i := range boards {
			b := &boards[i]
			if b.Outcome != "" {
				continue
			}
			b.Game = "played"
			side := lots.IntN(2)
			b.Outcome = []store.Outcome{store.FirstWon, store.SecondWon}[side]
			losses[[]store.MemberID{b.Second, b.First}[side]]++
		}
		event.Rounds = append(event.Rounds, boards)
	}
	return event, losses
}

func TestADoubleKnockoutTakesTwoLosses(t *testing.T) {
	lots := rand.New(rand.NewPCG(1, 1))
	for n := range 4 * 33 {
		players := 2 + n/4
		event, losses := playOutDouble(players, 0, lots)
		winner := Winner(event)
		if winner == 0 || len(event.Rounds) != event.Length+losses[winner] && event.LastRound()[0].Bracket != store.Decider {
			t.Fatalf("%d players: won by %d in %d rounds of %d", players, winner, len(event.Rounds), event.Length)
		}
		for _, e := range event.Entrants {
			if (losses[e.Member] == 2) == (e.Member == winner) || losses[e.Member] > 2 {
				t.Fatalf("%d players: %d won, and the losses are %v", players, winner, losses)
			}
		}
		for _, round := range event.Rounds {
			seen := map[store.MemberID]bool{}
			for _, b := range round {
				if seen[b.First] || b.Second != 0 && seen[b.Second] {
					t.Fatalf("%d players: someone plays twice in %+v", players, round)
				}
				seen[b.First] = true
				seen[b.Second] = true
			}
		}
	}
}

func TestAKnockoutTurnsDoubleForTheLastSixteen(t *testing.T) {
	event, losses := playOutDouble(50, 16, rand.New(rand.NewPCG(1, 1)))
	for place, s := range Table(event) {
		want := 2
		if place >= 16 {
			want = 1
		}
		if place > 0 && losses[s.Member] != want {
			t.Errorf("place %d has %d losses", place+1, losses[s.Member])
		}
	}
	if event.Length != 2+8 {
		t.Errorf("it is to have %d rounds", event.Length)
	}
}
