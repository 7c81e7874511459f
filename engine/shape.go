package engine

// Shape is the way in which a game's players take their turns. It decides when orders are
// carried out, who hears of them, and what becomes of a letter that has a wrong order in it.
type Shape int

const (
	// AlternatingTurns is the shape of a game in which a player's orders are carried out as
	// soon as they arrive, and then someone else is awaited. One wrong order refuses the letter.
	AlternatingTurns Shape = iota
	// SealedOrders is the shape of a game in which everyone orders in secret, and may think
	// again until all the orders are carried out together. Its Status is always Sealed.
	SealedOrders
	// FreeActs is the shape of a game in which anyone may act at any time. Its Status always
	// has a Call, so that an act does not restart the clock.
	FreeActs
)

// String names the shape in a sentence.
func (s Shape) String() string {
	switch s {
	case SealedOrders:
		return "sealed orders"
	case FreeActs:
		return "free acts"
	default:
		return "alternating turns"
	}
}

// StepShape is the shape of the present step. It serves code that has a stored Status and not
// the rules, such as the clock.
func (s Status) StepShape() Shape {
	switch {
	case s.Sealed:
		return SealedOrders
	case s.Call > 0:
		return FreeActs
	default:
		return AlternatingTurns
	}
}

// ShapeAt is the shape of a game that stands at some status. It is the one that the rules declare.
// Rules that leave About.Shape unset are taken at the word of their status.
func (a About) ShapeAt(s Status) Shape {
	if a.Shape != AlternatingTurns {
		return a.Shape
	}
	return s.StepShape()
}
