package zuluwar

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// Question is what a game has stopped to ask the side to move.
type Question struct {
	Kind QuestionKind `json:"kind"`
	// Squares each need an answer.
	Squares []Square `json:"squares,omitempty"`
}

// QuestionKind is "set-up", "probe" or "storm".
type QuestionKind string

const (
	askSetUp QuestionKind = "set-up"
	askProbe QuestionKind = "probe"
	askStorm QuestionKind = "storm"
)

// pause is a question, and what is left of the turn that it interrupted.
type pause struct {
	Question
	// DigIn lists the columns that were ordered to form redoubts.
	DigIn []int `json:"dig_in,omitempty"`
	// Unfought lists the battles still to come.
	Unfought []Square `json:"unfought,omitempty"`
}

var answerWords = map[QuestionKind][]keyword{
	askProbe: {keyFight, keyRedoubt, keyWithdraw},
	askStorm: {keyStorm, keyHold},
}

// answers reports whether a line replies to a question: to the one asked of this
// side, or else plainly enough that ignoring it would mislead.
func (v *View) answers(typed []string) bool {
	word := keyword(verbOf(typed[0]))
	if v.Question != nil && v.myTurn() && slices.Contains(answerWords[v.Question.Kind], word) {
		return true
	}
	if !slices.Contains([]keyword{keyFight, keyWithdraw, keyStorm, keyHold}, word) {
		return false
	}
	rest := slices.DeleteFunc(slices.Clone(typed[1:]), func(word string) bool {
		return among(word, "at", "in", "west", "south", "all", "both", "everywhere")
	})
	return len(rest) == 0 || v.vocabulary().isPath(append([]string{"to"}, rest...))
}

// answer is the reply for one square, with the way to go if it is to withdraw.
type answer struct{ do, way keyword }

// answerPlan gathers a letter's answers to a Question.
type answerPlan struct {
	view  *View
	given map[Square]answer
	digIn []int
}

func (v *View) planAnswers() *answerPlan { return &answerPlan{view: v, given: map[Square]answer{}} }

func (r *answerPlan) add(verb verb, w *words) (string, *fault) {
	q := r.view.Question
	do := keyword(verb)
	switch {
	case q.Kind == askSetUp:
		return "", faultf("Nothing moves in the set-up. Send any standing orders, and PASS to let the Zulus begin.")
	case !slices.Contains(answerWords[q.Kind], do):
		return "", faultf("The moves of this turn have been made. It is waiting for %s at %s.",
			spelling.List(answerWords[q.Kind], "or"), spelling.List(q.Squares, "and"))
	}
	if r.everywhere(w) {
		return r.addAll(verb, w)
	}
	sq, column, f := r.readSquare(w)
	if f != nil {
		return "", f
	}
	// Rule 5: redoubts are formed after the probes have been answered, so any column still may.
	inOpen := column >= 0 && sq != offMap && r.view.Columns[column].Redoubt == 0
	if do == keyRedoubt && inOpen && !slices.Contains(q.Squares, sq) {
		r.digIn = append(r.digIn, column)
		return "REDOUBT " + r.view.Columns[column].Name, w.expectEnd()
	}
	if !slices.Contains(q.Squares, sq) {
		return "", faultf("Nothing has been asked there. Answer for %s.", spelling.List(q.Squares, "and"))
	}
	a := answer{do: do}
	note := fmt.Sprintf("%s %d", do, sq)
	if do == keyWithdraw {
		a.way, f = r.readWay(sq, w)
		if a.way != "" {
			note += " " + string(a.way)
		}
	}
	if earlier, twice := r.given[sq]; twice && earlier != a && f == nil {
		f = faultf("Square %d already has the answer %s. All there act together.", sq, earlier.do)
	}
	f = cmp.Or(f, w.expectEndOfSet())
	if f == nil {
		r.given[sq] = a
	}
	return note, f
}

// everywhere reads ALL, unless that is the start of a name.
func (r *answerPlan) everywhere(w *words) bool {
	next := *w
	sc := r.view.Scenario
	next.skip("at", "in", "from", "them")
	startsName := len(sc.columnNames.Match(next.peek()))+len(sc.placeNames.Match(next.peek())) > 0
	if startsName || !next.skip("all", "both", "everywhere") {
		return false
	}
	next.skip("squares", "battles")
	*w = next
	return true
}

// addAll gives one answer for every square.
func (r *answerPlan) addAll(verb verb, w *words) (string, *fault) {
	for _, sq := range r.view.Question.Squares {
		each := &words{all: slices.Concat([]string{string(verb), fmt.Sprint(sq)}, w.all[w.next:]), next: 1}
		if _, f := r.add(verb, each); f != nil {
			return "", f.suggest("")
		}
	}
	return strings.TrimSpace(string(verb) + " ALL " + strings.ToUpper(w.remainder())), nil
}

// readSquare reads the square that an answer is for, by its number, its name or a column in it. With only one
// question it may be left out. The column is -1 unless one was named.
func (r *answerPlan) readSquare(w *words) (sq Square, column int, f *fault) {
	sc := r.view.Scenario
	asked := r.view.Question.Squares
	w.skip("at", "in", "from")
	w.skip("square")
	if columns, n := w.find(&sc.columnNames); len(columns) == 1 && len(w.peek()) > 1 {
		w.next += n
		return r.view.Columns[columns[0]].Square, columns[0], nil
	}
	way := slices.Contains(retreatWords(British), keyword(strings.ToUpper(w.peek()))) || strings.EqualFold(w.peek(), "to")
	switch {
	case w.more() && !way:
		sq, f = w.square(sc)
	case len(asked) == 1:
		sq = asked[0]
	default:
		f = faultf("Say which square this is for: %s. Or write ALL.", spelling.List(asked, "or"))
	}
	return sq, -1, f
}

// readWay reads an optional direction, or the square that it leads to.
func (r *answerPlan) readWay(from Square, w *words) (way keyword, f *fault) {
	board := r.view.Scenario.Board
	open := r.view.Retreats(from)
	if len(open) == 0 {
		return "", faultf("Every way out of square %d is blocked. Answer FIGHT or REDOUBT.", from)
	}
	w.skip("to")
	if !w.more() {
		return "", nil
	}
	var to Square
	if w.atSquare(r.view.Scenario) {
		to, f = w.square(r.view.Scenario)
	} else {
		way, f = w.keyword(retreatWords(British)...)
		to = board.beside(from, retreats(way)[0])
	}
	if f != nil {
		return "", f
	}
	if !slices.Contains(open, to) {
		return "", faultf("From %d the force can withdraw only to %s.", from, spelling.List(open, "or"))
	}
	for _, word := range retreatWords(British) {
		if board.beside(from, retreats(word)[0]) == to {
			way = word
		}
	}
	return way, nil
}

// unanswered lists the squares that still need a reply.
func (r *answerPlan) unanswered() []Square {
	return slices.DeleteFunc(slices.Clone(r.view.Question.Squares), func(sq Square) bool { return r.given[sq].do != "" })
}

// carryOut takes the turn up where it stopped. A square with no answer follows the
// standing orders or, if they still say ASK, the default.
func (r *answerPlan) carryOut(s *state, dice engine.Dice) {
	p := s.Pause
	s.Pause = nil
	s.Last.Answers = p.Kind
	switch p.Kind {
	case askSetUp:
	case askProbe:
		s.Last.Probes = slices.Clone(s.Earlier[len(s.Earlier)-1].Probes)
		s.answerProbes(r.given, append(slices.Clip(p.DigIn), r.digIn...))
		s.fightBattles(s.contested(), dice)
	case askStorm:
		before := s.Earlier[len(s.Earlier)-1].Battles
		sq := p.Squares[0]
		do := r.given[sq].do
		b := &battle{Battle: Battle{Square: sq, Surprised: before[len(before)-1].Surprised}, s: s, dice: dice}
		order := s.choose(Zulu, topicStorm, sq)
		if order.Word == keyAsk {
			order = sideOrders{side: Zulu, capital: s.sc.Capital}.choose(topicStorm)
		}
		b.fightOrDecline(do == keyStorm || do == "" && order.holds(sq, b.odds(), 0))
		s.fightBattles(p.Unfought, dice)
	}
}
