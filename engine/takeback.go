package engine

import (
	"errors"
	"fmt"
	"iter"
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

// takeBack returns to an earlier position. It is a step of its own, so the turn is played again under a later key.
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

// findTakeBacks maps the first entry that each take-back undid to the entry that undid it. A sealed step begins
// with its first orders, since anyone may want to change theirs once they have seen the others.
func findTakeBacks(game Game, journal []Entry) map[int]int {
	undoes := map[int]int{}
	// standing lists where the played steps that stand begin.
	var standing []int
	sealed := game.Start().Status().StepShape() == SealedOrders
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

// snapshot copies the match, for a take-back that comes after some entries.
func (m *Match) snapshot(game Game, undone []Entry) (*Earlier, error) {
	saved, err := m.State.Save()
	if err != nil {
		return nil, fmt.Errorf("saving the position for a take-back: %w", err)
	}
	state, err := game.Restore(saved)
	if err != nil {
		return nil, fmt.Errorf("restoring the position for a take-back: %w", err)
	}
	return &Earlier{Match: &Match{State: state, Ledger: m.Ledger}, replaced: replacedIn(undone)}, nil
}

// Undone is what a take-back would undo.
type Undone struct {
	// First is the number of the first entry to be undone, which is also how many entries stand.
	First    int
	replaced []Role
}

// ToUndo finds the last played step that has not been taken back. It reads a journal from its end, and no further than it must.
func ToUndo(game Game, newestFirst iter.Seq2[Entry, error]) (Undone, error) {
	sealed := game.Start().Status().StepShape() == SealedOrders
	var undone Undone
	takeBacks := 0
	found := false
	for e, err := range newestFirst {
		if err != nil {
			return Undone{}, err
		}
		// A sealed step begins with its first orders, since anyone may want to change theirs once they have seen the others.
		if found && (!sealed || e.Proof != nil) {
			return undone, nil
		}
		undone.First = e.Seq
		switch {
		case e.Kind == ActReplace:
			undone.replaced = append([]Role{e.Role}, undone.replaced...)
		case e.Kind == ActTakeBack:
			takeBacks++
		case e.playedStep() && takeBacks > 0:
			takeBacks--
		case e.playedStep():
			found = true
		}
	}
	return Undone{}, ErrNothingPlayed
}

func (e Entry) playedStep() bool {
	return e.Proof != nil && (e.Kind == ActOrders || e.Kind == ActExpire || e.Kind == ActRun)
}

// ReturningTo gives the Earlier for an ActTakeBack, from the match as it was before the First entry.
func (u Undone) ReturningTo(match *Match) *Earlier {
	return &Earlier{Match: match, replaced: u.replaced}
}
