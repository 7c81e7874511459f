package seeding

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

var powers = []engine.Role{"a", "e", "f", "g", "i", "r", "t"}

func entered(players int) store.Tournament {
	event := store.Tournament{Length: 12, Seats: len(powers)}
	for i := range players {
		event.Entrants = append(event.Entrants, store.Entrant{Member: store.MemberID(i + 1)})
	}
	return event
}

func played(event store.Tournament, rounds int, seed uint64) store.Tournament {
	lots := rand.New(rand.NewPCG(seed, 1))
	for range rounds {
		event.Rounds = append(event.Rounds, Next(event, powers, lots))
	}
	return event
}

// repeats counts, for each board of the last round, the pairs on it who had met before.
func repeats(event store.Tournament) (counts []int) {
	last := event.LastRound()
	event.Rounds = event.Rounds[:len(event.Rounds)-1]
	before := pastOf(event)
	for _, b := range last {
		count := 0
		for i, seat := range b.Seats {
			for _, other := range b.Seats[:i] {
				count += min(1, before.met[[2]store.MemberID{seat.Member, other.Member}])
			}
		}
		counts = append(counts, count)
	}
	return counts
}

func TestFourteenRepeatNinePairsOnEachBoard(t *testing.T) {
	if got := repeats(played(entered(14), 2, 1)); !slices.Equal(got, []int{9, 9}) {
		t.Errorf("the boards repeat %v pairs", got)
	}
}

func TestFortyNineMeetNobodyTwiceInTwoRounds(t *testing.T) {
	for seed := range uint64(50) {
		if got := repeats(played(entered(49), 2, seed)); len(got) != 7 || slices.Max(got) > 0 {
			t.Errorf("seed %d: the boards repeat %v pairs", seed, got)
		}
	}
}

func TestOneBoardHasEveryPowerOnceInSevenRounds(t *testing.T) {
	for id, roles := range pastOf(played(entered(7), 7, 1)).roles {
		if len(roles) != 7 {
			t.Errorf("player %d had %v", id, roles)
		}
	}
}

func TestNobodySitsOutTwiceBeforeAllHaveOnce(t *testing.T) {
	event := played(entered(30), 12, 1)
	p := pastOf(event)
	if len(p.satOut) != 24 {
		t.Errorf("those who sat out are %v", p.satOut)
	}
	for _, e := range event.Entrants {
		if p.games[e.Member]+p.satOut[e.Member] != 12 {
			t.Errorf("player %d has %d games and sat out %d", e.Member, p.games[e.Member], p.satOut[e.Member])
		}
	}
}

func TestVolunteersPlayTwiceIfThereAreEnough(t *testing.T) {
	for volunteers, boards := range map[int]int{1: 1 + 5, 2: 2, 5: 2} {
		event := entered(12)
		for i := range volunteers {
			event.Entrants[i].Twice = true
		}
		event = played(event, 3, 1)
		p := pastOf(event)
		if len(event.LastRound()) != boards {
			t.Errorf("%d volunteers give %+v", volunteers, event.LastRound())
		}
		for _, e := range event.Entrants {
			// Two seats at one board would count as four meetings with oneself.
			if p.met[[2]store.MemberID{e.Member, e.Member}] != p.games[e.Member] || p.games[e.Member] > 3 && !e.Twice {
				t.Errorf("with %d volunteers, player %d has %d games", volunteers, e.Member, p.games[e.Member])
			}
		}
	}
}

func TestTheLeadersShareTheTopBoard(t *testing.T) {
	event := entered(16)
	event.Length = 2
	event.TopBoard = true
	event = played(event, 1, 1)
	var leaders []store.MemberID
	for i, b := range event.Rounds[0][:2] {
		event.Rounds[0][i].Outcome = store.Scored
		for j := range 3 + i {
			b.Seats[j].Score = 25
			leaders = append(leaders, b.Seats[j].Member)
		}
	}
	event = played(event, 1, 2)
	top := event.LastRound()[0]
	if !top.Top || slices.ContainsFunc(top.Seats, func(seat store.BoardSeat) bool { return !slices.Contains(leaders, seat.Member) }) {
		t.Errorf("the top board is %+v, and the leaders are %v", top, leaders)
	}
	if Next(event, powers, nil) != nil {
		t.Error("there is a round after the last")
	}
}

func TestNoAssignmentIsCheaper(t *testing.T) {
	const n = 5
	lots := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		var costs [n][n]int
		for i := range n * n {
			costs[i/n][i%n] = lots.IntN(4)
		}
		var cheapest func(player, taken int) int
		cheapest = func(player, taken int) int {
			if player == n {
				return 0
			}
			least := math.MaxInt32
			for role := range n {
				if taken&(1<<role) == 0 {
					least = min(least, costs[role][player]+cheapest(player+1, taken|1<<role))
				}
			}
			return least
		}
		roleOf := cheapestAssignment(n, func(role, player int) int { return costs[role][player] })
		total := 0
		for player, role := range roleOf {
			total += costs[role][player]
		}
		if total != cheapest(0, 0) || len(slices.Compact(slices.Sorted(slices.Values(roleOf)))) != n {
			t.Fatalf("%v gives %v, at %d and not %d", costs, roleOf, total, cheapest(0, 0))
		}
	}
}

// BenchmarkSeeding196 seeds a twelfth round, in which the search for a seating with no repeats runs to its limit.
func BenchmarkSeeding196(b *testing.B) {
	event := played(entered(196), 11, 1)
	for b.Loop() {
		played(event, 1, 2)
	}
}
