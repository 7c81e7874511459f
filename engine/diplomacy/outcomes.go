package diplomacy

// result says what came of a piece's order, once every question is decided.
func (rs *resolver) result(p Place, r *Result) {
	x := &rs.pieces[p]
	r.Order = x.Order
	r.Default = !x.ordered
	r.Cause = x.lost
	switch {
	case x.illegal:
		r.Cause = illegal
	case x.Verb == Move && x.outcome == yes:
		return
	case x.Verb == Move && x.path == yes:
		rs.explainBounce(p, r)
	case x.Verb == Support && x.outcome == no:
		for attacker := range x.attackers.all() {
			if rs.cuts(attacker, x) == yes {
				r.Cause = cut
				r.By = attacker
			}
		}
	case x.Verb == Convoy && x.lost == "":
		if army := &rs.pieces[x.Aided.At]; !army.ByConvoy {
			r.Cause = unmatched
		} else {
			r.Cause = army.lost
		}
	}
	for attacker := range x.attackers.all() {
		if rs.pieces[attacker].outcome == yes {
			r.Dislodger = attacker
		}
	}
}

// explainBounce blames the strongest of what stood in a move's way.
func (rs *resolver) explainBounce(p Place, r *Result) {
	x := &rs.pieces[p]
	holder := &rs.pieces[x.target]
	r.Cause = repelled
	r.By = x.target
	r.Strength = rs.attack(p).least
	r.Against = rs.resistance(p).least
	if rs.meetsHeadOn(p) {
		r.Cause = headOn
	}
	for rival := range holder.attackers.all() {
		if prevent := rs.prevention(rival).least; rival != p && prevent > r.Against {
			r.Cause = standoff
			r.By = rival
			r.Against = prevent
		}
	}
	switch whole := rs.supportedStrength(x, 0).least; {
	case rs.vacates(p) == no && holder.Unit.Power == x.Unit.Power:
		r.Cause = ownUnit
		r.By = x.target
		r.Strength = 0
		r.Against = 0
	case whole > r.Against:
		r.Cause = ownSupport
		r.By = x.target
	}
}

// moveUnits moves the units, and works out where those dislodged may go. One with nowhere is destroyed.
func (rs *resolver) moveUnits(pos *position, results []Result) {
	var contested placeSet
	pos.units = [provinces + 1]Unit{}
	pos.retreats = nil
	for i := range results {
		r := &results[i]
		if r.Verb == Move && r.Cause == "" {
			pos.put(Unit{Power: r.Unit.Power, Kind: r.Unit.Kind, At: r.To})
			continue
		}
		if r.Dislodger == 0 {
			pos.put(r.Unit)
		}
		if p := r.Unit.At.whole(); rs.pieces[p].does(Move) && rs.prevention(p).least > 0 {
			contested.add(r.To.whole())
		}
	}
	for i := range results {
		r := &results[i]
		if r.Dislodger == 0 {
			continue
		}
		retreat := Retreat{Unit: r.Unit}
		for to := range board[r.Unit.At].moves[r.Unit.Kind].all() {
			// The attacker's province is open only if it came by sea. DATC 6.H.11.
			attackedFrom := to.whole() == r.Dislodger && !rs.pieces[r.Dislodger].ByConvoy
			if !pos.unitAt(to).exists() && !contested.has(to.whole()) && !attackedFrom {
				retreat.To = append(retreat.To, to)
			}
		}
		r.Destroyed = retreat.To == nil
		if retreat.To != nil {
			pos.retreats = append(pos.retreats, retreat)
		}
	}
}
