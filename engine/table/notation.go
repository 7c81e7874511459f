package table

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// textVerbs are followed by text that stays as typed: on the line, or in a block down to END and the verb.
var textVerbs = []string{"SEAL", "MOVE", "DECK", "CUP"}

// Notation keeps brackets and dashes in an order, where they are part of a purpose or a name.
func (v *View) Notation() spelling.Notation {
	opens := func(typed []string) bool {
		w, _ := parse(strings.Join(typed, " "))
		return isOrderVerb(w.verb)
	}
	return spelling.Notation{
		Opens:        opens,
		DoubtDropped: doubtDropped,
		Takes: func(order, aside []string) bool {
			if len(order) == 0 {
				return opens(aside) && aside[0] == strings.ToUpper(aside[0])
			}
			// In "DONE (to south)", the seat is no comment.
			toSeat := len(aside) == 2 && strings.EqualFold(aside[0], "TO") && v.seat(engine.Role(strings.ToLower(aside[1]))) != nil
			return toSeat || !slices.Contains([]string{"DONE", "PASS"}, strings.ToUpper(strings.Join(order, "")))
		},
		FreeText: func(order string, below []string) (start, lines int) {
			if !hasText(order) {
				return -1, 0
			}
			head, _, _ := cutAtColon(order)
			return min(len(order), len(head)+1), blockLength(order, below)
		},
	}
}

var (
	exploding    = regexp.MustCompile(`(?i)d\d+!`)
	loneModifier = regexp.MustCompile(`^[(\[]\s*[+-]\s*\d+\s*[)\]]$`)
)

// doubtDropped refuses a roll of which a part would be taken for a comment or a closing stop, since a die cannot be unrolled.
func doubtDropped(order, typed string) string {
	if order == "" && loneModifier.MatchString(typed) {
		return "This may be a modifier for a roll, and would not be counted. Join it to the dice, as in ROLL 2d6+1."
	}
	w, _ := parse(order)
	switch {
	case w.verb != "ROLL" && w.verb != "REROLL":
		return ""
	case exploding.MatchString(typed):
		return "After dice, ! can mean that they explode. If they do, write it out, as in ROLL 3d6 EXPLODE 6. If not, leave out the !."
	}
	for _, mark := range []string{"# ", "//"} {
		_, comment, _ := strings.Cut(typed, mark)
		if strayModifiers(comment) != nil && !strings.ContainsAny(order, "+-") {
			return "The comment has a modifier, which would not be counted. Join it to the dice, as in ROLL 2d6+1, or leave it out."
		}
	}
	return ""
}

// hasText is false of a sentence that only starts with such a verb.
func hasText(line string) bool {
	w, inCapitals := parse(line)
	switch {
	case !slices.Contains(textVerbs, w.verb) || strings.Contains(w.String(), ";"):
		return false
	case !w.colon:
		return inCapitals && (w.verb != "MOVE" || w.empty())
	case w.verb == "MOVE":
		return w.empty() || w.text == nil && (inCapitals || len(w.rest) <= 2)
	}
	return true
}

func opensBlock(line string) bool { return hasText(line) && split(line).text == nil }

var closing = regexp.MustCompile(`(?i)^\W*end\W*(?:of\W+)?(seal|move|deck|cup)\W*$`)

// isQuoted is true of a line that passes on someone's words. It neither closes a block nor is an order in one.
// No entry of version 1 has such a line.
func isQuoted(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " "), ">") }

// closes returns the verb of the block that a line ends, if it ends one.
func closes(line string) string {
	if m := closing.FindStringSubmatch(line); m != nil && !isQuoted(line) {
		return strings.ToUpper(m[1])
	}
	return ""
}

// blockLength counts the lines that belong to the one above them. A block that is left open takes
// them all, so that none is obeyed.
func blockLength(line string, below []string) int {
	if !opensBlock(line) {
		return 0
	}
	w, _ := parse(line)
	if i := slices.IndexFunc(below, func(line string) bool { return closes(line) == w.verb }); i >= 0 {
		return i + 1
	}
	return len(below)
}

// These show that a block was closed too late. A secret would go out with a move, or orders be sealed with a plan.
var (
	strayInSeal = regexp.MustCompile(`^\W*(?:\d+\W+)?SEAL .*:`)
	strayInMove = regexp.MustCompile(`^\W*(?:\d+\W+)?(?:(?:SEAL|BID|HIDE|DUMMY|FAKE|PRESS) |(?i:(?:seal|press) \S+:)|ROLL (?:SECRET )?\d*[dD]\d)`)
)

// block returns the text of a block, without its END.
func block(verb string, below []string) ([]string, error) {
	last := len(below) - 1
	if last < 0 || closes(below[last]) != verb {
		return nil, wrong("Its text must follow a colon, or stand on the lines below and be closed by END %s on a line of its own.", verb)
	}
	stray := strayInMove
	if verb == "SEAL" {
		stray = strayInSeal
	}
	if i := slices.IndexFunc(below, func(line string) bool { return stray.MatchString(line) && !isQuoted(line) }); i >= 0 {
		return nil, wrong("Line %d of its text looks like an order. Put that after END %s or, if it is none, write its first word in small letters.",
			i+1, verb)
	}
	text := strings.Trim(strings.Join(below[:last], "\n"), "\n")
	if strings.TrimSpace(text) == "" {
		return nil, wrong("There is no text before END %s.", verb)
	}
	return strings.Split(text, "\n"), nil
}

// eachOrder gives each line that is not in a block, with the lines of any block that it opens.
func eachOrder(lines []string) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for len(lines) > 0 {
			end := 1 + blockLength(lines[0], lines[1:])
			if !yield(lines[0], lines[1:end]) {
				return
			}
			lines = lines[end:]
		}
	}
}
