package moderator

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// press is a message to other seats.
type press struct {
	to    []engine.Role
	lines []string
}

func isPress(words []string) bool { return len(words) > 0 && strings.EqualFold(words[0], "PRESS") }

func isEndPress(words []string) bool { return strings.EqualFold(strings.Join(words, ""), "ENDPRESS") }

// readPress reads the press that starts on a line, and returns its last line.
func (r *reader) readPress(start int) int {
	head, text, _ := strings.Cut(r.typed[start], ":")
	text = strings.TrimSpace(text)
	r.accept(start)
	to := r.readRecipients(start, spelling.Words(head))

	end := r.closingLine(start)
	var lines []string
	if text != "" {
		lines = []string{text}
	}
	switch {
	case end > 0:
		for i := start + 1; i < end; i++ {
			// With text after the colon, it is not plain that the press was meant to go on.
			if r.accept(i); text != "" && r.meansSomething(r.typed[i]) {
				r.refuse(i, "", "This looks like an order, but END PRESS below would send it as press. "+
					"For a long press, write nothing after the colon.")
			}
		}
		r.accept(end)
		lines = append(lines, r.typed[start+1:end]...)
	case text != "":
		if end = start; r.refuseWrapped(start) {
			end++
		}
	case to != nil:
		r.refuse(start, "", "This press is never closed. End it with END PRESS on a line of its own, above any signature or "+
			"line of two dashes, so that no orders go with it.")
		fallthrough
	default:
		return start
	}
	if lines = strings.Split(strings.Trim(strings.Join(lines, "\n"), "\n"), "\n"); lines[0] == "" {
		r.refuse(start, "", "This press is empty.")
	}
	r.press = append(r.press, press{to, lines})
	return end
}

// closingLine finds the END PRESS for a press, or returns zero. It does not look
// past the start of another, or one left open would take in the orders between.
func (r *reader) closingLine(start int) int {
	for i := start + 1; i < len(r.typed); i++ {
		head, _, colon := strings.Cut(r.typed[i], ":")
		if words := spelling.Words(head); isEndPress(words) {
			return i
		} else if isPress(words) && (colon || len(words) <= 2) {
			break
		}
	}
	return 0
}

// refuseWrapped refuses the next line if a mail program may have broken it off a
// one-line press. Joining them could send a private note to the enemy, and leaving
// them apart would let "you might as well / resign." give up the game.
func (r *reader) refuseWrapped(line int) bool {
	const narrowest, widest = 64, 80
	if line+1 == len(r.typed) || r.typed[line+1] == "" {
		return false
	}
	next, length := r.typed[line+1], utf8.RuneCountInString(r.typed[line])
	words := strings.Fields(next)
	if length > widest || length+1+len(words[0]) <= narrowest || words[0] == strings.ToUpper(words[0]) && len(words[0]) > 1 {
		return false
	}
	first, _ := utf8.DecodeRuneInString(next)
	end, _ := utf8.DecodeLastRuneInString(r.typed[line])
	doubtful := !strings.ContainsRune(".!?)", end) && (unicode.IsLower(first) || len(words) > 3)
	if r.meansSomething(next) {
		doubtful = len(words) == 1
	}
	if doubtful {
		r.refuse(line+1, "", "This may be the end of the press above it. If so, write nothing after the colon, and close the "+
			"press with END PRESS. If not, put an empty line before it.")
	}
	return doubtful
}

// meansSomething reports whether a line would be obeyed or refused outside press.
func (r *reader) meansSomething(line string) bool {
	words := spelling.Words(line)
	return len(words) > 0 && (isPress(words) || slices.Contains(commands, strings.ToUpper(words[0])) ||
		sayings[strings.ToUpper(strings.Join(words, " "))] != "" || r.view.Check([]string{line}).With(engine.Ignored) == nil)
}

// readRecipients reads the words before the colon. It returns nil after refusing them.
func (r *reader) readRecipients(line int, head []string) []engine.Role {
	var names spelling.Names
	for _, role := range r.others {
		names.Add(string(role), string(role)+"s")
	}
	var to []engine.Role
	for _, word := range head[min(1, len(head)):] {
		matches := names.Match(word)
		if _, exact := names.Exact(word); !exact && slices.Contains([]string{"to", "the", "and"}, strings.ToLower(word)) {
			continue
		} else if !exact && strings.EqualFold(word, "all") {
			return r.others
		}
		if len(matches) != 1 {
			r.refuseRecipient(line, word, &names, to)
			return nil
		}
		if !slices.Contains(to, r.others[matches[0]]) {
			to = append(to, r.others[matches[0]])
		}
	}
	if to == nil && len(r.others) != 1 {
		r.refuse(line, "", "Say who the press is for: %s, or all.", strings.Join(names.All(), ", "))
	} else if to == nil {
		to = r.others
	}
	return to
}

func (r *reader) refuseRecipient(line int, word string, names *spelling.Names, before []engine.Role) {
	_, text, colon := strings.Cut(r.typed[line], ":")
	if !colon && before != nil {
		_, text, _ = strings.Cut(r.typed[line], " "+word)
		r.refuse(line, "PRESS "+string(before[0])+": "+word+text, "A colon must come between the player and the message.")
		return
	}
	suggestion := ""
	if near, ok := names.Nearest(word); ok && colon {
		suggestion = "PRESS " + near + ":" + text
	} else if len(r.others) == 1 && colon {
		suggestion = "PRESS " + string(r.others[0]) + ":" + text
	}
	r.refuse(line, suggestion, "%q does not name one other player. Press can go to: %s.", word, strings.Join(names.All(), ", "))
}
