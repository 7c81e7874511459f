package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// These keep one letter's news readable, and its cost small.
const mostOrders, mostWords = 200, 200

// Check tries the orders on a copy of what the role knows, in which unknown cards are blank and no die is rolled.
func (v *View) Check(lines []string) engine.Reading {
	var reading engine.Reading
	// dryRun is nil until a line needs it.
	var dryRun *interpreter
	given := 0
	belowRoll := false
	for text, below := range eachOrder(lines) {
		w, inCapitals := parse(text)
		line := engine.Line{Text: text}
		switch {
		case slices.Contains(queries, w.verb) && w.empty() && !w.colon:
			line.Verdict = engine.Query
			line.Note = w.verb
		case v.Own() == nil:
		case !isOrderVerb(w.verb):
			line = v.checkUnknownVerb(text, inCapitals, given < mostOrders)
			if v.strict && belowRoll && line.Verdict == engine.Ignored && continuesRoll(text) {
				line.Verdict = engine.Wrong
				line.Note = "This may be a modifier for the roll above it, and would not be counted. Join it to the dice, as in ROLL 2d6+1."
			}
		case !inCapitals && len(below) == 0 && !v.looksLikeOrder(w):
		case given >= mostOrders:
			line.Verdict = engine.Wrong
			line.Note = fmt.Sprintf("A letter can hold %d orders, and this is past them.", mostOrders)
		default:
			if dryRun == nil {
				dryRun = newInterpreter(newPlay(new(v.knownTo(v.Role)), v.Role, nil, v.strict), v.Box)
			}
			line = dryRun.check(text, below)
			reading.Secret = reading.Secret || slices.Contains(secretVerbs, w.verb) || v.movesCounter(w, inCapitals)
		}
		accepted := line.Verdict == engine.Accepted
		if accepted && (w.verb == "DONE" || w.verb == "PASS" || isOpenMove(line)) {
			reading.Moves = true
		}
		belowRoll = accepted && (w.verb == "ROLL" || w.verb == "REROLL")
		if accepted || line.Verdict == engine.Wrong {
			given++
		}
		// "Please seal the attached" is no order, but its file must not go to all.
		if w.verb == "SEAL" || !accepted && spelling.Mentions(text, "seal", "sealed", "secret", "hidden") {
			reading.Lodges = true
		}
		reading.Lines = append(reading.Lines, line)
		for _, text := range below {
			reading.Lines = append(reading.Lines, engine.Line{Text: text, Verdict: min(line.Verdict, engine.Accepted)})
		}
	}
	reading.Decides = given > 0
	if dryRun != nil {
		reading.Interim = !dryRun.play.answered
		reading.Remarks = dryRun.play.receipt
	}
	markSealed(reading.Lines)
	reading.Foreseen = foreseen(reading.Orders())
	return reading
}

// movesCounter reports whether an order may be for a hidden counter, whether or not the seat has it.
func (v *View) movesCounter(w *words, inCapitals bool) bool {
	if w.verb != "MOVE" || w.empty() {
		return false
	}
	return len(v.Own().Counters) > 0 || v.isReferee(v.Role) || v.strict && inCapitals && slices.Contains(w.rest, "TO")
}

// markSealed says which words of some checked lines are lodged under a seal, so that a file which they name can be sealed too.
func markSealed(lines []engine.Line) {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.Text
	}
	first := 0
	for text, below := range eachOrder(texts) {
		w, _ := parse(text)
		if (w.verb == "SEAL" || w.verb == "BID") && lines[first].Verdict == engine.Accepted {
			_, lines[first].Sealed, _ = cutAtColon(text)
			// A block's last line closes it.
			for i := 1; i < len(below); i++ {
				lines[first+i].Sealed = lines[first+i].Text
			}
		}
		first += 1 + len(below)
	}
}

// plainVerbs start orders that tell their writer nothing new, unless they pick cards at random.
var plainVerbs = strings.Fields("MOVE DONE PASS SEAL SHOW REVEAL OPEN SCRAP HIDE DUMMY REMOVE PLAY LAY DISCARD RETURN GIVE PROVE DECK CUP SHUFFLE FAKE")

// foreseen reports whether the writer of some orders knows what will come of them.
func foreseen(orders []string) bool {
	for text := range eachOrder(orders) {
		w, _ := parse(text)
		// The last part of a joint seal opens the others.
		if !slices.Contains(plainVerbs, w.verb) || spelling.Mentions(w.String(), "RANDOM", "TOGETHER", "WITH") {
			return false
		}
	}
	return true
}
