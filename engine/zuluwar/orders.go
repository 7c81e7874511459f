package zuluwar

import (
	"cmp"
	"regexp"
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
	verbSet      verb = "SET"
	verbOdds     verb = "ODDS"
)

// verbNames are the verbs of a turn.
var verbNames = []string{
	string(verbMove), string(verbSplit), string(verbTransfer), string(verbMerge), string(verbRemove),
	string(verbRedoubt), string(verbPass),
}

func verbOf(word string) verb {
	if strings.ContainsFunc(word, func(r rune) bool { return r < 'A' || r > 'Z' }) {
		word = strings.ToUpper(spelling.Fold(word))
	}
	return verb(word)
}

func isVerb(word string) bool {
	verb := verbOf(word)
	return verb == verbSet || verb == verbOdds || slices.Contains(verbNames, string(verb))
}

// plan is one side's orders for a turn, built from its view alone.
type plan interface {
	// add takes one more order and returns it as understood.
	add(verb, *words) (string, *fault)
	carryOut(*state, engine.Dice)
}

// Check reads typed lines as this side's orders.
func (v *View) Check(lines []string) engine.Reading { return v.read(lines).Reading }

// usualOrders is as many as most turns have.
const usualOrders = 6

// withRoom starts a list that is nil with room to grow.
func withRoom[T any](list []T, room int) []T {
	if list == nil {
		return make([]T, 0, room)
	}
	return list
}

// letter is typed lines as read, with the turn and the standing orders that they make.
type letter struct {
	engine.Reading
	plan     plan
	settings []setting
	// words is the order in hand, which usually fits in room.
	words words
	room  [8]string
	// passes and acts are the lines that say PASS, and those that it would contradict.
	passes, acts []int
}

func (v *View) plan() plan {
	switch {
	case v.Question != nil && v.myTurn():
		return v.planReply()
	case v.Role == Zulu:
		return v.planZulu()
	}
	return v.planBritish()
}

func (v *View) read(lines []string) *letter {
	l := &letter{Reading: engine.Reading{Lines: make([]engine.Line, len(lines))}, plan: v.plan()}
	for i, text := range lines {
		l.Lines[i].Text = text
	}
	for i := 0; i < len(lines); i++ {
		// An onlooker can give no orders, but may ask.
		if typed := spelling.AppendWords(l.room[:0], lines[i]); len(typed) > 0 && (v.Role != engine.Public || verbOf(typed[0]) == verbOdds) {
			i = v.readOrder(l, i, typed)
		}
	}
	l.crossCheck()
	l.OutOfTurn = l.Decides && !v.myTurn()
	return l
}

// readOrder judges the order that starts on a line, and returns its last line.
func (v *View) readOrder(l *letter, i int, typed []string) int {
	line := &l.Lines[i]
	verb := verbOf(typed[0])
	answers := v.answers(typed)
	if !isVerb(typed[0]) && !answers {
		if f := cmp.Or(v.nearAnswer(typed), v.unset(line.Text), v.slip(typed, i == len(l.Lines)-1), v.nearSet(typed)); f != nil {
			judge(line, "", f)
		}
		return i
	}
	split := spelling.Words
	first := i
	switch verb {
	case verbSet:
		split, typed = signedWords, signedWords(line.Text)
	case verbOdds:
		split, typed = queryWords, queryWords(line.Text)
	}
	for slices.Contains(listVerbs, verb) && i+1 < len(l.Lines) &&
		(wraps(l.Lines[i].Text, l.Lines[i+1].Text) || v.completes(typed, split(l.Lines[i+1].Text))) {
		i++
		typed = append(typed, split(l.Lines[i].Text)...)
		l.Lines[i].Verdict = engine.Accepted
	}
	if (verb == verbTransfer || verb == verbMerge) && i == first && !slices.ContainsFunc(typed, isDestination) {
		typed = spelling.Words(lastArrow.ReplaceAllString(line.Text, "$1 to $2"))
	}
	w := &l.words
	*w = words{all: typed, next: 1}
	var note string
	var f *fault
	switch _, asked := l.plan.(*reply); {
	case verb == verbSet:
		note, f = v.setIn(l, w)
	case verb == verbOdds:
		note, f = v.query(w, len(slices.DeleteFunc(l.With(engine.Query), func(q engine.Line) bool { return q.Note == "" })))
	case verb == verbPass:
		l.passes, note, f = append(l.passes, first), "PASS", pass(w)
	case answers && !asked:
		f = faultf("%s answers a question, and none has been asked. To choose in advance, send a standing order: HELP lists them.", verb)
	default:
		note, f = l.plan.add(verb, w)
		if verb == verbMove || asked {
			l.acts = append(withRoom(l.acts, len(l.Lines)), first)
		}
	}
	judge(line, note, f)
	for n := first; n <= i && verb == verbOdds && f == nil; n++ {
		l.Lines[n].Verdict = engine.Query
	}
	l.Decides = l.Decides || verb != verbSet && verb != verbOdds
	return i
}

// lastArrow may stand for the TO of an order that has none.
var lastArrow = regexp.MustCompile(`^(.*)[>\x{2190}-\x{21ff}\x{2794}-\x{27bf}\x{27f5}-\x{27ff}\x{2b95}▶►»](.*\pL)`)

func isDestination(word string) bool {
	return among(word, "to", "into", "with")
}

// listVerbs may go on to another line.
var listVerbs = []verb{verbSplit, verbTransfer, verbSet, verbOdds}

// completes reports whether a line makes sense as more of the SET or ODDS above it.
func (v *View) completes(typed, next []string) bool {
	reads := func(all []string) bool {
		if verbOf(all[0]) == verbOdds {
			_, f := v.matchup(&words{all: all, next: 1})
			return f == nil
		}
		_, f := v.setting(&words{all: all, next: 1})
		return f == nil
	}
	if verb := verbOf(typed[0]); verb != verbSet && verb != verbOdds || len(next) == 0 {
		return false
	}
	// A line that could be an order of its own is one, unless the order above needs it.
	return (!isVerb(next[0]) && !v.answers(next) || !reads(typed)) && reads(slices.Concat(typed, next))
}

// crossCheck refuses lines that are good alone but not together.
func (l *letter) crossCheck() {
	r, asked := l.plan.(*reply)
	for _, i := range l.passes {
		switch {
		case l.acts == nil || l.Lines[i].Verdict != engine.Accepted || asked && r.view.Question.Kind == askSetUp:
		case asked:
			judge(&l.Lines[i], "", faultf("PASS takes the usual choice everywhere, but this letter also has an answer. Send one or the other."))
		default:
			judge(&l.Lines[i], "", faultf("PASS ends the turn with no moves, but this letter also has a MOVE. Send one or the other."))
		}
	}
	if asked && l.acts != nil && l.With(engine.Wrong) == nil && len(r.unanswered()) > 0 {
		judge(&l.Lines[l.acts[len(l.acts)-1]], "", faultf("An answer is still needed for %s. Send them all in one letter.",
			spelling.List(r.unanswered(), "and")))
	}
}

func judge(line *engine.Line, note string, f *fault) {
	if f == nil {
		line.Verdict = engine.Accepted
		line.Note = note
	} else {
		line.Verdict = engine.Wrong
		line.Note = f.reason
		line.Suggestion = f.suggestion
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
	before := spelling.Words(line)
	after := spelling.Words(next)
	if len(before) == 0 || len(after) == 0 || isVerb(after[0]) {
		return false
	}
	return strings.HasSuffix(strings.TrimSpace(line), ",") || isJoiner(before[len(before)-1]) || isJoiner(after[0])
}
