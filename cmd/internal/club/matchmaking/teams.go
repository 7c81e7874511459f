package matchmaking

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

// referee is the role of one in a game that is arranged by mail.
const referee engine.Role = "referee"

// playersOf counts an offer's seats, but for any referee's.
func playersOf(o store.Offer) int {
	if o.Refereed {
		return o.Seats - 1
	}
	return o.Seats
}

// teamSize is the most players in one of an offer's teams. They differ by one at most.
func teamSize(o store.Offer, team int) int { return (playersOf(o) + o.Teams - team) / o.Teams }

func inTeam(o store.Offer, team int) (members []store.Taker) {
	return slices.DeleteFunc(slices.Clone(o.Takers), func(t store.Taker) bool { return t.Team != team })
}

// checkTeam refuses a taker for whom the team, or the part, that they ask for has no room.
func checkTeam(o store.Offer, taker store.Taker) error {
	referees := o.Refereed && taker.Role == referee
	switch {
	case o.Refereed && !referees && !chosen(o, referee) && len(o.Takers) == o.Seats-1:
		return command.Wrong("Only the referee's seat is left in this offer. To take it, add AS referee.")
	case taker.Team == 0:
		return nil
	case referees:
		return command.Wrong("A referee is in no team.")
	case taker.Team > o.Teams:
		return command.Wrong("This offer has %s.", spelling.Count(o.Teams, "team"))
	case len(inTeam(o, taker.Team)) >= teamSize(o, taker.Team):
		return command.Wrong("Team %d is full. Choose another, or leave that to the lot.", taker.Team)
	}
	return nil
}

// giveTeams draws lots for those who chose none, and has the teams take turns. Any referee comes last.
func giveTeams(o *store.Offer, lots *rand.Rand) {
	var free []int
	for team := 1; team <= o.Teams; team++ {
		free = append(free, slices.Repeat([]int{team}, teamSize(*o, team)-len(inTeam(*o, team)))...)
	}
	lots.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	turn := map[store.MemberID]int{}
	seated := map[int]int{}
	for i := range o.Takers {
		t := &o.Takers[i]
		if o.Refereed && t.Role == referee {
			turn[t.Member] = math.MaxInt
			continue
		}
		if t.Team == 0 && len(free) > 0 {
			t.Team = free[0]
			free = free[1:]
		}
		turn[t.Member] = seated[t.Team]*o.Teams + t.Team
		seated[t.Team]++
	}
	slices.SortStableFunc(o.Takers, func(a, b store.Taker) int { return cmp.Compare(turn[a.Member], turn[b.Member]) })
}

// teamsOf lists the roles in each team of an offer that is starting.
func teamsOf(o store.Offer) (teams [][]engine.Role) {
	for team := 1; team <= o.Teams; team++ {
		var roles []engine.Role
		for _, t := range inTeam(o, team) {
			roles = append(roles, t.Role)
		}
		teams = append(teams, roles)
	}
	return teams
}
