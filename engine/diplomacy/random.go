package diplomacy

import (
	"fmt"
	"math/rand/v2"
)

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }

func canMove(u Unit) bool { return u.At.Neighbours(u.Kind) != nil }

// nextTo picks one of a unit's neighbours or, if it has none, any province that borders its own.
func nextTo(rng *rand.Rand, u Unit) *Place {
	if canMove(u) {
		return pick(rng, u.At.Neighbours(u.Kind))
	}
	return pick(rng, append(u.At.Province().Borders(), u.At))
}

// Random gives most units a valid order, and now and then votes, waits or sends orders ahead.
func (v *View) Random(rng *rand.Rand) (lines []string) {
	po := v.own
	if !v.playing() {
		return nil
	}
	po.Orders = nil
	for range 40 * po.ordersNeeded() {
		if o, f := po.validate(po.randomOrder(rng)); f == noFault && len(po.Orders) < po.ordersNeeded() {
			po.enter(o)
		}
	}
	for _, o := range po.Orders {
		if rng.IntN(12) > 0 {
			lines = append(lines, o.String())
		}
	}
	if lines == nil || rng.IntN(2) == 0 {
		lines = append(lines, "PASS")
	}
	if rng.IntN(6) == 0 {
		lines = append(lines, pick(rng, []string{"SET WAIT", "SET NOWAIT", "SET DRAW", "SET ABSTAIN", "CLEAR"}))
	}
	if units := only(po.pos.unitsOf(po.power), canMove); units != nil && po.phase.Stage() == Moves && rng.IntN(4) == 0 {
		u := pick(rng, units)
		lines = append(lines,
			fmt.Sprint("PHASE ", po.phase+1),
			fmt.Sprint("IF NOT ", po.power.Adjective(), " ", u),
			Order{Unit: u, Verb: Move, To: nextTo(rng, u)}.String(),
			"ELSE",
			Order{Unit: u, Verb: Disband}.String(),
			"ENDIF",
		)
	}
	return lines
}

// randomOrder may well be invalid.
func (po powerOrders) randomOrder(rng *rand.Rand) Order {
	if po.phase.Stage() == Adjustments && po.pos.adjustmentsDue(po.power) > 0 {
		site := pick(rng, po.pos.buildSites(po.power))
		u := Unit{Power: po.power, Kind: pick(rng, []Kind{Army, Fleet}), At: pick(rng, spots(site))}
		return Order{Unit: u, Verb: pick(rng, []Verb{Build, Build, Build, Waive})}
	}
	if po.phase.Stage() == Adjustments {
		return Order{Unit: pick(rng, po.pos.unitsOf(po.power)), Verb: Disband}
	}
	u := pick(rng, po.unorderedOrAny())
	near := nextTo(rng, u)
	o := Order{Unit: u, Verb: pick(rng, []Verb{Hold, Move, Move, Move, Support, Support, Convoy, Disband}), To: near}
	switch o.Verb {
	case Support:
		o.Aided = po.pos.unitAt(pick(rng, append(near.Province().Borders(), near)))
		if o.Aided.At.Province() == near.Province() {
			o.To = nil
		}
	case Convoy:
		o.Aided = po.pos.unitAt(nextTo(rng, u))
	case Move:
		if u.Kind == Army && rng.IntN(4) == 0 {
			o.To = nextTo(rng, Unit{At: nextTo(rng, Unit{At: u.At})})
		}
	default:
		o.To = nil
	}
	return o
}

func (po powerOrders) unorderedOrAny() []Unit {
	if units := po.unordered(); len(units) > 0 {
		return units
	}
	return po.pos.orderable(po.phase.Stage(), po.power)
}
