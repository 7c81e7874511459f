package engine

import (
	"errors"
	"fmt"
	"slices"
)

// resign lets the rules word the ending. If they play on with only one player left, that player wins.
func (m *Match) resign(role Role) {
	m.Resigned = append(m.Resigned, role)
	m.Draw = nil
	m.State.Resign(role)
	if !m.State.Status().Over() {
		m.endIfOneLeft(role, "resigned")
	}
}

func (m *Match) forfeit(role Role) {
	m.Resigned = append(m.Resigned, role)
	m.Draw = nil
	if !m.endIfOneLeft(role, "forfeited") {
		m.State.Resign(role)
	}
}

// CanReturn reports whether a role was given up, and can still be played again.
func (m *Match) CanReturn(role Role) bool {
	_, returner := m.State.(Returner)
	return returner && slices.Contains(m.Resigned, role) && !slices.Contains(m.Eliminated, role) && !m.State.Status().Over()
}

func (m *Match) bringBack(role Role) {
	m.Resigned = slices.DeleteFunc(slices.Clone(m.Resigned), func(r Role) bool { return r == role })
	m.Draw = nil
	m.State.(Returner).Return(role)
}

func (m *Match) handOver(role Role) {
	m.Draw = slices.DeleteFunc(slices.Clone(m.Draw), func(r Role) bool { return r == role })
	if state, ok := m.State.(Handover); ok {
		state.HandOver(role)
	}
}

// endIfOneLeft ends the game if a role's going has left only one player, and reports whether it has.
func (m *Match) endIfOneLeft(gone Role, how string) bool {
	rest := m.Playing()
	if len(rest) == 1 {
		m.State.End(Result{Winners: rest, Summary: fmt.Sprintf("The player of %s %s, so the player of %s wins.", gone, how, rest[0])})
	}
	return len(rest) == 1
}

func (m *Match) applyRuling(result *Result) error {
	switch {
	case result == nil || result.Summary == "" || result.Void && len(result.Winners) > 0:
		return errors.New("a ruling needs a result")
	case slices.ContainsFunc(slices.Concat(result.Winners, result.Drawn), func(r Role) bool { return !slices.Contains(m.Roles, r) }):
		return fmt.Errorf("a ruling's winners must be among %s", JoinRoles(m.Roles))
	}
	m.State.End(*result)
	return nil
}
