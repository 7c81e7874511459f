package diplomacy

import "slices"

// position is all that stands on the board.
type position struct {
	units  [provinces + 1]Unit
	owners [provinces + 1]Power
	// retreats are the dislodged units, which are not among the others.
	retreats []Retreat
}

// Retreat is a dislodged unit, and where it may go.
type Retreat struct {
	Unit Unit    `json:"unit"`
	To   []Place `json:"to"`
}

func (pos *position) unitAt(p Place) Unit { return pos.units[p.Province()] }

func (pos *position) put(u Unit) { pos.units[u.At.Province()] = u }

func (pos *position) remove(u Unit) { pos.units[u.At.Province()] = Unit{} }

// unitsOf lists a power's or, for none, everyone's.
func (pos *position) unitsOf(power Power) (units []Unit) {
	for _, u := range pos.units {
		if u.exists() && (power == 0 || u.Power == power) {
			units = append(units, u)
		}
	}
	return units
}

func (pos *position) centresOf(power Power) (centres []Province) {
	for p, owner := range pos.owners {
		if owner == power {
			centres = append(centres, Province(p))
		}
	}
	return centres
}

func (pos *position) retreatFrom(p Place) (Retreat, bool) {
	i := slices.IndexFunc(pos.retreats, func(r Retreat) bool { return r.Unit.At.whole() == p.whole() })
	if i < 0 {
		return Retreat{}, false
	}
	return pos.retreats[i], true
}

// convoys are the seas that hold a fleet. One on a coast cannot convoy.
func (pos *position) convoys() (withUnits placeSet) {
	for p := range seas.all() {
		if pos.units[p].exists() {
			withUnits.add(p)
		}
	}
	return withUnits
}

// connectedSeas returns those of some seas that can be reached from a shore without leaving them.
func connectedSeas(shore Place, seas placeSet) (reached placeSet) {
	for edge := board[shore].borders.and(seas); !edge.empty(); {
		reached = reached.or(edge)
		var next placeSet
		for sea := range edge.all() {
			next = next.or(board[sea].borders)
		}
		edge = next.and(seas).less(reached)
	}
	return reached
}

// canConvoy reports whether fleets in some seas could carry an army from one shore to another.
func canConvoy(seas placeSet, from, to Place) bool {
	return from != to && to.admits(Army) && !connectedSeas(from, seas).and(board[to].borders).empty()
}

// Capture is a supply centre that changed hands. From is nobody if it was neutral.
type Capture struct {
	Centre Place `json:"centre"`
	By     Power `json:"by"`
	From   Power `json:"from,omitzero"`
}

// capture gives each occupied centre to its occupier, as is done after every Fall.
func (pos *position) capture() (captures []Capture) {
	for p, u := range pos.units {
		if u.exists() && Province(p).Centre() && pos.owners[p] != u.Power {
			captures = append(captures, Capture{Centre: Place(p), By: u.Power, From: pos.owners[p]})
			pos.owners[p] = u.Power
		}
	}
	return captures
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
