package engine

import (
	"errors"
	"fmt"
	"iter"
	"slices"
)

// ErrNothingPlayed is returned for a take-back or an amendment in a game that stands at its start.
var ErrNothingPlayed = errors.New("no turn is left to take back")

// Earlier is what a take-back or an amendment returns to.
type Earlier struct {
	*Match
	// replaced are the roles that have had a new player since.
	replaced []Role
	// amendments are those that the step has had already, oldest first.
	amendments []Entry
}

// takeBack returns to an earlier position. It is a step of its own, so the turn is played again under a later key.
func (m *Match) takeBack(act Act) error {
	if act.Earlier == nil {
		return ErrNothingPlayed
	}
	m.returnTo(act.Earlier, act.Version)
	if state, ok := m.State.(Reopener); ok {
		state.Reopen(act.Earlier.replaced)
	}
	return nil
}

// returnTo takes up an earlier state. It undoes play, and not the comings and goings of players.
func (m *Match) returnTo(earlier *Earlier, version int) {
	m.State = earlier.State
	m.ReturnedTo = earlier.Proof.Step
	m.PlayBy(version)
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
}

// comeback is an entry that returns to the match as it stood before an earlier one.
type comeback struct {
	seq        int
	amendments []Entry
}

// findComebacks lists the take-backs and amendments by the first entry that each undoes. For a take-back, a sealed
// step begins with its first orders, since anyone may want to change theirs once they have seen the others.
func findComebacks(game Game, journal []Entry) map[int][]comeback {
	type played struct {
		begins, seq int
		amendments  []Entry
	}
	found := map[int][]comeback{}
	var standing []played
	sealed := isSealed(game)
	begins := 0
	for seq, e := range journal {
		if !sealed {
			begins = seq
		}
		switch last := len(standing) - 1; {
		case e.Kind == ActTakeBack && last >= 0:
			found[standing[last].begins] = append(found[standing[last].begins], comeback{seq: seq})
			standing = standing[:last]
		case e.Kind == ActAmend && last >= 0:
			step := &standing[last]
			if sealed && journal[step.seq].Kind != ActEdit && len(step.amendments) <= MostAmendments {
				found[step.seq] = append(found[step.seq], comeback{seq: seq, amendments: step.amendments})
				step.amendments = append(slices.Clip(step.amendments), e)
			}
		case begins > 0 && e.playedStep():
			standing = append(standing, played{begins: begins, seq: seq})
		}
		if e.Proof != nil {
			begins = seq + 1
		}
	}
	return found
}

func isSealed(game Game) bool { return game.Start().Status().StepShape() == SealedOrders }

func replacedIn(entries []Entry) (roles []Role) {
	for _, e := range entries {
		if e.Kind == ActReplace {
			roles = append(roles, e.Role)
		}
	}
	return roles
}

// snapshot copies the match, for an entry that returns to it after some others.
func (m *Match) snapshot(game Game, undone []Entry, amendments []Entry) (*Earlier, error) {
	saved, err := m.State.Save()
	if err != nil {
		return nil, fmt.Errorf("saving a position that is returned to: %w", err)
	}
	state, err := game.Restore(saved)
	if err != nil {
		return nil, fmt.Errorf("restoring a position that is returned to: %w", err)
	}
	return &Earlier{Match: &Match{State: state, Ledger: m.Ledger}, replaced: replacedIn(undone), amendments: amendments}, nil
}

// Undone is what a take-back or an amendment would undo.
type Undone struct {
	// First is the number of the first entry to be undone, which is also how many entries stand.
	First      int
	replaced   []Role
	amendments []Entry
}

// ToUndo finds the last played step that has not been taken back, for an ActTakeBack or an ActAmend.
// It reads a journal from its end, and no further than it must.
func ToUndo(game Game, kind ActKind, newestFirst iter.Seq2[Entry, error]) (Undone, error) {
	sealed := isSealed(game)
	if kind == ActAmend && !sealed {
		return Undone{}, Uncorrectable("Only a game in which everyone moves at once has orders to amend. TAKEBACK undoes a turn.")
	}
	var undone Undone
	takeBacks := 0
	found := false
	for e, err := range newestFirst {
		if err != nil {
			return Undone{}, err
		}
		if found && (!sealed || kind == ActAmend || e.Proof != nil) {
			return undone, nil
		}
		undone.First = e.Seq
		switch {
		case e.Kind == ActReplace:
			undone.replaced = append([]Role{e.Role}, undone.replaced...)
		case e.Kind == ActAmend && takeBacks == 0:
			undone.amendments = append([]Entry{e}, undone.amendments...)
		case e.Kind == ActTakeBack:
			takeBacks++
		case e.playedStep() && takeBacks > 0:
			takeBacks--
		case e.Kind == ActEdit && kind == ActAmend:
			return Undone{}, Uncorrectable("The position has been edited since the last phase. TAKEBACK undoes the edit.")
		case e.playedStep():
			found = true
		}
	}
	return Undone{}, ErrNothingPlayed
}

func (e Entry) playedStep() bool {
	return e.Proof != nil && slices.Contains([]ActKind{ActOrders, ActExpire, ActRun, ActEdit}, e.Kind)
}

// ReturningTo gives the Earlier for the act, from the match as it was before the First entry.
func (u Undone) ReturningTo(match *Match) *Earlier {
	return &Earlier{Match: match, replaced: u.replaced, amendments: u.amendments}
}
