package request

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// Press is a message to other seats.
type Press struct {
	To    []engine.Role
	Lines []string
	// Open is true of press to all, which is published unless it is withheld for holding an address.
	Open, Withheld bool
	// Grey press is unsigned.
	Grey  bool
	Files []engine.File
}

// Kept returns the piece as a game keeps it, but for its salt.
func (p Press) Kept() engine.Press {
	return engine.Press{To: p.To, Open: p.Open, Lines: p.Lines, Files: p.Files}
}

func isPress(words []string) bool {
	return len(words) > 0 && strings.EqualFold(words[0], "PRESS") || isBroadcast(words)
}

// isBroadcast is false of a sentence that starts with the word.
func isBroadcast(words []string) bool {
	if len(words) == 0 || !strings.EqualFold(words[0], "BROADCAST") {
		return false
	}
	_, colour := colours[strings.ToLower(words[len(words)-1])]
	return inCapitals(words[0]) || len(words) == 1 || len(words) == 2 && colour
}

func isEndPress(words []string) bool {
	return slices.Contains([]string{"ENDPRESS", "ENDBROADCAST"}, strings.ToUpper(strings.Join(words, "")))
}

// pressFinder tells where the text of press starts and ends. It remembers the
// lines that it has looked at, since each press looks at all those below it.
type pressFinder struct {
	spelling.Notation
	seen map[string]pressEdge
}

// judgeHeading starts press with no colon. Its words are few, or else short, or it would be a sentence.
var judgeHeading = regexp.MustCompile(`^PRESS |^BROADCAST |(?i)^press (\S+ )?to( all but)?( \S+){1,2}$|^press to( \S{1,2})+$|^press( to)?( all)?( ?[-+–−!]\pL+)+$`)

// isBareHeading reports whether a line that starts with PRESS, and has no colon, is a heading and not a sentence.
func isBareHeading(line string) bool {
	return len(spelling.Words(line)) <= 2 || judgeHeading.MatchString(line)
}

// passedOnLine is quoted, or pasted from the press that we relayed, so it neither starts nor ends any.
var passedOnLine = regexp.MustCompile(`^\s*([>＞|]|Press from \S)`)

// pressEdge says whether a line is END PRESS, or starts another press.
type pressEdge struct{ closes, opens bool }

// text returns where the text of press starts, or -1, and how many more lines it has.
func (f pressFinder) text(order string, below []string) (start, lines int) {
	head, _, _ := strings.Cut(order, ":")
	if !isPress(spelling.Words(strings.ReplaceAll(head, "'", " "))) || strings.IndexAny(head, "#/([{-") == 0 {
		return -1, 0
	}
	start = min(len(order), len(head)+1)
	// The search stops at another press, or one left open would take in the orders between.
	for i, line := range below {
		if edge := f.edge(line); edge.closes {
			return start, i
		} else if edge.opens {
			break
		}
	}
	return start, 0
}

func (f pressFinder) edge(line string) pressEdge {
	edge, seen := f.seen[line]
	if seen || passedOnLine.MatchString(line) {
		return edge
	}
	for k, p := range f.Cut([]string{line}) {
		head, _, colon := strings.Cut(p.Text, ":")
		words := spelling.Words(head)
		if k == 0 && p.Kind == spelling.Phrase && closesPress(p.Text) {
			edge.closes = true
		}
		if isPress(words) && (colon || k == 0 && isBareHeading(head)) {
			edge.opens = true
		}
	}
	f.seen[line] = edge
	return edge
}

// readPress reads the press that starts with a piece, and returns its last piece.
func (r *parser) readPress(start int) int {
	head, text, _ := strings.Cut(r.pieces[start].Text, ":")
	text = strings.TrimSpace(text)
	r.accept(start)
	p, sendable := r.readHeading(start, head)

	var lines []string
	if text != "" {
		lines = []string{text}
	}
	end := start + 1
	for ; end < len(r.pieces) && r.pieces[end].Kind == spelling.Continued; end++ {
		line := r.pieces[end].Text
		lines = append(lines, line)
		r.accept(end)
		// With text after the colon, it is not plain that the press was meant to go on.
		if text != "" && !passedOnLine.MatchString(line) && r.lineMeansSomething(line) {
			r.refuse(end, "", "This looks like an order, but END PRESS below would send it as press. "+
				"For a long press, write nothing after the colon.")
		}
	}
	switch {
	case end < len(r.pieces) && r.pieces[end].Kind == spelling.Phrase && closesPress(r.pieces[end].Text):
		r.accept(end)
	case text != "":
		end--
		r.refuseWrapped(end, "press", "PRESS")
	case sendable:
		r.refuse(start, "", "This press is never closed. End it with END PRESS on a line of its own, so that no orders go with it.")
		fallthrough
	default:
		r.Muddled = true
		return end - 1
	}
	lines = strings.Split(strings.Trim(strings.Join(lines, "\n"), "\n"), "\n")
	if lines[0] == "" {
		r.refuseAlone(start, "", "This press is empty.")
	} else if sendable {
		r.Press = append(r.Press, p.Saying(lines))
		r.limitDeliveries(start, p)
	}
	return end
}

func closesPress(text string) bool { return isEndPress(spelling.Words(text)) }

// mostDeliveries bounds one letter's pieces of press, times their readers. It allows a whole letter of broadcasts among seven.
const mostDeliveries = 6000

// limitDeliveries refuses the press that starts at a piece, if it is the first to take a letter past mostDeliveries.
func (r *parser) limitDeliveries(start int, p Press) {
	before := r.deliveries
	r.deliveries += len(p.To)
	if before <= mostDeliveries && r.deliveries > mostDeliveries {
		r.refuse(start, "", "A letter can make %d deliveries of press, counting each piece once for each of its readers. "+
			"Join the pieces that are for the same readers, or send those from here on in another letter.", mostDeliveries)
	}
}
