package diplomacy

import (
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
)

// orderSet is all that one power has sealed.
type orderSet struct {
	// Orders are valid, and for the present phase.
	Orders []Order `json:"orders,omitempty"`
	Held   []Held  `json:"held,omitempty"`
	// Lapsed are held lines that were not valid when their phase came.
	Lapsed []string `json:"lapsed,omitempty"`
	// HasMistake is true from a letter with a wrong line until one with orders and none.
	HasMistake bool  `json:"erred,omitempty"`
	Waits      bool  `json:"waits,omitempty"`
	Votes      Votes `json:"votes,omitzero"`
}

// Held is one letter's lines for a later phase.
type Held struct {
	Phase Phase    `json:"phase"`
	Lines []string `json:"lines"`
	// Ranked is true of a winter's lines from version 2 on. They displace the last choices of earlier
	// letters, and not the first.
	Ranked bool `json:"ranked,omitempty"`
}

// powerOrders is one power's orderSet, with the position and the phase that it is for.
type powerOrders struct {
	lexicon *lexicon
	pos     *position
	phase   Phase
	power   *Power
	orderSet
}

// orderable lists the units that a power gives an order each in a stage.
func (pos *position) orderable(stage Stage, power *Power) (units []Unit) {
	if stage == Moves {
		return pos.unitsOf(power)
	}
	for _, retreat := range pos.retreats {
		if retreat.Unit.Power == power && retreat.To != nil {
			units = append(units, retreat.Unit)
		}
	}
	return units
}

// ordersNeeded counts the orders that make a full set. It is 0 for a power with no choice.
func (po powerOrders) ordersNeeded() int {
	if po.phase.Stage() != Adjustments {
		return len(po.pos.orderable(po.phase.Stage(), po.power))
	} else if po.pos.countCentres(po.power) == 0 {
		return 0
	}
	due := po.pos.adjustmentsDue(po.power)
	return max(due, -due)
}

func (po powerOrders) ready() bool {
	return po.ordersNeeded() == 0 || len(po.Orders) >= po.ordersNeeded() && !po.HasMistake
}

func (po powerOrders) orderOf(u Unit) (Order, bool) {
	if i := slices.IndexFunc(po.Orders, func(o Order) bool { return o.Unit == u }); i >= 0 {
		return po.Orders[i], true
	}
	return Order{Unit: u}, false
}

func (po powerOrders) unordered() []Unit {
	return slices.DeleteFunc(po.pos.orderable(po.phase.Stage(), po.power), po.hasOrder)
}

func (po powerOrders) hasOrder(u Unit) bool {
	_, ordered := po.orderOf(u)
	return ordered
}

func (po powerOrders) validate(o Order) (Order, fault) {
	o.Unit.Power = po.power
	switch po.phase.Stage() {
	case Retreats:
		return po.pos.validateRetreat(o)
	case Adjustments:
		return po.pos.validateAdjustment(o)
	default:
		f := po.pos.validateMove(&o)
		return o, f
	}
}

// enter puts a valid order in place of any for the same province. A build or removal too many displaces the oldest.
func (po *powerOrders) enter(o Order) {
	po.Orders = slices.DeleteFunc(slices.Clone(po.Orders), o.replaces)
	po.Orders = append(po.Orders, o)
	if po.phase.Stage() == Adjustments {
		po.Orders = po.Orders[max(0, len(po.Orders)-po.ordersNeeded()):]
	}
}

// pass gives the default order wherever there is none.
func (po *powerOrders) pass() {
	for _, u := range po.unordered() {
		if po.phase.Stage() == Retreats {
			po.enter(Order{Unit: u, Verb: Disband})
		} else {
			po.enter(Order{Unit: u})
		}
	}
	if po.phase.Stage() != Adjustments {
		return
	}
	for len(po.Orders) < po.ordersNeeded() {
		if po.pos.adjustmentsDue(po.power) > 0 {
			po.enter(Order{Unit: Unit{Power: po.power}, Verb: Waive})
			continue
		}
		kept := slices.DeleteFunc(po.pos.removalOrder(po.power), po.hasOrder)
		po.enter(Order{Unit: kept[0], Verb: Disband})
	}
}

// forNewPhase returns the orderSet for a phase that has just begun, with any orders that were held for it.
func (po powerOrders) forNewPhase(inPlay bool) orderSet {
	held := po.Held
	po.orderSet = orderSet{}
	if !inPlay {
		return po.orderSet
	}
	for _, letter := range held {
		if letter.Phase > po.phase {
			po.Held = append(po.Held, letter)
		} else if letter.Phase == po.phase && po.ordersNeeded() > 0 {
			po.orderSet = po.withHeld(letter)
		}
	}
	return po.orderSet
}

// withHeld returns the orderSet with the orders of a letter that was held for this phase.
func (po powerOrders) withHeld(letter Held) orderSet {
	var earlier []Order
	if letter.Ranked {
		earlier = po.Orders
		po.Orders = nil
	}
	r := newReader(po, nil)
	r.fromHeld = true
	// Lines are held in the plain notation of version 1, and what that version accepted must not be refused now.
	r.version1 = true
	for _, line := range r.read(letter.Lines).With(engine.Wrong) {
		r.Lapsed = append(r.Lapsed, fmt.Sprintf("%s: %s", line.Text, line.Note))
	}
	r.fillFrom(earlier)
	// An order for what did not come to pass is no mistake.
	r.HasMistake = false
	return r.orderSet
}
