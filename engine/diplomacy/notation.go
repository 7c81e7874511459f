package diplomacy

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// Notation tells this game's orders from the comments typed round them.
func (*View) Notation() spelling.Notation {
	return spelling.Notation{Opens: opens, Takes: takes, Divide: eachOrder}
}

func reword(typed []string) *words { return split(strings.Join(typed, " "), false) }

// opens is true of a unit alone, since a dash and its destination may be all that follows.
func opens(typed []string) bool {
	w := reword(typed)
	if w.attempted() || slices.Contains(settings, w.joined()) {
		return true
	}
	if w.take("set") {
		return slices.Contains(settings, w.joined()) || w.is("concede")
	}
	return w.is("pass", "ready", "clear", "phase") && len(typed) <= 4
}

// takes is true of anything that could be a coast, a route or a destination, however it is spelt.
// To drop one as a comment would turn a support for a move into a support to hold.
func takes(order, aside []string) bool {
	before := reword(order)
	after := reword(aside)
	switch {
	case len(order) == 0:
		after.order()
		return after.slip == ""
	case !before.attempted():
		return before.is("phase")
	case slices.Contains([]string{"bounce", "cut", "void", "dislodged", "destroyed", "noconvoy"}, spelling.Fold(after.line)):
		return false
	}
	o := before.order()
	if before.slip != "" || o.Verb == Support && o.To == 0 && (len(aside) <= 2 || resembling(after.peek(0)) != nil) {
		return true
	}
	if after.is(moveWords...) && o.Verb == Support && o.To == 0 || after.is("from", "to", "on") && (after.namesProvince() || spelling.Mentions(after.line, "coast")) && len(aside) <= 4 ||
		slices.Contains([]string{"CONVOYED", "BYSEA", "BYLAND"}, after.joined()) {
		return true
	}
	return after.namesProvince() && (after.atPlace() || after.attempted()) || after.is("nc", "sc", "ec", "wc", "via", "convoy") ||
		compass[after.peek(0)] != "" && len(aside) <= 2 || after.joined() == "BYCONVOY" || o.Verb == Move && o.To.Province().Sea() && len(aside) == 1
}

var nextSentence = regexp.MustCompile(`(\w{3}|[hH)]|/\w\w)\. +((?:[AF]|Army|Fleet|The (?:army|fleet)|Build|Destroy) |[AF]\()`)

// eachOrder parts a phrase into its orders.
func eachOrder(phrase string) (orders []string) {
	parts := divide(phrase)
	if parts == nil {
		parts = []string{phrase}
	}
	for _, part := range parts {
		orders = append(orders, eachSupport(part)...)
	}
	return orders
}

// divide parts orders at commas and full stops, as the Judge does. A comma within an order or a sentence stays.
func divide(phrase string) (parts []string) {
	phrase = nextSentence.ReplaceAllString(phrase, "$1, $2")
	if commas := strings.Count(phrase, ","); commas == 0 || commas > mostTokens {
		return nil
	}
	for part := range strings.SplitSeq(phrase, ",") {
		w := split(part, false)
		starts := w.attempted() || len(eachSupport(part)) > 1 || w.is("set", "phase", "else", "endif") || w.is("if") && w.shouted() || slices.Contains(commandWords, w.joined())
		switch last := len(parts) - 1; {
		case w.done():
		case last < 0 && !starts && !w.atPlace():
			return nil
		case last < 0 || starts && !w.is("hold", "move") || starts && !opensOnly(parts[last]):
			parts = append(parts, part)
		default:
			parts[last] += "," + part
		}
	}
	return parts
}

// opensOnly reports whether a text names a unit and no more.
func opensOnly(text string) bool {
	w := split(text, false)
	w.unit()
	return w.slip == "" && w.done()
}
