package diplomacy

import (
	"fmt"
	"slices"

	"github.com/induna/induna/engine/spelling"
)

// remarks say what a sheet leaves unordered, and where its orders work against each other.
func (d desk) remarks() (remarks []string) {
	say := func(format string, args ...any) { remarks = append(remarks, fmt.Sprintf(format, args...)) }
	switch left, missing := d.unordered(), d.wanted()-len(d.Orders); {
	case missing <= 0:
	case d.phase.Stage() == Moves:
		say("Still unordered: %s. A unit with no order holds.", spelling.List(left, "and"))
	case d.phase.Stage() == Retreats:
		say("Still unordered: %s. A dislodged unit with no order is disbanded.", spelling.List(left, "and"))
	case d.pos.due(d.power) > 0:
		say("Still unordered: %s. A build with no order is waived.", spelling.Count(missing, "build"))
	default:
		say("Still unordered: %s. With no order, the unit farthest from home goes.", spelling.Count(missing, "removal"))
	}
	for i, o := range d.Orders {
		if warning := d.warning(o, d.Orders[:i]); warning != "" {
			say("Warning: %s", warning)
		}
	}
	return remarks
}

func (d desk) warning(o Order, earlier []Order) string {
	switch o.Verb {
	case Support, Convoy:
		return d.warnOfAid(o)
	case Move:
		if i := slices.IndexFunc(earlier, func(e Order) bool { return e.Verb == Move && e.To.whole() == o.To.whole() }); i >= 0 && d.phase.Stage() == Retreats {
			return fmt.Sprintf("%s and %s both retreat to %s, so both would be destroyed.", earlier[i].Unit, o.Unit, o.To.Province())
		} else if i >= 0 {
			return fmt.Sprintf("%s and %s both move to %s, so they may bounce each other.", earlier[i].Unit, o.Unit, o.To.Province())
		} else if d.phase.Stage() == Moves {
			return d.warnOfMove(o)
		}
	default:
	}
	return ""
}

// carriers are the power's own fleets that are ordered to convoy a move.
func (d desk) carriers(move Order) (fleets area) {
	for _, o := range d.Orders {
		if o.Verb == Convoy && o.Aided == move.Unit && o.To == move.To {
			fleets.add(o.Unit.At)
		}
	}
	return fleets
}

func (d desk) bySea(o Order) bool {
	return o.ByConvoy || !board[o.Unit.At].moves[o.Unit.Kind].has(o.To) || !d.carriers(o).empty()
}

func (d desk) warnOfMove(o Order) string {
	holder := d.pos.unitAt(o.To)
	theirs, ordered := d.orderOf(holder)
	switch {
	case d.bySea(o) && !ferries(d.carriers(o), o.Unit.At, o.To):
		return fmt.Sprintf("%s goes by convoy, and your own fleets are not ordered to carry it the whole way.", o)
	case !ordered:
	case theirs.Verb != Move:
		return fmt.Sprintf("%s will bounce, since your %s is staying there.", o, holder)
	case theirs.To.whole() == o.Unit.At.whole() && !d.bySea(o) && !d.bySea(theirs) && o.Unit.At < holder.At:
		return fmt.Sprintf("%s and %s cannot change places without a convoy.", o.Unit, holder)
	}
	return ""
}

func (d desk) warnOfAid(o Order) string {
	theirs, ordered := d.orderOf(o.Aided)
	holder := d.pos.unitAt(o.To)
	switch stays, _ := d.orderOf(holder); {
	case o.Aided.Power != d.power && o.Verb == Support && holder.Power == d.power && stays.Verb != Move:
		return fmt.Sprintf("%s supports an attack on your own %s, which it cannot help to dislodge.", o, holder)
	case o.Aided.Power != d.power, o.To == 0 && theirs.Verb != Move, theirs.Verb == Move && (o.To == theirs.To || o.To == theirs.To.whole()):
		return ""
	case !ordered:
		return fmt.Sprintf("%s matches none of your own moves: %s has no order yet.", o, o.Aided)
	case o.To == 0:
		return fmt.Sprintf("%s supports a unit to hold, but its order is %s.", o, theirs)
	}
	return fmt.Sprintf("%s matches none of your own moves: that unit's order is %s.", o, theirs)
}
