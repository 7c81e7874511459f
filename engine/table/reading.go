package table

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// An order returns itself as understood, in the umpire's words alone.
type order func(*play, *words) (note string, err error)

var orders = map[string]order{
	"ROLL": (*play).roll, "REROLL": (*play).reroll, "PROVE": (*play).prove,
	"DECK": (*play).makeDeck, "CUP": (*play).makeDeck, "SHUFFLE": (*play).shuffle, "RESHUFFLE": (*play).reshuffle, "REFILL": (*play).reshuffle,
	"DEAL": (*play).deal, "DRAW": (*play).draw, "LOOK": (*play).look, "PEEK": (*play).look,
	"FLIP": (*play).flip, "PLAY": (*play).playCards, "LAY": (*play).playCards, "DISCARD": (*play).discard, "RETURN": (*play).putBack,
	"GIVE": (*play).give, "SHOW": (*play).show, "TAKE": (*play).take,
	"SEAL": (*play).seal, "BID": (*play).bid, "REVEAL": (*play).reveal, "OPEN": (*play).reveal, "SCRAP": (*play).scrap,
	"HIDE": (*play).hide, "DUMMY": (*play).hide, "REMOVE": (*play).remove, "SEARCH": (*play).search,
	"FAKE": (*play).fake, "RESOLVE": (*play).resolve, "CONTACT": (*play).contact, "RECON": (*play).recon, "CHOOSE": (*play).choose,
	"MOVE": (*play).move, "DONE": (*play).done, "PASS": (*play).done, "RESULT": (*play).result,
}

var (
	queries = []string{"BOX", "HAND"}
	// secretVerbs start orders that may name a secret.
	secretVerbs = strings.Fields("SEAL BID HIDE DUMMY REMOVE FAKE GIVE SHOW RETURN DISCARD")
	verbs       = slices.Concat(slices.Sorted(maps.Keys(orders)), queries)
)

// paraphrases are other ways to start an order, in order of trying.
var paraphrases = [][2]string{
	{"SECRET ROLL", "ROLL SECRET"}, {"RE ROLL", "REROLL"}, {"END TURN", "DONE"}, {"END MY TURN", "DONE"}, {"END OF TURN", "DONE"}, {"PUT BACK", "RETURN"},
	{"OFFER DRAW", "RESULT DRAW"}, {"ACCEPT DRAW", "RESULT DRAW"},
	{"NO DRAW", "RESULT NONE"}, {"DRAW NO", "RESULT NONE"}, {"REFUSE DRAW", "RESULT NONE"}, {"DECLINE DRAW", "RESULT NONE"},
}

// parse splits a line, and gives its verb in capitals. Shouted is true if it was typed so.
func parse(line string) (w *words, shouted bool) {
	w = split(line)
	shouted = w.verb == strings.ToUpper(w.verb) && len(w.verb) > 1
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
	return w, shouted
}

// These keep one letter's news readable, and its cost small.
const mostOrders, mostWords = 200, 200

// Check tries the orders on a copy of what the role knows, in which unknown cards are blank and no die is rolled.
func (v *View) Check(lines []string) engine.Reading {
	var reading engine.Reading
	trial := sync.OnceValue(func() *play { return newPlay(new(v.knownTo(v.Role)), v.Box, v.Role, nil, v.strict) })
	given := 0
	tried := false
	belowRoll := false
	for text, below := range eachOrder(lines) {
		w, shouted := parse(text)
		line := engine.Line{Text: text}
		switch {
		case slices.Contains(queries, w.verb) && w.empty() && !w.colon:
			line.Verdict = engine.Query
			line.Note = w.verb
		case v.Own() == nil:
		case orders[w.verb] == nil:
			line = v.misspelt(text, shouted, given < mostOrders)
			if v.strict && belowRoll && line.Verdict == engine.Ignored && continuesRoll(text) {
				line.Verdict = engine.Wrong
				line.Note = "This may be a modifier for the roll above it, and would not be counted. Join it to the dice, as in ROLL 2d6+1."
			}
		case !shouted && len(below) == 0 && !v.concerns(w):
		case given >= mostOrders:
			line.Verdict = engine.Wrong
			line.Note = fmt.Sprintf("A letter can hold %d orders, and this is past them.", mostOrders)
		default:
			line = trial().try(text, below)
			tried = true
			reading.Secret = reading.Secret || slices.Contains(secretVerbs, w.verb) || v.movesCounter(w, shouted)
		}
		reading.Moves = reading.Moves || line.Verdict == engine.Accepted && (w.verb == "DONE" || w.verb == "PASS" || isOpenMove(line))
		belowRoll = (w.verb == "ROLL" || w.verb == "REROLL") && line.Verdict == engine.Accepted
		if line.Verdict == engine.Accepted || line.Verdict == engine.Wrong {
			given++
		}
		// "Please seal the attached" is no order, but its file must not go to all.
		reading.Lodges = reading.Lodges || w.verb == "SEAL" || line.Verdict != engine.Accepted && spelling.Mentions(text, "seal", "sealed", "secret", "hidden")
		reading.Lines = append(reading.Lines, line)
		for _, text := range below {
			reading.Lines = append(reading.Lines, engine.Line{Text: text, Verdict: min(line.Verdict, engine.Accepted)})
		}
	}
	reading.Decides = given > 0
	if tried {
		reading.Interim = !trial().answered
		reading.Remarks = trial().remarks
	}
	markSealed(reading.Lines)
	reading.Foreseen = foreseen(reading.Orders())
	return reading
}

// movesCounter reports whether an order may be for a hidden counter, whether or not the seat has it.
func (v *View) movesCounter(w *words, shouted bool) bool {
	if w.verb != "MOVE" || w.empty() {
		return false
	}
	return len(v.Own().Counters) > 0 || v.strict && shouted && slices.Contains(w.rest, "TO")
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

func (p *play) try(text string, below []string) engine.Line {
	note, err := p.obey(text, below)
	if slip, ok := errors.AsType[*mistake](err); ok {
		return engine.Line{Text: text, Verdict: engine.Wrong, Note: slip.reason, Suggestion: slip.suggestion}
	}
	return engine.Line{Text: text, Verdict: engine.Accepted, Note: note}
}

// strayManner, parted from its order, would leave that to be done in the open.
var strayManner = regexp.MustCompile(`(?i)^\W*(face.?down|unseen|secret|secretly|in secret)\W*$`)

func (p *play) obey(text string, below []string) (note string, err error) {
	w, _ := parse(text)
	p.remark = ""
	if !slices.Contains(textVerbs, w.verb) && w.verb != "BID" {
		p.remark = strings.Join(w.text, "")
	}
	switch {
	case orders[w.verb] == nil:
		err = wrong("This is not an order.")
	case p.Result != nil:
		err = wrong("The game ends with the result that is agreed above this, so put that last.")
	case w.verb != "MOVE" && len(w.rest)+strings.Count(w.String(), ",") > mostWords:
		err = wrong("This order is too long. Make two of it.")
	case strayManner.MatchString(p.remark):
		err = errRemark(p.remark)
	case opensBlock(text):
		w.text, err = block(w.verb, below)
	}
	if err == nil && p.strict {
		err = cmp.Or(checkPublished(w), p.checkRemark(w.verb))
	}
	if err != nil {
		return "", err
	}
	return orders[w.verb](p, w)
}
