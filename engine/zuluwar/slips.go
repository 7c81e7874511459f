package zuluwar

import (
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

// slip decides whether a line that starts with no verb was meant as an order.
// Ignoring such a line would play the turn without it, so doubt counts against it.
func (v *View) slip(typed []string, last bool) *fault {
	if f := v.misshapen(typed, last); f != nil {
		return f
	}
	unit := false
	action := false
	for i, word := range typed {
		unit = unit || len(word) >= 4 && v.unitAt(typed, i) > 0 || v.namesExactly(word)
		action = action || isAction(word) || spelling.IsNumber(word) && v.squares(typed[i:i+1])
	}
	if unit && action {
		return faultf("This reads like an order, but is not written as one. To go somewhere or to attack it, write MOVE, the unit and the square. HELP gives the other forms.")
	}
	return nil
}

func (v *View) namesExactly(word string) bool {
	return slices.ContainsFunc(v.ownNames(), func(names *spelling.Names) bool {
		_, ok := names.Exact(word)
		return ok
	})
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

// misshapen catches a line that is close to an order's form, and corrects it.
func (v *View) misshapen(typed []string, last bool) *fault {
	first := typed[0]
	rest := typed[1:]
	if len(rest) == 0 {
		// MOVE is left out: alone it means nothing, and "Love" is one letter away.
		if meant, ok := spelling.Misspelt(first, verbNames[1:], last); ok {
			return notAnOrder(first, verb(meant), nil)
		}
	}
	if n := v.unitAt(typed, 0); n > 0 {
		return v.verbless(typed, n, last)
	}
	if v.squares(typed) {
		return faultf("This looks like the end of an order. Keep each order on one line.")
	}
	if len(rest) == 0 || slices.Contains(greetings, spelling.Fold(first)) && !slices.ContainsFunc(rest, spelling.IsNumber) {
		return nil
	}
	return v.wrongVerb(typed)
}

// verbless judges a line that starts with a unit's name, n words long.
func (v *View) verbless(typed []string, n int, last bool) *fault {
	name := strings.Join(typed[:n], " ")
	rest := typed[n:]
	f := faultf("An order starts with what to do, and then names the unit.")
	ibutho := len(v.Scenario.ibuthoNames.Match(name)) > 0 && len(v.Scenario.impiNames.Match(name)) == 0
	switch {
	case ibutho && v.Role == Zulu && (len(rest) == 0 || isJoiner(rest[0]) || v.unitAt(rest, 0) > 0):
		return faultf("This looks like the end of a list of ibuthos. Put commas between them and, to go on over two lines, end the first with a comma.")
	case len(rest) == 0 && last:
		return nil // A player may sign as Chelmsford.
	case len(rest) == 0:
		return faultf("This names a unit but gives it no order.")
	case v.squares(rest):
		return f.suggest("MOVE " + strings.Join(typed, " "))
	}
	if verb, ok := meantVerb(rest[0]); ok {
		return f.suggest(string(verb) + " " + name + " " + strings.Join(rest[1:], " "))
	}
	if n := len(rest) - 1; n > 0 && !spelling.IsNumber(rest[n]) && v.squares(rest[:n]) {
		return f.suggest("MOVE " + name + " " + strings.Join(rest[:n], " "))
	}
	if slices.ContainsFunc(rest, spelling.IsNumber) {
		return f
	}
	return nil
}

// wrongVerb judges a line of several words that starts with no unit.
func (v *View) wrongVerb(typed []string) *fault {
	first := typed[0]
	rest := typed[1:]
	unit := v.unitAt(typed, 1)
	verb, known := meantVerb(first)
	_, nearUnit := v.nearUnit(rest[0])
	numbered := slices.ContainsFunc(rest, spelling.IsNumber)
	switch {
	case known && (unit > 0 || nearUnit || len(typed) <= 6 && v.squares(typed[len(typed)-1:]) && verb == verbMove):
		return notAnOrder(first, verb, rest)
	case unit > 0 && v.squares(rest[unit:]):
		return notAnOrder(first, verbMove, rest)
	case unit > 0 && slices.Contains([]string{"hold", "stay", "halt", "keep"}, spelling.Fold(first)):
		return faultf("A unit with no order stays where it is, so leave this line out. To move nothing at all, write PASS.")
	case unit > 0 && (unit == len(rest) || first == strings.ToUpper(first) && len(first) > 2):
		return faultf("%q is not an order. Send HELP for the list.", first)
	}
	if name, ok := v.nearUnit(first); ok && v.squares(rest) {
		return faultf("An order starts with what to do, and then names the unit.").
			suggest("MOVE " + name + " " + strings.Join(rest, " "))
	}
	if verb := gluedVerb(first); verb != "" && unit > 0 {
		return notAnOrder(first, verb, rest)
	}
	for i, word := range typed {
		// "MOVEGlyn 23", or an order with a word or two in front of it.
		for _, verb := range verbNames {
			if name, ok := strings.CutPrefix(strings.ToUpper(word), verb); ok && i == 0 && v.unitAt([]string{name}, 0) > 0 {
				return faultf("A space is missing after %s.", verb).
					suggest(verb + " " + name + " " + strings.Join(rest, " "))
			}
		}
		if slices.Contains(verbNames, string(verbOf(word))) && v.unitAt(typed, i+1) > 0 && (numbered || verbOf(word) != verbMove) {
			return faultf("An order must start its line.").suggest(string(verbOf(word)) + " " + strings.Join(typed[i+1:], " "))
		}
		if n := v.unitAt(typed, i); n > 0 && v.squares(typed[i+n:]) {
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

func (v *View) ownNames() []*spelling.Names {
	if v.Role == Zulu {
		return []*spelling.Names{&v.Scenario.impiNames, &v.Scenario.ibuthoNames}
	}
	return []*spelling.Names{&v.Scenario.columnNames}
}

// unitAt counts the words at a position that name one of this side's units.
// Short prefixes are too like ordinary words to count, unless squares follow.
func (v *View) unitAt(typed []string, at int) int {
	for _, names := range v.ownNames() {
		w := words{all: typed, next: at}
		if things, n := w.find(names); len(things) > 0 && (len(w.peek()) >= 3 || at < 2 && v.squares(typed[at+n:])) {
			return n
		}
	}
	return 0
}

func (v *View) nearUnit(word string) (string, bool) {
	for _, names := range v.ownNames() {
		if name, ok := names.Nearest(word); ok {
			return name, true
		}
	}
	return "", false
}

// squares reports whether words are a path and nothing else.
func (v *View) squares(typed []string) bool {
	w := words{all: typed}
	found := false
	for w.more() {
		if isJoiner(w.peek()) {
			w.next++
			continue
		}
		// A place counts only after a word such as "to": alone it may be a sign-off.
		if !spelling.IsNumber(w.peek()) && w.next == 0 {
			return false
		}
		if _, f := w.square(v.Scenario); f != nil {
			return false
		}
		found = true
	}
	return found
}
