package zuluwar

import (
	"cmp"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// setting is one SET, as understood. With no topic it is SET DEFAULTS.
type setting struct {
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
func (s *setting) String() string {
	if s.topic == "" {
		return "SET DEFAULTS"
	}
	o := standing{s.topic, strings.Join(s.units, ", "), s.choice}
	if s.all {
		o.Unit = "ALL"
	}
	if s.byDefault {
		return o.head() + " DEFAULT"
	}
	return o.String()
}

// with returns a book with a setting entered.
func (b orderBook) with(s *setting) orderBook {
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
			book = append(book, standing{s.topic, unit, s.choice})
		}
	}
	return book
}

// setIn enters a SET among a letter's others. A later order replaces an earlier
// one, but not where the two look meant to add up.
func (v *View) setIn(l *letter, w *words) (string, *fault) {
	s, f := v.setting(w)
	if f != nil {
		return "", f.suggest(cmp.Or(v.restate(strings.Fields(f.suggestion)), f.suggestion))
	}
	if f := s.clash(l.settings); f != nil {
		return "", f
	}
	l.settings = append(l.settings, s)
	return s.String(), nil
}

// clash refuses some conditions where the letter's last choice for the unit was other conditions.
func (s *setting) clash(above []setting) *fault {
	if s.byDefault || s.choice.Word != "" || !slices.Contains([]topic{topicProbe, topicWithdraw, topicStorm}, s.topic) {
		return nil
	}
	for _, unit := range s.units {
		for _, other := range slices.Backward(above) {
			if other.topic != s.topic || other.byDefault || !slices.Contains(other.units, unit) {
				continue
			}
			if c := other.choice; c.Word == "" && c.words(s.topic) != s.choice.words(s.topic) && len(c.Squares)*len(s.choice.Squares) == 0 {
				return faultf("This would replace %s above, and not add to it. Write both parts as one order.", standing{s.topic, unit, c})
			}
			break
		}
	}
	return nil
}

// setting reads the rest of a SET.
func (v *View) setting(w *words) (s setting, f *fault) {
	if rest := *w; (rest.skip("defaults", "default") || rest.skip("all") && rest.skip("default")) && !rest.more() {
		return s, nil
	}
	s.topic, f = v.topic(w)
	if f != nil {
		return s, f
	}
	// "SET PROBE FIGHT FOR Glyn" is read as if the units came first.
	if at := slices.IndexFunc(w.all, func(word string) bool { return strings.EqualFold(word, "for") }); at > w.next {
		w.all = slices.Concat(w.all[:w.next], w.all[at:], w.all[w.next:at])
	}
	named := w.skip("for")
	s.units, s.all = wholeSide, w.skip("all")
	if s.all {
		f = v.choiceOrDefault(&s, w)
		return s, f
	}
	if !named {
		// FOR may be left out where nothing else could be meant.
		general := *w
		f = v.choiceOrDefault(&s, &general)
		if f == nil {
			return s, nil
		} else if !w.names(v.unitNames(s.topic)) {
			return s, f
		}
	}
	s.units, f = v.units(s.topic, w)
	if f == nil {
		f = v.choiceOrDefault(&s, w)
	}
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

func (v *View) topic(w *words) (topic, *fault) {
	own := topics(v.Role)
	t, known := topicOf(w.peek())
	switch {
	case known && slices.Contains(own, t):
		w.next++
		return t, nil
	case known:
		return "", faultf("%s is a standing order for the %s. Yours are %s.", t, sideName(opponent(v.Role)), spelling.List(own, "and"))
	}
	return "", expected(w, own, "SET is followed by %s.", spelling.List(own, "or"))
}

// unitNames are the units that can have an order of their own on a topic.
func (v *View) unitNames(t topic) *spelling.Names {
	switch {
	case v.Role != Zulu:
		return &v.Scenario.columnNames
	case t == topicLosses:
		return &v.Scenario.ibuthoNames
	case t == topicHorns:
		return &v.Scenario.zuluNames
	}
	return &v.Scenario.impiNames
}

func (v *View) unitKind(t topic) string {
	switch v.unitNames(t) {
	case &v.Scenario.columnNames:
		return "column"
	case &v.Scenario.ibuthoNames:
		return "ibutho"
	case &v.Scenario.zuluNames:
		return "impi or ibutho"
	}
	return "impi"
}

// units reads a list of this side's units, up to the first word that names none.
func (v *View) units(t topic, w *words) ([]string, *fault) {
	names := v.unitNames(t)
	var units []string
	for {
		i, f := w.name(names, v.unitKind(t))
		if f != nil {
			return nil, f
		}
		unit := names.All()[i]
		switch {
		case v.destroyed(unit):
			return nil, faultf("%s has been destroyed.", unit)
		case slices.Contains(units, unit):
			return nil, faultf("%s is named twice.", unit)
		case t == topicHorns && units != nil && v.isImpi(unit) != v.isImpi(units[0]):
			return nil, faultf("Impis and ibuthos take different orders for the horns, so give them separate lines.")
		}
		units = append(units, unit)
		if !w.skip("and") && (!w.names(names) || among(w.peek(), "at", "if", "up", "on")) {
			return units, nil
		}
	}
}

func (v *View) isImpi(unit string) bool { return slices.Contains(v.Scenario.impiNames.All(), unit) }

func (v *View) choiceOrDefault(s *setting, w *words) (f *fault) {
	w.skip("to")
	s.byDefault = w.skip("default")
	if !s.byDefault {
		s.choice, f = v.choice(s.topic, s.units[0], w)
	}
	if f != nil {
		return f
	}
	return w.finished()
}

// restate returns a SET in its usual words, or nothing if it is wrong.
func (v *View) restate(typed []string) string {
	if len(typed) > 0 {
		if s, f := v.setting(&words{all: typed, next: 1}); f == nil {
			return s.String()
		}
	}
	return ""
}
