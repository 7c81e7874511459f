package zuluwar

import (
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// setOrder is one SET, as understood. With no topic it is SET DEFAULTS.
type setOrder struct {
	topic topic
	// units is one empty name for the general order, and all says that this replaces the units' own.
	units []string
	all   bool
	// byDefault takes the units' orders away, in place of giving them the choice.
	byDefault bool
	choice    choice
}

var wholeSide = []string{""}

// String is the order in its usual words.
func (s *setOrder) String() string {
	if s.topic == "" {
		return "SET DEFAULTS"
	}
	o := standingOrder{Topic: s.topic, Unit: strings.Join(s.units, ", "), choice: s.choice}
	if s.all {
		o.Unit = "ALL"
	}
	if s.byDefault {
		return o.head() + " DEFAULT"
	}
	return o.String()
}

// with returns a book with a setting entered.
func (b orderBook) with(s *setOrder) orderBook {
	if s.topic == "" {
		return nil
	}
	book := make(orderBook, 0, len(b)+len(s.units))
	for i := range b {
		if b[i].Topic != s.topic || !s.all && !slices.Contains(s.units, b[i].Unit) {
			book = append(book, b[i])
		}
	}
	for _, unit := range s.units {
		if !s.byDefault {
			book = append(book, standingOrder{Topic: s.topic, Unit: unit, choice: s.choice})
		}
	}
	return book
}

// clash refuses some conditions where the letter's last choice for the unit was other conditions.
func (s *setOrder) clash(above []setOrder) *fault {
	if s.byDefault || s.choice.Word != "" || !slices.Contains([]topic{topicProbe, topicWithdraw, topicStorm}, s.topic) {
		return nil
	}
	for _, unit := range s.units {
		for _, other := range slices.Backward(above) {
			if other.topic != s.topic || other.byDefault || !slices.Contains(other.units, unit) {
				continue
			}
			c := other.choice
			bothListSquares := len(c.Squares) > 0 && len(s.choice.Squares) > 0
			if c.Word == "" && c.words(s.topic) != s.choice.words(s.topic) && !bothListSquares {
				replaced := standingOrder{Topic: s.topic, Unit: unit, choice: c}
				return faultf("This would replace %s above, and not add to it. Write both parts as one order.", replaced)
			}
			break
		}
	}
	return nil
}

// setParser reads standing orders for the side whose view it has.
type setParser struct {
	view  *View
	vocab vocabulary
}

func newSetParser(v *View) setParser { return setParser{view: v, vocab: v.vocabulary()} }

// parse reads the rest of a SET.
func (p setParser) parse(w *words) (s setOrder, f *fault) {
	rest := *w
	defaults := rest.skip("defaults", "default") || rest.skip("all") && rest.skip("default")
	if defaults && !rest.more() {
		return s, nil
	}
	s.topic, f = p.readTopic(w)
	if f != nil {
		return s, f
	}
	// "SET PROBE FIGHT FOR Glyn" is read as if the units came first.
	if at := slices.IndexFunc(w.all, func(word string) bool { return strings.EqualFold(word, "for") }); at > w.next {
		w.all = slices.Concat(w.all[:w.next], w.all[at:], w.all[w.next:at])
	}
	named := w.skip("for")
	s.units = wholeSide
	s.all = w.skip("all")
	if s.all {
		f = p.choiceOrDefault(&s, w)
		return s, f
	}
	if !named {
		// FOR may be left out where nothing else could be meant.
		general := *w
		f = p.choiceOrDefault(&s, &general)
		if f == nil {
			return s, nil
		} else if !w.names(p.vocab.unitNames(s.topic)) {
			return s, f
		}
	}
	s.units, f = p.readUnits(s.topic, w)
	if f != nil {
		return s, f
	}
	f = p.choiceOrDefault(&s, w)
	return s, f
}

var topicSynonyms = map[string]topic{
	"artillery": topicGuns, "gatlings": topicGuns, "withdrawal": topicWithdraw, "loss": topicLosses,
}

// topicOf allows a topic in the singular or the plural.
func topicOf(word string) (topic, bool) {
	singular := strings.TrimSuffix(string(verbOf(word)), "S")
	for _, t := range allTopics {
		if singular == strings.TrimSuffix(string(t), "S") {
			return t, true
		}
	}
	t, ok := topicSynonyms[spelling.Fold(word)]
	return t, ok
}

func (p setParser) readTopic(w *words) (topic, *fault) {
	own := topics(p.view.Role)
	t, known := topicOf(w.peek())
	switch {
	case known && slices.Contains(own, t):
		w.next++
		return t, nil
	case known:
		return "", faultf("%s is a standing order for the %s. Yours are %s.",
			t, sideName(opponent(p.view.Role)), spelling.List(own, "and"))
	}
	return "", expected(w, own, "SET is followed by %s.", spelling.List(own, "or"))
}

// readUnits reads a list of this side's units, up to the first word that names none.
func (p setParser) readUnits(t topic, w *words) ([]string, *fault) {
	names := p.vocab.unitNames(t)
	var units []string
	for {
		i, f := w.name(names, p.vocab.unitKind(t))
		if f != nil {
			return nil, f
		}
		unit := names.All()[i]
		switch {
		case p.view.destroyed(unit):
			return nil, faultf("%s has been destroyed.", unit)
		case slices.Contains(units, unit):
			return nil, faultf("%s is named twice.", unit)
		case t == topicHorns && units != nil && p.vocab.isImpi(unit) != p.vocab.isImpi(units[0]):
			return nil, faultf("Impis and ibuthos take different orders for the horns, so give them separate lines.")
		}
		units = append(units, unit)
		if !w.skip("and") && (!w.names(names) || among(w.peek(), "at", "if", "up", "on")) {
			return units, nil
		}
	}
}

func (p setParser) choiceOrDefault(s *setOrder, w *words) (f *fault) {
	w.skip("to")
	s.byDefault = w.skip("default")
	if !s.byDefault {
		s.choice, f = p.readChoice(s.topic, s.units[0], w)
	}
	if f != nil {
		return f
	}
	return w.expectEndOfSet()
}

// restate returns a SET in its usual words, or nothing if it is wrong.
func (p setParser) restate(typed []string) string {
	if len(typed) > 0 {
		if s, f := p.parse(&words{all: typed, next: 1}); f == nil {
			return s.String()
		}
	}
	return ""
}
