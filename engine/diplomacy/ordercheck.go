package diplomacy

import (
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
)

// checkOrder holds an order to the board, and more strictly than the adjudicator does, since a mistake can still
// be put right.
func (po powerOrders) checkOrder(o typedOrder) (Order, engine.Line) {
	valid, f := po.validate(o.Order)
	adjusts := o.Verb == Build || o.Verb == Waive || o.Verb == Disband && po.phase.Stage() == Adjustments
	buildsNoKind := o.Verb == Build && o.Unit.Kind == 0
	inland := !o.Unit.At.Admits(Fleet) && o.Unit.At.Coasts() == nil
	switch {
	case po.ordersNeeded() == 0 && !adjusts:
		return valid, po.nothingToOrder(o)
	case o.retreating && po.phase.Stage() != Retreats:
		return valid, po.explain(o, valid, wrongStage)
	case o.Unit.Power != nil && o.Unit.Power != po.power:
		return valid, wrong("", "You play %s, and can give no orders for %s.", po.power, o.Unit.Power)
	case buildsNoKind && inland && f != noneDue:
		o.Unit.Kind = Army
		return po.checkOrder(o)
	case buildsNoKind && (f == wrongElement || f == whichCoast):
		return valid, wrong("", "Say what to build there: A for an army, or F for a fleet.")
	case f != noFault:
		return valid, po.explain(o, valid, f)
	}
	for _, pair := range [][2]Unit{{o.Unit, valid.Unit}, {o.Aided, valid.Aided}} {
		said := pair[0]
		is := pair[1]
		if said.Kind != 0 && said.Kind != is.Kind {
			return valid, wrong(valid.String(), "The unit in %s is %s.", is.At.Province().Name(), withArticle(is.Kind))
		}
	}
	if o.ByConvoy {
		if reason := po.checkRoute(valid, o.route); reason != "" {
			return valid, wrong("", "%s", reason)
		}
	}
	// Only an army that could also go by land needs to say how it goes.
	valid.ByConvoy = valid.ByConvoy && valid.Unit.At.Adjoins(Army, valid.To)
	return valid, accepted("%s", valid)
}

// misdescribed says what a valid order gets wrong about a unit or its way, if anything. The adjudicator would let that pass.
func misdescribed(o typedOrder, valid Order) string {
	for _, pair := range [][2]Unit{{o.Unit, valid.Unit}, {o.Aided, valid.Aided}} {
		said := pair[0]
		is := pair[1]
		switch {
		case said.Power != nil && said.Power != is.Power:
			return fmt.Sprintf("The unit in %s is %s.", is.At.Province().Name(), is.Power.Possessive())
		case is.Kind == Fleet && said.At.IsCoast() && said.At != is.At:
			return fmt.Sprintf("That fleet is in %s.", is.At.Name())
		}
	}
	if o.byLand && o.Verb == Move && !valid.Unit.At.Adjoins(valid.Unit.Kind, valid.To) {
		return fmt.Sprintf("%s does not border %s, so the army can go only by convoy.", valid.Unit.At.Name(), valid.To.Name())
	}
	return ""
}

// checkRoute says what is wrong with the way that an army is to be convoyed. Any route that is ordered will carry it.
func (po powerOrders) checkRoute(o Order, route []*Place) string {
	carries := po.pos.mayConvoy
	from := o.Unit.At
	switch {
	case o.Unit.Kind != Army || po.phase.Stage() != Moves:
		return "Only an army can be convoyed, and never in a retreat. Any other unit moves one province at a time."
	case route == nil && !canConvoy(carries, from, o.To):
		return fmt.Sprintf("No fleets stand where they could convoy an army from %s to %s.", from.Name(), o.To.Name())
	case route == nil:
		return ""
	}
	for _, next := range append(slices.Clip(route), o.To) {
		if !slices.Contains(from.Borders(), next) {
			return fmt.Sprintf("%s does not border %s.", from.Name(), next.Name())
		} else if next != o.To && !carries(next) {
			return fmt.Sprintf("There is no fleet in %s to convoy it.", next.Name())
		}
		from = next
	}
	return ""
}
