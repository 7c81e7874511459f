package diplomacy

import (
	"math/rand/v2"
	"slices"

	"github.com/induna/induna/engine/diplomacy/board"
)

// plan is a valid order for each of one power's units, always in the same order of units.
type plan []Order

// orderIn returns the order of the plan's unit in a province, or nil.
func (p plan) orderIn(place *Place) *Order {
	for i := range p {
		if p[i].Unit.At.Province() == place.Province() {
			return &p[i]
		}
	}
	return nil
}

// vary changes one unit's order at random, with any others that such a change would call for.
func (p plan) vary(rng *rand.Rand) {
	o := &p[rng.IntN(len(p))]
	switch chance := rng.IntN(20); {
	case chance < 11 && canMove(o.Unit):
		p.march(o, rng)
	case chance < 16:
		p.aid(o, rng)
	case chance < 19:
		p.embark(o, rng)
	default:
		*o = Order{Unit: o.Unit}
	}
	p.mend(rng)
}

// march moves a unit. One that is in its way moves on, others may support it, and one may follow it.
func (p plan) march(o *Order, rng *rand.Rand) {
	*o = Order{Unit: o.Unit, Verb: Move, To: nextTo(rng, o.Unit)}
	if ahead := p.orderIn(o.To); ahead != nil && ahead.Verb != Move && canMove(ahead.Unit) {
		*ahead = Order{Unit: ahead.Unit, Verb: Move, To: nextTo(rng, ahead.Unit)}
		return
	}
	p.rally(o, rng)
	follower := &p[rng.IntN(len(p))]
	if follower.Aided != o.Unit && follower.Unit.At.Adjoins(follower.Unit.Kind, o.Unit.At) {
		*follower = Order{Unit: follower.Unit, Verb: Move, To: o.Unit.At}
	}
}

// rally has none, some or all of the units that could support an order do so.
func (p plan) rally(aided *Order, rng *rand.Rand) {
	share := pick(rng, []float64{0, 0, 0.5, 1})
	for i := range p {
		if support, possible := supportOf(p[i].Unit, *aided); possible && p[i].Verb != Convoy && rng.Float64() < share {
			p[i] = support
		}
	}
}

// supportOf returns the order by which a unit would support another's, and reports whether it can.
func supportOf(u Unit, aided Order) (Order, bool) {
	support := Order{Unit: u, Verb: Support, Aided: aided.Unit}
	at := aided.Unit.At.Province()
	if aided.Verb == Move {
		at = aided.To.Province()
		support.To = at
	}
	return support, u != aided.Unit && u.At.Reaches(u.Kind, at)
}

// aid has a unit support any order that it can, or else hold.
func (p plan) aid(o *Order, rng *rand.Rand) {
	*o = Order{Unit: o.Unit}
	first := rng.IntN(len(p))
	for i := range p {
		other := p[(first+i)%len(p)]
		// A fleet that the move relies on could not be spared.
		bySea := other.Verb == Move && !other.Unit.At.Adjoins(other.Unit.Kind, other.To) && o.Unit.At.Convoys()
		if support, possible := supportOf(o.Unit, other); possible && !bySea {
			*o = support
			return
		}
	}
}

// embark sends an army along a line of the power's own fleets, to some shore that it could not walk to.
func (p plan) embark(army *Order, rng *rand.Rand) {
	var line []*Order
	for at := army.Unit.At; army.Unit.Kind == Army; {
		fleets := only(at.Waters(), func(sea *Place) bool {
			fleet := p.orderIn(sea)
			return fleet != nil && fleet.Unit.Kind == Fleet && sea.Convoys() && !slices.Contains(line, fleet)
		})
		if fleets == nil || line != nil && rng.IntN(2) == 0 {
			break
		}
		at = pick(rng, fleets)
		line = append(line, p.orderIn(at))
	}
	if line == nil {
		p.rally(army, rng)
		return
	}
	shores := only(line[len(line)-1].Unit.At.Waters(), func(shore *Place) bool {
		return shore.Admits(Army) && p.orderIn(shore) == nil && !army.Unit.At.Adjoins(Army, shore)
	})
	if shores == nil {
		return
	}
	*army = Order{Unit: army.Unit, Verb: Move, To: pick(rng, shores)}
	for _, fleet := range line {
		*fleet = Order{Unit: fleet.Unit, Verb: Convoy, Aided: army.Unit, To: army.To}
	}
	p.rally(army, rng)
}

// mend replaces each order that a change has left with nothing to aid, or with no fleets to carry it.
func (p plan) mend(rng *rand.Rand) {
	for i := range p {
		if o := &p[i]; o.Verb == Move && !o.Unit.At.Adjoins(o.Unit.Kind, o.To) && !p.carries(*o) {
			*o = Order{Unit: o.Unit}
		}
	}
	for i := range p {
		o := &p[i]
		if o.Verb != Support && o.Verb != Convoy {
			continue
		}
		aided := p.orderIn(o.Aided.At)
		fits := aided.Verb != Move && o.To == nil || aided.Verb == Move && o.To.Province() == aided.To.Province()
		if !fits {
			p.aid(o, rng)
		}
	}
}

func (p plan) carries(move Order) bool {
	var fleets board.Set
	for _, o := range p {
		if o.Verb == Convoy && o.Aided == move.Unit && o.To == move.To {
			fleets.Add(o.Unit.At)
		}
	}
	return canConvoy(fleets.Has, move.Unit.At, move.To)
}
