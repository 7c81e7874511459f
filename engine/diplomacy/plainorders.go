package diplomacy

import (
	"strings"

	"github.com/induna/induna/engine/diplomacy/board"
)

// plainText is an order or a unit as a program writes it: the board's codes, with one space between words.
// Reading that is many times quicker than reading what a person may type, and gives the same order.
type plainText struct {
	board *board.Board
	rest  string
	wrong bool
}

func (t *plainText) next() (word string) {
	word, t.rest, _ = strings.Cut(t.rest, " ")
	return word
}

func (t *plainText) place() *Place {
	code := t.next()
	p := t.board.Place(code)
	if p == nil {
		p = t.board.Place(strings.ToLower(code))
	}
	t.wrong = t.wrong || p == nil
	return p
}

func (t *plainText) unit() (u Unit) {
	switch t.next() {
	case "A":
		u.Kind = Army
	case "F":
		u.Kind = Fleet
	default:
		t.wrong = true
	}
	u.At = t.place()
	return u
}

// take passes over some words if they are next.
func (t *plainText) take(words string) (found bool) {
	t.rest, found = strings.CutPrefix(t.rest, words)
	return found
}

// whole reports whether all of the text has been read, and was plain.
func (t *plainText) whole() bool { return !t.wrong && t.rest == "" }

func (t *plainText) order() (o Order) {
	switch {
	case t.take("Build "):
		return Order{Verb: Build, Unit: t.unit()}
	case t.take("Remove "), t.take("Disband "):
		return Order{Verb: Disband, Unit: t.unit()}
	}
	o.Unit = t.unit()
	switch verb := t.next(); verb {
	case "H":
	case "D":
		o.Verb = Disband
	case "-":
		o.Verb = Move
		o.To = t.place()
		o.ByConvoy = t.take("via convoy")
	case "S", "C":
		o.Verb = Support
		o.Aided = t.unit()
		if t.take("- ") {
			o.To = t.place()
		}
		if verb == "C" {
			o.Verb = Convoy
			t.wrong = t.wrong || o.To == nil
		}
	default:
		t.wrong = true
	}
	return o
}
