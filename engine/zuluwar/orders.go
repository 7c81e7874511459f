package zuluwar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

type verb string

const (
	verbMove     verb = "MOVE"
	verbSplit    verb = "SPLIT"
	verbTransfer verb = "TRANSFER"
	verbMerge    verb = "MERGE"
	verbRemove   verb = "REMOVE"
	verbRedoubt  verb = "REDOUBT"
	verbPass     verb = "PASS"
)

var verbNames = []string{
	string(verbMove), string(verbSplit), string(verbTransfer), string(verbMerge), string(verbRemove),
	string(verbRedoubt), string(verbPass),
}

func verbOf(word string) verb { return verb(strings.ToUpper(spelling.Fold(word))) }

func isVerb(word string) bool { return slices.Contains(verbNames, string(verbOf(word))) }

// plan is one side's orders for a turn, built from its view alone.
type plan interface {
	// add takes one more order and returns it as understood.
	add(verb, *words) (string, *fault)
	carryOut(*state)
}

// fault is why an order is wrong, in words for the player.
type fault struct{ reason, suggestion string }

func faultf(format string, args ...any) *fault { return &fault{reason: fmt.Sprintf(format, args...)} }

func (f *fault) suggest(order string) *fault {
	f.suggestion = strings.TrimSpace(order)
	return f
}

func firstFault(a, b *fault) *fault {
	if a != nil {
		return a
	}
	return b
}

// Check reads typed lines as this side's orders for the turn.
func (v *View) Check(lines []string) engine.Reading {
	reading, _ := v.read(lines)
	return reading
}

func (v *View) read(lines []string) (engine.Reading, plan) {
	var p plan = v.planBritish()
	if v.Role == Zulu {
		p = v.planZulu()
	}
	reading := engine.Reading{Lines: make([]engine.Line, len(lines))}
	for i, text := range lines {
		reading.Lines[i].Text = text
	}
	var passes []int
	moved := false
	for i := 0; i < len(lines); i++ {
		line, typed := &reading.Lines[i], spelling.Words(lines[i])
		if len(typed) == 0 {
			continue
		}
		if !isVerb(typed[0]) {
			if f := v.slip(typed, i == len(lines)-1); f != nil {
				judge(line, "", f)
			}
			continue
		}
		verb := verbOf(typed[0])
		for (verb == verbSplit || verb == verbTransfer) && i+1 < len(lines) && wraps(lines[i], lines[i+1]) {
			i++
			typed = append(typed, spelling.Words(lines[i])...)
			reading.Lines[i].Verdict = engine.Accepted
		}
		if w := (&words{all: typed, next: 1}); verb == verbPass {
			judge(line, "PASS", pass(w))
			passes = append(passes, i)
		} else {
			note, f := p.add(verb, w)
			judge(line, note, f)
			moved = moved || verb == verbMove
		}
	}
	for _, i := range passes {
		if moved && reading.Lines[i].Verdict == engine.Accepted {
			judge(&reading.Lines[i], "", faultf(
				"PASS ends the turn with no moves, but this letter also has a MOVE. Send one or the other."))
		}
	}
	reading.Decides = len(reading.Orders()) > 0
	reading.OutOfTurn = reading.Decides && !v.myTurn()
	return reading, p
}

func judge(line *engine.Line, note string, f *fault) {
	if f == nil {
		line.Verdict, line.Note = engine.Accepted, note
	} else {
		line.Verdict, line.Note, line.Suggestion = engine.Wrong, f.reason, f.suggestion
	}
}

func pass(w *words) *fault {
	if w.more() {
		return faultf("PASS stands alone on its line, and ends the whole turn. A unit with no order stays where it is.")
	}
	return nil
}

// wraps reports whether a mail program broke a list of ibuthos between two lines.
func wraps(line, next string) bool {
	before, after := spelling.Words(line), spelling.Words(next)
	if len(before) == 0 || len(after) == 0 || isVerb(after[0]) {
		return false
	}
	return strings.HasSuffix(strings.TrimSpace(line), ",") || isJoiner(before[len(before)-1]) || isJoiner(after[0])
}
