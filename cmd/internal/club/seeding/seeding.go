// Package seeding makes the boards of a tournament for three or more. Start at Next.
//
// It decides who sits out or plays twice, then who shares a board, and last who has which role, so that opponents
// and roles repeat as little as it can find. Its lots are secret, so the boards of an anonymous round cannot be worked out.
package seeding

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/induna/induna/cmd/internal/club/scoring"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// past is what the rounds so far have given each entrant.
type past struct {
	met    map[[2]store.MemberID]int
	roles  map[store.MemberID]map[engine.Role]int
	games  map[store.MemberID]int
	satOut map[store.MemberID]int
}

func pastOf(t store.Tournament) past {
	p := past{
		met: map[[2]store.MemberID]int{}, roles: map[store.MemberID]map[engine.Role]int{},
		games: map[store.MemberID]int{}, satOut: map[store.MemberID]int{},
	}
	for _, b := range slices.Concat(t.Rounds...) {
		p.add(b)
	}
	return p
}

func (p past) add(b store.Board) {
	if b.Seats == nil {
		p.satOut[b.First]++
	}
	for _, seat := range b.Seats {
		p.games[seat.Member]++
		if p.roles[seat.Member] == nil {
			p.roles[seat.Member] = map[engine.Role]int{}
		}
		p.roles[seat.Member][seat.Role]++
		for _, other := range b.Seats {
			p.met[[2]store.MemberID{seat.Member, other.Member}]++
		}
	}
}

// Next returns the boards of the round after those played, followed by one for each entrant who sits out.
// It returns nil if there is no such round, or too few are left for it.
func Next(t store.Tournament, roles []engine.Role, lots *rand.Rand) []store.Board {
	players := t.Players()
	if len(t.Rounds) >= t.Length || len(players) < len(roles) {
		return nil
	}
	p := pastOf(t)
	var boards []store.Board
	if t.TopBoard && len(t.Rounds) == t.Length-1 {
		leaders := leadersOf(t, len(roles))
		players = slices.DeleteFunc(players, func(id store.MemberID) bool { return slices.Contains(leaders, id) })
		boards = append(boards, store.Board{Top: true, Seats: p.giveRoles(leaders, roles, lots)})
	}
	playing, idle := p.fill(t, players, len(roles), lots)
	for _, group := range p.divide(playing, len(roles), lots) {
		board := store.Board{Seats: p.giveRoles(group, roles, lots)}
		p.add(board)
		boards = append(boards, board)
	}
	for _, id := range idle {
		boards = append(boards, store.Board{First: id, Outcome: store.NoResult})
	}
	return boards
}

func leadersOf(t store.Tournament, n int) (leaders []store.MemberID) {
	for _, s := range scoring.Table(t)[:n] {
		leaders = append(leaders, s.Member)
	}
	return leaders
}

// fill makes the players a whole number of boards. If enough have offered to play twice, some are listed
// twice. If not, some sit out: first those who have done so least, and of them those who have played most.
func (p past) fill(t store.Tournament, players []store.MemberID, seats int, lots *rand.Rand) (playing, idle []store.MemberID) {
	shuffle(players, lots)
	spare := len(players) % seats
	volunteers := slices.DeleteFunc(slices.Clone(players), func(id store.MemberID) bool { return !t.Entrants[t.EntryOf(id)].Twice })
	if short := seats - spare; spare > 0 && len(volunteers) >= short && len(players) > seats {
		slices.SortStableFunc(volunteers, func(a, b store.MemberID) int { return cmp.Compare(p.games[a], p.games[b]) })
		return append(players, volunteers[:short]...), nil
	}
	slices.SortStableFunc(players, func(a, b store.MemberID) int {
		return cmp.Or(cmp.Compare(p.satOut[a], p.satOut[b]), cmp.Compare(p.games[b], p.games[a]))
	})
	return players[spare:], players[:spare]
}

func shuffle[T any](things []T, lots *rand.Rand) {
	lots.Shuffle(len(things), func(i, j int) { things[i], things[j] = things[j], things[i] })
}
