package table

import (
	"regexp"
	"slices"
	"strings"
)

// The checks in this file keep a secret order from being read out to the table as mere words.
// They look only at the line and at the writer's own counters, so a refusal reveals nothing.

// secretOrder is the shape of one, in capitals, anywhere in a text.
var secretOrder = regexp.MustCompile(`\b(?:` + strings.Join([]string{
	`(?:SEAL|BID|PRESS) [^:]+:`,
	`(?:HIDE|DUMMY|MOVE) \S.* (?i:at|in|to) \S`,
	`(?:GIVE|SHOW|RETURN) \S.* (?i:to) \S`,
	`DISCARD \S.* (?i:face down)`,
	`FAKE \d.* REAL \d`,
}, "|") + `)`)

// wholeHide is that order from end to end of a clause, in any letter case.
var wholeHide = regexp.MustCompile(`(?i)(?:^|[;.] )\W*(?:hide|dummy) [^;.]+ (?:at|in) [a-z]{0,3}-?\d+\W*(?:$|[;.]|as |face down)`)

// checkPublished refuses an order if the words of it that all would read hold a secret order.
func checkPublished(w *words) error {
	published := slices.Clone(w.text)
	switch {
	case w.verb == "SEAL" || w.verb == "BID":
		published = []string{w.String()}
	case slices.Contains(secretVerbs, w.verb), w.verb == "MOVE":
	case len(w.text) == 1:
		published = []string{w.String() + ": " + w.text[0]}
	default:
		published = append(published, w.String())
	}
	for _, text := range published {
		if found := secretOrder.FindString(text); found != "" && !isQuoted(text) {
			verb, _, _ := strings.Cut(found, " ")
			return wrong("All would read this, and the part from %s on looks like a secret order. Give that a line of its own, outside any text. If it is for all to read, write %s in small letters.",
				verb, verb)
		}
		if wholeHide.MatchString(text) && !isQuoted(text) {
			return wrong("All would read this, and a part of it reads as an order to hide a counter. Give that a line of its own, outside any text. If it is for all to read, word it another way.")
		}
	}
	return nil
}

// turnHeading is all that can stand between MOVE and the colon of one line, and be sure to name no counter.
var turnHeading = regexp.MustCompile(`(?i)^(?:for )?turn \d+$|^\d{1,2}$`)

// checkOpenMove refuses a MOVE that is written as for a hidden counter, where it would be passed on as words.
func checkOpenMove(w *words) error {
	headsTurn := w.colon && turnHeading.MatchString(w.String())
	headsBlock := len(w.text) > 1 && !namesDestination(w)
	if w.empty() || headsTurn || headsBlock {
		return nil
	}
	return wrong("This is how a hidden counter is moved, and it names none of yours, so nothing has been sent. Only the seat that hid a counter can move it. For words that all will read, put a colon straight after MOVE.")
}

func namesDestination(w *words) bool {
	rest := *w
	return rest.cut("AT", "IN", "TO") != nil
}

var (
	clauseBreak = regexp.MustCompile(`[,;.] `)
	// counterMove has the name of what is moved or placed.
	counterMove = regexp.MustCompile(`(?i)^\W*(?:(?:move|hide|dummy) )?(?:my |the )?(.+?)(?: (?:moves |goes )?(?:to|at|in|from) | ?(?:[-=]+>|→))`)
)

// checkOwnCounters refuses a line of a move that says where one of the player's hidden counters is.
func checkOwnCounters(me *Seat, line string) error {
	for _, clause := range clauseBreak.Split(line, -1) {
		m := counterMove.FindStringSubmatch(clause)
		if m != nil && me.counter(m[1]) != nil {
			return errHiddenInMove(m[1])
		}
	}
	return nil
}

func errHiddenInMove(name string) error {
	return wrong("All would read this, and %s is hidden. Write MOVE with no colon to move it in secret, or REVEAL it on a line above.",
		name)
}
