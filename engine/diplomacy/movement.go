package diplomacy

// verdict is the answer to a question that may hang on others.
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
	// attackers move into its province, whether or not it has a unit. Its supporters and carriers have orders that match its own.
	attackers, supporters, carriers area
}

// field is a movement phase being worked out.
type field struct {
	pieces [provinces + 1]piece
	// undecided has the pieces whose outcome is open, and sailing those whose path is.
	manned, undecided, sailing area
}

// move plays a movement phase. The last order for a unit counts, and one that cannot be valid is a hold.
func (pos *position) move(orders []Order) []Result {
	var f field
	f.deploy(pos, orders)
	f.match()
	for !f.undecided.or(f.sailing).empty() {
		if !f.advance() {
			f.breakDeadlock()
		}
	}
	results := make([]Result, 0, f.manned.size())
	for p := range f.manned.all() {
		results = results[:len(results)+1]
		f.result(p, &results[len(results)-1])
	}
	f.settle(pos, results)
	return results
}

func (f *field) deploy(pos *position, orders []Order) {
	for p := range pos.units {
		if pos.units[p].At != 0 {
			f.pieces[p].Unit = pos.units[p]
			f.manned.add(Place(p))
		}
	}
	convoys := pos.convoys()
	for _, o := range orders {
		fault := pos.vetMove(&o, convoys)
		if x := &f.pieces[o.Unit.At.whole()]; fault == sound || fault != noUnit && fault != foreignUnit && !x.ordered {
			x.Order = o
			x.ordered = true
			x.illegal = fault != sound
		}
	}
}

func (x *piece) does(verb Verb) bool { return x.Verb == verb && !x.illegal }

// match joins each support and convoy to the order that it is for, and decides how each army travels.
func (f *field) match() {
	for p := range f.manned.all() {
		switch x := &f.pieces[p]; {
		case x.does(Move):
			x.target = x.To.whole()
			f.pieces[x.target].attackers.add(p)
			f.undecided.add(p)
		case x.does(Support), x.does(Convoy):
			f.matchAid(p)
		}
	}
	for p := range f.undecided.all() {
		if x := &f.pieces[p]; x.does(Move) {
			f.embark(x)
		}
	}
}

func (f *field) matchAid(p Place) {
	x := &f.pieces[p]
	aided := &f.pieces[x.Aided.At.whole()]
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
		f.undecided.add(p)
	}
}

// embark sends an army to a neighbouring province by sea only if its own power meant it to go so. DATC 6.G.
func (f *field) embark(x *piece) {
	overland := board[x.Unit.At].moves[x.Unit.Kind].has(x.To)
	routed := !x.carriers.empty() && ferries(x.carriers, x.Unit.At, x.To)
	for fleet := range x.carriers.all() {
		x.ByConvoy = x.ByConvoy || f.pieces[fleet].Unit.Power == x.Unit.Power
	}
	x.ByConvoy = !overland || routed && x.ByConvoy
	if !x.ByConvoy {
		x.path = yes
	} else if !routed {
		x.path = no
		x.lost = stranded
	} else {
		f.sailing.add(x.Unit.At)
	}
}

// advance decides whatever no longer hangs on an open question, and reports whether there was anything.
func (f *field) advance() (progress bool) {
	for p := range f.sailing.all() {
		if x := &f.pieces[p]; x.path == open {
			x.path = f.convoyHolds(x)
		}
		if f.pieces[p].path != open {
			f.sailing = f.sailing.less(only(p))
			progress = true
		}
	}
	for p := range f.undecided.all() {
		x := &f.pieces[p]
		if x.Verb == Support {
			x.outcome = f.supportGiven(x)
		} else {
			x.outcome = f.moveSucceeds(p)
		}
		if x.outcome != open {
			f.undecided = f.undecided.less(only(p))
			progress = true
		}
	}
	return progress
}

// entered says whether any move into a province succeeds.
func (f *field) entered(p Place) verdict {
	v := no
	for attacker := range f.pieces[p].attackers.all() {
		switch f.pieces[attacker].outcome {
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
func (f *field) convoyHolds(x *piece) verdict {
	var safe, afloat area
	for fleet := range x.carriers.all() {
		if sunk := f.entered(fleet); sunk != yes {
			afloat.add(fleet)
			if sunk == no {
				safe.add(fleet)
			}
		}
	}
	switch {
	case ferries(safe, x.Unit.At, x.To):
		return yes
	case ferries(afloat, x.Unit.At, x.To):
		return open
	}
	x.lost = broken
	return no
}

// cuts says whether an attack cuts a support. One from where the support is given must dislodge it.
func (f *field) cuts(attacker Place, x *piece) verdict {
	switch a := &f.pieces[attacker]; {
	case a.Unit.Power == x.Unit.Power:
		return no
	case attacker == x.target:
		return a.outcome
	default:
		return a.path
	}
}

func (f *field) supportGiven(x *piece) verdict {
	given := yes
	for attacker := range x.attackers.all() {
		switch f.cuts(attacker, x) {
		case yes:
			return no
		case open:
			given = open
		default:
		}
	}
	return given
}

func (f *field) moveSucceeds(p Place) verdict {
	x := &f.pieces[p]
	// Most moves are alone into an empty province.
	if target := &f.pieces[x.target]; target.Unit.At == 0 && target.attackers == only(p) {
		return x.path
	}
	attack := f.attack(p)
	against := f.resistance(p)
	for rival := range f.pieces[x.target].attackers.all() {
		if rival != p {
			prevent := f.prevention(rival)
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
