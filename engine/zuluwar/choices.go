package zuluwar

import (
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// readChoice reads what a standing order says, for a unit or for the whole side.
func (p setParser) readChoice(t topic, unit string, w *words) (c choice, f *fault) {
	hornPicks := []keyword{keyChest, keyLeft, keyRight, keyStrongest, keyWeakest}
	switch {
	case t == topicBluff:
		return readBluff(w)
	case t == topicProbe:
		return readProbeBands(w)
	case t == topicStorm || t == topicWithdraw:
		return p.readConditions(t, w)
	case t == topicRetreat:
		c.Word, f = w.keyword(retreatWords(p.view.Role)...)
	case t == topicHorns && unit != "" && !p.vocab.isImpi(unit):
		c.Word, f = w.keyword(hornWords[:]...)
		w.skip("horn")
	case t == topicHorns:
		c.Word, f = w.keyword(keyInTurn, keyBalanced, keyMassed)
	case t == topicGuns && w.skip("spread"):
		c.Word = keySpread
	case t == topicGuns:
		c.Horns, f = w.horns(append(hornPicks, keySpread))
	case t == topicRifles:
		c.Horns, f = w.horns(hornPicks)
	case t == topicTarget:
		return p.readTargets(w)
	case unit != "":
		c.Word, f = w.keyword(keyFirst, keyLast)
	case t == topicLosses && w.names(p.vocab.unitNames(t)):
		c.Names, f = p.readUnits(t, w)
	case t == topicLosses:
		c.Word, f = w.keyword(keyStrongest, keyWeakest)
		w.skip("first")
	case w.atSquare(p.view.Scenario):
		c.Squares, f = w.squareList(p.view.Scenario)
		// "23 > 12" is an order of battles too.
		for f == nil && w.skip("over") {
			var later []Square
			later, f = w.squareList(p.view.Scenario)
			c.Squares = append(c.Squares, slices.DeleteFunc(later, func(sq Square) bool { return slices.Contains(c.Squares, sq) })...)
		}
	default:
		c.Word, f = w.keyword(keyLowest, keyHighest)
		w.skip("first")
	}
	return c, f
}

func readBluff(w *words) (choice, *fault) {
	if w.skip("truth", "none") {
		return choice{}, nil
	}
	sign := 0
	if w.skip("plus", "up") {
		sign = 1
	} else if w.skip("minus", "down") {
		sign = -1
	}
	n, ok := w.number()
	if !ok || n > maxBluff || n > 0 && sign == 0 {
		return choice{}, faultf("A bluff runs from -%d to +%[1]d, with its sign, and 0 is the truth: SET BLUFF +2.", maxBluff)
	}
	return choice{Bluff: sign * n}, nil
}

// readProbeBands reads "1-3 FIGHT, 9+ WITHDRAW" or "FIGHT UP TO 3, ELSE REDOUBT".
func readProbeBands(w *words) (c choice, f *fault) {
	actions := []keyword{keyFight, keyRedoubt, keyWithdraw, keyAsk}
	actionFirst := slices.Contains(actions, keyword(strings.ToUpper(w.peek())))
	for first := true; first || w.more() && c.Word == ""; first = false {
		var b band
		raised := false
		w.skip("and")
		ranged := !w.skip("else", "otherwise")
		if ranged && !actionFirst {
			ranged = w.numbers(&b)
		}
		b.Do, f = w.keyword(actions...)
		if f != nil {
			f.reason += " Numbers reported go in front: SET PROBE 1-3 FIGHT, 4-8 REDOUBT, 9+ WITHDRAW."
			return c, f
		}
		if ranged && actionFirst {
			ranged = w.numbers(&b)
		}
		if !ranged {
			c.Word = b.Do
			continue
		}
		// "Up to 8" starts where the bands before it stop.
		for _, earlier := range c.Bands {
			fromOne := b.Least <= 1
			if earlier.covers(max(1, b.Least)) && earlier.Most > 0 && (fromOne || raised) {
				b.Least = earlier.Most + 1
				raised = true
			}
		}
		b.Least = max(1, b.Least)
		if !b.covers(b.Least) || slices.ContainsFunc(c.Bands, func(e band) bool { return e.covers(b.Least) || b.covers(e.Least) }) {
			return c, faultf("The numbers for %s are backward, or are also given to another choice. Give each its own, from 1 up.", b.Do)
		}
		c.Bands = append(c.Bands, b)
	}
	return c, nil
}

// numbers reads a range such as 4, 1-3, 9+ or UP TO 3, if one comes next.
func (w *words) numbers(b *band) bool {
	next := *w
	next.skip("if", "on")
	upTo := next.skip("up")
	under := next.skip("under", "below")
	over := next.skip("over", "above")
	from := next.skip("from")
	if upTo {
		next.skip("to")
	}
	n, ok := next.number()
	if !ok {
		return false
	}
	b.Least = n
	b.Most = n
	or := next.skip("or")
	switch {
	case under:
		b.Least = 1
		b.Most = n - 1
	case upTo || or && next.skip("fewer", "less"):
		b.Least = 1
	case next.skip("to"):
		b.Most, ok = next.number()
	case over || from || next.skip("plus", "more"):
		b.Most = 0
		if over {
			b.Least++
		}
		*w = next
		return true
	}
	if b.Most == 0 {
		b.Most = -1 // Nothing is under 1, and zero would mean no upper end.
	}
	*w = next
	return ok
}

// readConditions reads when to storm a redoubt, or to try to withdraw.
func (p setParser) readConditions(t topic, w *words) (c choice, f *fault) {
	plain := []keyword{keyNever, keyAlways}
	form := "NEVER, ALWAYS, IF ODDS 8, IF LOST 3 or AT 23, 24"
	if t == topicStorm {
		plain = append(plain, keyAsk)
		form = "NEVER, ALWAYS, ASK, IF ODDS 15 or AT 12, 22"
	}
	if slices.Contains(plain, keyword(strings.ToUpper(w.peek()))) {
		c.Word, f = w.keyword(plain...)
		return c, f
	}
	for more := true; more; more = w.skip("or") {
		w.skip("if", "when")
		ok := false
		switch {
		case c.Squares == nil && w.skip("at"):
			c.Squares, f = w.squareList(p.view.Scenario)
			if f != nil {
				return c, f
			}
			ok = true
		case c.Odds == 0 && w.skip("odds"):
			w.skip("from")
			c.Odds, _ = w.number()
			w.skip("to")
			w.skip("1")
			ok = c.Odds > 0
		case c.Lost == 0 && t == topicWithdraw && w.skip("lost"):
			w.skip("from")
			c.Lost, _ = w.number()
			ok = c.Lost > 0
		}
		w.skip("plus")
		if !ok {
			break
		}
		if !w.more() {
			return c, nil
		}
	}
	return c, expected(w, plain, "%s takes %s. A number is a count of points or times, met by that or more, and only OR joins conditions.", t, form)
}

func (p setParser) readTargets(w *words) (c choice, f *fault) {
	names := &p.view.Scenario.ibuthoNames
	if !w.names(names) {
		c.Word, f = w.keyword(keySpread, keyStrongest, keyWeakest, keyNone)
		if near, ok := names.Nearest(w.peek()); ok && f != nil {
			f = faultf("There is no ibutho called %q.", w.peek()).suggest(w.replacing(near))
		} else if f != nil {
			f.reason += " Or name the ibuthos to shoot at."
		}
		return c, f
	}
	for ; w.more(); w.skip("and") {
		i, f := w.name(names, "enemy ibutho")
		if f != nil {
			return c, f
		}
		if !slices.Contains(c.Names, names.All()[i]) {
			c.Names = append(c.Names, names.All()[i])
		}
	}
	return c, nil
}

// horns reads a list of horns.
func (w *words) horns(choices []keyword) (horns []keyword, f *fault) {
	for ; horns == nil || w.more(); w.skip("and", "then") {
		horn, f := w.keyword(choices...)
		if f != nil {
			return nil, f
		} else if horn == keySpread {
			return nil, faultf("SPREAD stands alone, and cannot be one of a list of horns.")
		}
		w.skip("horn")
		horns = append(horns, horn)
	}
	return horns, nil
}

func (w *words) atSquare(sc *Scenario) bool {
	places, _ := w.find(&sc.placeNames)
	return spelling.IsNumber(w.peek()) || len(places) > 0 && len(w.peek()) > 3
}

// squareList reads one or more squares, by number or name.
func (w *words) squareList(sc *Scenario) (squares []Square, f *fault) {
	for squares == nil || w.atSquare(sc) {
		if !w.more() {
			return nil, faultf("A square must follow %q.", w.all[w.next-1])
		}
		sq, f := w.square(sc)
		if f != nil {
			return nil, f
		}
		if !slices.Contains(squares, sq) {
			squares = append(squares, sq)
		}
		if next := *w; next.skip("and", "then") && next.atSquare(sc) {
			*w = next
		}
	}
	return squares, nil
}
