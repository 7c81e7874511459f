package club

import (
	"cmp"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// about describes some rules. Those that this program lacks have only their name.
func (m *Meeting) about(rules string) engine.About {
	if found, err := m.Rules.Find(rules); err == nil {
		return found.About()
	}
	return engine.About{Name: rules, Title: rules}
}

// title is what a pool's game is called. One that shares its title with some rules is told from them.
func (m *Meeting) title(pool string) string {
	rules, folded, own := strings.Cut(pool, ":")
	if !own {
		return m.about(rules).Title
	}
	title, _ := m.Tx.Title(pool) // A damaged one has already failed the transaction.
	if _, shared := m.rules(&words{rest: []string{folded}}); shared {
		return title + " (" + rules + ")"
	}
	return cmp.Or(title, m.shelved(folded).Title, folded)
}

// boxed is the rules that take boxes, if the club has any.
func (m *Meeting) boxed() (engine.About, bool) {
	for _, rules := range m.Rules {
		if about := rules.About(); about.Entitle != nil {
			return about, true
		}
	}
	return m.Rules[0].About(), false
}

// usual is the game that is meant when none is named.
func (m *Meeting) usual() engine.About {
	if about, _ := m.boxed(); m.from.Boxes != nil {
		return about
	}
	return m.Rules[0].About()
}

// shelved returns the bill for a built-in box, by its folded name or title. It is empty if there is none.
func (m *Meeting) shelved(folded string) store.GameSpec {
	if m.shelf == nil {
		about, _ := m.boxed()
		m.shelf = map[string]store.GameSpec{}
		for name, box := range about.Variants {
			bill := store.GameSpec{Rules: about.Name, Title: about.OwnTitle(box), Scenario: name}
			m.shelf[spelling.Fold(name)], m.shelf[spelling.Fold(bill.Title)] = bill, bill
		}
	}
	return m.shelf[folded]
}

// knownTitle takes the name of a built-in box, or a title that has been used in the club, if one is next.
func (m *Meeting) knownTitle(w *words) (store.GameSpec, bool) {
	about, boxed := m.boxed()
	rest := *w
	rest.take(strings.ToUpper(about.Name))
	for n := min(12, len(rest.rest)); n > 0 && boxed; n-- {
		typed := strings.Join(rest.rest[:n], " ")
		bill := m.shelved(spelling.Fold(typed))
		if title, err := m.Tx.Title(store.GameSpec{Rules: about.Name, Title: typed}.Pool()); err == nil {
			bill.Rules = about.Name
			bill.Title = title
		}
		if bill.Title != "" {
			w.rest = rest.rest[n:]
			return bill, true
		}
	}
	return store.GameSpec{}, false
}

// pool takes the name of some rules, a known title, or TITLE and a new one. With none, it is the club's first game.
func (m *Meeting) pool(w *words) (store.GameSpec, bool) {
	rest := *w
	about, named := m.rules(&rest)
	boxed, _ := m.boxed()
	if (!named || about.Entitle != nil) && boxed.Entitle != nil && rest.take("TITLE") {
		if _, title, err := boxed.Entitle(nil, rest.all()); err == nil && title != "" {
			*w = rest
			return store.GameSpec{Rules: boxed.Name, Title: title, Scenario: m.shelved(spelling.Fold(title)).Scenario}, true
		}
	}
	if !named || about.Entitle != nil {
		if bill, known := m.knownTitle(w); known {
			return bill, true
		}
	}
	about, named = m.rules(w)
	return store.GameSpec{Rules: about.Name}, named
}

// readTitle takes out TITLE and its words, which run to a term or the end. It or BOX says which rules are meant.
func (x *wish) readTitle(m *Meeting, w *words) error {
	place := func(keyword string) int {
		return slices.IndexFunc(w.rest, func(word string) bool { return strings.EqualFold(word, keyword) })
	}
	at := place("TITLE")
	if at >= 0 || place("BOX") >= 0 {
		x.about, _ = m.boxed()
	}
	if at < 0 {
		return nil
	}
	end := at + 1
	for ; end < len(w.rest); end++ {
		if end > at+1 && startsTerm(w.rest[end:]) {
			break
		}
	}
	x.Title = strings.Join(w.rest[at+1:end], " ")
	w.rest = slices.Concat(w.rest[:at], w.rest[end:])
	if x.Title == "" {
		return wrong("After TITLE, write that of the game which is to be played at the table.")
	}
	return nil
}

// startsTerm is false of the White in "Red Star White Star", and true of "Players 3".
func startsTerm(rest []string) bool {
	word := strings.ToUpper(rest[0])
	_, length := clock.ReadLength(rest)
	titled := rest[0] != word && rest[0] != strings.ToLower(word) && (len(rest) == 1 || !numbered.MatchString(rest[1]))
	return length > 0 || !titled && (word == "AS" || slices.Contains(termWords, word))
}

// ownLadder is the one that the sender is on, if there is only one.
func (m *Meeting) ownLadder() (bill store.GameSpec, found bool) {
	ladders, _ := m.Tx.Ladders() // A damaged one has already failed the transaction.
	ladders = slices.DeleteFunc(ladders, func(l store.Ladder) bool { return rungOf(l, m.from.ID) < 0 })
	if len(ladders) != 1 {
		return bill, false
	} else if _, title, titled := strings.Cut(ladders[0].Rules, ":"); titled {
		return m.knownTitle(&words{rest: []string{title}})
	}
	return store.GameSpec{Rules: ladders[0].Rules}, true
}

// pack settles the box and title of a game that takes them, if the command is one that chooses the game.
func (x *wish) pack(m *Meeting, chooses bool) error {
	if x.about.Relays && x.Late == store.StandIn {
		x.Late = store.DefaultOrders
		if m.Late != store.StandIn {
			return wrong("The bot knows no game that is played at a table, so it cannot stand in. Agree another outcome with LATE.")
		}
	}
	if x.Scenario == "" && m.from.Boxes == nil && x.about.Entitle != nil {
		x.Scenario = m.shelved(spelling.Fold(x.Title)).Scenario
	}
	boxes := m.from.Boxes
	box := x.about.Variants[x.Scenario]
	name := ""
	switch {
	case !chooses:
		return nil
	case x.about.Entitle == nil && (x.Title != "" || x.attached):
		return wrong("Only a table takes a TITLE or a box, and %s has rules of its own.", x.about.Title)
	case x.about.Entitle == nil:
		return nil
	case x.attached && boxes == nil:
		return wrong("No box is attached. Its name must end in .toml.")
	case len(boxes) > 1 || boxes != nil && x.Scenario != "":
		return wrong("A table has one box. Attach one, or name one that is built in.")
	case boxes != nil && len(boxes[0].Data) == 0:
		return wrong("The box %s is empty.", boxes[0].Name)
	case boxes != nil:
		x.Box = mailer.DecodeText(boxes[0].Data)
		box = []byte(x.Box)
		name = boxes[0].Name
	}
	if _, _, err := x.about.Entitle(box, ""); err != nil {
		const most = 10
		faults := strings.Split(err.Error(), "\n")
		return wrong("The box %s cannot be used: %s", name, strings.Join(faults[:min(most, len(faults))], "; "))
	}
	_, title, err := x.about.Entitle(box, x.Title)
	x.Title = title
	if err != nil {
		return wrong("%s.", spelling.Capitalise(err.Error()))
	}
	return m.Tx.KeepTitle(x.GameSpec)
}
