package engine

import (
	"errors"
	"fmt"
	"slices"
)

// Options are agreed ways of playing that change what the rules do. A game pins them when it starts.
type Options struct {
	// PartialDraws allows a draw that leaves out a survivor.
	PartialDraws bool `json:"partial_draws,omitempty"`
	// Fog hides from each role whatever is far from its own forces.
	Fog bool `json:"fog,omitempty"`
	// Teams share their secrets and win together. A role that is in none plays alone.
	Teams [][]Role `json:"teams,omitempty"`
	// Referee, if set, is a role that sees everything, and neither wins nor loses.
	Referee Role `json:"referee,omitempty"`
}

// TeamOf numbers a role's team from 1. It is 0 for a role that plays alone.
func (o Options) TeamOf(role Role) int {
	return 1 + slices.IndexFunc(o.Teams, func(team []Role) bool { return slices.Contains(team, role) })
}

// Allied reports whether two roles are the same, or in one team.
func (o Options) Allied(a, b Role) bool {
	return a == b || o.TeamOf(a) != 0 && o.TeamOf(a) == o.TeamOf(b)
}

// WithTeammates returns those among some roles that are allied to any of the chosen.
func (o Options) WithTeammates(chosen, among []Role) []Role {
	return slices.DeleteFunc(slices.Clone(among), func(role Role) bool {
		return !slices.ContainsFunc(chosen, func(other Role) bool { return o.Allied(role, other) })
	})
}

// Contenders leaves the referee out of some roles.
func (o Options) Contenders(roles []Role) []Role {
	return slices.DeleteFunc(slices.Clone(roles), func(role Role) bool { return role == o.Referee })
}

// OneSide reports whether none of some roles has an opponent among the others.
func (o Options) OneSide(roles []Role) bool {
	contenders := o.Contenders(roles)
	return !slices.ContainsFunc(contenders, func(role Role) bool { return !o.Allied(role, contenders[0]) })
}

// admitOptions reports why these rules cannot be played with a set-up's options.
func (a About) admitOptions(s Setup) error {
	o := s.Options
	switch {
	case o.PartialDraws && !a.PartialDraws:
		return fmt.Errorf("%s has no draws that leave out a survivor", a.Title)
	case o.Fog && !a.Fog:
		return fmt.Errorf("%s cannot be played in fog", a.Title)
	case o.Teams == nil && o.Referee == Public:
		return nil
	case !a.Teams:
		return fmt.Errorf("%s has no teams and no referee", a.Title)
	case o.Referee != Public && !slices.Contains(s.Roles, o.Referee):
		return fmt.Errorf("the referee, %s, has no seat", o.Referee)
	}
	teamed := slices.Concat(o.Teams...)
	for i, role := range teamed {
		switch {
		case !slices.Contains(o.Contenders(s.Roles), role):
			return fmt.Errorf("%q is not a player's seat, so it cannot be in a team", role)
		case slices.Contains(teamed[:i], role):
			return fmt.Errorf("%s can be in a team only once", role)
		}
	}
	if o.OneSide(s.Roles) {
		return errors.New("a game needs at least two sides, beside any referee")
	}
	return nil
}
