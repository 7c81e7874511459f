package diplomacy

import (
	"cmp"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/spelling"
)

func withArticle(k Kind) string { return [...]string{"a unit", "an army", "a fleet"}[k] }

func (po powerOrders) dueInWords() string {
	if due := po.pos.adjustmentsDue(po.power); due < 0 {
		return spelling.Count(-due, "removal")
	}
	return spelling.Count(po.ordersNeeded(), "build")
}

// next is the first phase after this one for which an order could be meant.
func (po powerOrders) next(o typedOrder) Phase {
	stage := Moves
	switch {
	case o.retreating, o.Verb == Disband && po.phase.Stage() == Moves:
		stage = Retreats
	case o.Verb == Build || o.Verb == Waive || o.Verb == Disband:
		stage = Adjustments
	}
	p := po.phase + 1
	for p.Stage() != stage {
		p++
	}
	return p
}

func (po powerOrders) nothingToOrder(o typedOrder) engine.Line {
	return wrong("", "You have nothing to order in %s. To send this ahead, put the line PHASE %s above it.", po.phase, po.next(o))
}

// explain words a fault. Typed is the order as it was given, and o as far as it was understood.
func (po powerOrders) explain(typed typedOrder, o Order, f fault) engine.Line {
	at := o.Unit.At.Province().Name()
	stage := po.phase.Stage()
	switch {
	case f == wrongStage && stage == Retreats && o.Verb <= Convoy:
		retreat, _ := po.pos.retreatFrom(o.Unit.At)
		return wrong("", "A dislodged unit can only retreat or disband. %s can go to %s.", o.Unit, spelling.List(retreat.To, "or"))
	case f == wrongStage, stage != Adjustments && (o.Verb == Build || o.Verb == Waive):
		return wrong("", "This is not an order for %s. To send it ahead, put the line PHASE %s above it.", po.phase, po.next(typed))
	case (f == noUnit || f == foreignUnit) && stage == Retreats:
		return wrong("", "You have no unit dislodged from %s. To send moves ahead, put the line PHASE %s above them.",
			at, po.next(typedOrder{}))
	case f == noUnit:
		return wrong("", "You have no unit in %s.", at)
	case f == foreignUnit:
		return wrong("", "The unit in %s is %s, and not yours.", at, po.pos.unitAt(o.Unit.At).Power.Possessive())
	case stage == Adjustments:
		return po.explainAdjustment(o, f)
	case f == barred:
		retreat, _ := po.pos.retreatFrom(o.Unit.At)
		return wrong("", "%s cannot retreat to %s. It can go to %s, or disband.", o.Unit, o.To.Name(), spelling.List(retreat.To, "or"))
	case o.Verb == Move:
		return explainMove(o, f)
	}
	return explainAid(o, f)
}

func explainMove(o Order, f fault) engine.Line {
	to := o.To.Province()
	switch f {
	case samePlace:
		return wrong(Order{Unit: o.Unit}.String(), "The unit is in %s already.", to.Name())
	case wrongElement:
		return wrong("", "%s cannot enter %s.", spelling.Capitalise(withArticle(o.Unit.Kind)), to.Name())
	case noFleets:
		return wrong("", "%s does not border %s, and no fleets stand where they could convoy it there.", o.Unit.At.Name(), to.Name())
	case whichCoast:
		reached := only(to.Coasts(), func(coast *Place) bool { return o.Unit.At.Adjoins(Fleet, coast) })
		return wrong("", "Either coast of %s can be reached, so say which: %s.", to.Name(), spelling.List(reached, "or"))
	case wrongCoast:
		wanted := o.To
		o.To, _ = destination(o.Unit, to, noFerry)
		return wrong(o.String(), "%s cannot reach %s.", o.Unit, wanted.Name())
	default:
		ways := cmp.Or(spelling.List(o.Unit.At.Neighbours(o.Unit.Kind), "or"), "no province without a convoy")
		return wrong("", "%s cannot reach %s. It can move to %s.", o.Unit, to.Name(), ways)
	}
}

func explainAid(o Order, f fault) engine.Line {
	target := o.To.Province()
	if o.To == nil {
		target = o.Aided.At.Province()
	}
	switch f {
	case notAtSea:
		return wrong("", "Only a fleet at sea can convoy.")
	case noAided:
		return wrong("", "There is no unit in %s.", o.Aided.At.Province().Name())
	case aidsItself:
		return wrong("", "A unit cannot support or convoy itself.")
	case notAnArmy:
		return wrong("", "Only an army can be convoyed, and the unit in %s is a fleet.", o.Aided.At.Province().Name())
	case offRoute:
		return wrong("", "%s is in no line of fleets from %s to a shore in %s.", o.Unit, o.Aided.At.Name(), target.Name())
	case outOfReach:
		return wrong("", "%s cannot give support in %s, since it could not move there.", o.Unit, target.Name())
	default:
		return wrong("", "%s could not move to %s, so there is no such move to support.", o.Aided, o.To.Name())
	}
}

// notASite says why a province is none under each rule for builds.
var notASite = map[board.BuildRule]string{
	board.OwnHome:     "is not one of your home centres",
	board.AnyHome:     "is nobody's home centre",
	board.AnyCentre:   "is not a supply centre",
	board.WhileAtHome: "is not a supply centre",
}

func (po powerOrders) explainAdjustment(o Order, f fault) engine.Line {
	at := o.Unit.At.Province()
	sites := " You can build in " + spelling.List(po.pos.buildSites(po.power), "or") + "."
	switch {
	case f == noneDue && po.ordersNeeded() > 0:
		return wrong("", "This is not what is due: you have %s to order.", po.dueInWords())
	case f == noneDue:
		return wrong("", "You have no builds or removals to order in %d.", po.phase.Year())
	case f == notHome:
		return wrong("", "%s %s.%s", at.Name(), notASite[po.pos.board.Builds], sites)
	case f == notOwned:
		return wrong("", "You do not own %s.%s", at.Name(), sites)
	case f == occupied:
		return wrong("", "%s has a unit in it.%s", at.Name(), sites)
	case f == whichCoast:
		return wrong("", "Say on which coast to build it: %s.", spelling.List(at.Coasts(), "or"))
	case at.Sea():
		return wrong("Build F "+at.String(), "%s is a sea, so no army can be built there.", at.Name())
	}
	return wrong("Build A "+at.String(), "%s has no coast, so no fleet can be built there.", at.Name())
}
