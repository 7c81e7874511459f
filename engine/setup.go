package engine

import (
	"fmt"
	"slices"
)

// Setup is everything that a game pins when it starts.
type Setup struct {
	// Rules and Version are as in About.
	Rules    string
	Version  int
	Roles    []Role
	Scenario []byte
	// SetUpStep lets those who move second give standing orders before the first turn.
	SetUpStep bool
	Handicap  Handicap
	Options   Options
}

// Handicap is the victory points that roles start with.
type Handicap map[Role]int

// MostHandicap is the most points that a role can be given.
const MostHandicap = 999

// MostSeats is the most roles that a game can have.
const MostSeats = 50

// Admit reports why these rules cannot play a set-up's version or roles.
func (a About) Admit(s Setup) error {
	if s.Version < 1 || s.Version > a.Version {
		return fmt.Errorf("this game uses version %d of the %s rules, and this program knows versions up to %d",
			s.Version, a.Title, a.Version)
	}
	if s.SetUpStep && !a.SetUpStep {
		return fmt.Errorf("%s has no set-up step", a.Title)
	}
	for role, points := range s.Handicap {
		if !a.Handicaps || !slices.Contains(s.Roles, role) || points < 1 || points > MostHandicap {
			return fmt.Errorf("in %s, the role %q cannot be given %d points", a.Title, role, points)
		}
	}
	if n := len(s.Roles); a.PlayersNameRoles() && !a.CanSeat(n) {
		return fmt.Errorf("this game is for 2 to %d players, not %d", MostSeats, n)
	}
	for i, role := range s.Roles {
		switch {
		case role == Public || role == Umpire:
			return fmt.Errorf("every seat in %s needs a role", a.Title)
		case role.Reserved():
			return fmt.Errorf("%q has a meaning of its own in letters, so it cannot name a role", role)
		case slices.Contains(s.Roles[:i], role):
			return fmt.Errorf("the role %s is given twice", role)
		case !a.PlayersNameRoles() && !slices.Contains(a.Roles, role):
			return fmt.Errorf("%s has no role %q; its roles are %s", a.Title, role, JoinRoles(a.Roles))
		}
	}
	for _, role := range a.Roles {
		if !slices.Contains(s.Roles, role) {
			return fmt.Errorf("%s needs a player for the role %s", a.Title, role)
		}
	}
	return a.admitOptions(s)
}
