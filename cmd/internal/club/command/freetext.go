package command

import (
	"regexp"
	"strings"
)

var (
	messageStart = regexp.MustCompile(`^(?:(?i:appeal|broadcast)(?: [^\s:]+)? ?:|(?i:answer|edit)(?: [^\s:]+){1,4} ?:|(?i:submit|amend)(?: [^\s:]+){2,6} ?:|` +
		`(?i:comment [^\s:]+ (?:step |turn )?\d+|statement [^\s:]+(?: as [^\s:]+)?) ?:|STATEMENT ?:|APPEAL\b|BROADCAST\b)`)
	// ordersStart matches the start of a text that is orders for a game, and so cannot hold a master's command.
	ordersStart = regexp.MustCompile(`(?i)^(submit|amend|edit)`)
	messageEnd  = regexp.MustCompile(`(?i)^[^\w>＞|]*end ?(appeal|broadcast|answer|submit|amend|edit|comment|statement)\W*$`)
)

// FreeText finds a message among a game's orders, for spelling.Notation. It runs to its END line if it has one, and else to the end of its paragraph.
func FreeText(order string, below []string) (start, lines int) {
	capitals := strings.ToUpper(order)
	if !strings.HasPrefix(capitals, "APPEAL") && !strings.HasPrefix(capitals, "STATEMENT") {
		return -1, 0
	}
	return findMessage(order, below, func(string) bool { return true })
}

// prose finds a message in a letter to the club, where only a paragraph that starts with a command in capitals ends it.
func prose(order string, below []string) (start, lines int) {
	return findMessage(order, below, func(line string) bool {
		fields := fieldsOf(line)
		_, _, command := findVerb(fields)
		return command && inCapitals(fields[0])
	})
}

// startsRuling reports whether a line starts with a master's command in capitals. END is left out, since it also closes a block of orders.
func startsRuling(line string) bool {
	fields := fieldsOf(line)
	verb, _, found := findVerb(fields)
	return found && verb.Access == Masters && verb.Name != "END" && inCapitals(fields[0])
}

func findMessage(order string, below []string, ends func(nextParagraph string) bool) (start, lines int) {
	head := messageStart.FindString(order)
	if head == "" {
		return -1, 0
	}
	for i, line := range below {
		if messageEnd.MatchString(line) {
			return len(head), i + 1
		} else if messageStart.MatchString(line) || ordersStart.MatchString(head) && startsRuling(line) {
			below = below[:i]
			break
		}
	}
	for i := 1; i < len(below); i++ {
		if below[i-1] == "" && ends(below[i]) {
			return len(head), i - 1
		}
	}
	return len(head), len(below)
}
