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
	hidden  bool
}

func (editEvent) Kind() string               { return "edit" }
func (e editEvent) Witnesses() []engine.Role { return witnessesIf(e.hidden) }

const editForms = "Each line is like one of these: France A Bur, REMOVE Bur, France OWNS Bel, NEUTRAL Bel."

// Edit changes the units and the owners of centres. Everyone then orders the phase afresh.
func (s *state) Edit(lines []string) ([]engine.Event, error) {
	edited := *s
	edited.pos = s.pos.clone()
	var changes []string
	for _, line := range lines {
		w := s.lexicon.split(line, false)
		change := edited.pos.edit(w, s.fog)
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
	s.pos.takeLand()
	s.beginStep()
	s.Edits = changes
	for _, power := range s.powers() {
		s.OrderSets[power.Index()] = orderSet{Held: s.OrderSets[power.Index()].Held}
	}
	return []engine.Event{editEvent{Changes: changes, hidden: s.fog}}, nil
}

// edit makes one change, and returns it as a sentence. If it cannot, the words have a mistake.
func (pos *position) edit(w *words, inFog bool) string {
	if w.take(disbandWords...) {
		return pos.editOut(w, inFog)
	}
	if !isKind(w.peek(1)) && w.take("neutral") {
		return pos.editOwner(w, nil)
	}
	power := w.lexicon.powers[w.peek(0)]
	if power == nil {
		w.fail("This does not start with a power, REMOVE or NEUTRAL. %s", editForms)
		return ""
	}
	w.tokens = w.tokens[1:]
	if power != pos.board.Neutral && w.take("owns") {
		return pos.editOwner(w, power)
	}
	u := w.unit()
	u.Power = power
	switch {
	case w.mistake != "":
	case u.Kind == 0:
		w.fail("Say what is to stand there: A for an army, or F for a fleet.")
	case u.Kind == Fleet && u.At.Province().Coasts() != nil && u.At == u.At.Province():
		w.fail("Say on which coast the fleet is to stand: %s.", spelling.List(u.At.Province().Coasts(), "or"))
	case !u.At.Admits(u.Kind):
		w.fail("No %s can stand in %s.", u.Kind.Noun(), u.At.Name())
	default:
		pos.put(u)
	}
	return fmt.Sprintf("%s has %s in %s.", power, withArticle(u.Kind), u.At.Name())
}

// editOut removes the unit that stands in a province or, if none does, the one that is dislodged from it.
func (pos *position) editOut(w *words, inFog bool) string {
	at := w.unit().At
	u := pos.unitAt(at)
	retreat, dislodged := pos.retreatFrom(at)
	switch {
	case w.mistake != "":
	case u.Exists():
		pos.remove(u)
	case dislodged:
		u = retreat.Unit
		pos.retreats = slices.DeleteFunc(pos.retreats, func(r Retreat) bool { return r.Unit == u })
	case inFog:
		// A refusal would tell the master what stands there.
		return fmt.Sprintf("There was no unit to remove in %s.", at.Name())
	default:
		w.fail("There is no unit in %s.", at.Name())
	}
	return fmt.Sprintf("The %s %s in %s is removed.", u.Power.Adjective(), u.Kind.Noun(), at.Province().Name())
}

func (pos *position) editOwner(w *words, owner *Power) string {
	p := w.place().Province()
	if !p.Centre() {
		w.fail("%s is not a supply centre.", p.Name())
		return ""
	}
	pos.give(p, owner)
	if owner == nil {
		return fmt.Sprintf("Nobody owns %s.", p.Name())
	}
	return fmt.Sprintf("%s owns %s.", owner, p.Name())
}

// closeRetreats bars retreats to provinces that are now occupied. A unit that is left with none is destroyed.
func (pos *position) closeRetreats() {
	var open []Retreat
	for _, retreat := range pos.retreats {
		retreat.To = slices.DeleteFunc(slices.Clone(retreat.To), func(to *Place) bool { return pos.unitAt(to).Exists() })
		if len(retreat.To) > 0 {
			open = append(open, retreat)
		}
	}
	pos.retreats = open
}
