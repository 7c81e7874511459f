package engine

import (
	"cmp"
	"fmt"
)

// Editor is a State whose position a master can change by hand.
type Editor interface {
	// Edit carries out some lines, all or none. A mistake in them is a *CorrectionError.
	Edit(lines []string) ([]Event, error)
}

// CorrectionError is why a master's correction cannot be made. The match is left as it was.
type CorrectionError struct {
	// Reason is in whole sentences.
	Reason string
}

func (e *CorrectionError) Error() string { return e.Reason }

// Uncorrectable returns a *CorrectionError.
func Uncorrectable(format string, args ...any) error {
	return &CorrectionError{Reason: fmt.Sprintf(format, args...)}
}

// EnteredInVain is the one line of an ActEnter whose orders were wrong, so that no ActOrders follows it.
const EnteredInVain = "refused"

// MostAmendments is how often one step can be amended. Each amendment plays all the earlier ones again.
const MostAmendments = 20

// amend plays the last step again, with one role's orders changed and all the others as they were.
func (m *Match) amend(act Act, dice Dice) (Outcome, error) {
	earlier := act.Earlier
	switch {
	case earlier == nil:
		return Outcome{}, ErrNothingPlayed
	case len(earlier.amendments) >= MostAmendments:
		return Outcome{}, Uncorrectable("One phase can be amended %d times. TAKEBACK has everyone order it again.", MostAmendments)
	case earlier.Out(act.Role):
		return Outcome{}, Uncorrectable("The player of %s was out of the game in that phase.", act.Role)
	}
	for _, before := range earlier.amendments {
		earlier.PlayBy(before.Version)
		if _, err := earlier.State.Play(before.Role, before.Orders, dice); err != nil {
			return Outcome{}, fmt.Errorf("making an earlier amendment again: %w", err)
		}
	}
	earlier.PlayBy(act.Version)
	if err := changeOrders(earlier.State, act, dice); err != nil {
		return Outcome{}, err
	}
	outcome, err := earlier.State.Expire(dice)
	if err != nil {
		return Outcome{}, err
	}
	m.returnTo(earlier, act.Version)
	for _, role := range earlier.replaced {
		m.handOver(role)
	}
	return outcome, nil
}

// changeOrders adds an amendment's lines to the orders that were sealed.
func changeOrders(state State, act Act, dice Dice) error {
	reading := state.View(act.Role).Check(act.Lines)
	for _, line := range reading.Lines {
		if line.Verdict != Accepted {
			return Uncorrectable("%q cannot be played. %s", line.Text, cmp.Or(line.Note, "It is not an order."))
		}
	}
	if _, err := state.Play(act.Role, act.Lines, dice); err != nil {
		return err
	}
	if state.Status().Over() {
		return Uncorrectable("An amendment is for orders, and cannot end the game by a vote.")
	}
	return nil
}

func (m *Match) edit(lines []string) (Outcome, error) {
	editor, editable := m.State.(Editor)
	if !editable {
		return Outcome{}, Uncorrectable("The position of this game cannot be edited. TAKEBACK undoes a turn.")
	}
	events, err := editor.Edit(lines)
	return Outcome{Step: true, Events: events}, err
}
