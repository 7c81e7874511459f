package diplomacy

// result says what came of a piece's order, once every question is decided.
func (f *field) result(p Place, r *Result) {
	x := &f.pieces[p]
	r.Order = x.Order
	r.Default = !x.ordered
	r.Cause = x.lost
	switch {
	case x.illegal:
		r.Cause = illegal
	case x.Verb == Move && x.outcome == yes:
		return
	case x.Verb == Move && x.path == yes:
		f.explainBounce(p, r)
	case x.Verb == Support && x.outcome == no:
		for attacker := range x.attackers.all() {
			if f.cuts(attacker, x) == yes {
				r.Cause = cut
				r.By = attacker
			}
		}
	case x.Verb == Convoy && x.lost == "":
		if army := &f.pieces[x.Aided.At]; !army.ByConvoy {
			r.Cause = unmatched
		} else {
			r.Cause = army.lost
		}
	}
	for attacker := range x.attackers.all() {
		if f.pieces[attacker].outcome == yes {
			r.Dislodger = attacker
		}
	}
}

// explainBounce blames the strongest of what stood in a move's way.
func (f *field) explainBounce(p Place, r *Result) {
	x := &f.pieces[p]
	holder := &f.pieces[x.target]
	r.Cause, r.By, r.Strength, r.Against = repelled, x.target, f.attack(p).least, f.resistance(p).least
	if f.meetsHeadOn(p) {
		r.Cause = headOn
	}
	for rival := range holder.attackers.all() {
		if prevent := f.prevention(rival).least; rival != p && prevent > r.Against {
			r.Cause = standoff
			r.By = rival
			r.Against = prevent
		}
	}
	switch whole := f.backed(x, 0).least; {
	case f.vacates(p) == no && holder.Unit.Power == x.Unit.Power:
		r.Cause = ownUnit
		r.By = x.target
		r.Strength = 0
		r.Against = 0
	case whole > r.Against:
		r.Cause = ownSupport
		r.By = x.target
	}
}

// settle moves the units, and works out where those dislodged may go. One with nowhere is destroyed.
func (f *field) settle(pos *position, results []Result) {
	var contested area
	pos.units = [provinces + 1]Unit{}
	pos.retreats = nil
	for i := range results {
		r := &results[i]
		if r.Verb == Move && r.Cause == "" {
			pos.put(Unit{r.Unit.Power, r.Unit.Kind, r.To})
			continue
		} else if r.Dislodger == 0 {
			pos.put(r.Unit)
		}
		if p := r.Unit.At.whole(); f.pieces[p].does(Move) && f.prevention(p).least > 0 {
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
			if !pos.unitAt(to).exists() && !contested.has(to.whole()) && (to.whole() != r.Dislodger || f.pieces[r.Dislodger].ByConvoy) {
				retreat.To = append(retreat.To, to)
			}
		}
		r.Destroyed = retreat.To == nil
		if retreat.To != nil {
			pos.retreats = append(pos.retreats, retreat)
		}
	}
}
