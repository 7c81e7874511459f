package diplomacy

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }

// Random gives most units a valid order, and now and then votes, waits or sends orders ahead.
func (v *View) Random(rng *rand.Rand) (lines []string) {
	d := v.desk
	if !v.playing() {
		return nil
	}
	d.Orders = nil
	for range 40 * d.wanted() {
		if o, f := d.vet(d.blindOrder(rng)); f == sound && len(d.Orders) < d.wanted() {
			d.enter(o)
		}
	}
	for _, o := range d.Orders {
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
	if units := d.pos.unitsOf(d.power); units != nil && d.phase.Stage() == Moves && rng.IntN(4) == 0 {
		u := pick(rng, units)
		lines = append(lines, fmt.Sprint("PHASE ", d.phase+1), fmt.Sprint("IF NOT ", d.power.Adjective(), " ", u.At),
			Order{Unit: u, Verb: Move, To: pick(rng, u.At.Neighbours(u.Kind))}.String(), "ELSE", Order{Unit: u, Verb: Disband}.String(), "ENDIF")
	}
	return lines
}

// blindOrder may well be invalid.
func (d desk) blindOrder(rng *rand.Rand) Order {
	if d.phase.Stage() == Adjustments && d.pos.due(d.power) > 0 {
		site := pick(rng, d.pos.sites(d.power))
		return Order{Unit: Unit{d.power, pick(rng, []Kind{Army, Fleet}), pick(rng, append(site.Coasts(), site.Place()))}, Verb: pick(rng, []Verb{Build, Build, Build, Waive})}
	} else if d.phase.Stage() == Adjustments {
		return Order{Unit: pick(rng, d.pos.unitsOf(d.power)), Verb: Disband}
	}
	u := pick(rng, d.unorderedOrAny())
	near := pick(rng, u.At.Neighbours(u.Kind))
	o := Order{Unit: u, Verb: pick(rng, []Verb{Hold, Move, Move, Move, Support, Support, Convoy, Disband}), To: near}
	switch o.Verb {
	case Support:
		o.Aided = d.pos.unitAt(pick(rng, slices.Collect(board[near.whole()].borders.or(only(near)).all())))
		if o.Aided.At.whole() == near.whole() {
			o.To = 0
		}
	case Convoy:
		o.Aided = d.pos.unitAt(pick(rng, u.At.Neighbours(u.Kind)))
	case Move:
		if u.Kind == Army && rng.IntN(4) == 0 {
			o.To = pick(rng, slices.Collect(board[pick(rng, slices.Collect(board[u.At].borders.all()))].borders.all()))
		}
	default:
		o.To = 0
	}
	return o
}

func (d desk) unorderedOrAny() []Unit {
	if units := d.unordered(); len(units) > 0 {
		return units
	}
	return d.pos.orderable(d.phase.Stage(), d.power)
}
