package diplomacy

import (
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/spelling"
)

// These bound what one power can have held.
const mostHeldLines, mostYearsAhead = 300, 5

// heading reads a title such as "French orders for Fall 1901". Its phase or its power may be left out.
func (r *reader) heading(text string) (phase Phase, power *Power, ok bool) {
	var rest []string
	w := r.split(text, false)
	for _, t := range w.tokens {
		if named := r.lexicon.powers[t.word]; named != nil {
			power = named
		} else if !slices.Contains([]string{"my", "orders", "order", "for", "s", moveSign}, t.word) || t.word == "s" && power == nil {
			rest = append(rest, t.word)
		}
	}
	phase, err := r.lexicon.board.ReadPhase(strings.Join(rest, " "))
	// A season alone takes in its retreats.
	if err == nil && phase+1 == r.phase && phase.Stage() == Moves {
		phase = r.phase
	}
	return phase, power, err == nil || rest == nil && !w.done()
}

// openPhase says which phase the lines below are for.
func (r *reader) openPhase(text string) engine.Line {
	r.closePhase()
	phase, err := r.lexicon.board.ReadPhase(text)
	r.named = true
	r.badPhase = true
	switch {
	case err != nil:
		return wrong("", "%s.", spelling.Capitalise(err.Error()))
	case phase < r.phase:
		return wrong("", "%s has been played. The game is at %s.", phase, r.phase)
	case phase.Year() > r.phase.Year()+mostYearsAhead:
		return wrong("", "Orders can be sent no more than %d years ahead. The game is at %s.", mostYearsAhead, r.phase)
	}
	r.badPhase = false
	if phase > r.phase {
		r.later = phase
	}
	return accepted("PHASE %s", phase)
}

// closePhase keeps what has been gathered for a later phase. It ends any IF that is open.
func (r *reader) closePhase() {
	if r.held != nil {
		ranked := !r.version1 && r.later.Stage() == Adjustments
		r.Held = append(slices.Clip(r.Held), Held{Phase: r.later, Lines: r.held, Ranked: ranked})
	}
	r.later = 0
	r.held = nil
	r.branches = nil
}

func (r *reader) hold(o typedOrder) engine.Line {
	lines := len(r.held)
	for _, letter := range r.Held {
		lines += len(letter.Lines)
	}
	if lines >= mostHeldLines {
		return wrong("", "You have %d lines held for later phases, which is the most allowed. CLEAR drops them.", lines)
	}
	if !r.version1 && o.Unit.Power != nil && o.Unit.Power != r.power {
		return wrong("", "You play %s, and can give no orders for %s.", r.power, o.Unit.Power)
	}
	line := r.checkAhead(o)
	if line.Verdict == engine.Accepted {
		r.held = append(r.held, line.Note)
	}
	return line
}

// checkAhead checks an order as far as that can be done before its position is known.
func (r *reader) checkAhead(o typedOrder) engine.Line {
	phase := r.later
	fits := map[Stage][]Verb{Moves: {Hold, Move, Support, Convoy}, Retreats: {Move, Disband}, Adjustments: {Build, Waive, Disband}}
	if !slices.Contains(fits[phase.Stage()], o.Verb) || o.retreating && phase.Stage() != Retreats {
		return wrong("", "This is not an order for %s, which the PHASE above it names.", phase)
	}
	site := o.Unit.At.Province()
	needsHome := r.pos.board.Builds == board.OwnHome || r.pos.board.Builds == board.AnyHome
	if o.Verb == Build && needsHome && site.Home() == nil {
		return wrong("", "%s is not a home centre.", o.Unit.At.Name())
	}
	if o.Verb == Build && !site.Centre() {
		return wrong("", "%s is not a supply centre.", o.Unit.At.Name())
	}
	carries := (*Place).Convoys
	if phase.Stage() == Retreats {
		carries = noFerry
	}
	for _, at := range spots(site) {
		for _, kind := range []Kind{Army, Fleet} {
			_, f := destination(Unit{Kind: kind, At: at}, o.To, carries)
			kindFits := at.Admits(kind) && (o.Unit.Kind == 0 || o.Unit.Kind == kind)
			if o.Verb != Move || f == noFault && kindFits {
				return accepted("%s", o.Order)
			}
		}
	}
	return wrong("", "No %s in %s could go to %s.", o.Unit.Kind.Noun(), o.Unit.At.Name(), o.To.Name())
}
