package diplomacy

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/spelling"
)

// hinter puts the bot's orders for a power into words. It knows only the position that the power sees.
type hinter struct {
	powerOrders
	// fates has that of the unit in each place, over the futures that the bot imagined, if it imagined any.
	fates   map[*Place]fate
	futures int
}

// fate counts the futures in which a move succeeds, and those in which it fails in a stand-off with a rival.
type fate struct{ arrives, blocks int }

// Hint returns the bot's orders for this phase, with a reason for each. It leaves the player's votes alone.
func (v *View) Hint(rng *rand.Rand, skill engine.Skill) (hint engine.Hint) {
	if !v.playing() || v.own.ordersNeeded() == 0 {
		return hint
	}
	h := hinter{powerOrders: v.own}
	var s *searcher
	h.Orders, s = v.think(rng, skill)
	if s != nil && s.sides != nil {
		h.futures = len(s.sides[0].plans)
		h.fates = s.fates(h.Orders)
	}
	for _, o := range h.Orders {
		reasons := only(h.why(o), func(reason string) bool { return reason != "" })
		hint.Orders = append(hint.Orders, engine.Suggestion{Order: o.String(), Reason: strings.Join(reasons, " ")})
	}
	hint.Remarks = h.background(v.Fog)
	return hint
}

// fates plays a plan against each future.
func (s *searcher) fates(p plan) map[*Place]fate {
	fates := map[*Place]fate{}
	own := s.sides[0]
	for future := range own.plans {
		s.worthOf(own, p, []int{future})
		occupied, contested := s.resolver.aftermath(own.power)
		for i := range s.resolver.units {
			x := &s.resolver.units[i]
			f := fates[x.Unit.At]
			if x.moved() {
				f.arrives++
			} else if x.Verb == Move && contested.Has(x.To) && !occupied.Has(x.To) {
				f.blocks++
			}
			fates[x.Unit.At] = f
		}
	}
	return fates
}

// aftermath gives the provinces that have a unit once the moves are made, and those that a power's rivals failed to enter.
func (rs *resolver) aftermath(power *Power) (occupied, contested board.Set) {
	for i := range rs.units {
		x := &rs.units[i]
		if x.moved() {
			occupied.Add(x.To)
			continue
		}
		occupied.Add(x.Unit.At)
		if x.Verb == Move && x.Unit.Power != power {
			contested.Add(x.To)
		}
	}
	return occupied, contested
}

func (h hinter) background(fog bool) (remarks []string) {
	switch {
	case h.phase.Stage() == Adjustments:
		remarks = append(remarks, fmt.Sprintf("Each supply centre keeps one unit. You have %s and %s.",
			spelling.Count(h.pos.countCentres(h.power), "centre"), spelling.Count(h.pos.countUnits(h.power), "unit")))
	case h.phase.Season() == "Fall":
		remarks = append(remarks, "This is Fall, so any supply centre in which you end the season becomes yours. Each centre keeps one unit.")
	default:
		remarks = append(remarks, "A supply centre becomes yours only if you stand in it at the end of Fall. Each centre keeps one unit.")
	}
	if h.futures > 0 {
		remarks = append(remarks, fmt.Sprintf("The bot does not know the other powers' orders. It made %d guesses at them, and fitted its plan to those, "+
			"so it may be too hopeful.", h.futures))
	}
	if fog {
		remarks = append(remarks, "It sees only what you see, so units in the fog may upset its plan.")
	}
	return remarks
}

func (h hinter) why(o Order) []string {
	switch {
	case o.Verb == Build:
		return []string{fmt.Sprintf("Puts a new %s in %s.", o.Unit.Kind.Noun(), o.Unit.At.Name()), h.guard(o.Unit.At), h.onward(o.Unit.Kind, o.Unit.At)}
	case o.Verb == Disband && h.phase.Stage() == Retreats:
		return []string{"Every province to which this unit could retreat is needed by another of yours, so it leaves the board."}
	case o.Verb == Disband:
		return []string{"You have more units than centres, and the bot rates your position best without this one.", h.onward(o.Unit.Kind, o.Unit.At)}
	case o.Verb == Move && h.phase.Stage() == Retreats:
		return h.whyRetreat(o)
	case o.Verb == Move:
		return h.whyMove(o)
	case o.Verb == Support:
		return h.whySupport(o)
	case o.Verb == Convoy:
		return h.whyConvoy(o)
	}
	return []string{h.stay(o.Unit, "Stays in "+o.Unit.At.Name()+". The bot found nothing better for it to do.")}
}

// unitName is a unit within a sentence.
func (h hinter) unitName(u Unit) string {
	u = h.pos.unitAt(u.At)
	owner := "the " + u.Power.Adjective()
	if u.Power == h.power {
		owner = "your"
	}
	return fmt.Sprintf("%s %s in %s", owner, u.Kind.Noun(), u.At.Province().Name())
}

// unitNames lists one or two rivals, and counts any more.
func (h hinter) unitNames(units []Unit, conjunction string) string {
	if len(units) > 2 {
		return fmt.Sprint("the ", len(units), " rival units nearby")
	}
	var names []string
	for _, u := range units {
		names = append(names, h.unitName(u))
	}
	return spelling.List(names, conjunction)
}

// rivals are the other powers' units that are seen to be next to a province.
func (h hinter) rivals(p *Place) []Unit {
	return only(h.pos.unitsOf(nil), func(u Unit) bool {
		return u.Power != h.power && u.Power != h.pos.board.Neutral && reaches(u, p.Province())
	})
}

// wanted reports whether a province is a centre that the power does not own.
func (h hinter) wanted(p *Place) bool { return p.Province().Centre() && h.pos.holder(p) != h.power }

// describe names a province, and says whose centre it is if it is one.
func (h hinter) describe(p *Place) string {
	p = p.Province()
	switch holder := h.pos.holder(p); {
	case !p.Centre():
		return p.Name()
	case h.pos.unseen.Has(p):
		return p.Name() + ", a supply centre"
	case holder == nil:
		return p.Name() + ", a supply centre that nobody owns"
	case holder == h.power:
		return p.Name() + ", your own supply centre"
	default:
		return fmt.Sprintf("%s, a supply centre that %s owns", p.Name(), holder)
	}
}

// guard says who threatens one of the power's own centres, if anyone.
func (h hinter) guard(p *Place) string {
	rivals := h.rivals(p)
	if !p.Province().Centre() || h.wanted(p) || rivals == nil {
		return ""
	}
	return fmt.Sprintf("It guards that centre against %s.", h.unitNames(rivals, "and"))
}

// stay says what a unit gains by not moving, or else some other words.
func (h hinter) stay(u Unit, otherwise string) string {
	if !h.wanted(u.At) && h.guard(u.At) == "" {
		return otherwise
	}
	if h.wanted(u.At) && h.phase.Season() == "Fall" {
		return fmt.Sprintf("By staying, it takes %s.", h.describe(u.At))
	}
	return strings.TrimSpace(fmt.Sprintf("It stays in %s. %s", h.describe(u.At), h.guard(u.At)))
}

// onward names the nearest centres that the power lacks, for a unit in some place that goes by its own moves.
func (h hinter) onward(kind Kind, from *Place) string {
	const mostNamed = 3
	seen := []*Place{from}
	edge := seen
	for moves := 1; len(edge) > 0; moves++ {
		reached := len(seen)
		var goals []string
		for _, p := range edge {
			for _, next := range only(p.Neighbours(kind), func(next *Place) bool { return !slices.Contains(seen, next) }) {
				seen = append(seen, next)
				if name := next.Province().Name(); h.wanted(next) && next.Province() != from.Province() && !slices.Contains(goals, name) {
					goals = append(goals, name)
				}
			}
		}
		if goals != nil {
			goals = goals[:min(len(goals), mostNamed)]
			centres := "a supply centre"
			if len(goals) > 1 {
				centres = "supply centres"
			}
			return fmt.Sprintf("There it is %s from %s, %s that you lack.", spelling.Count(moves, "move"), spelling.List(goals, "and"), centres)
		}
		edge = seen[reached:]
	}
	return ""
}

func (h hinter) whyRetreat(o Order) []string {
	retreat, _ := h.pos.retreatFrom(o.Unit.At)
	choice := "It is the only place open to it."
	if len(retreat.To) > 1 {
		choice = fmt.Sprintf("The bot rates that best of the %d places open to it.", len(retreat.To))
	}
	return []string{"Saves the unit by retreating to " + h.describe(o.To) + ".", choice, h.guard(o.To), h.onward(o.Unit.Kind, o.To)}
}

// supporters are the power's units that the hint has support an order.
func (h hinter) supporters(o Order) []Order {
	return only(h.Orders, func(aid Order) bool {
		return aid.Verb == Support && aid.Aided.At.Province() == o.Unit.At.Province() && h.matches(aid)
	})
}

// matches reports whether the unit that an order aids is one of the power's, and is told to do what is aided.
func (h hinter) matches(aid Order) bool {
	aided, ordered := h.orderOf(h.pos.unitAt(aid.Aided.At))
	if aid.To == nil {
		return ordered && aided.Verb != Move
	}
	return ordered && aided.Verb == Move && aided.To.Province() == aid.To.Province()
}

func (h hinter) whyMove(o Order) []string {
	occupant := h.pos.unitAt(o.To)
	attacks := occupant.Exists() && occupant.Power != h.power
	strength := 1 + len(h.supporters(o))
	rivals := h.rivals(o.To)
	how := "Moves to "
	if h.bySea(o) {
		how = "Goes by sea to "
	} else if h.wanted(o.To) {
		how = "Goes for "
	}
	reasons := []string{how + h.describe(o.To) + "."}
	switch {
	case attacks && strength == 1:
		reasons = append(reasons, fmt.Sprintf("Alone it cannot drive out %s, but it gets in if that leaves, and may cut a support that it gives.", h.unitName(occupant)))
	case attacks:
		reasons = append(reasons, fmt.Sprintf("With support it has a strength of %d against %s.", strength, h.unitName(occupant)))
	case h.guard(o.To) != "":
		reasons = append(reasons, h.guard(o.To))
	case rivals != nil:
		reasons = append(reasons, spelling.Capitalise(h.unitNames(rivals, "or"))+" could go there too, and equal moves keep each other out.")
	}
	if !h.wanted(o.To) && h.guard(o.To) == "" {
		reasons = append(reasons, h.onward(o.Unit.Kind, o.To))
	}
	if f := h.fates[o.Unit.At]; h.futures > 0 && (attacks || rivals != nil || f.arrives < h.futures) {
		reasons = append(reasons, h.chances(o.Unit, f))
	}
	return reasons
}

// chances words a move's fate, and what is left if it is more likely to fail.
func (h hinter) chances(u Unit, f fate) string {
	chances := fmt.Sprintf("It gets there in %d of the bot's %d guesses", f.arrives, h.futures)
	switch {
	case f.blocks > 0 && f.arrives == 0:
		chances = fmt.Sprintf("It is not expected to get there, but it keeps a rival out in %d of the bot's %d guesses", f.blocks, h.futures)
	case f.arrives == 0:
		chances = "It gets there only if the others do what the bot does not expect"
	case f.blocks > 0:
		chances += fmt.Sprintf(", and keeps a rival out in %d", f.blocks)
	}
	if 2*f.arrives >= h.futures {
		return chances + "."
	}
	return fmt.Sprintf("%s. If it fails, it is still in %s.", chances, h.describe(u.At))
}

func (h hinter) whySupport(o Order) []string {
	aided := h.unitName(o.Aided)
	var reason string
	switch rivals := h.rivals(o.Aided.At); {
	case o.To != nil:
		reason = fmt.Sprintf("Adds its strength to a move by %s to %s.", aided, o.To.Province().Name())
	case rivals != nil:
		reason = fmt.Sprintf("Helps %s to hold against %s.", aided, h.unitNames(rivals, "and"))
	default:
		reason = fmt.Sprintf("Helps %s to hold. No rival is seen next to that, but a support costs nothing.", aided)
	}
	return []string{reason, h.idle(o), h.stay(o.Unit, "")}
}

func (h hinter) whyConvoy(o Order) []string {
	return []string{fmt.Sprintf("Offers to carry %s across the sea to %s.", h.unitName(o.Aided), o.To.Province().Name()), h.idle(o)}
}

// idle admits to a support or a convoy for something that the hint does not order.
func (h hinter) idle(aid Order) string {
	switch {
	case h.matches(aid):
		return ""
	case h.pos.unitAt(aid.Aided.At).Power == h.power:
		return "That unit has another order, so this one only holds."
	}
	return "That counts only if its owner gives it that very order."
}
