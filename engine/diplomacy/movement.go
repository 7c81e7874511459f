package diplomacy

// verdict is the answer to a question that may depend on others.
type verdict uint8

const (
	open verdict = iota
	yes
	no
)

// piece is a unit with its order, while a movement phase is worked out. Pieces are known by their provinces.
type piece struct {
	Order
	ordered, illegal bool
	// target is the province that it moves into or, for a support, that the support is given in.
	target Place
	// outcome says whether its move succeeds or its support is given, and path whether its move reaches the target at all.
	outcome, path verdict
	// lost is why an army has no path, or a support or convoy helps nobody.
	lost Cause
	// attackers move into its province, whether or not it has a unit. Its supporters and carriers have
	// orders that match its own.
	attackers, supporters, carriers placeSet
}

// resolver works out one movement phase.
type resolver struct {
	pieces [provinces + 1]piece
	// undecided has the pieces whose outcome is open, and atSea those whose path is.
	withUnits, undecided, atSea placeSet
}

// move plays a movement phase. The last order for a unit counts, and one that cannot be valid is a hold.
func (pos *position) move(orders []Order) []Result {
	var rs resolver
	rs.takeOrders(pos, orders)
	rs.match()
	for !rs.undecided.or(rs.atSea).empty() {
		if !rs.advance() {
			rs.breakDeadlock()
		}
	}
	results := make([]Result, 0, rs.withUnits.size())
	for p := range rs.withUnits.all() {
		results = results[:len(results)+1]
		rs.result(p, &results[len(results)-1])
	}
	rs.moveUnits(pos, results)
	return results
}

func (rs *resolver) takeOrders(pos *position, orders []Order) {
	for p := range pos.units {
		if pos.units[p].At != 0 {
			rs.pieces[p].Unit = pos.units[p]
			rs.withUnits.add(Place(p))
		}
	}
	convoys := pos.convoys()
	for _, o := range orders {
		fault := pos.validateMove(&o, convoys)
		x := &rs.pieces[o.Unit.At.whole()]
		forOwnUnit := fault != noUnit && fault != foreignUnit
		if fault == noFault || forOwnUnit && !x.ordered {
			x.Order = o
			x.ordered = true
			x.illegal = fault != noFault
		}
	}
}

func (x *piece) does(verb Verb) bool { return x.Verb == verb && !x.illegal }

// match joins each support and convoy to the order that it is for, and decides how each army travels.
func (rs *resolver) match() {
	for p := range rs.withUnits.all() {
		switch x := &rs.pieces[p]; {
		case x.does(Move):
			x.target = x.To.whole()
			rs.pieces[x.target].attackers.add(p)
			rs.undecided.add(p)
		case x.does(Support), x.does(Convoy):
			rs.matchAid(p)
		}
	}
	for p := range rs.undecided.all() {
		if x := &rs.pieces[p]; x.does(Move) {
			rs.chooseRoute(x)
		}
	}
}

func (rs *resolver) matchAid(p Place) {
	x := &rs.pieces[p]
	aided := &rs.pieces[x.Aided.At.whole()]
	// A support that names no coast fits either. DATC 6.B.9.
	fits := aided.does(Move) && (x.To == aided.To || x.To == aided.To.whole())
	x.target = x.To.whole()
	if x.To == 0 {
		x.target = x.Aided.At.whole()
		fits = !aided.does(Move)
	}
	switch {
	case !fits:
		x.lost = unmatched
	case x.Verb == Convoy:
		aided.carriers.add(p)
	default:
		aided.supporters.add(p)
		rs.undecided.add(p)
	}
}

// chooseRoute sends an army to a neighbouring province by sea only if its own power meant it to go so. DATC 6.G.
func (rs *resolver) chooseRoute(x *piece) {
	overland := board[x.Unit.At].moves[x.Unit.Kind].has(x.To)
	routed := !x.carriers.empty() && canConvoy(x.carriers, x.Unit.At, x.To)
	for fleet := range x.carriers.all() {
		x.ByConvoy = x.ByConvoy || rs.pieces[fleet].Unit.Power == x.Unit.Power
	}
	x.ByConvoy = !overland || routed && x.ByConvoy
	switch {
	case !x.ByConvoy:
		x.path = yes
	case !routed:
		x.path = no
		x.lost = stranded
	default:
		rs.atSea.add(x.Unit.At)
	}
}

// advance decides whatever no longer depends on an open question, and reports whether there was anything.
func (rs *resolver) advance() (progress bool) {
	for p := range rs.atSea.all() {
		if x := &rs.pieces[p]; x.path == open {
			x.path = rs.convoyHolds(x)
		}
		if rs.pieces[p].path != open {
			rs.atSea = rs.atSea.less(setOf(p))
			progress = true
		}
	}
	for p := range rs.undecided.all() {
		x := &rs.pieces[p]
		if x.Verb == Support {
			x.outcome = rs.supportGiven(x)
		} else {
			x.outcome = rs.moveSucceeds(p)
		}
		if x.outcome != open {
			rs.undecided = rs.undecided.less(setOf(p))
			progress = true
		}
	}
	return progress
}

// entered says whether any move into a province succeeds.
func (rs *resolver) entered(p Place) verdict {
	v := no
	for attacker := range rs.pieces[p].attackers.all() {
		switch rs.pieces[attacker].outcome {
		case yes:
			return yes
		case open:
			v = open
		default:
		}
	}
	return v
}

// convoyHolds needs only one route to be left whole. DATC 6.F.9.
func (rs *resolver) convoyHolds(x *piece) verdict {
	var safe, afloat placeSet
	for fleet := range x.carriers.all() {
		if sunk := rs.entered(fleet); sunk != yes {
			afloat.add(fleet)
			if sunk == no {
				safe.add(fleet)
			}
		}
	}
	switch {
	case canConvoy(safe, x.Unit.At, x.To):
		return yes
	case canConvoy(afloat, x.Unit.At, x.To):
		return open
	}
	x.lost = broken
	return no
}

// cuts says whether an attack cuts a support. One from where the support is given must dislodge it.
func (rs *resolver) cuts(attacker Place, x *piece) verdict {
	switch a := &rs.pieces[attacker]; {
	case a.Unit.Power == x.Unit.Power:
		return no
	case attacker == x.target:
		return a.outcome
	default:
		return a.path
	}
}

func (rs *resolver) supportGiven(x *piece) verdict {
	given := yes
	for attacker := range x.attackers.all() {
		switch rs.cuts(attacker, x) {
		case yes:
			return no
		case open:
			given = open
		default:
		}
	}
	return given
}

func (rs *resolver) moveSucceeds(p Place) verdict {
	x := &rs.pieces[p]
	// Most moves are alone into an empty province.
	if target := &rs.pieces[x.target]; target.Unit.At == 0 && target.attackers == setOf(p) {
		return x.path
	}
	attack := rs.attack(p)
	against := rs.resistance(p)
	for rival := range rs.pieces[x.target].attackers.all() {
		if rival != p {
			prevent := rs.prevention(rival)
			against = span{max(against.least, prevent.least), max(against.most, prevent.most)}
		}
	}
	switch {
	case attack.least > against.most:
		return yes
	case attack.most <= against.least:
		return no
	}
	return open
}
