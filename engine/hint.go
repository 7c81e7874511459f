package engine

import (
	"math/rand/v2"
	"slices"
)

// Hinter is a View that can say why its bot chooses as it does.
type Hinter interface {
	// Hint returns what Bot would order with the same randomness, with the reasons.
	Hint(*rand.Rand, Skill) Hint
}

// Hint is the bot's choice for a player's own seat. It has no Orders if none are due.
type Hint struct {
	// Orders can be sent as they stand, in this order.
	Orders []Suggestion `json:",omitempty"`
	// Remarks are sentences about the turn as a whole, and about units that get no order.
	Remarks []string `json:",omitempty"`
}

// Suggestion is one order, with its reason in whole sentences. The reason is empty if the rules give none.
type Suggestion struct{ Order, Reason string }

// Lines are the orders alone.
func (h Hint) Lines() (lines []string) {
	for _, s := range h.Orders {
		lines = append(lines, s.Order)
	}
	return lines
}

// Explained returns the suggestions that have a reason. Orders that share one are listed together.
func (h Hint) Explained() (explained []Suggestion) {
	for _, s := range h.Orders {
		if i := slices.IndexFunc(explained, func(earlier Suggestion) bool { return earlier.Reason == s.Reason }); i >= 0 {
			explained[i].Order += "; " + s.Order
		} else if s.Reason != "" {
			explained = append(explained, s)
		}
	}
	return explained
}

// HintFor asks the bot what it would order with one view. Its randomness comes from the number of the turn and never
// from a match's seed, so a hint tells nothing of the dice or of another bot's choice, and asking again changes nothing.
func HintFor(view View, turn int, skill Skill) Hint {
	rng := rand.New(rand.NewPCG(uint64(turn), 0))
	if hinter, ok := view.(Hinter); ok {
		return hinter.Hint(rng, skill)
	}
	var hint Hint
	for _, order := range view.Bot(rng, skill) {
		hint.Orders = append(hint.Orders, Suggestion{Order: order})
	}
	return hint
}
