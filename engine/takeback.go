package engine

import (
	"errors"
	"slices"
)

// ErrNothingPlayed is returned for a take-back in a game that stands at its start.
var ErrNothingPlayed = errors.New("no turn is left to take back")

// Earlier is what a take-back returns to.
type Earlier struct {
	*Match
	// replaced are the roles that have had a new player since.
	replaced []Role
}

// takeBack is a step of its own, so the turn is played again under a later key.
// It undoes play, and not the comings and goings of players.
func (m *Match) takeBack(act Act) error {
	earlier := act.Earlier
	if earlier == nil {
		return ErrNothingPlayed
	}
	m.State = earlier.State
	m.ReturnedTo = earlier.Proof.Step
	m.PlayBy(act.Version)
	for _, role := range earlier.Resigned {
		if state, ok := m.State.(Returner); ok && !slices.Contains(m.Resigned, role) {
			state.Return(role)
		}
	}
	for _, role := range m.Resigned {
		if !slices.Contains(earlier.Resigned, role) {
			m.State.Resign(role)
		}
	}
	if state, ok := m.State.(Reopener); ok {
		state.Reopen(earlier.replaced)
	}
	return nil
}

// takeBacks maps the first entry that each take-back undid to the one that undid it. A sealed step begins with its first orders,
// since anyone may want to change theirs once they have seen the others.
func takeBacks(game Game, journal []Entry) map[int]int {
	undoes := map[int]int{}
	// standing lists where the played steps that stand begin.
	var standing []int
	sealed := game.Start().Status().Sealed
	begins := 0
	for seq, e := range journal {
		if !sealed {
			begins = seq
		}
		switch last := len(standing) - 1; {
		case e.Kind == ActTakeBack && last >= 0:
			undoes[standing[last]] = seq
			standing = standing[:last]
		case begins > 0 && e.playedStep():
			standing = append(standing, begins)
		}
		if e.Proof != nil {
			begins = seq + 1
		}
	}
	return undoes
}

func replacedIn(entries []Entry) (roles []Role) {
	for _, e := range entries {
		if e.Kind == ActReplace {
			roles = append(roles, e.Role)
		}
	}
	return roles
}

// keep copies the match, for a take-back that comes after some entries.
func (m *Match) keep(game Game, undone []Entry) (*Earlier, error) {
	saved, err := m.State.Save()
	if err != nil {
		return nil, err
	}
	state, err := game.Restore(saved)
	if err != nil {
		return nil, err
	}
	return &Earlier{&Match{state, m.Ledger}, replacedIn(undone)}, nil
}
