package seeding

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/induna/induna/store"
)

const (
	// mostSwaps ends the search for a seating in which some must meet again.
	mostSwaps = 20_000
	// selfCost keeps someone who plays twice from having two seats at one board.
	selfCost = 1 << 20
	// oneStrayIn swaps is made though it costs more, so that the search does not stick.
	oneStrayIn = 50
)

// seating is some players at their boards. Its cost is the sum, over each two who share a board, of the square of their earlier meetings.
type seating struct {
	// pair is what each two cost together, and load what each would cost among those at each board.
	pair, load [][]int
	board      []int
	cost       int
}

// divide parts players into boards. It starts from a seating by lot, and makes the best swap for one who meets an old opponent until none does.
func (p past) divide(players []store.MemberID, seats int, lots *rand.Rand) [][]store.MemberID {
	shuffle(players, lots)
	s := p.seat(players, seats)
	best := slices.Clone(s.board)
	least := s.cost
	for swaps := 0; swaps < mostSwaps && least > 0 && len(players) > seats; swaps++ {
		a := s.anyRepeater(lots)
		b, change := s.bestSwap(a, lots)
		if change > 0 && lots.IntN(oneStrayIn) > 0 {
			continue
		}
		s.swap(a, b, change)
		if s.cost < least {
			least = s.cost
			copy(best, s.board)
		}
	}
	groups := make([][]store.MemberID, len(players)/seats)
	for i, board := range best {
		groups[board] = append(groups[board], players[i])
	}
	return groups
}

// seat puts the players at boards in the order given.
func (p past) seat(players []store.MemberID, seats int) *seating {
	s := &seating{}
	for i, a := range players {
		costs := make([]int, len(players))
		loads := make([]int, len(players)/seats)
		for j, b := range players {
			meetings := p.met[[2]store.MemberID{a, b}]
			if a != b {
				costs[j] = meetings * meetings
			} else if i != j {
				costs[j] = selfCost
			}
			loads[j/seats] += costs[j]
		}
		s.pair = append(s.pair, costs)
		s.load = append(s.load, loads)
		s.board = append(s.board, i/seats)
		s.cost += loads[i/seats]
	}
	s.cost /= 2
	return s
}

// anyRepeater picks a player who adds to the cost. There must be one.
func (s *seating) anyRepeater(lots *rand.Rand) int {
	for {
		if i := lots.IntN(len(s.board)); s.load[i][s.board[i]] > 0 {
			return i
		}
	}
}

// bestSwap finds whom a player does best to change boards with, and how the cost would change. A lot settles ties.
func (s *seating) bestSwap(a int, lots *rand.Rand) (partner, change int) {
	here := s.board[a]
	change = math.MaxInt
	ties := 0
	for b, there := range s.board {
		if there == here {
			continue
		}
		c := s.load[a][there] - s.load[a][here] + s.load[b][here] - s.load[b][there] - 2*s.pair[a][b]
		if c < change {
			change = c
			ties = 0
		}
		if c == change {
			ties++
			if lots.IntN(ties) == 0 {
				partner = b
			}
		}
	}
	return partner, change
}

func (s *seating) swap(a, b, change int) {
	here := s.board[a]
	there := s.board[b]
	for i, loads := range s.load {
		moved := s.pair[b][i] - s.pair[a][i]
		loads[here] += moved
		loads[there] -= moved
	}
	s.board[a], s.board[b] = there, here
	s.cost += change
}
