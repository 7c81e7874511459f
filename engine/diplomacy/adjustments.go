package diplomacy

import (
	"cmp"
	"slices"
)

// buildSites lists where a power could build.
func (pos *position) buildSites(power Power) []Province {
	return slices.DeleteFunc(pos.centresOf(power), func(p Province) bool { return p.Home() != power || pos.units[p].exists() })
}

// adjustmentsDue is how many units a power can build or, if it is negative, must remove.
func (pos *position) adjustmentsDue(power Power) int {
	return min(len(pos.centresOf(power))-len(pos.unitsOf(power)), len(pos.buildSites(power)))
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
	case o.Verb == Disband && !unit.exists():
		return o, noUnit
	case o.Verb == Disband && unit.Power != power:
		return o, foreignUnit
	case o.Verb == Disband:
		return Order{Unit: unit, Verb: Disband}, noFault
	case at.Province().Home() != power:
		return o, notHome
	case pos.owners[at.Province()] != power:
		return o, notOwned
	case unit.exists():
		return o, occupied
	case o.Unit.Kind == Army:
		o.Unit.At = at.whole()
	case !board[at].coasts.empty():
		return o, whichCoast
	case !at.admits(o.Unit.Kind):
		return o, wrongElement
	}
	return o, noFault
}

// adjust plays a winter. Orders are taken as listed, and those that are invalid or surplus are skipped.
func (pos *position) adjust(orders []Order) (results []Result) {
	for _, power := range Powers() {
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
		for _, u := range pos.removalOrder(power)[:max(0, -left)] {
			pos.remove(u)
			results = append(results, Result{Order: Order{Unit: u, Verb: Disband}, Default: true})
		}
	}
	return results
}

// removalOrder lists a power's units in the order that civil disorder takes them. DATC 6.J.
func (pos *position) removalOrder(power Power) []Unit {
	units := pos.unitsOf(power)
	slices.SortFunc(units, func(a, b Unit) int {
		return cmp.Or(fromHome(b)-fromHome(a), cmp.Compare(b.Kind, a.Kind), cmp.Compare(a.At.Name(), b.At.Name()))
	})
	return units
}

// fromHome counts the moves to the nearest home centre, whoever owns it. An army's may cross seas.
func fromHome(u Unit) (moves int) {
	for reached := setOf(u.At); ; moves++ {
		for p := range reached.all() {
			switch {
			case p.Province().Home() == u.Power:
				return moves
			case u.Kind == Fleet:
				reached = reached.or(board[p].moves[Fleet])
			default:
				reached = reached.or(board[p].borders)
			}
		}
	}
}
