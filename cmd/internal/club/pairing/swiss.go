package pairing

import (
	"cmp"
	"slices"

	"github.com/induna/induna/store"
)

// swiss pairs those with like scores, and never the same two again. It keeps
// everyone's sides as even as it can. It returns nil if all pairings are used up.
func (f field) swiss() []store.Board {
	players := f.present()
	slices.SortStableFunc(players, func(a, b *player) int { return cmp.Compare(b.halfPoints, a.halfPoints) })
	// The bye goes to the lowest of those who have had fewest.
	byes := []*player{nil}
	if len(players)%2 == 1 {
		byes = slices.Clone(players)
		slices.Reverse(byes)
		slices.SortStableFunc(byes, func(a, b *player) int { return cmp.Compare(a.byes, b.byes) })
	}
	for _, anyBye := range []bool{false, true} {
		for _, mostImbalance := range []int{1, 2, MostSwissRounds} {
			for _, bye := range byes {
				if bye != nil && bye.byes > byes[0].byes && !anyBye {
					break
				}
				s := search{mostImbalance: mostImbalance, tries: mostTries * mostImbalance * mostImbalance}
				if !s.pair(slices.DeleteFunc(slices.Clone(players), func(p *player) bool { return p == bye })) {
					continue
				}
				if bye != nil {
					return append(s.boards, store.Board{First: bye.Member})
				}
				return s.boards
			}
		}
	}
	return nil
}

// mostTries ends a search that even sides have made hopeless, so that a laxer and longer one can begin.
const mostTries = 3000

type search struct {
	// mostImbalance is how much oftener anyone may have one side than the other.
	mostImbalance, tries int
	boards               []store.Board
}

// pair finds an opponent for the best player left such that the rest can be paired too.
func (s *search) pair(players []*player) bool {
	if len(players) == 0 {
		return true
	}
	s.tries--
	unpairable := func(p *player) bool {
		return !slices.ContainsFunc(players, func(other *player) bool { return s.allows(p, other) })
	}
	if s.tries < 0 || slices.ContainsFunc(players, unpairable) {
		return false
	}
	top := players[0]
	for _, other := range preferences(players) {
		if !s.allows(top, other) {
			continue
		}
		s.boards = append(s.boards, seat(top, other, len(s.boards)))
		if s.pair(slices.DeleteFunc(slices.Clone(players[1:]), func(p *player) bool { return p == other })) {
			return true
		}
		s.boards = s.boards[:len(s.boards)-1]
	}
	return false
}

func (s *search) allows(a, b *player) bool {
	sidesStayEven := min(a.imbalance, b.imbalance)+1 <= s.mostImbalance && max(a.imbalance, b.imbalance)-1 >= -s.mostImbalance
	return sidesStayEven && a != b && !slices.Contains(a.met, b)
}

// preferences orders the first player's possible opponents: the lower half of
// those with the same score, then the upper half from its foot, then the rest.
func preferences(players []*player) []*player {
	group := 1
	for group < len(players) && players[group].halfPoints == players[0].halfPoints {
		group++
	}
	middle := max(1, group/2)
	upper := slices.Clone(players[1:middle])
	slices.Reverse(upper)
	return slices.Concat(players[middle:group], upper, players[group:])
}
