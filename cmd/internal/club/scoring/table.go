package scoring

import (
	"cmp"
	"math"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Standing is one line of the table of a tournament for many.
type Standing struct {
	store.Entrant
	Total float64
	// played has the score of each round that was played, best first.
	played []float64
	// excused counts the rounds that were sat out, or whose game was void. Each is worth the mean of those played.
	excused int
}

// Table ranks the entrants by their totals, and then by their best rounds, in order. Those who withdrew come last.
// The winner of a top board comes first, whatever their total.
func Table(t store.Tournament) []Standing {
	table := make([]Standing, len(t.Entrants))
	lines := map[store.MemberID]*Standing{}
	for i, e := range t.Entrants {
		table[i].Entrant = e
		lines[e.Member] = &table[i]
	}
	for _, round := range t.Rounds {
		addRound(lines, round)
	}
	for i := range table {
		table[i].addUp(t)
	}
	slices.SortStableFunc(table, compare)
	if winner := topBoardWinner(t, table); winner >= 0 {
		first := table[winner]
		table = slices.Insert(slices.Delete(table, winner, winner+1), 0, first)
	}
	return table
}

// addRound gives someone who played twice the better of their scores.
func addRound(lines map[store.MemberID]*Standing, round []store.Board) {
	best := map[store.MemberID]float64{}
	excused := map[store.MemberID]bool{}
	for _, b := range round {
		if b.Seats == nil {
			excused[b.First] = true
		}
		for _, seat := range b.Seats {
			if b.Outcome == store.Scored {
				best[seat.Member] = max(best[seat.Member], seat.Score)
			} else if b.Outcome == store.NoResult && !seat.Left {
				excused[seat.Member] = true
			}
		}
	}
	for id, score := range best {
		lines[id].played = append(lines[id].played, score)
		delete(excused, id)
	}
	for id := range excused {
		lines[id].excused++
	}
}

func (s *Standing) addUp(t store.Tournament) {
	s.played = bestFirst(s.played)
	mean := sum(s.played) / float64(max(1, len(s.played)))
	rounds := bestFirst(slices.Concat(s.played, slices.Repeat([]float64{mean}, s.excused)))
	counted := min(cmp.Or(t.Best, len(rounds)), len(rounds))
	s.Total = sum(rounds[:counted])
	if t.HalfOfNext && counted < len(rounds) {
		s.Total += rounds[counted] / 2
	}
}

func bestFirst(scores []float64) []float64 {
	slices.Sort(scores)
	slices.Reverse(scores)
	return scores
}

func sum(scores []float64) (total float64) {
	for _, score := range scores {
		total += score
	}
	return total
}

// higher orders two scores, best first. Those that differ only by the rounding of sums are the same.
func higher(a, b float64) int {
	if math.Abs(a-b) < 1e-6 {
		return 0
	}
	return cmp.Compare(b, a)
}

func compare(a, b Standing) int {
	if a.Withdrawn != b.Withdrawn {
		if a.Withdrawn {
			return 1
		}
		return -1
	}
	rounds := max(len(a.played), len(b.played))
	padded := func(s Standing) []float64 { return slices.Concat(s.played, make([]float64, rounds-len(s.played))) }
	return cmp.Or(higher(a.Total, b.Total), slices.CompareFunc(padded(a), padded(b), higher))
}

// topBoardWinner returns the place in a table of whoever scored most on the top board, or -1. The table settles a tie.
func topBoardWinner(t store.Tournament, table []Standing) int {
	for _, b := range slices.Concat(t.Rounds...) {
		if !b.Top || b.Outcome != store.Scored {
			continue
		}
		best := slices.MinFunc(b.Seats, func(x, y store.BoardSeat) int { return higher(x.Score, y.Score) })
		return slices.IndexFunc(table, func(s Standing) bool {
			won := func(seat store.BoardSeat) bool { return seat.Member == s.Member && higher(seat.Score, best.Score) == 0 }
			return best.Score > 0 && slices.ContainsFunc(b.Seats, won)
		})
	}
	return -1
}

// Winner returns who has won a tournament whose rounds have all ended, or 0 if only seeding would part the leaders.
func Winner(t store.Tournament) store.MemberID {
	table := Table(t)
	if topBoardWinner(t, table) < 0 && (table[0].Withdrawn || compare(table[0], table[1]) == 0) {
		return 0
	}
	return table[0].Member
}

// Award is for the best game that anyone had in a role.
type Award struct {
	store.BoardSeat
	Game string
}

// Awards lists them in the order of some roles. Centres part equal scores, and those that are still equal share the award.
func Awards(t store.Tournament, roles []engine.Role) (awards []Award) {
	byRole := map[engine.Role][]Award{}
	for _, b := range slices.Concat(t.Rounds...) {
		for _, seat := range b.Seats {
			if seat.Score > 0 {
				byRole[seat.Role] = append(byRole[seat.Role], Award{BoardSeat: seat, Game: b.Game})
			}
		}
	}
	better := func(a, b Award) int { return cmp.Or(higher(a.Score, b.Score), cmp.Compare(b.Centres, a.Centres)) }
	for _, role := range roles {
		games := byRole[role]
		slices.SortStableFunc(games, better)
		for _, game := range games {
			if better(game, games[0]) == 0 {
				awards = append(awards, game)
			}
		}
	}
	return awards
}
