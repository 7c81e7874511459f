package zuluwar

import (
	"cmp"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// Words that players reach for in place of the game's own.
var synonyms = map[string]verb{
	"m": verbMove, "mv": verbMove, "go": verbMove, "march": verbMove, "advance": verbMove, "attack": verbMove,
	"send": verbMove, "retreat": verbMove, "withdraw": verbMove, "probe": verbMove,
	"fortify": verbRedoubt, "entrench": verbRedoubt, "laager": verbRedoubt, "dig": verbRedoubt,
	"join": verbMerge, "combine": verbMerge, "detach": verbSplit, "dummy": verbSplit, "disband": verbRemove,
}

var greetings = strings.Fields(`hi hello hey dear thanks thank cheers regards yours best love sincerely sorry bye
	good well poor`)

// typoFinder decides whether a line that starts with no verb was meant as an order.
// Ignoring such a line would play the turn without it, so doubt counts against the line.
type typoFinder struct {
	view  *View
	vocab vocabulary
}

func newTypoFinder(v *View) typoFinder { return typoFinder{view: v, vocab: v.vocabulary()} }

// find returns what is wrong with a line, or nil if it is only prose. A letter's last line may be a signature.
func (t typoFinder) find(line string, typed []string, last bool) *fault {
	return cmp.Or(t.nearAnswer(typed), t.missingSet(line), t.meantAsOrder(typed, last), t.nearSet(typed))
}

// meantAsOrder catches a line that is close to an order, or that names both a unit and an action.
func (t typoFinder) meantAsOrder(typed []string, last bool) *fault {
	if f := t.nearOrder(typed, last); f != nil {
		return f
	}
	unit := false
	action := false
	for i, word := range typed {
		unit = unit || len(word) >= 4 && t.vocab.unitAt(typed, i) > 0 || t.vocab.namesExactly(word)
		action = action || isAction(word) || spelling.IsNumber(word) && t.vocab.isPath(typed[i:i+1])
	}
	if unit && action {
		return faultf("This reads like an order, but is not written as one. To go somewhere or to attack it, write MOVE, the unit and the square. HELP gives the other forms.")
	}
	return nil
}

// isAction reports whether a word tells of doing something on the map.
func isAction(word string) bool {
	word = spelling.Fold(word)
	for _, ending := range []string{"", "s", "es", "ing", "ging", "ting"} {
		stem, ok := strings.CutSuffix(word, ending)
		for _, stem := range []string{stem, stem + "e"} {
			if ok && len(stem) > 1 && (synonyms[stem] != "" || slices.Contains(verbNames, strings.ToUpper(stem))) {
				return true
			}
		}
	}
	return false
}

// nearOrder catches a line that is close to an order's form, and corrects it.
func (t typoFinder) nearOrder(typed []string, last bool) *fault {
	first := typed[0]
	rest := typed[1:]
	if len(rest) == 0 {
		// MOVE is left out: alone it means nothing, and "Love" is one letter away.
		if meant, ok := spelling.Misspelt(first, verbNames[1:], last); ok {
			return notAnOrder(first, verb(meant), nil)
		}
	}
	if n := t.vocab.unitAt(typed, 0); n > 0 {
		return t.missingVerb(typed, n, last)
	}
	if t.vocab.isPath(typed) {
		return faultf("This looks like the end of an order. Keep each order on one line.")
	}
	if len(rest) == 0 || slices.Contains(greetings, spelling.Fold(first)) && !slices.ContainsFunc(rest, spelling.IsNumber) {
		return nil
	}
	return t.wrongVerb(typed)
}

// missingVerb judges a line that starts with a unit's name, n words long.
func (t typoFinder) missingVerb(typed []string, n int, last bool) *fault {
	name := strings.Join(typed[:n], " ")
	rest := typed[n:]
	f := faultf("An order starts with what to do, and then names the unit.")
	ibutho := len(t.view.Scenario.ibuthoNames.Match(name)) > 0 && len(t.view.Scenario.impiNames.Match(name)) == 0
	listed := len(rest) == 0 || isJoiner(rest[0]) || t.vocab.unitAt(rest, 0) > 0
	switch {
	case ibutho && t.view.Role == Zulu && listed:
		return faultf("This looks like the end of a list of ibuthos. Put commas between them and, to go on over two lines, end the first with a comma.")
	case len(rest) == 0 && last:
		return nil // A player may sign as Chelmsford.
	case len(rest) == 0:
		return faultf("This names a unit but gives it no order.")
	case t.vocab.isPath(rest):
		return f.suggest("MOVE " + strings.Join(typed, " "))
	}
	switch verb, ok := meantVerb(rest[0]); {
	case verb == verbRedoubt && ok:
		return f.suggest("REDOUBT " + name)
	case verb == verbMove && ok && !t.vocab.isPath(append([]string{"to"}, rest[1:]...)):
		return faultf("To go to a square, or to attack it, write MOVE, then %s, and then the square's number.", name)
	case ok:
		return f.suggest(string(verb) + " " + name + " " + strings.Join(rest[1:], " "))
	}
	if n := len(rest) - 1; n > 0 && !spelling.IsNumber(rest[n]) && t.vocab.isPath(rest[:n]) {
		return f.suggest("MOVE " + name + " " + strings.Join(rest[:n], " "))
	}
	if slices.ContainsFunc(rest, spelling.IsNumber) {
		return f
	}
	return nil
}

// wrongVerb judges a line of several words that starts with no unit.
func (t typoFinder) wrongVerb(typed []string) *fault {
	first := typed[0]
	rest := typed[1:]
	unit := t.vocab.unitAt(typed, 1)
	verb, known := meantVerb(first)
	_, nearUnit := t.vocab.nearUnit(rest[0])
	numbered := slices.ContainsFunc(rest, spelling.IsNumber)
	shortMove := verb == verbMove && len(typed) <= 6 && t.vocab.isPath(typed[len(typed)-1:])
	_, atColumn := t.view.Scenario.columnNames.Exact(rest[0])
	switch {
	case known && (unit > 0 || nearUnit):
		return notAnOrder(first, verb, rest)
	case verb == verbRedoubt && among(rest[0], "in") && t.vocab.unitAt(typed, 2) > 0:
		return notAnOrder(first, verb, rest[1:])
	case shortMove && t.vocab.isPath(rest), verb == verbMove && atColumn:
		return faultf("%q is not an order. To go to a square, or to probe or attack it, write MOVE, your unit's name and the square's number.", first)
	case shortMove:
		return notAnOrder(first, verb, rest)
	case unit > 0 && t.vocab.isPath(rest[unit:]):
		return notAnOrder(first, verbMove, rest)
	case unit > 0 && slices.Contains([]string{"hold", "stay", "halt", "keep"}, spelling.Fold(first)):
		return faultf("A unit with no order stays where it is, so leave this line out. To move nothing at all, write PASS.")
	case unit > 0 && (unit == len(rest) || first == strings.ToUpper(first) && len(first) > 2):
		return faultf("%q is not an order. Send HELP for the list.", first)
	}
	if name, ok := t.vocab.nearUnit(first); ok && t.vocab.isPath(rest) {
		return faultf("An order starts with what to do, and then names the unit.").
			suggest("MOVE " + name + " " + strings.Join(rest, " "))
	}
	if verb := gluedVerb(first); verb != "" && unit > 0 {
		return notAnOrder(first, verb, rest)
	}
	for i, word := range typed {
		// "MOVEGlyn 23", or an order with a word or two in front of it.
		for _, verb := range verbNames {
			if name, ok := strings.CutPrefix(strings.ToUpper(word), verb); ok && i == 0 && t.vocab.unitAt([]string{name}, 0) > 0 {
				return faultf("A space is missing after %s.", verb).
					suggest(verb + " " + name + " " + strings.Join(rest, " "))
			}
		}
		startsOrder := slices.Contains(verbNames, string(verbOf(word))) && t.vocab.unitAt(typed, i+1) > 0
		if startsOrder && (numbered || verbOf(word) != verbMove) {
			return faultf("An order must start its line.").suggest(string(verbOf(word)) + " " + strings.Join(typed[i+1:], " "))
		}
		if n := t.vocab.unitAt(typed, i); n > 0 && t.vocab.isPath(typed[i+n:]) {
			return faultf("This looks like a move, which must start with MOVE.").suggest("MOVE " + strings.Join(typed[i:], " "))
		}
	}
	return nil
}

// gluedVerb finds a verb in capitals behind stray characters, such as a terminal's colour code.
func gluedVerb(word string) (longest verb) {
	for _, name := range verbNames {
		if strings.HasSuffix(word, name) && len(name) > len(longest) {
			longest = verb(name)
		}
	}
	return longest
}

func notAnOrder(word string, meant verb, rest []string) *fault {
	return faultf("%q is not an order.", word).suggest(string(meant) + " " + strings.Join(rest, " "))
}

func meantVerb(word string) (verb, bool) {
	folded := spelling.Fold(word)
	if verb, ok := synonyms[folded]; ok {
		return verb, true
	}
	for _, name := range verbNames {
		if len(folded) >= 3 && strings.HasPrefix(name, strings.ToUpper(folded)) {
			return verb(name), true
		}
	}
	name, ok := spelling.Nearest(word, verbNames)
	return verb(name), ok
}
