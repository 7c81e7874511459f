package diplomacy

import (
	"cmp"
	"slices"

	"github.com/induna/induna/engine/diplomacy/board"
)

// mayBuildIn reports whether the board's rule would let a power build in a centre that it owned.
func (pos *position) mayBuildIn(p *Place, power *Power) bool {
	switch pos.board.Builds {
	case board.AnyHome:
		return p.Home() != nil
	case board.AnyCentre:
		return p.Centre()
	case board.WhileAtHome:
		return p.Centre() && slices.ContainsFunc(pos.board.Centres, func(c *Place) bool { return c.Home() == power && pos.holder(c) == power })
	default:
		return p.Home() == power
	}
}

// buildSites lists where a power could build.
func (pos *position) buildSites(power *Power) []*Place {
	return only(pos.board.Centres, func(p *Place) bool { return pos.holder(p) == power && !pos.occupied.Has(p) && pos.mayBuildIn(p, power) })
}

// adjustmentsDue is how many units a power can build or, if it is negative, must remove.
func (pos *position) adjustmentsDue(power *Power) int {
	due := pos.countCentres(power) - pos.countUnits(power)
	if due <= 0 {
		return due
	}
	return min(due, len(pos.buildSites(power)))
}

// validateAdjustment returns an order of a winter with its unit as it really is, or would be.
func (pos *position) validateAdjustment(o Order) (Order, fault) {
	power := o.Unit.Power
	at := o.Unit.At
	unit := pos.unitAt(at)
	due := pos.adjustmentsDue(power)
	switch {
	case o.Verb != Build && o.Verb != Waive && o.Verb != Disband:
		return o, wrongStage
	case o.Verb == Disband && due >= 0, o.Verb != Disband && due <= 0:
		return o, noneDue
	case o.Verb == Waive:
		return o, noFault
	case o.Verb == Disband && !unit.Exists():
		return o, noUnit
	case o.Verb == Disband && unit.Power != power:
		return o, foreignUnit
	case o.Verb == Disband:
		return Order{Unit: unit, Verb: Disband}, noFault
	case !pos.mayBuildIn(at.Province(), power):
		return o, notHome
	case pos.holder(at) != power:
		return o, notOwned
	case unit.Exists():
		return o, occupied
	case o.Unit.Kind == Army && !at.Sea():
		o.Unit.At = at.Province()
	case at.Coasts() != nil:
		return o, whichCoast
	case !at.Admits(o.Unit.Kind):
		return o, wrongElement
	}
	return o, noFault
}

// adjust plays a winter. Orders are taken as listed, and those that are invalid or surplus are skipped.
func (pos *position) adjust(orders []Order) (results []Result) {
	for _, power := range pos.board.Powers {
		left := pos.adjustmentsDue(power)
		for _, given := range orders {
			if given.Unit.Power != power || left == 0 {
				continue
			}
			o, f := pos.validateAdjustment(given)
			switch {
			case f != noFault:
				continue
			case o.Verb == Disband:
				pos.remove(o.Unit)
			case o.Verb == Build:
				pos.put(o.Unit)
			}
			results = append(results, Result{Order: o})
			left -= cmp.Compare(left, 0)
		}
		for range left {
			results = append(results, Result{Order: Order{Unit: Unit{Power: power}, Verb: Waive}, Default: true})
		}
		if left >= 0 {
			continue
		}
		for _, u := range pos.removalOrder(power)[:-left] {
			pos.remove(u)
			results = append(results, Result{Order: Order{Unit: u, Verb: Disband}, Default: true})
		}
	}
	return append(results, pos.bringBackNeutrals()...)
}

// bringBackNeutrals puts an army in every empty centre that nobody owns, on a board that has that rule.
func (pos *position) bringBackNeutrals() (results []Result) {
	if !pos.board.NeutralsReturn {
		return nil
	}
	for _, p := range pos.centresOf(nil) {
		if !pos.occupied.Has(p) && p.Admits(Army) {
			army := Unit{Power: pos.board.Neutral, Kind: Army, At: p}
			pos.put(army)
			results = append(results, Result{Order: Order{Unit: army, Verb: Build}})
		}
	}
	return results
}

// removalOrder lists a power's units in the order that civil disorder takes them. DATC 6.J.
func (pos *position) removalOrder(power *Power) []Unit {
	units := pos.unitsOf(power)
	distance := map[Unit]int{}
	for _, u := range units {
		distance[u] = pos.fromHome(u)
	}
	slices.SortFunc(units, func(a, b Unit) int {
		return cmp.Or(distance[b]-distance[a], cmp.Compare(b.Kind, a.Kind), cmp.Compare(a.At.Name(), b.At.Name()), board.Compare(a.At, b.At))
	})
	return units
}

// fromHome counts the moves to the nearest home centre, whoever owns it. An army's may cross seas. With no way home, a unit is farthest of all.
func (pos *position) fromHome(u Unit) int {
	reached := make([]bool, len(pos.board.Places)+1)
	edge := []*Place{u.At}
	for moves := 0; edge != nil; moves++ {
		var beyond []*Place
		for _, p := range edge {
			if p.Province().Home() == u.Power {
				return moves
			}
			steps := p.Borders()
			if u.Kind == Fleet {
				steps = p.Neighbours(Fleet)
			}
			for _, next := range steps {
				if !reached[next.Index()] {
					reached[next.Index()] = true
					beyond = append(beyond, next)
				}
			}
		}
		edge = beyond
	}
	return len(reached)
}
