package zuluwar

import (
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// vocabulary recognises the names that one side can use in its orders.
type vocabulary struct {
	side engine.Role
	sc   *Scenario
}

func (v *View) vocabulary() vocabulary { return vocabulary{side: v.Role, sc: v.Scenario} }

func (v vocabulary) ownNames() []*spelling.Names {
	if v.side == Zulu {
		return []*spelling.Names{&v.sc.impiNames, &v.sc.ibuthoNames}
	}
	return []*spelling.Names{&v.sc.columnNames}
}

func (v vocabulary) namesExactly(word string) bool {
	return slices.ContainsFunc(v.ownNames(), func(names *spelling.Names) bool {
		_, ok := names.Exact(word)
		return ok
	})
}

// unitAt counts the words at a position that name one of this side's units.
// Short prefixes are too like ordinary words to count, unless squares follow.
func (v vocabulary) unitAt(typed []string, at int) int {
	for _, names := range v.ownNames() {
		w := words{all: typed, next: at}
		if things, n := w.find(names); len(things) > 0 && (len(w.peek()) >= 3 || at < 2 && v.isPath(typed[at+n:])) {
			return n
		}
	}
	return 0
}

func (v vocabulary) nearUnit(word string) (string, bool) {
	for _, names := range v.ownNames() {
		if name, ok := names.Nearest(word); ok {
			return name, true
		}
	}
	return "", false
}

// isPath reports whether words are a path and nothing else.
func (v vocabulary) isPath(typed []string) bool {
	w := words{all: typed}
	found := false
	for w.more() {
		if isJoiner(w.peek()) {
			w.next++
			continue
		}
		// A place counts only after a word such as "to": alone it may be a sign-off.
		if !spelling.IsNumber(w.peek()) && w.next == 0 {
			return false
		}
		if _, f := w.square(v.sc); f != nil {
			return false
		}
		found = true
	}
	return found
}

// unitNames are the units that can have an order of their own on a topic.
func (v vocabulary) unitNames(t topic) *spelling.Names {
	switch {
	case v.side != Zulu:
		return &v.sc.columnNames
	case t == topicLosses:
		return &v.sc.ibuthoNames
	case t == topicHorns:
		return &v.sc.zuluNames
	}
	return &v.sc.impiNames
}

func (v vocabulary) unitKind(t topic) string {
	switch v.unitNames(t) {
	case &v.sc.columnNames:
		return "column"
	case &v.sc.ibuthoNames:
		return "ibutho"
	case &v.sc.zuluNames:
		return "impi or ibutho"
	}
	return "impi"
}

func (v vocabulary) isImpi(unit string) bool { return slices.Contains(v.sc.impiNames.All(), unit) }
