package moderator

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer"
)

func isPress(words []string) bool {
	return len(words) > 0 && strings.EqualFold(words[0], "PRESS") || isBroadcast(words)
}

// isBroadcast is false of a sentence that starts with the word.
func isBroadcast(words []string) bool {
	if len(words) == 0 || !strings.EqualFold(words[0], "BROADCAST") {
		return false
	}
	_, colour := colours[strings.ToLower(words[len(words)-1])]
	return isShouted(words[0]) || len(words) == 1 || len(words) == 2 && colour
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
		edge.closes = edge.closes || k == 0 && p.Kind == spelling.Phrase && closesPress(p.Text)
		edge.opens = edge.opens || isPress(words) && (colon || k == 0 && (len(words) <= 2 || judgeHeading.MatchString(head)))
	}
	f.seen[line] = edge
	return edge
}

// readPress reads the press that starts with a piece, and returns its last piece.
func (r *reader) readPress(start int) int {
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
		r.muddled = true
		return end - 1
	}
	lines = strings.Split(strings.Trim(strings.Join(lines, "\n"), "\n"), "\n")
	if lines[0] == "" {
		r.setAside(start, "", "This press is empty.")
	} else if sendable {
		p.lines = lines
		p.withheld = p.open && slices.ContainsFunc(lines, mailer.HasAddress)
		p.open = p.open && !p.withheld
		r.press = append(r.press, p)
		r.limitDeliveries(start, p)
	}
	return end
}

func closesPress(text string) bool { return isEndPress(spelling.Words(text)) }

// refuseWrapped refuses the next line if a mail program may have broken it off a
// one-line text. Joining them could send a private note to the enemy, and leaving
// them apart would let "you might as well / resign." give up the game.
func (r *reader) refuseWrapped(piece int, what, verb string) {
	line := r.pieces[piece].Line
	if piece+1 == len(r.pieces) || r.pieces[piece+1].Line != line+1 || r.pieces[piece+1].Kind != spelling.Phrase && (verb == "PRESS" || r.pieces[piece+1].Kind != spelling.Free) {
		return
	}
	next := r.typed[line+1]
	words := strings.Fields(next)
	if !mayBeWrapped(r.typed[line], next) || isShouted(words[0]) && len(words[0]) > 1 {
		return
	}
	first, _ := utf8.DecodeRuneInString(next)
	end, _ := utf8.DecodeLastRuneInString(r.typed[line])
	doubtful := !strings.ContainsRune(".!?)", end) && (unicode.IsLower(first) || len(words) > 3)
	if text := r.pieces[piece+1].Text; r.meansSomething(text) {
		// A bullet in front shows that a new line was meant.
		// A game's text may be a plan, whose later words read like an order that all would hear of.
		doubtful = doubtful && verb != "PRESS" && unicode.IsLower(first) || len(spelling.Words(text)) == 1 && (len(words) == 1 || unicode.IsLetter(first) && strings.HasPrefix(next, text))
	}
	if doubtful {
		r.refuse(piece+1, "", "This may be the end of the %s above it. If so, write nothing after the colon, and close the "+
			"%[1]s with END %s. If not, put an empty line before it.", what, verb)
	}
}

var signOff = regexp.MustCompile(`(?i)^\W*(thanks|thank you|cheers|regards|best|all the best|kind regards|good luck|over to you|your (turn|move|go)|yours)\b`)

// refuseRunOn refuses a line that would be ignored just below a game's one-line text, which cannot be added to once it is played.
func (r *reader) refuseRunOn(piece int, verb string) {
	next := piece + 1
	if next == len(r.pieces) || r.pieces[next].Line != r.pieces[piece].Line+1 || r.pieces[next].Kind != spelling.Phrase {
		return
	}
	text := r.pieces[next].Text
	if r.verdicts[next].Verdict == engine.Ignored && len(strings.Fields(text)) > 2 && !signOff.MatchString(text) {
		r.refuse(next, "", "This may be more of the text above it. If so, write nothing after the colon, and close the "+
			"text with END %s. If not, put an empty line before it.", verb)
	}
}

// meansSomething reports whether a phrase would be obeyed or refused outside press.
func (r *reader) meansSomething(text string) bool {
	words := spelling.Words(text)
	return len(words) > 0 && (isCommand(words) || r.view.Check([]string{text}).With(engine.Ignored) == nil)
}

func (r *reader) lineMeansSomething(line string) bool {
	texts, doubtful := phrases([]string{line}, r.view)
	return doubtful != nil || slices.ContainsFunc(texts, r.meansSomething)
}
