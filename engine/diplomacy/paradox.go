package diplomacy

// questions is a set of open ones: the outcomes of some pieces, and the paths of some.
type questions struct{ outcomes, paths placeSet }

func (q questions) or(r questions) questions {
	return questions{outcomes: q.outcomes.or(r.outcomes), paths: q.paths.or(r.paths)}
}

// breakDeadlock is for when every open question depends on another. It finds a cycle that depends on nothing
// outside itself. If convoys are in it, their armies stay and have no effect, which is Szykman's rule. If not, it
// is a ring of moves, and they all succeed.
func (rs *resolver) breakDeadlock() {
	var cycle questions
	for p := range rs.undecided.all() {
		// Whatever a cycle depends on is in it, so no question depends on fewer.
		if q := rs.closure(questions{outcomes: setOf(p)}); cycle.outcomes.empty() || q.or(cycle) == cycle {
			cycle = q
		}
	}
	for p := range cycle.paths.all() {
		rs.pieces[p].path = no
		rs.pieces[p].lost = paradox
	}
	if cycle.paths.empty() {
		for p := range cycle.outcomes.all() {
			rs.pieces[p].outcome = yes
		}
		rs.undecided = rs.undecided.less(cycle.outcomes)
	}
}

// closure adds to some questions all that they depend on.
func (rs *resolver) closure(q questions) questions {
	for before := (questions{}); q != before; {
		before = q
		for p := range before.outcomes.all() {
			q = q.or(rs.outcomeDependsOn(p))
		}
		for p := range before.paths.all() {
			for fleet := range rs.pieces[p].carriers.all() {
				q.outcomes = q.outcomes.or(rs.pieces[fleet].attackers.and(rs.undecided))
			}
		}
	}
	return q
}

func (rs *resolver) outcomeDependsOn(p Place) (q questions) {
	x := &rs.pieces[p]
	if x.Verb == Support {
		for attacker := range x.attackers.all() {
			if cuts := rs.cuts(attacker, x); cuts == open && attacker == x.target {
				q.outcomes.add(attacker)
			} else if cuts == open {
				q.paths.add(attacker)
			}
		}
		return q
	}
	holder := &rs.pieces[x.target]
	for mover := range holder.attackers.all() {
		q.outcomes = q.outcomes.or(rs.pieces[mover].supporters)
		if rs.pieces[mover].path == open {
			q.paths.add(mover)
		}
	}
	if !holder.does(Move) || rs.meetsHeadOn(p) {
		q.outcomes = q.outcomes.or(holder.supporters)
	} else {
		q.outcomes.add(x.target)
	}
	q.outcomes = q.outcomes.and(rs.undecided)
	return q
}
