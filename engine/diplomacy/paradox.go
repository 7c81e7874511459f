package diplomacy

// questions is a set of open ones: the outcomes of some pieces, and the paths of some.
type questions struct{ outcomes, paths area }

func (q questions) or(r questions) questions {
	return questions{q.outcomes.or(r.outcomes), q.paths.or(r.paths)}
}

// breakDeadlock is for when every open question hangs on another. It finds a knot that
// hangs on nothing outside itself. If convoys are in it, their armies stay and have no
// effect, which is Szykman's rule. If not, it is a ring of moves, and they all succeed.
func (f *field) breakDeadlock() {
	var knot questions
	for p := range f.undecided.all() {
		// Whatever a knot hangs on is in it, so no question hangs on fewer.
		if q := f.closure(questions{outcomes: only(p)}); knot.outcomes.empty() || q.or(knot) == knot {
			knot = q
		}
	}
	for p := range knot.paths.all() {
		f.pieces[p].path = no
		f.pieces[p].lost = paradox
	}
	if knot.paths.empty() {
		for p := range knot.outcomes.all() {
			f.pieces[p].outcome = yes
		}
		f.undecided = f.undecided.less(knot.outcomes)
	}
}

// closure adds to some questions all that they hang on.
func (f *field) closure(q questions) questions {
	for before := (questions{}); q != before; {
		before = q
		for p := range before.outcomes.all() {
			q = q.or(f.outcomeHangsOn(p))
		}
		for p := range before.paths.all() {
			for fleet := range f.pieces[p].carriers.all() {
				q.outcomes = q.outcomes.or(f.pieces[fleet].attackers.and(f.undecided))
			}
		}
	}
	return q
}

func (f *field) outcomeHangsOn(p Place) (q questions) {
	x := &f.pieces[p]
	if x.Verb == Support {
		for attacker := range x.attackers.all() {
			if cuts := f.cuts(attacker, x); cuts == open && attacker == x.target {
				q.outcomes.add(attacker)
			} else if cuts == open {
				q.paths.add(attacker)
			}
		}
		return q
	}
	holder := &f.pieces[x.target]
	for mover := range holder.attackers.all() {
		q.outcomes = q.outcomes.or(f.pieces[mover].supporters)
		if f.pieces[mover].path == open {
			q.paths.add(mover)
		}
	}
	if !holder.does(Move) || f.meetsHeadOn(p) {
		q.outcomes = q.outcomes.or(holder.supporters)
	} else {
		q.outcomes.add(x.target)
	}
	q.outcomes = q.outcomes.and(f.undecided)
	return q
}
