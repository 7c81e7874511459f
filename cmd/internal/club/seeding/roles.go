package seeding

import (
	"math/rand/v2"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// giveRoles seats a board's players, in the order of its roles, so that as few as can be have one that they have had before.
func (p past) giveRoles(players []store.MemberID, roles []engine.Role, lots *rand.Rand) []store.BoardSeat {
	shuffle(players, lots)
	plays := func(role, player int) int { return p.roles[players[player]][roles[role]] }
	seats := make([]store.BoardSeat, len(roles))
	for player, role := range cheapestAssignment(len(roles), plays) {
		seats[role] = store.BoardSeat{Member: players[player], Role: roles[role]}
	}
	return seats
}

// cheapestAssignment gives each of n players one of n roles, at the least total cost. It adds the roles one at a time,
// each by the cheapest chain of players who pass a role on, and finds that chain as Bellman and Ford find a shortest path.
func cheapestAssignment(n int, cost func(role, player int) int) (roleOf []int) {
	const none = -1
	roleOf = slices.Repeat([]int{none}, n)
	for role := range n {
		// price is the cost of the best chain that ends with each player, and giver is whose role that player takes in it.
		price := make([]int, n)
		giver := slices.Repeat([]int{none}, n)
		for player := range n {
			price[player] = cost(role, player)
		}
		for improved := true; improved; {
			improved = false
			for from, held := range roleOf {
				for to := 0; to < n && held != none; to++ {
					if passed := price[from] - cost(held, from) + cost(held, to); passed < price[to] {
						price[to] = passed
						giver[to] = from
						improved = true
					}
				}
			}
		}
		last := slices.Index(roleOf, none)
		for player, held := range roleOf {
			if held == none && price[player] < price[last] {
				last = player
			}
		}
		for ; giver[last] != none; last = giver[last] {
			roleOf[last] = roleOf[giver[last]]
		}
		roleOf[last] = role
	}
	return roleOf
}
