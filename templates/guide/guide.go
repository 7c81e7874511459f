// Package guide describes the orders that can be given by pointing at a map. A letter carries the description beside
// its picture, so that the post office's page can write those orders and yet know no game's rules.
package guide

import (
	"encoding/json"
	"html"

	"github.com/induna/induna/engine"
)

// Guide is a tree of choices, whose leaves are orders. It must be made from its reader's view alone.
type Guide struct {
	// Ask is the question that Units answer.
	Ask   string   `json:"ask"`
	Units []Choice `json:"units"`
	// Places has every place that a choice names.
	Places map[string]Place `json:"places"`
}

// Point is in the picture's pixels, across and then down.
type Point [2]int

// Place is a part of the map.
type Place struct {
	// Middle is where an arrow to it ends.
	Middle Point `json:"middle"`
	// Outlines enclose it. One that is inside another makes a hole.
	Outlines [][]Point `json:"outlines"`
}

// Choice is one step towards an order. It has either an Order, or a question to Ask and the answers to that.
type Choice struct {
	Label string `json:"label"`
	// Place is where to point. Without one, the choice is only a button.
	Place string `json:"place,omitempty"`
	// Counter has the corners of the unit's own symbol, which tell it from others in its Place.
	Counter []Point `json:"counter,omitempty"`

	Order string `json:"order,omitempty"`
	// Extra is true of an order that stands beside its unit's other one. Any other takes that one's place.
	Extra bool `json:"extra,omitempty"`

	Ask  string   `json:"ask,omitempty"`
	Then []Choice `json:"then,omitempty"`
}

// Attribute is the guide as it goes in its picture's tag, after a space. It is empty if there is nothing to order.
func (g Guide) Attribute() string {
	if len(g.Units) == 0 {
		return ""
	}
	data, _ := json.Marshal(g) // It holds only strings and whole numbers.
	return ` data-guide="` + html.EscapeString(string(data)) + `"`
}

// Walk visits each of some choices, and all that follow from them.
func Walk(choices []Choice, visit func(Choice)) {
	for _, c := range choices {
		visit(c)
		Walk(c.Then, visit)
	}
}

// Accepts reports whether a view's rules would take an order.
func Accepts(view engine.View, order string) bool {
	lines := view.Check([]string{order}).Lines
	return len(lines) == 1 && lines[0].Verdict == engine.Accepted
}
