package diplomacy

import (
	"slices"

	"github.com/induna/induna/engine/diplomacy/board"
)

// These belong to the board, and are named here since every order is made of them.
type (
	// Place is a province, or one coast of it.
	Place = board.Place
	// Power is one of the sides.
	Power = board.Power
	// Unit is an army or a fleet.
	Unit = board.Unit
	// Kind is a sort of unit.
	Kind = board.Kind
	// Phase is one of the five in a year.
	Phase = board.Phase
	// Stage is what is ordered in a phase.
	Stage = board.Stage
)

// The kinds of unit, and the stages.
const (
	Army  = board.Army
	Fleet = board.Fleet

	Moves       = board.Moves
	Retreats    = board.Retreats
	Adjustments = board.Adjustments
)

// Verb is what an order says to do.
type Verb uint8

// Move is also a retreat, and Disband a removal. Waive gives up one build.
const (
	Hold Verb = iota
	Move
	Support
	Convoy
	Disband
	Build
	Waive
)

// Order is what one unit is told to do.
type Order struct {
	Unit Unit `json:"unit"`
	Verb Verb `json:"verb,omitzero"`
	// ByConvoy is true of a move that is to go by sea.
	ByConvoy bool `json:"by_convoy,omitzero"`
	// Aided is the unit that is supported or convoyed.
	Aided Unit `json:"aided,omitzero"`
	// To is where the unit, or the one aided, is to go. A support to hold has none.
	To *Place `json:"to,omitzero"`
}

// replaces reports whether an order takes the place of another, being for the same province. Waives add up.
func (o Order) replaces(other Order) bool {
	return o.Verb != Waive && other.Unit.At.Province() == o.Unit.At.Province()
}

// String is in the customary notation, and reads back as the same order.
func (o Order) String() string {
	unit := o.Unit.String()
	switch {
	case o.Verb == Move && o.ByConvoy:
		return unit + " - " + o.To.String() + " via convoy"
	case o.Verb == Move:
		return unit + " - " + o.To.String()
	case o.Verb == Support && o.To == nil:
		return unit + " S " + o.Aided.String()
	case o.Verb == Support:
		return unit + " S " + o.Aided.String() + " - " + o.To.String()
	case o.Verb == Convoy:
		return unit + " C " + o.Aided.String() + " - " + o.To.String()
	case o.Verb == Disband:
		return "Disband " + unit
	case o.Verb == Build:
		return "Build " + unit
	case o.Verb == Waive:
		return "Waive"
	}
	return unit + " H"
}

// only returns a new list of the things that suit, or nil.
func only[T any](things []T, suits func(T) bool) (kept []T) {
	for _, thing := range things {
		if suits(thing) {
			kept = append(kept, thing)
		}
	}
	return kept
}

// spots lists where in a province a unit could stand: on any of its coasts, or in the whole of it.
func spots(province *Place) []*Place { return append(slices.Clip(province.Coasts()), province) }
