package history

import (
	"fmt"
	"slices"
	"strings"
)

// Verb is what an order says to do, by its letter in diplomacy/diplomacy's notation.
type Verb string

// A retreat is a Move, and a removal a Disband.
const (
	Hold    Verb = "H"
	Move    Verb = "-"
	Support Verb = "S"
	Convoy  Verb = "C"
	Disband Verb = "D"
	Build   Verb = "B"
	Waive   Verb = "WAIVE"
)

// Unordered marks a unit for which no order came. Every other mark but these three says why an order failed.
const (
	Unordered = "no order"
	Dislodged = "dislodged"
	Destroyed = "destroyed"
)

// Order is one as it was recorded. A kind is A or F, or empty if the source does not say.
type Order struct {
	Kind, At         string
	Verb             Verb
	AidedKind, Aided string
	To               string
	ByConvoy         bool
	Marks            []string
}

// Failed reports whether the order is marked as having had no effect.
func (o Order) Failed() bool {
	return slices.ContainsFunc(o.Marks, func(mark string) bool { return mark != Unordered && mark != Dislodged && mark != Destroyed })
}

// Has reports whether the order has a mark.
func (o Order) Has(mark string) bool { return slices.Contains(o.Marks, mark) }

// String is in diplomacy/diplomacy's notation, with codes in small letters and any marks in brackets.
func (o Order) String() string {
	words := []string{o.Kind, o.At, string(o.Verb), o.AidedKind, o.Aided}
	if o.Aided != "" && o.To != "" {
		words = append(words, string(Move))
	}
	words = append(words, o.To)
	if o.ByConvoy {
		words = append(words, "VIA")
	}
	if o.Marks != nil {
		words = append(words, "("+strings.Join(o.Marks, ", ")+")")
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

// MarshalText gives the order's String.
func (o Order) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// UnmarshalText reads an order's String, in any letter case. It does not check the places.
func (o *Order) UnmarshalText(text []byte) error {
	*o = Order{}
	order, marks, marked := strings.Cut(string(text), " (")
	if marked {
		o.Marks = strings.Split(strings.TrimSuffix(marks, ")"), ", ")
	}
	words := orderWords(strings.Fields(strings.ToLower(order)))
	if words.take("waive") {
		o.Verb = Waive
		return nil
	}
	o.Kind, o.At = words.unit()
	o.Verb = Verb(strings.ToUpper(words.next()))
	switch o.Verb {
	case Move, "R":
		o.Verb = Move
		o.To, o.ByConvoy = words.route()
	case Support, Convoy:
		o.AidedKind, o.Aided = words.unit()
		if words.take("-") {
			o.To, _ = words.route()
		} else {
			words.take("h")
		}
	default:
	}
	if len(words) > 0 || !o.whole() {
		return fmt.Errorf("%.80q is not an order", text)
	}
	return nil
}

// whole reports whether the order has every part that its verb needs.
func (o Order) whole() bool {
	switch o.Verb {
	case Hold, Disband:
		return true
	case Build:
		return o.Kind != ""
	case Move:
		return o.To != ""
	case Support:
		return o.Aided != ""
	case Convoy:
		return o.Aided != "" && o.To != ""
	default:
		return false
	}
}

// orderWords are those of an order that have yet to be read.
type orderWords []string

func (w *orderWords) next() (word string) {
	if len(*w) > 0 {
		word = (*w)[0]
		*w = (*w)[1:]
	}
	return word
}

func (w *orderWords) take(word string) bool {
	found := len(*w) > 0 && (*w)[0] == word
	if found {
		w.next()
	}
	return found
}

func (w *orderWords) unit() (kind, at string) {
	switch {
	case w.take("a"):
		kind = "A"
	case w.take("f"):
		kind = "F"
	}
	return kind, w.next()
}

// route reads a destination, which may come after the seas on the way to it.
func (w *orderWords) route() (to string, byConvoy bool) {
	to = w.next()
	for w.take("-") {
		to = w.next()
		byConvoy = true
	}
	return to, w.take("via") || byConvoy
}
