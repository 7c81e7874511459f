package table

import (
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// A team has one hand and one set of hidden counters. Between letters they are kept at its first seat. While a
// letter is carried out, and in a teammate's view, they are at that teammate's seat, so that every order finds them.

// gatherAt moves the cards and counters of a role's team to that role's seat.
func (p *Position) gatherAt(role engine.Role) {
	if p.Options.TeamOf(role) == 0 {
		return
	}
	var hand []Card
	var counters []Counter
	for i := range p.Seats {
		seat := &p.Seats[i]
		if p.Options.Allied(seat.Role, role) {
			hand = append(hand, seat.Hand...)
			counters = append(counters, seat.Counters...)
			seat.Hand = nil
			seat.Counters = nil
		}
	}
	p.seat(role).Hand = hand
	p.seat(role).Counters = counters
}

// Team lists the seats that share a role's cards and counters, its own among them.
func (p *Position) Team(role engine.Role) []engine.Role { return p.withTeammates([]engine.Role{role}) }

func (p *Position) withTeammates(roles []engine.Role) []engine.Role {
	var all []engine.Role
	for _, seat := range p.Seats {
		all = append(all, seat.Role)
	}
	return p.Options.WithTeammates(roles, all)
}

// ownDeeds have secrets that are a seat's own. The secrets of any other deed are its team's.
var ownDeeds = []Deed{rolled, sealed, showedSeal, faked}

// shareWithTeams ends a step. It puts each team's things away, and lets teammates see what any of them saw.
func (p *Position) shareWithTeams() {
	if p.Options.Teams == nil {
		return
	}
	for _, team := range p.Options.Teams {
		p.gatherAt(team[0])
	}
	for i := range p.News {
		act := &p.News[i]
		if slices.Contains(ownDeeds, act.Deed) {
			continue
		}
		if act.Only != nil {
			act.Only = p.withTeammates(act.Only)
		}
		for j, g := range act.Glimpses {
			if g.To != nil {
				act.Glimpses[j].To = p.withTeammates(g.To)
			}
		}
	}
}

// endIfOneSideLeft gives the game to the last team in play. A match does as much for the last player, but knows nothing of teams or a referee.
func (s *state) endIfOneSideLeft() {
	left := s.playing()
	plain := s.Options.Teams == nil && s.Options.Referee == engine.Public
	if !plain && s.Options.OneSide(left) {
		s.End(engine.Result{Winners: left, Summary: fmt.Sprintf("The others have left, so it is a win for %s.", spelling.List(left, "and"))})
	}
}
