package diplomacy

import (
	"fmt"
	"slices"

	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/spelling"
)

// remarks say what a power leaves unordered, and where its orders work against each other.
func (po powerOrders) remarks() (remarks []string) {
	say := func(format string, args ...any) { remarks = append(remarks, fmt.Sprintf(format, args...)) }
	left := po.unordered()
	missing := po.ordersNeeded() - len(po.Orders)
	switch {
	case missing <= 0:
	case po.phase.Stage() == Moves:
		say("Still unordered: %s. A unit with no order holds.", spelling.List(left, "and"))
	case po.phase.Stage() == Retreats:
		say("Still unordered: %s. A dislodged unit with no order is disbanded.", spelling.List(left, "and"))
	case po.pos.adjustmentsDue(po.power) > 0:
		say("Still unordered: %s. A build with no order is waived.", spelling.Count(missing, "build"))
	default:
		say("Still unordered: %s. With no order, the unit farthest from home goes.", spelling.Count(missing, "removal"))
	}
	for i, o := range po.Orders {
		if warning := po.warning(o, po.Orders[:i]); warning != "" {
			say("Warning: %s", warning)
		}
	}
	return remarks
}

func (po powerOrders) warning(o Order, earlier []Order) string {
	switch o.Verb {
	case Support, Convoy:
		return po.warnOfAid(o)
	case Move:
		i := slices.IndexFunc(earlier, func(e Order) bool { return e.Verb == Move && e.To.Province() == o.To.Province() })
		switch {
		case i >= 0 && po.phase.Stage() == Retreats:
			return fmt.Sprintf("%s and %s both retreat to %s, so both would be destroyed.", earlier[i].Unit, o.Unit, o.To.Province())
		case i >= 0:
			return fmt.Sprintf("%s and %s both move to %s, so they may bounce each other.", earlier[i].Unit, o.Unit, o.To.Province())
		case po.phase.Stage() == Moves:
			return po.warnOfMove(o)
		}
	default:
	}
	return ""
}

// carriers are the power's own fleets that are ordered to convoy a move.
func (po powerOrders) carriers(move Order) (fleets board.Set) {
	for _, o := range po.Orders {
		if o.Verb == Convoy && o.Aided == move.Unit && o.To == move.To {
			fleets.Add(o.Unit.At)
		}
	}
	return fleets
}

func (po powerOrders) bySea(o Order) bool {
	return o.ByConvoy || !o.Unit.At.Adjoins(o.Unit.Kind, o.To) || po.carriers(o) != board.Set{}
}

func (po powerOrders) warnOfMove(o Order) string {
	carriers := po.carriers(o)
	holder := po.pos.unitAt(o.To)
	theirs, ordered := po.orderOf(holder)
	switch {
	case po.bySea(o) && !canConvoy(carriers.Has, o.Unit.At, o.To):
		return fmt.Sprintf("%s goes by convoy, and your own fleets are not ordered to carry it the whole way.", o)
	case !ordered:
	case theirs.Verb != Move:
		return fmt.Sprintf("%s will bounce, since your %s is staying there.", o, holder)
	case theirs.To.Province() == o.Unit.At.Province() && !po.bySea(o) && !po.bySea(theirs) && o.Unit.At.Index() < holder.At.Index():
		return fmt.Sprintf("%s and %s cannot change places without a convoy.", o.Unit, holder)
	}
	return ""
}

func (po powerOrders) warnOfAid(o Order) string {
	theirs, ordered := po.orderOf(o.Aided)
	holder := po.pos.unitAt(o.To)
	stays, _ := po.orderOf(holder)
	matchesHold := o.To == nil && theirs.Verb != Move
	matchesMove := theirs.Verb == Move && (o.To == theirs.To || o.To == theirs.To.Province())
	switch {
	case o.Aided.Power != po.power && o.Verb == Support && holder.Power == po.power && stays.Verb != Move:
		return fmt.Sprintf("%s supports an attack on your own %s, which it cannot help to dislodge.", o, holder)
	case o.Aided.Power != po.power, matchesHold, matchesMove:
		return ""
	case !ordered:
		return fmt.Sprintf("%s matches none of your own moves: %s has no order yet.", o, o.Aided)
	case o.To == nil:
		return fmt.Sprintf("%s supports a unit to hold, but its order is %s.", o, theirs)
	}
	return fmt.Sprintf("%s matches none of your own moves: that unit's order is %s.", o, theirs)
}
