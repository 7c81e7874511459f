package diplomacy

// fault is why an order cannot be valid in a position, whatever else is ordered.
type fault uint8

const (
	noFault fault = iota
	noUnit
	foreignUnit
	wrongStage
	samePlace
	wrongElement
	tooFar
	noFleets
	whichCoast
	wrongCoast
	noAided
	aidsItself
	outOfReach
	aidedCannot
	notAtSea
	notAnArmy
	offRoute
	barred
	notHome
	notOwned
	occupied
	noneDue
)

// validateMove puts an order's units and coasts as they really are, in a movement phase.
func (pos *position) validateMove(o *Order) fault {
	unit := pos.unitAt(o.Unit.At)
	switch {
	case !unit.Exists():
		return noUnit
	case unit.Power != o.Unit.Power:
		return foreignUnit
	}
	f := noFault
	o.Unit = unit
	switch o.Verb {
	case Hold:
	case Move:
		o.ByConvoy = o.ByConvoy && unit.Kind == Army
		o.To, f = destination(unit, o.To, pos.mayConvoy)
	case Support, Convoy:
		return pos.validateAid(o)
	default:
		f = wrongStage
	}
	return f
}

// destination settles which coast a move means. DATC 6.B.
func destination(unit Unit, to *Place, carries ferry) (*Place, fault) {
	from := unit.At
	whole := to.Province()
	switch {
	case from.Adjoins(unit.Kind, to):
		return to, noFault
	case whole == from.Province():
		return to, samePlace
	case unit.Kind == Army && !whole.Admits(Army), unit.Kind == Fleet && !whole.Admits(Fleet) && whole.Coasts() == nil:
		return to, wrongElement
	case unit.Kind == Army && (from.Adjoins(Army, whole) || canConvoy(carries, from, whole)):
		return whole, noFault
	case unit.Kind == Army && canConvoy((*Place).Convoys, from, whole):
		return to, noFleets
	case !from.Reaches(unit.Kind, whole):
		return to, tooFar
	case to != whole:
		return to, wrongCoast
	}
	for _, coast := range whole.Coasts() {
		if !from.Adjoins(Fleet, coast) {
			continue
		}
		if to != whole {
			return whole, whichCoast
		}
		to = coast
	}
	return to, noFault
}

func (pos *position) validateAid(o *Order) fault {
	at := o.Unit.At
	aided := pos.unitAt(o.Aided.At)
	// A unit that is out of sight is taken on trust.
	if pos.unseen.Has(o.Aided.At) {
		aided = o.Aided
	}
	switch {
	case o.Verb == Convoy && !pos.mayConvoy(at):
		return notAtSea
	case !aided.Exists():
		return noAided
	case aided == o.Unit:
		return aidsItself
	}
	o.Aided = aided
	if aided.Kind == Army {
		o.To = o.To.Province()
	}
	target := o.To.Province()
	if target == nil {
		target = aided.At.Province()
	}
	// A fleet cannot both carry an army and support it. DATC 6.D.31.
	others := func(p *Place) bool { return p != at && pos.mayConvoy(p) }
	switch {
	case o.Verb == Convoy && aided.Kind == Fleet:
		return notAnArmy
	case o.Verb == Convoy && !onRoute(at, pos.mayConvoy, aided.At.Province(), target):
		return offRoute
	case o.Verb == Convoy:
	case !at.Reaches(o.Unit.Kind, target):
		return outOfReach
	case o.To == nil:
	case pos.unseen.Has(aided.At):
		if !couldGo(aided, o.To, others) {
			return aidedCannot
		}
	default:
		if _, f := destination(aided, o.To, others); f != noFault && f != whichCoast {
			return aidedCannot
		}
	}
	return noFault
}

// couldGo reports whether any unit that fits a description, from any coast of its province, could move to a place.
func couldGo(described Unit, to *Place, carries ferry) bool {
	for _, at := range spots(described.At.Province()) {
		for _, kind := range []Kind{Army, Fleet} {
			if !at.Admits(kind) || described.Kind != 0 && described.Kind != kind {
				continue
			}
			if _, f := destination(Unit{Kind: kind, At: at}, to, carries); f == noFault || f == whichCoast {
				return true
			}
		}
	}
	return false
}
