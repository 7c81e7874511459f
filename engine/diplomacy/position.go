package diplomacy

import (
	"slices"

	"github.com/induna/induna/engine/diplomacy/board"
)

// position is all that stands on the board. A copy that is to be changed must be made by clone.
type position struct {
	board *board.Board
	// units and holders are by the Index of a province. A centre's holder is its owner, and other land is held by whoever last stood in it.
	units    []Unit
	holders  []*Power
	occupied board.Set
	// retreats are the dislodged units, which are not among the others.
	retreats []Retreat
	// unseen has the provinces that fog hides, if this is only what one power sees.
	unseen board.Set
}

func emptyPosition(b *board.Board) *position {
	return &position{board: b, units: make([]Unit, len(b.Provinces)+1), holders: make([]*Power, len(b.Provinces)+1)}
}

// openingPosition is the one that a board's file gives.
func openingPosition(b *board.Board) *position {
	pos := emptyPosition(b)
	for _, p := range b.Provinces {
		pos.holders[p.Index()] = p.FirstHolder()
	}
	for _, u := range b.Units {
		pos.put(u)
	}
	pos.takeLand()
	return pos
}

func (pos *position) clone() *position {
	twin := *pos
	twin.units = slices.Clone(pos.units)
	twin.holders = slices.Clone(pos.holders)
	twin.retreats = slices.Clone(pos.retreats)
	return &twin
}

// Retreat is a dislodged unit, and where it may go.
type Retreat struct {
	Unit Unit     `json:"unit"`
	To   []*Place `json:"to"`
}

func (pos *position) unitAt(p *Place) Unit { return pos.units[p.Province().Index()] }

func (pos *position) put(u Unit) {
	pos.units[u.At.Province().Index()] = u
	pos.occupied.Add(u.At)
}

func (pos *position) remove(u Unit) {
	pos.units[u.At.Province().Index()] = Unit{}
	pos.occupied.Remove(u.At)
}

func (pos *position) holder(p *Place) *Power { return pos.holders[p.Province().Index()] }

func (pos *position) give(p *Place, holder *Power) { pos.holders[p.Province().Index()] = holder }

// unitsOf lists a power's or, for none, everyone's.
func (pos *position) unitsOf(power *Power) (units []Unit) {
	for i := range pos.occupied.Indexes() {
		if u := pos.units[i]; power == nil || u.Power == power {
			units = append(units, u)
		}
	}
	return units
}

func (pos *position) countUnits(power *Power) (n int) {
	for i := range pos.occupied.Indexes() {
		if pos.units[i].Power == power {
			n++
		}
	}
	return n
}

// centresOf lists a power's or, for none, those that are seen to be neutral.
func (pos *position) centresOf(power *Power) []*Place {
	return only(pos.board.Centres, func(p *Place) bool { return pos.holder(p) == power && !pos.unseen.Has(p) })
}

func (pos *position) countCentres(power *Power) (n int) {
	for _, p := range pos.board.Centres {
		if pos.holders[p.Index()] == power {
			n++
		}
	}
	return n
}

// landOf lists the provinces that a power holds, but for its centres.
func (pos *position) landOf(power *Power) []*Place {
	return only(pos.board.Provinces, func(p *Place) bool { return pos.holder(p) == power && !p.Centre() })
}

func (pos *position) retreatFrom(p *Place) (Retreat, bool) {
	i := slices.IndexFunc(pos.retreats, func(r Retreat) bool { return r.Unit.At.Province() == p.Province() })
	if i < 0 {
		return Retreat{}, false
	}
	return pos.retreats[i], true
}

// Capture is a supply centre that changed hands. From is nobody if it was neutral.
type Capture struct {
	Centre *Place `json:"centre"`
	By     *Power `json:"by"`
	From   *Power `json:"from,omitzero"`
}

// capture gives each occupied centre to its occupier, as is done after every Fall. A neutral army takes none.
func (pos *position) capture() (captures []Capture) {
	for _, u := range pos.unitsOf(nil) {
		if p := u.At.Province(); p.Centre() && pos.holder(p) != u.Power && u.Power != pos.board.Neutral {
			captures = append(captures, Capture{Centre: p, By: u.Power, From: pos.holder(p)})
			pos.give(p, u.Power)
		}
	}
	return captures
}

// takeLand gives each occupied province that is no sea or centre to its occupier.
func (pos *position) takeLand() {
	for _, u := range pos.unitsOf(nil) {
		if p := u.At.Province(); !p.Centre() && !p.Sea() && u.Power != pos.board.Neutral {
			pos.give(p, u.Power)
		}
	}
}

// play carries out a phase's orders. Each names the power that gave it as its unit's.
func (pos *position) play(stage Stage, orders []Order) []Result {
	switch stage {
	case Retreats:
		return pos.retreat(orders)
	case Adjustments:
		return pos.adjust(orders)
	default:
		return pos.move(orders)
	}
}
