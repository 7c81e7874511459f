package club

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer"
)

// words is what is left to read of a command.
type words struct {
	verb       verb
	rest, text []string
	commas     commas
	// typedVerb is the verb as its writer spelt it, if that is known.
	typedVerb string
}

// command is what to call the command in a refusal.
func (w *words) command() string { return cmp.Or(w.typedVerb, w.verb.String()) }

func (w *words) empty() bool { return len(w.rest) == 0 }

// peek is the next word, or nothing.
func (w *words) peek() string {
	if w.empty() {
		return ""
	}
	return w.rest[0]
}

func (w *words) next() string {
	word := w.peek()
	w.rest = w.rest[min(1, len(w.rest)):]
	return word
}

// take passes over the next word if it is one of some, in any case.
func (w *words) take(keywords ...string) bool {
	found := !w.empty() && slices.Contains(keywords, strings.ToUpper(w.peek()))
	if found {
		w.next()
	}
	return found
}

// all takes the rest as one text.
func (w *words) all() string {
	text := strings.Join(w.rest, " ")
	w.rest = nil
	return text
}

// end refuses any word that is left.
func (w *words) end() error {
	if w.empty() {
		return nil
	}
	return wrong("%q is not understood here. HELP %s says what can be written.", w.peek(), w.command())
}

func (w *words) lacks(what string) error {
	return wrong("%s needs %s. HELP %s gives examples.", w.command(), what, w.command())
}

// number takes a whole number, if one is next.
func (w *words) number() (int, bool) {
	n, err := strconv.ParseUint(strings.TrimPrefix(w.peek(), "#"), 10, 30)
	if err == nil {
		w.next()
	}
	return int(n), err == nil
}

// length takes a length of time, which must be within bounds.
func (w *words) length(least, most time.Duration) (time.Duration, error) {
	w.take("BY", "FOR", "IN")
	d, taken := clock.ReadLength(w.rest)
	w.rest = w.rest[taken:]
	if taken == 0 {
		return 0, w.lacks("a length of time, such as 3 days or 36 hours")
	}
	if d < least || d > most {
		return 0, wrong("That must be from %s to %s.", spelling.Length(least), spelling.Length(most))
	}
	return d, nil
}

// email takes an address.
func (m *Meeting) email(w *words) (string, error) {
	// Mail programs turn an address into a link, and write that after it.
	typed, _, _ := strings.Cut(strings.TrimLeft(w.next(), "<["), "<mailto:")
	for strings.Contains(w.peek(), "mailto:") {
		w.next()
	}
	address, err := mailer.ParseAddress(strings.TrimPrefix(strings.TrimRight(typed, ">]"), "mailto:"))
	switch {
	case err != nil:
		return "", w.lacks("a mail address, such as anne@example.org")
	case strings.EqualFold(address, m.Address):
		return "", wrong("That is the moderator's own address.")
	}
	return address, nil
}

// rules takes the name or title of a game, if one is next.
func (m *Meeting) rules(w *words) (engine.About, bool) {
	if m.rulesCalled == nil {
		m.rulesCalled = map[string]*engine.About{}
		for _, rules := range slices.Backward(m.Rules) {
			about := rules.About()
			m.rulesCalled[spelling.Fold(about.Name)] = &about
			m.rulesCalled[spelling.Fold(about.Title)] = &about
		}
		m.firstRules = m.Rules[0].About()
	}
	// The longest run of words wins.
	about := &m.firstRules
	taken := 0
	typed := ""
	for i, word := range w.rest[:min(4, len(w.rest))] {
		typed += spelling.Fold(word)
		if named := m.rulesCalled[typed]; named != nil {
			about = named
			taken = i + 1
		}
	}
	w.rest = w.rest[taken:]
	return *about, taken > 0
}

func (m *Meeting) ruleNames() (names []string) {
	for _, rules := range m.Rules {
		names = append(names, rules.About().Name)
	}
	return names
}

// role takes one of some roles, if it is next. "the Zulus" names zulu.
func (w *words) role(roles []engine.Role) (engine.Role, bool) {
	rest := *w
	rest.take("THE")
	typed := strings.ToLower(rest.next())
	for _, role := range roles {
		if typed == string(role) || typed == string(role)+"s" {
			*w = rest
			return role, true
		}
	}
	return "", false
}
