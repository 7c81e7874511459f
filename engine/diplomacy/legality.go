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
// Convoys are the position's.
func (pos *position) validateMove(o *Order, convoys placeSet) fault {
	unit := pos.unitAt(o.Unit.At)
	switch {
	case !unit.exists():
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
		o.To, f = destination(unit, o.To, convoys)
	case Support, Convoy:
		return pos.validateAid(o, convoys)
	default:
		f = wrongStage
	}
	return f
}

// destination settles which coast a move means. DATC 6.B.
func destination(unit Unit, to Place, convoys placeSet) (Place, fault) {
	from := &board[unit.At]
	whole := to.whole()
	switch {
	case whole == unit.At.whole():
		return to, samePlace
	case unit.Kind == Army && !whole.admits(Army),
		unit.Kind == Fleet && !whole.admits(Fleet) && board[whole].coasts.empty():
		return to, wrongElement
	case unit.Kind == Army && (from.moves[Army].has(whole) || canConvoy(convoys, unit.At, whole)):
		return whole, noFault
	case unit.Kind == Army && canConvoy(seas, unit.At, whole):
		return to, noFleets
	case from.moves[unit.Kind].has(to):
		return to, noFault
	case !from.reach[unit.Kind].has(whole):
		return to, tooFar
	case to != whole:
		return to, wrongCoast
	}
	for coast := range from.moves[Fleet].and(board[whole].coasts).all() {
		if to != whole {
			return whole, whichCoast
		}
		to = coast
	}
	return to, noFault
}

var seas = func() (all placeSet) {
	for _, p := range Provinces() {
		if p.Sea() {
			all.add(p.Place())
		}
	}
	return all
}()

func setOf(p Place) (a placeSet) {
	a.add(p)
	return a
}

func (pos *position) validateAid(o *Order, convoys placeSet) fault {
	at := o.Unit.At
	aided := pos.unitAt(o.Aided.At)
	switch {
	case o.Verb == Convoy && !convoys.has(at):
		return notAtSea
	case !aided.exists():
		return noAided
	case aided == o.Unit:
		return aidsItself
	}
	o.Aided = aided
	if aided.Kind == Army {
		o.To = o.To.whole()
	}
	target := o.To.whole()
	if target == 0 {
		target = aided.At.whole()
	}
	switch {
	case o.Verb == Convoy && aided.Kind != Army:
		return notAnArmy
	case o.Verb == Convoy && !onRoute(at, convoys, aided.At, target):
		return offRoute
	case o.Verb == Convoy:
	case !board[at].reach[o.Unit.Kind].has(target):
		return outOfReach
	case o.To != 0:
		// A fleet cannot both carry an army and support it. DATC 6.D.31.
		if _, f := destination(aided, o.To, convoys.less(setOf(at))); f != noFault && f != whichCoast {
			return aidedCannot
		}
	}
	return noFault
}

// onRoute reports whether a fleet is in some line of fleets from one shore to another.
func onRoute(fleet Place, convoys placeSet, from, to Place) bool {
	return from != to && to.admits(Army) && connectedSeas(from, convoys).and(connectedSeas(to, convoys)).has(fleet)
}
