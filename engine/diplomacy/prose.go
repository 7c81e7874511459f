package diplomacy

import (
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// looksLikeOrder reports whether a line seems meant as an order for a unit, and is not a sentence that starts like one.
func (w *words) looksLikeOrder() bool {
	rest := w.from(0)
	verb := rest.take(slices.Concat(buildWords, disbandWords, retreatWords, []string{"move", "hold"})...)
	if rest.is("waive", "waives", "waived") {
		return len(rest.tokens) <= 3
	}
	rest.skip("my", "the", "an")
	if rest.takeUnitOfNoKind() {
		return rest.skip("in", "at") && rest.atPlace()
	}
	if rest.powerNext() != nil {
		rest.tokens = rest.tokens[1:]
	}
	kind := rest.skip(slices.Concat(armyWords, fleetWords)...)
	rest.skip("the", "in", "at", "from")
	if rest.done() {
		return verb && kind
	}
	_, length := rest.lookUp()
	known := length > 0
	near := length == 0 && w.lexicon.resembling(rest.peek(0)) != nil
	rest.tokens = rest.tokens[max(1, length):]
	rest.skip("sea", "ocean", "nc", "sc", "ec", "wc", "north", "south", "east", "west", "coast")
	acts := rest.is(actionWords...)
	_, nearlyActs := spelling.Nearest(rest.peek(0), []string{"holds", "hold", "supports", "convoys", "moves", "retreats", "disband"})
	left := len(rest.tokens)
	switch {
	case rest.done():
		if verb {
			return known || kind || near
		}
		return known && kind
	case known && kind:
		return acts || nearlyActs || left == 1 || rest.namesProvince()
	case known:
		if left == 1 && (verb || rest.namesProvince()) {
			return true
		}
		return (acts || nearlyActs) && (left <= 2 || rest.namesProvince())
	case kind:
		if acts && near && left <= 2 {
			return true
		}
		return (acts || near) && left <= 7 && rest.namesProvince()
	}
	return near && acts && left <= 5 && rest.namesProvince()
}

// namesProvince reports whether any of the rest is a whole name or a code.
func (w *words) namesProvince() bool {
	for i := range w.tokens {
		if found, length := w.from(i).lookUp(); length > 1 || length == 1 && w.lexicon.provinces[w.peek(i)] == found[0] {
			return true
		}
	}
	return false
}

// trailingOrder returns an order that ends a line and has other words before it, as in "I'd like A Par - Bur".
func (w *words) trailingOrder() string {
	const longest = 16
	for i := max(1, len(w.tokens)-longest); i < len(w.tokens); i++ {
		rest := w.from(i)
		text := rest.rest()
		if rest.is(slices.Concat(armyWords, fleetWords)...) && text[0] < 'a' {
			rest.order()
			if rest.mistake == "" {
				return text
			}
		}
	}
	return ""
}

// continues reports whether a line is only a destination or a route, as when a mail program has broken an order in two.
func (w *words) continues() bool {
	rest := w.from(0)
	if rest.is("via") || rest.joined() == "BYCONVOY" {
		return len(rest.tokens) <= 3
	}
	rest.skip(moveWords...)
	rest.readDestination(&typedOrder{})
	return rest.mistake == "" && rest.done() && w.namesProvince()
}

func rejoined(above string, w *words) string {
	if w.is("via", "by") || w.is(moveWords...) || strings.ContainsAny(above[len(above)-1:], "->") {
		return above + " " + w.line
	}
	return above + " - " + w.line
}
