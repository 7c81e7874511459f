package matchmaking

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/terms"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// addTaker adds a member to an offer, with the side that they chose or bid for.
func addTaker(o *store.Offer, id store.MemberID, asked *terms.Request) error {
	taker := store.Taker{Member: id, Role: asked.Role, Bid: asked.Bid, Prefers: asked.Prefers, Team: asked.Team}
	if err := checkTeam(*o, taker); err != nil {
		return err
	}
	bids := asked.Given[terms.Bid]
	chooses := taker.Role != ""
	switch {
	case o.Sides == store.ByBid && (!bids || !chooses):
		return command.Wrong("Sides go by sealed bid. Add the points that you would give for the side you want, such as BID 10 FOR %s.", asked.About.Roles[0])
	case o.Sides != store.ByBid && bids:
		return command.Wrong("The sides in this offer do not go by bidding.")
	case chooses && (o.Sides == store.ByLot || o.Sides == store.SplitMatch):
		return command.Wrong("The sides in this offer are not chosen, so leave out %s.", taker.Role)
	case taker.Prefers != nil && o.Sides != store.ByChoice:
		return command.Wrong("The sides in this offer are not chosen, so leave out PREFER.")
	case chooses && o.Sides == store.ByChoice && o.Anonymous:
		// To be told that a side is taken would tell whose it is.
		taker.Prefers = store.Ranking{{taker.Role}}
		taker.Role = ""
	case chooses && o.Sides == store.ByChoice && chosen(*o, taker.Role):
		return command.Wrong("Another player has chosen %s.", taker.Role)
	}
	o.Takers = append(o.Takers, taker)
	return nil
}

func chosen(o store.Offer, role engine.Role) bool {
	return slices.ContainsFunc(o.Takers, func(t store.Taker) bool { return t.Role == role })
}

// giveSides gives every taker a role, and returns any points that a bid has won.
func giveSides(tx *clubtx.Tx, o *store.Offer) (engine.Handicap, error) {
	lots, err := tx.Lots()
	if err != nil {
		return nil, err
	}
	loser, points := settleBids(o, lots)

	free := slices.DeleteFunc(slices.Clone(tx.Catalog.AboutSpec(o.GameSpec).Roles), func(role engine.Role) bool { return chosen(*o, role) })
	lots.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	if o.Sides == store.ByChoice {
		free = bestOrder(free, rankings(tx, *o), lots)
	}
	for i, t := range o.Takers {
		switch {
		case t.Role != "":
		case len(free) > 0:
			o.Takers[i].Role = free[0]
			free = free[1:]
		default:
			o.Takers[i].Role = inventRole(*o, t.Member)
		}
	}
	if o.Teams > 0 || o.Refereed {
		giveTeams(o, lots)
	}
	if points == 0 {
		return nil, nil
	}
	return engine.Handicap{loser.Role: points}, nil
}

// settleBids takes the side from the lower of two who bid for the same one, and returns the points that they get instead. A lot breaks a tie.
func settleBids(o *store.Offer, lots *rand.Rand) (loser *store.Taker, points int) {
	a := &o.Takers[0]
	b := &o.Takers[1]
	if o.Sides != store.ByBid || a.Role != b.Role {
		return nil, 0
	}
	tieAgainstA := lots.IntN(2) == 0
	loser = b
	if a.Bid < b.Bid || a.Bid == b.Bid && tieAgainstA {
		loser = a
	}
	loser.Role = ""
	return loser, max(a.Bid, b.Bid)
}

// rankings are those of the takers who have not chosen a role.
func rankings(tx *clubtx.Tx, o store.Offer) (all []store.Ranking) {
	for _, t := range o.Takers {
		if t.Prefers == nil {
			t.Prefers = tx.Member(t.Member).Preferences[o.Rules]
		}
		if t.Role == "" {
			all = append(all, t.Prefers)
		}
	}
	return all
}

// inventRole names a seat in a game that has no roles of its own. Records keep it for good, so it is not the member's name.
func inventRole(o store.Offer, id store.MemberID) engine.Role {
	role := engine.Role(fmt.Sprint("player", id))
	for chosen(o, role) {
		role += "x"
	}
	return role
}
