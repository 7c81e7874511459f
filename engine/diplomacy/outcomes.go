package diplomacy

import "github.com/induna/induna/engine/diplomacy/board"

// moved reports whether a piece has left its province, once every question is decided.
func (x *piece) moved() bool { return x.outcome == yes && x.Verb == Move }

// dislodger is the piece that drove one out, or nil.
func (x *piece) dislodger() *piece {
	for a := x.attackers; a != nil && !x.moved(); a = a.next {
		if a.outcome == yes {
			return a
		}
	}
	return nil
}

// report says what came of a piece's order.
func (x *piece) report(r *Result) {
	r.Order = x.Order
	r.Default = !x.ordered
	r.Cause = x.lost
	switch {
	case x.illegal:
		r.Cause = illegal
	case x.moved():
		return
	case x.Verb == Move && x.path == yes:
		x.explainBounce(r)
	case x.Verb == Support && x.outcome == no:
		for a := x.attackers; a != nil; a = a.next {
			if a.cuts(x) == yes {
				r.Cause = cut
				r.By = a.province()
			}
		}
	case x.Verb == Convoy && x.lost == "" && !x.target.ByConvoy:
		r.Cause = unmatched
	case x.Verb == Convoy && x.lost == "":
		r.Cause = x.target.lost
	}
	if a := x.dislodger(); a != nil {
		r.Dislodger = a.province()
	}
}

// explainBounce blames the strongest of what stood in a move's way.
func (x *piece) explainBounce(r *Result) {
	r.Cause = repelled
	r.By = x.To.Province()
	r.Strength = uint8(x.attack().least)
	r.Against = uint8(x.resistance().least)
	if x.meetsHeadOn() {
		r.Cause = headOn
	}
	for rival := x.target.attackers; rival != nil; rival = rival.next {
		if prevent := uint8(rival.prevention().least); rival != x && prevent > r.Against {
			r.Cause = standoff
			r.By = rival.province()
			r.Against = prevent
		}
	}
	switch whole := uint8(x.supportedStrength(nil).least); {
	case x.findsRoom() == no && x.target.Unit.Power == x.Unit.Power:
		r.Cause = ownUnit
		r.By = x.To.Province()
		r.Strength = 0
		r.Against = 0
	case whole > r.Against:
		r.Cause = ownSupport
		r.By = x.To.Province()
	}
}

// moveUnits moves the units, and works out where those dislodged may go. One with nowhere is destroyed, and so is a neutral army.
func (rs *resolver) moveUnits(pos *position, results []Result) {
	var contested board.Set
	for i := range rs.units {
		if x := &rs.units[i]; x.moved() {
			pos.remove(x.Unit)
		} else if x.does(Move) && x.prevention().least > 0 {
			contested.Add(x.To)
		}
	}
	for i := range rs.units {
		if x := &rs.units[i]; x.moved() {
			pos.put(Unit{Power: x.Unit.Power, Kind: x.Unit.Kind, At: x.To})
		}
	}
	pos.retreats = nil
	for i := range results {
		r := &results[i]
		if r.Dislodger == nil {
			continue
		}
		// The attacker's province is open only if it came by sea. DATC 6.H.11.
		bySea := rs.pieceIn(r.Dislodger).ByConvoy
		free := only(r.Unit.At.Neighbours(r.Unit.Kind), func(to *Place) bool {
			return !pos.occupied.Has(to) && !contested.Has(to) && (bySea || to.Province() != r.Dislodger)
		})
		r.Destroyed = free == nil || r.Unit.Power == pos.board.Neutral
		if !r.Destroyed {
			pos.retreats = append(pos.retreats, Retreat{Unit: r.Unit, To: free})
		}
	}
}
