package diplomacy

import (
	"slices"

	"github.com/induna/induna/engine"
)

// View is what one power, or an onlooker, knows: the whole board, and nobody else's sealed orders.
type View struct {
	// Power is nobody for an onlooker.
	Power Power
	// Phase is the one to be played, unless the game is Over. LastYear is 0 if there is none.
	Phase    Phase
	LastYear int
	Over     bool
	// Standings are in the order of Powers.
	Standings []Standing
	// Played has the phases of the last step, and Years the centres after each Fall.
	Played []Played
	Years  []Tally

	// Edits are the changes that a master made, if that was the last step.
	Edits []string
	// PartialDraws is true if a draw may leave out a survivor.
	PartialDraws bool
	// These are the reader's own: orders for this phase and for later ones, and held lines that proved invalid.
	Orders []Order
	Held   []Held
	Lapsed []string
	Votes  Votes
	Waits  bool

	own      powerOrders
	active   []Power
	version1 bool
}

// Standing is all that one power has on the board.
type Standing struct {
	Power    Power
	Centres  []Province
	Units    []Unit
	Retreats []Retreat
	// In a winter, Builds counts those that it can make at its Sites, and Removals those that it must.
	Builds, Removals     int
	Sites                []Province
	Eliminated, Disorder bool
}

func (s *state) View(role engine.Role) engine.View {
	power := powerOf(string(role))
	pos := s.pos
	own := s.OrderSets[power]
	v := &View{
		Power: power, Phase: s.Phase, LastYear: s.lastYear, Over: s.Result != nil, Edits: s.Edits, PartialDraws: s.partialDraws,
		Played: s.Played, Years: s.Years,
		Orders: own.Orders, Held: own.Held, Lapsed: own.Lapsed, Votes: own.Votes, Waits: own.Waits,
		own: powerOrders{pos: &pos, phase: s.Phase, power: power, orderSet: own}, active: s.active(), version1: s.Version() == 1,
	}
	for _, p := range Powers() {
		st := Standing{Power: p, Centres: pos.centresOf(p), Units: pos.unitsOf(p)}
		st.Eliminated = s.eliminated(p)
		st.Disorder = slices.Contains(s.Disorder, p)
		for _, retreat := range pos.retreats {
			if retreat.Unit.Power == p {
				st.Retreats = append(st.Retreats, retreat)
			}
		}
		if s.Phase.Stage() == Adjustments && !v.Over {
			due := pos.adjustmentsDue(p)
			st.Builds = max(0, due)
			st.Removals = max(0, -due)
			st.Sites = pos.buildSites(p)
		}
		v.Standings = append(v.Standings, st)
	}
	return v
}

func (v *View) playing() bool { return slices.Contains(v.active, v.Power) && !v.Over }

// Own is the reader's standing. An onlooker's is empty.
func (v *View) Own() Standing {
	if v.Power == 0 {
		return Standing{}
	}
	return v.Standings[v.Power-1]
}

// Neutral lists the centres that nobody owns.
func (v *View) Neutral() []Province {
	return slices.DeleteFunc(v.own.pos.centresOf(0), func(p Province) bool { return !p.Centre() })
}

// Complete reports whether the reader has given a full set of orders.
func (v *View) Complete() bool { return len(v.Orders) >= v.own.ordersNeeded() }

// BySea reports whether one of the reader's orders is a move that is meant to go by convoy.
func (v *View) BySea(o Order) bool { return o.Verb == Move && v.own.bySea(o) }

// Remarks say what the reader has left unordered, and warn of orders that work against each other.
func (v *View) Remarks() []string {
	if !v.playing() {
		return nil
	}
	return v.own.remarks()
}

// Check reads lines as if they were added to the orders already sealed.
func (v *View) Check(lines []string) engine.Reading {
	r := newReader(v.own, v.active)
	r.version1 = v.version1
	r.partialDraws = v.PartialDraws
	reading := r.read(lines)
	if v.Power != 0 && reading.Orders() != nil {
		reading.Remarks = slices.Concat(r.remarks(), r.overruled(), r.displaced(v.Orders), r.preferences(v.Held))
	}
	return reading
}
