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

// withCapacity starts a list that is nil with room to grow.
func withCapacity[T any](list []T, room int) []T {
	if list == nil {
		return make([]T, 0, room)
	}
	return list
}

// letter is typed lines as read, with the turn and the standing orders that they make.
type letter struct {
	engine.Reading
	view     *View
	plan     plan
	settings []setOrder
	// words is the order being read. Its words usually fit in buffer, which saves an allocation.
	words  words
	buffer [8]string
	// passes and acts are the lines that say PASS, and those that it would contradict.
	passes, acts []int
}

func (v *View) plan() plan {
	switch {
	case v.Question != nil && v.myTurn():
		return v.planAnswers()
	case v.Role == Zulu:
		return v.planZulu()
	}
	return v.planBritish()
}

func (v *View) read(lines []string) *letter {
	l := &letter{view: v, Reading: engine.Reading{Lines: make([]engine.Line, len(lines))}, plan: v.plan()}
	for i, text := range lines {
		l.Lines[i].Text = text
	}
	for i := 0; i < len(lines); i++ {
		typed := spelling.AppendWords(l.buffer[:0], lines[i])
		// An onlooker can give no orders, but may ask.
		if len(typed) > 0 && (v.Role != engine.Public || verbOf(typed[0]) == verbOdds) {
			i = l.readOrder(i, typed)
		}
	}
	l.crossCheck()
	l.OutOfTurn = l.Decides && !v.myTurn()
	return l
}

// readOrder judges the order that starts on a line, and returns its last line.
func (l *letter) readOrder(first int, typed []string) (last int) {
	line := &l.Lines[first]
	verb := verbOf(typed[0])
	answers := l.view.answers(typed)
	if !isVerb(typed[0]) && !answers {
		if f := newTypoFinder(l.view).find(line.Text, typed, first == len(l.Lines)-1); f != nil {
			setVerdict(line, "", f)
		}
		return first
	}
	typed, last = l.wholeOrder(verb, first, typed)
	l.words = words{all: typed, next: 1}
	w := &l.words
	_, asked := l.plan.(*answerPlan)
	var note string
	var f *fault
	switch {
	case verb == verbSet:
		note, f = l.addSetting(w)
	case verb == verbOdds:
		earlier := slices.DeleteFunc(l.With(engine.Query), func(q engine.Line) bool { return q.Note == "" })
		note, f = oddsParser{view: l.view}.parse(w, len(earlier))
	case verb == verbPass:
		l.passes = append(l.passes, first)
		note = "PASS"
		f = checkPass(w)
	case answers && !asked:
		f = faultf("%s answers a question, and none has been asked. To choose in advance, send a standing order: HELP lists them.", verb)
	default:
		note, f = l.plan.add(verb, w)
		if verb == verbMove || asked {
			l.acts = append(withCapacity(l.acts, len(l.Lines)), first)
		}
	}
	setVerdict(line, note, f)
	if verb == verbOdds && f == nil {
		for n := first; n <= last; n++ {
			l.Lines[n].Verdict = engine.Query
		}
	}
	l.Decides = l.Decides || verb != verbSet && verb != verbOdds
	return last
}

// wholeOrder returns all the words of the order that starts on a line, and the last line that they take up.
func (l *letter) wholeOrder(verb verb, first int, typed []string) (all []string, last int) {
	text := l.Lines[first].Text
	split := spelling.Words
	switch verb {
	case verbSet:
		split = signedWords
		typed = split(text)
	case verbOdds:
		split = queryWords
		typed = split(text)
	}
	last = first
	for slices.Contains(listVerbs, verb) && last+1 < len(l.Lines) {
		next := l.Lines[last+1].Text
		if !wraps(l.Lines[last].Text, next) && !l.completes(typed, split(next)) {
			break
		}
		last++
		typed = append(typed, split(next)...)
		l.Lines[last].Verdict = engine.Accepted
	}
	joins := verb == verbTransfer || verb == verbMerge
	if joins && last == first && !slices.ContainsFunc(typed, isDestination) {
		typed = spelling.Words(lastArrow.ReplaceAllString(text, "$1 to $2"))
	}
	return typed, last
}

// lastArrow may stand for the TO of an order that has none.
var lastArrow = regexp.MustCompile(`^(.*)[>\x{2190}-\x{21ff}\x{2794}-\x{27bf}\x{27f5}-\x{27ff}\x{2b95}▶►»](.*\pL)`)

func isDestination(word string) bool {
	return among(word, "to", "into", "with")
}

// listVerbs may go on to another line.
var listVerbs = []verb{verbSplit, verbTransfer, verbSet, verbOdds}

// completes reports whether a line makes sense as more of the SET or ODDS above it.
func (l *letter) completes(typed, next []string) bool {
	reads := func(all []string) bool {
		if verbOf(all[0]) == verbOdds {
			_, f := oddsParser{view: l.view}.readMatchup(&words{all: all, next: 1})
			return f == nil
		}
		_, f := newSetParser(l.view).parse(&words{all: all, next: 1})
		return f == nil
	}
	if verb := verbOf(typed[0]); verb != verbSet && verb != verbOdds || len(next) == 0 {
		return false
	}
	// A line that could be an order of its own is one, unless the order above needs it.
	standsAlone := isVerb(next[0]) || l.view.answers(next)
	return (!standsAlone || !reads(typed)) && reads(slices.Concat(typed, next))
}

// crossCheck refuses lines that are good alone but not together.
func (l *letter) crossCheck() {
	r, asked := l.plan.(*answerPlan)
	for _, i := range l.passes {
		switch {
		case l.acts == nil || l.Lines[i].Verdict != engine.Accepted || asked && r.view.Question.Kind == askSetUp:
		case asked:
			setVerdict(&l.Lines[i], "", faultf("PASS takes the usual choice everywhere, but this letter also has an answer. Send one or the other."))
		default:
			setVerdict(&l.Lines[i], "", faultf("PASS ends the turn with no moves, but this letter also has a MOVE. Send one or the other."))
		}
	}
	if asked && l.acts != nil && l.With(engine.Wrong) == nil && len(r.unanswered()) > 0 {
		setVerdict(&l.Lines[l.acts[len(l.acts)-1]], "", faultf("An answer is still needed for %s. Send them all in one letter.",
			spelling.List(r.unanswered(), "and")))
	}
}

func setVerdict(line *engine.Line, note string, f *fault) {
	if f == nil {
		line.Verdict = engine.Accepted
		line.Note = note
	} else {
		line.Verdict = engine.Wrong
		line.Note = f.reason
		line.Suggestion = f.suggestion
	}
}

func checkPass(w *words) *fault {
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

// addSetting enters a SET among the letter's others. A later order replaces an earlier
// one, but not where the two look meant to add up.
func (l *letter) addSetting(w *words) (string, *fault) {
	parser := newSetParser(l.view)
	s, f := parser.parse(w)
	if f != nil {
		return "", f.suggest(cmp.Or(parser.restate(strings.Fields(f.suggestion)), f.suggestion))
	}
	if f := s.clash(l.settings); f != nil {
		return "", f
	}
	l.settings = append(l.settings, s)
	return s.String(), nil
}
