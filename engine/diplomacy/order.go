package diplomacy

import "fmt"

// Kind is a sort of unit. The zero Kind is one that an order left unsaid.
type Kind uint8

// The kinds.
const (
	Army Kind = iota + 1
	Fleet
)

// String is its letter.
func (k Kind) String() string { return [...]string{"", "A", "F"}[k] }

// Noun is "army" or "fleet".
func (k Kind) Noun() string { return [...]string{"unit", "army", "fleet"}[k] }

// Unit is an army or a fleet. The zero Unit is none.
type Unit struct {
	Power Power `json:"power,omitzero"`
	Kind  Kind  `json:"kind,omitzero"`
	At    Place `json:"at,omitzero"`
}

// String is as in an order: A Par.
func (u Unit) String() string {
	if u.Kind == 0 {
		return u.At.String()
	}
	return u.Kind.String() + " " + u.At.String()
}

func (u Unit) exists() bool { return u.At != 0 }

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
	// Aided is the unit that is supported or convoyed.
	Aided Unit `json:"aided,omitzero"`
	// To is where the unit, or the one aided, is to go. A support to hold has none.
	To Place `json:"to,omitzero"`
	// ByConvoy is true of a move that is to go by sea.
	ByConvoy bool `json:"by_convoy,omitzero"`
}

// replaces reports whether an order takes the place of another, being for the same province. Waives add up.
func (o Order) replaces(other Order) bool {
	return o.Verb != Waive && other.Unit.At.whole() == o.Unit.At.whole()
}

// String is in the customary notation, and reads back as the same order.
func (o Order) String() string {
	switch {
	case o.Verb == Move && o.ByConvoy:
		return fmt.Sprint(o.Unit, " - ", o.To, " via convoy")
	case o.Verb == Move:
		return fmt.Sprint(o.Unit, " - ", o.To)
	case o.Verb == Support && o.To == 0:
		return fmt.Sprint(o.Unit, " S ", o.Aided)
	case o.Verb == Support:
		return fmt.Sprint(o.Unit, " S ", o.Aided, " - ", o.To)
	case o.Verb == Convoy:
		return fmt.Sprint(o.Unit, " C ", o.Aided, " - ", o.To)
	case o.Verb == Disband:
		return fmt.Sprint("Disband ", o.Unit)
	case o.Verb == Build:
		return fmt.Sprint("Build ", o.Unit)
	case o.Verb == Waive:
		return "Waive"
	}
	return fmt.Sprint(o.Unit, " H")
}
