package diplomacy

import (
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
)

// sheet is all that one power has sealed.
type sheet struct {
	// Orders are valid, and for the present phase.
	Orders []Order `json:"orders,omitempty"`
	Held   []Held  `json:"held,omitempty"`
	// Lapsed are held lines that were not valid when their phase came.
	Lapsed []string `json:"lapsed,omitempty"`
	// Erred is true from a letter with a wrong line until one with orders and none.
	Erred bool  `json:"erred,omitempty"`
	Waits bool  `json:"waits,omitempty"`
	Votes Votes `json:"votes,omitzero"`
}

// Held is one letter's lines for a later phase.
type Held struct {
	Phase Phase    `json:"phase"`
	Lines []string `json:"lines"`
	// Ranked is true of a winter's lines from version 2 on. They displace the last choices of earlier letters, and not the first.
	Ranked bool `json:"ranked,omitempty"`
}

// desk is a power's sheet, with the board that it is for.
type desk struct {
	pos   *position
	phase Phase
	power Power
	sheet
}

// orderable lists the units that a power gives an order each in a stage.
func (pos *position) orderable(stage Stage, power Power) (units []Unit) {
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

// wanted counts the orders that make a full set. It is 0 for a power with no choice.
func (d desk) wanted() int {
	if d.phase.Stage() != Adjustments {
		return len(d.pos.orderable(d.phase.Stage(), d.power))
	} else if d.pos.centresOf(d.power) == nil {
		return 0
	}
	due := d.pos.due(d.power)
	return max(due, -due)
}

func (d desk) ready() bool { return d.wanted() == 0 || len(d.Orders) >= d.wanted() && !d.Erred }

func (d desk) orderOf(u Unit) (Order, bool) {
	if i := slices.IndexFunc(d.Orders, func(o Order) bool { return o.Unit == u }); i >= 0 {
		return d.Orders[i], true
	}
	return Order{Unit: u}, false
}

func (d desk) unordered() []Unit {
	return slices.DeleteFunc(d.pos.orderable(d.phase.Stage(), d.power), func(u Unit) bool { _, ordered := d.orderOf(u); return ordered })
}

func (d desk) vet(o Order) (Order, fault) {
	o.Unit.Power = d.power
	switch d.phase.Stage() {
	case Retreats:
		return d.pos.vetRetreat(o)
	case Adjustments:
		return d.pos.vetAdjustment(o)
	default:
		f := d.pos.vetMove(&o, d.pos.convoys())
		return o, f
	}
}

// enter puts a valid order in place of any for the same province. A build or removal too many displaces the oldest.
func (d *desk) enter(o Order) {
	d.Orders = slices.DeleteFunc(slices.Clone(d.Orders), func(old Order) bool { return o.Verb != Waive && old.Unit.At.whole() == o.Unit.At.whole() })
	d.Orders = append(d.Orders, o)
	if d.phase.Stage() == Adjustments {
		d.Orders = d.Orders[max(0, len(d.Orders)-d.wanted()):]
	}
}

// pass gives the default order wherever there is none.
func (d *desk) pass() {
	for _, u := range d.unordered() {
		if d.phase.Stage() == Retreats {
			d.enter(Order{Unit: u, Verb: Disband})
		} else {
			d.enter(Order{Unit: u})
		}
	}
	if d.phase.Stage() != Adjustments {
		return
	}
	for len(d.Orders) < d.wanted() {
		if d.pos.due(d.power) > 0 {
			d.enter(Order{Unit: Unit{Power: d.power}, Verb: Waive})
			continue
		}
		kept := slices.DeleteFunc(d.pos.expendable(d.power), func(u Unit) bool { _, going := d.orderOf(u); return going })
		d.enter(Order{Unit: kept[0], Verb: Disband})
	}
}

// turnOver returns the sheet for a phase that has just begun, with any orders that were held for it.
func (d desk) turnOver(inPlay bool) sheet {
	held := d.Held
	d.sheet = (sheet{})
	if !inPlay {
		return d.sheet
	}
	for _, letter := range held {
		if letter.Phase > d.phase {
			d.Held = append(d.Held, letter)
		} else if letter.Phase == d.phase && d.wanted() > 0 {
			d.sheet = d.takeUp(letter)
		}
	}
	return d.sheet
}

// takeUp returns the sheet with the orders of a letter that was held for this phase.
func (d desk) takeUp(letter Held) sheet {
	var earlier []Order
	if letter.Ranked {
		earlier = d.Orders
		d.Orders = nil
	}
	r := newReader(d, nil)
	r.fromHeld = true
	// Lines are held in the plain notation of version 1, and what that version accepted must not be refused now.
	r.version1 = true
	for _, line := range r.read(letter.Lines).With(engine.Wrong) {
		r.Lapsed = append(r.Lapsed, fmt.Sprintf("%s: %s", line.Text, line.Note))
	}
	r.fillFrom(earlier)
	// An order for what did not come to pass is no mistake.
	r.Erred = false
	return r.sheet
}
