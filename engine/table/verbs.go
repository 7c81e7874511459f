package table

import (
	"maps"
	"slices"
	"strings"
)

// orderVerbs are all that start an order, in alphabetical order.
var orderVerbs = slices.Sorted(maps.Keys(new(interpreter).handlers()))

func isOrderVerb(verb string) bool { return slices.Contains(orderVerbs, verb) }

var (
	queries = []string{"BOX", "HAND"}
	// secretVerbs start orders that may name a secret.
	secretVerbs = strings.Fields("SEAL BID HIDE DUMMY REMOVE FAKE GIVE SHOW RETURN DISCARD")
	verbs       = slices.Concat(orderVerbs, queries)
)

// paraphrases are other ways to start an order, in order of trying.
var paraphrases = [][2]string{
	{"SECRET ROLL", "ROLL SECRET"}, {"RE ROLL", "REROLL"},
	{"END TURN", "DONE"}, {"END MY TURN", "DONE"}, {"END OF TURN", "DONE"},
	{"PUT BACK", "RETURN"},
	{"OFFER DRAW", "RESULT DRAW"}, {"ACCEPT DRAW", "RESULT DRAW"},
	{"NO DRAW", "RESULT NONE"}, {"DRAW NO", "RESULT NONE"}, {"REFUSE DRAW", "RESULT NONE"}, {"DECLINE DRAW", "RESULT NONE"},
}

// parse splits a line, and gives its verb in capitals. InCapitals is true if it was typed so.
func parse(line string) (w *words, inCapitals bool) {
	w = split(line)
	inCapitals = w.verb == strings.ToUpper(w.verb) && len(w.verb) > 1
	whole := words{rest: append([]string{w.verb}, w.rest...)}
	for _, pair := range paraphrases {
		if strings.EqualFold(w.verb[:min(2, len(w.verb))], pair[0][:2]) && whole.take(pair[0]) {
			meant := strings.Fields(pair[1])
			w.verb = meant[0]
			w.rest = slices.Concat(meant[1:], whole.rest)
			break
		}
	}
	w.verb = strings.ToUpper(w.verb)
	return w, inCapitals
}
