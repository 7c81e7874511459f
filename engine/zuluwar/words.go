package zuluwar

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/induna/induna/engine/spelling"
)

const maxNameWords = 4

// joiners are the small words of an order, which are never the start of a name.
var joiners = []string{"to", "into", "from", "with", "and", "via", "then", "square"}

func isJoiner(word string) bool { return among(word, joiners...) }

// among reports whether a word, in any letter case, is one of some that are in lower-case ASCII.
func among(word string, choices ...string) bool {
	for _, choice := range choices {
		if len(word) >= len(choice) && lowersTo(word, choice) {
			return true
		}
	}
	return false
}

func lowersTo(word, lower string) bool {
	for _, r := range word {
		if lower == "" || unicode.ToLower(r) != rune(lower[0]) {
			return false
		}
		lower = lower[1:]
	}
	return lower == ""
}

// words is an order being read from left to right.
type words struct {
	all  []string
	next int
}

func (w *words) more() bool { return w.next < len(w.all) }

func (w *words) peek() string {
	if !w.more() {
		return ""
	}
	return w.all[w.next]
}

// skip passes over the next word if it is one of those given.
func (w *words) skip(choices ...string) bool {
	if !among(w.peek(), choices...) {
		return false
	}
	w.next++
	return true
}

func (w *words) remainder() string { return strings.Join(w.all[w.next:], " ") }

// replacing returns the order with its next word changed.
func (w *words) replacing(word string) string {
	fixed := slices.Clone(w.all)
	fixed[0] = strings.ToUpper(fixed[0])
	fixed[w.next] = word
	return strings.Join(fixed, " ")
}

func (w *words) expectEnd() *fault {
	if !w.more() {
		return nil
	}
	f := faultf("The order is complete before %q. Put a semicolon before another order, or # before a comment.", w.peek())
	// A correction must not drop a second order.
	if i := slices.IndexFunc(w.all[w.next:], isVerb); i >= 0 {
		if second := w.all[w.next+i:]; len(second) > 1 && i <= 1 {
			first := strings.TrimSuffix(strings.TrimSuffix(strings.Join(w.all[:w.next], " "), " then"), " and")
			f.suggest(first + "; " + strings.Join(second, " "))
		}
		return f
	}
	return f.suggest(strings.Join(w.all[:w.next], " "))
}

// expectOneUnit refuses a second unit's name after the first.
func (w *words) expectOneUnit(names *spelling.Names) *fault {
	next := *w
	next.skip("and")
	if thing, ok := names.Exact(next.peek()); ok {
		return faultf("An order names one unit. Give %s a line of its own.", names.All()[thing])
	}
	return nil
}

// find matches the longest run of words that names something, and counts the run.
func (w *words) find(names *spelling.Names) (things []int, length int) {
	if !w.more() || isJoiner(w.peek()) {
		return nil, 0
	}
	things, length = names.Leading(w.all[w.next:min(w.next+maxNameWords, len(w.all))])
	if length > 0 {
		return things, length
	}
	for _, possessive := range []string{"'s", "’s", "'S", "’S"} {
		if owner, ok := strings.CutSuffix(w.peek(), possessive); ok {
			return names.Match(owner), 1
		}
	}
	return nil, 0
}

// names reports whether the next words name something.
func (w *words) names(names *spelling.Names) bool {
	_, length := w.find(names)
	return length > 0
}

// name reads the name of one of the player's units.
func (w *words) name(names *spelling.Names, kind string) (int, *fault) {
	things, length := w.find(names)
	switch {
	case len(things) == 1:
		w.next += length
		w.skip("column", "impi")
		return things[0], nil
	case len(things) > 1:
		return 0, w.ambiguous(names, things)
	case !w.more() || isJoiner(w.peek()) || spelling.IsNumber(w.peek()):
		return 0, faultf("The name of the %s is missing after %q.", kind, w.all[w.next-1])
	}
	if near, ok := names.Nearest(w.peek()); ok {
		return 0, faultf("You have no %s called %q.", kind, w.peek()).suggest(w.replacing(near))
	}
	return 0, faultf("You have no %s called %q. The names are %s.", kind, w.peek(), spelling.List(names.All(), "and"))
}

func (w *words) ambiguous(names *spelling.Names, things []int) *fault {
	choices := make([]string, len(things))
	for i, thing := range things {
		choices[i] = names.All()[thing]
	}
	return faultf("%q could be %s. Type more of the name.", w.peek(), spelling.List(choices, "or")).
		suggest(w.replacing(choices[0]))
}

// route reads the rest of a MOVE and checks it on the ground.
func (w *words) route(sc *Scenario, g *ground, unit string, start party) (route, *fault) {
	var last []Square
	squares := make([]Square, 0, longestMove+1)
	wasNumbered := false
	for w.more() {
		if w.skip("to", "into", "from", "and", "then", "square") {
			continue
		}
		if w.skip("via") {
			// "To 24 via 23" names the end of the path first.
			if n := len(squares); n > 0 && last == nil {
				last = []Square{squares[n-1]}
				squares = squares[:n-1]
			}
			continue
		}
		numbered := spelling.IsNumber(w.peek())
		sq, f := w.square(sc)
		if f != nil {
			return route{}, f
		}
		// "23 (Isandlwana)" is one square, twice named.
		if len(squares) == 0 || squares[len(squares)-1] != sq || numbered == wasNumbered {
			squares = append(squares, sq)
		}
		wasNumbered = numbered
	}
	squares = append(squares, last...)
	if len(squares) == 0 {
		f := faultf("MOVE needs a square for %s to go to.", unit)
		if routes := g.routes(start); len(routes) > 0 {
			f.reason += " It can reach " + spelling.List(destinations(routes), "or") + "."
		}
		return route{}, f
	}
	return g.follow(unit, start, squares)
}

// square reads a square's number or the name of a place.
func (w *words) square(sc *Scenario) (Square, *fault) {
	word := w.peek()
	if spelling.IsNumber(word) {
		w.next++
		if n, err := strconv.Atoi(word); err == nil && sc.Board.has(Square(n)) {
			return Square(n), nil
		}
		return offMap, faultf("There is no square %s. The squares run from 1 to %d.", word, len(sc.Board.squares))
	}
	places, length := w.find(&sc.placeNames)
	switch {
	// One or two letters are more likely a compass point than the start of a place.
	case len(places) == 1 && len(word) > 2:
		w.next += length
		return sc.places[places[0]], nil
	case len(places) > 1:
		return offMap, w.ambiguous(&sc.placeNames, places)
	case isVerb(word):
		return offMap, w.expectEnd()
	}
	for _, units := range []*spelling.Names{&sc.columnNames, &sc.impiNames} {
		if unit, ok := units.Exact(word); ok {
			return offMap, faultf("%s is a unit, and a move ends with a square's number. Give each unit's order a line of its own.", units.All()[unit])
		}
	}
	f := faultf("%q is not a square's number or a place on the map.", word)
	if near, ok := sc.placeNames.Nearest(word); ok {
		f.suggest(w.replacing(near))
	}
	return offMap, f
}

// keyword reads one of some choices.
func (w *words) keyword(choices ...keyword) (keyword, *fault) {
	word := keyword(strings.ToUpper(w.peek()))
	if word == "CENTRE" || word == "CENTER" {
		word = keyChest
	}
	if slices.Contains(choices, word) {
		w.next++
		return word, nil
	}
	return "", expected(w, choices, "After %q comes %s.", w.all[w.next-1], spelling.List(choices, "or"))
}

// expected is a fault at the next word, with a correction if that is near a choice.
func expected[T ~string](w *words, choices []T, format string, args ...any) *fault {
	f := faultf(format, args...)
	for _, choice := range choices {
		_, near := spelling.Nearest(w.peek(), []string{string(choice)})
		abbreviated := strings.HasPrefix(string(choice), strings.ToUpper(w.peek()))
		if w.more() && !strings.EqualFold(w.peek(), string(choice)) && (near || abbreviated) {
			return f.suggest(w.replacing(string(choice)))
		}
	}
	return f
}

// maxNumber is above any count in a game.
const maxNumber = 99_999

func (w *words) number() (int, bool) {
	n, err := strconv.Atoi(w.peek())
	if err != nil || n > maxNumber {
		return 0, false
	}
	w.next++
	return n, true
}

// expectEndOfSet is expectEnd without its correction, which could change a standing order's sense.
func (w *words) expectEndOfSet() *fault {
	if f := w.expectEnd(); f != nil {
		return f.suggest("")
	}
	return nil
}

// fault is why an order is wrong, in words for the player.
type fault struct{ reason, suggestion string }

func faultf(format string, args ...any) *fault { return &fault{reason: fmt.Sprintf(format, args...)} }

func (f *fault) suggest(order string) *fault {
	f.suggestion = strings.TrimSpace(order)
	return f
}
