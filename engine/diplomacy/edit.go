package diplomacy

import (
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// editEvent is a master's changes to the position, as they were understood.
type editEvent struct {
	Changes []string `json:"changes"`
}

func (editEvent) Kind() string             { return "edit" }
func (editEvent) Witnesses() []engine.Role { return nil }

const editForms = "Each line is like one of these: France A Bur, REMOVE Bur, France OWNS Bel, NEUTRAL Bel."

// Edit changes the units and the owners of centres. Everyone then orders the phase afresh.
func (s *state) Edit(lines []string) ([]engine.Event, error) {
	edited := *s
	edited.pos = s.pos.clone()
	var changes []string
	for _, line := range lines {
		w := split(line, false)
		change := edited.pos.edit(w)
		if !w.done() {
			w.fail("%q is not understood. %s", w.rest(), editForms)
		}
		if w.mistake != "" {
			return nil, engine.Uncorrectable("In %q: %s", line, w.mistake)
		}
		changes = append(changes, change)
	}
	edited.pos.closeRetreats()
	if len(edited.active()) < 2 {
		return nil, engine.Uncorrectable("That would leave fewer than two powers in play. ADJUDICATE ends a game.")
	}
	*s = edited
	s.Turn++
	s.Played = nil
	s.Edits = changes
	for _, power := range Powers() {
		s.OrderSets[power] = orderSet{Held: s.OrderSets[power].Held}
	}
	return []engine.Event{editEvent{Changes: changes}}, nil
}

// edit makes one change, and returns it as a sentence. If it cannot, the words have a mistake.
func (pos *position) edit(w *words) string {
	if w.take(disbandWords...) {
		return pos.editOut(w)
	}
	if w.take("neutral") {
		return pos.editOwner(w, 0)
	}
	power := powerNamed(w.peek(0))
	if power == 0 {
		w.fail("This does not start with a power, REMOVE or NEUTRAL. %s", editForms)
		return ""
	}
	w.tokens = w.tokens[1:]
	if w.take("owns") {
		return pos.editOwner(w, power)
	}
	u := w.unit()
	u.Power = power
	switch {
	case w.mistake != "":
	case u.Kind == 0:
		w.fail("Say what is to stand there: A for an army, or F for a fleet.")
	case u.Kind == Fleet && u.At.Province().Coasts() != nil && u.At == u.At.whole():
		w.fail("Say on which coast the fleet is to stand: %s.", spelling.List(u.At.Province().Coasts(), "or"))
	case !u.At.admits(u.Kind):
		w.fail("No %s can stand in %s.", u.Kind.Noun(), u.At.Name())
	default:
		pos.put(u)
	}
	return fmt.Sprintf("%s has %s in %s.", power, withArticle(u.Kind), u.At.Name())
}

// editOut removes the unit that stands in a province or, if none does, the one that is dislodged from it.
func (pos *position) editOut(w *words) string {
	at := w.unit().At
	u := pos.unitAt(at)
	retreat, dislodged := pos.retreatFrom(at)
	switch {
	case w.mistake != "":
	case u.exists():
		pos.remove(u)
	case dislodged:
		u = retreat.Unit
		pos.retreats = slices.DeleteFunc(pos.retreats, func(r Retreat) bool { return r.Unit == u })
	default:
		w.fail("There is no unit in %s.", at.Name())
	}
	return fmt.Sprintf("The %s %s in %s is removed.", u.Power.Adjective(), u.Kind.Noun(), at.Province().Name())
}

func (pos *position) editOwner(w *words, owner Power) string {
	p := w.place().Province()
	if !p.Centre() {
		w.fail("%s is not a supply centre.", p.Name())
		return ""
	}
	pos.owners[p] = owner
	if owner == 0 {
		return fmt.Sprintf("Nobody owns %s.", p.Name())
	}
	return fmt.Sprintf("%s owns %s.", owner, p.Name())
}

// closeRetreats bars retreats to provinces that are now occupied. A unit that is left with none is destroyed.
func (pos *position) closeRetreats() {
	var open []Retreat
	for _, retreat := range pos.retreats {
		retreat.To = slices.DeleteFunc(slices.Clone(retreat.To), func(to Place) bool { return pos.unitAt(to).exists() })
		if len(retreat.To) > 0 {
			open = append(open, retreat)
		}
	}
	pos.retreats = open
}

func (pos position) clone() position {
	pos.retreats = slices.Clone(pos.retreats)
	return pos
}
