package diplomacy

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// Notation tells this game's orders from the comments typed round them.
func (v *View) Notation() spelling.Notation {
	lex := v.own.lexicon
	return spelling.Notation{Opens: lex.opens, Takes: lex.takes, Divide: lex.eachOrder}
}

func (lex *lexicon) splitWords(typed []string) *words {
	return lex.split(strings.Join(typed, " "), false)
}

// opens reports whether words start as an order does. A unit alone counts, since a dash and its destination may be
// all that follows.
func (lex *lexicon) opens(typed []string) bool {
	w := lex.splitWords(typed)
	if w.looksLikeOrder() || slices.Contains(settings, w.joined()) {
		return true
	}
	if w.take("set") {
		return slices.Contains(settings, w.joined()) || w.is("concede")
	}
	return w.is("pass", "ready", "clear", "phase") && len(typed) <= 4
}

// takes is true of anything that could be a coast, a route or a destination, however it is spelt.
// To drop one as a comment would turn a support for a move into a support to hold.
func (lex *lexicon) takes(order, aside []string) bool {
	before := lex.splitWords(order)
	after := lex.splitWords(aside)
	switch {
	case len(order) == 0:
		after.order()
		return after.mistake == ""
	case !before.looksLikeOrder():
		return before.is("phase")
	case slices.Contains([]string{"bounce", "cut", "void", "dislodged", "destroyed", "noconvoy"}, spelling.Fold(after.line)):
		return false
	}
	o := before.order()
	if before.mistake != "" {
		return true
	}
	supportsHold := o.Verb == Support && o.To == nil
	if supportsHold && (len(aside) <= 2 || lex.resembling(after.peek(0)) != nil || after.is(moveWords...)) {
		return true
	}
	movesToSea := o.Verb == Move && o.To.Province().Sea()
	return movesToSea && len(aside) == 1 || namesWay(after, len(aside))
}

// namesWay reports whether an aside of so many words could be a coast, a route or a destination.
func namesWay(aside *words, length int) bool {
	switch {
	case aside.is("nc", "sc", "ec", "wc", "via", "convoy"),
		slices.Contains([]string{"CONVOYED", "BYSEA", "BYLAND", "BYCONVOY"}, aside.joined()),
		compass[aside.peek(0)] != "" && length <= 2:
		return true
	case aside.is("from", "to", "on") && length <= 4 && (aside.namesProvince() || spelling.Mentions(aside.line, "coast")):
		return true
	}
	return aside.namesProvince() && (aside.atPlace() || aside.looksLikeOrder())
}

var nextSentence = regexp.MustCompile(`(\w{3}|[hH)]|/\w\w)\. +((?:[AF]|Army|Fleet|The (?:army|fleet)|Build|Destroy) |[AF]\()`)

// eachOrder parts a phrase into its orders.
func (lex *lexicon) eachOrder(phrase string) (orders []string) {
	parts := lex.divide(phrase)
	if parts == nil {
		parts = []string{phrase}
	}
	for _, part := range parts {
		orders = append(orders, lex.eachSupport(part)...)
	}
	return orders
}

// divide parts orders at commas and full stops, as the Judge does. A comma within an order or a sentence stays.
func (lex *lexicon) divide(phrase string) (parts []string) {
	phrase = nextSentence.ReplaceAllString(phrase, "$1, $2")
	if commas := strings.Count(phrase, ","); commas == 0 || commas > mostTokens {
		return nil
	}
	for part := range strings.SplitSeq(phrase, ",") {
		w := lex.split(part, false)
		command := w.is("set", "phase", "else", "endif") || w.is("if") && w.inCapitals() || slices.Contains(commandWords, w.joined())
		starts := command || w.looksLikeOrder() || len(lex.eachSupport(part)) > 1
		switch last := len(parts) - 1; {
		case w.done():
		case last < 0 && !starts && !w.atPlace():
			return nil
		case last < 0, starts && (!w.is("hold", "move") || !lex.namesOnlyUnit(parts[last])):
			parts = append(parts, part)
		default:
			parts[last] += "," + part
		}
	}
	return parts
}

// namesOnlyUnit reports whether a text names a unit and no more.
func (lex *lexicon) namesOnlyUnit(text string) bool {
	w := lex.split(text, false)
	w.unit()
	return w.mistake == "" && w.done()
}
