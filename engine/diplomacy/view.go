package diplomacy

import (
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
)

// View is what one power, or an onlooker, knows: the board, or as much of it as fog leaves in sight, and nobody else's sealed orders.
type View struct {
	Board *board.Board
	// Power is nobody for an onlooker.
	Power *Power
	// Phase is the one to be played, unless the game is Over. LastYear is 0 if there is none.
	Phase    Phase
	LastYear int
	Over     bool
	// Fog is true if the view has only what the reader can see. It lifts when the game is over.
	Fog bool
	// UnitsUnknown and OwnersUnknown say what the record of an old game lacks.
	UnitsUnknown, OwnersUnknown bool
	// Standings are in the order of the board's powers. Neutrals are the armies that belong to none.
	Standings []Standing
	Neutrals  []Unit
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
	active   []*Power
	version1 bool
}

// Standing is all that one power has on the board or, if it is Partial, all of that which the reader can see.
type Standing struct {
	Power   *Power
	Partial bool
	// Land has the provinces that it holds, but for its Centres.
	Centres, Land []*Place
	Units         []Unit
	Retreats      []Retreat
	// In a winter, Builds counts those that it can make at its Sites, and Removals those that it must.
	Builds, Removals     int
	Sites                []*Place
	Eliminated, Disorder bool
}

func (s *state) View(role engine.Role) engine.View {
	power := s.powerOf(role)
	own := s.OrderSets[power.Index()]
	v := &View{
		Board: s.pos.board, Power: power, Phase: s.Phase, LastYear: s.lastYear, Over: s.Result != nil, PartialDraws: s.partialDraws,
		Fog:    s.fog && s.Result == nil && role != engine.Umpire,
		Orders: own.Orders, Held: own.Held, Lapsed: own.Lapsed, Votes: own.Votes, Waits: own.Waits,
		own:    powerOrders{lexicon: s.lexicon, phase: s.Phase, power: power, orderSet: own},
		active: s.active(), version1: s.Version() == 1,
	}
	if v.Fog {
		s.showInFog(v)
	} else {
		s.showAll(v)
	}
	for _, p := range s.powers() {
		st := v.standingOf(p)
		st.Eliminated = s.eliminated(p)
		st.Disorder = slices.Contains(s.Disorder, p)
		v.Standings = append(v.Standings, st)
	}
	if v.Board.Neutral != nil {
		v.Neutrals = v.own.pos.unitsOf(v.Board.Neutral)
	}
	return v
}

func (s *state) showAll(v *View) {
	v.own.pos = s.pos.clone()
	v.Played = s.Played
	v.Edits = s.Edits
	for _, tally := range s.Years {
		tally.Powers = s.powers()
		v.Years = append(v.Years, tally)
	}
}

func (s *state) showInFog(v *View) {
	v.own.pos = s.pos.seenBy(v.Power)
	if v.Power == nil {
		return
	}
	if s.Seen != nil && len(s.Seen[v.Power.Index()]) > 0 {
		v.Played = s.Seen[v.Power.Index()]
	}
	for _, tally := range s.Years {
		v.Years = append(v.Years, Tally{Year: tally.Year, Centres: []int{tally.Centres[v.Power.Index()-1]}, Powers: []*Power{v.Power}})
	}
}

func (v *View) standingOf(power *Power) Standing {
	pos := v.own.pos
	st := Standing{Power: power, Partial: v.Fog && power != v.Power, Centres: pos.centresOf(power), Land: pos.landOf(power), Units: pos.unitsOf(power)}
	st.Retreats = only(pos.retreats, func(r Retreat) bool { return r.Unit.Power == power })
	if v.Phase.Stage() == Adjustments && !v.Over && !st.Partial {
		due := pos.adjustmentsDue(power)
		st.Builds = max(0, due)
		st.Removals = max(0, -due)
		st.Sites = pos.buildSites(power)
	}
	return st
}

func (v *View) playing() bool { return slices.Contains(v.active, v.Power) && !v.Over }

// Own is the reader's standing. An onlooker's is empty.
func (v *View) Own() Standing {
	if v.Power == nil {
		return Standing{}
	}
	return v.Standings[v.Power.Index()-1]
}

// Neutral lists the centres that are seen to have no owner.
func (v *View) Neutral() []*Place { return v.own.pos.centresOf(nil) }

// Unseen lists the provinces that fog hides.
func (v *View) Unseen() []*Place { return only(v.Board.Provinces, v.own.pos.unseen.Has) }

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
	if v.Power != nil && reading.Orders() != nil {
		reading.Remarks = slices.Concat(r.remarks(), r.overruled(), r.displaced(v.Orders), r.preferences(v.Held))
	}
	return reading
}
