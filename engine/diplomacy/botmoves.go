package diplomacy

import (
	"cmp"
	"slices"
)

// move takes what it can, guards what it must, and brings the rest of its units up.
func (b *bot) move() {
	goals := slices.Clone(b.pos.board.Provinces)
	slices.SortStableFunc(goals, func(x, y *Place) int { return cmp.Compare(b.value(y), b.value(x)) })
	for _, goal := range goals {
		if b.pos.unitAt(goal).Power != b.power && !b.claimed(goal) {
			b.attack(goal)
		}
	}
	for _, u := range b.free(func(u Unit) bool { return u.Kind == Army }) {
		b.convoy(u)
	}
	// Those nearest the front go first, and so make room for the rest.
	rest := b.free(func(Unit) bool { return true })
	slices.SortStableFunc(rest, func(x, y Unit) int { return cmp.Compare(b.pull[y.Kind][y.At.Index()], b.pull[x.Kind][x.At.Index()]) })
	for _, u := range rest {
		b.advance(u)
	}
	for _, u := range b.unordered() {
		b.supportOrHold(u)
	}
}

func (b *bot) value(p *Place) float64 {
	return b.worth[p.Index()] + max(b.pull[Army][p.Index()], b.pull[Fleet][p.Index()])/4
}

// pinned is true of a unit that is taking or guarding a centre. It may still give support.
func (b *bot) pinned(u Unit) bool {
	p := u.At.Province()
	threatened := b.threat[p.Index()] > 1 || b.threat[p.Index()] > 0 && b.phase.Season() == "Fall"
	return p.Centre() && (b.pos.holder(p) != b.power || threatened)
}

// free lists the unordered units that may move, and that suit.
func (b *bot) free(suits func(Unit) bool) []Unit {
	return slices.DeleteFunc(b.unordered(), func(u Unit) bool { return b.pinned(u) || !suits(u) })
}

func reaches(u Unit, p *Place) bool { return u.At.Reaches(u.Kind, p) }

func (b *bot) attack(goal *Place) {
	held := b.pos.unitAt(goal).Exists()
	movers := b.free(func(u Unit) bool {
		return reaches(u, goal) && (b.worth[goal.Index()] > 0 || held && b.value(goal) > 0.6*b.value(u.At.Province()))
	})
	helpers := slices.DeleteFunc(b.unordered(), func(u Unit) bool { return !reaches(u, goal) })
	if len(movers) == 0 || held && len(helpers) < 2 {
		return
	}
	mover := slices.MinFunc(movers, func(x, y Unit) int { return cmp.Compare(b.pull[x.Kind][x.At.Index()], b.pull[y.Kind][y.At.Index()]) })
	coasts := slices.DeleteFunc(slices.Clone(mover.At.Neighbours(mover.Kind)), func(p *Place) bool { return p.Province() != goal })
	b.enter(Order{Unit: mover, Verb: Move, To: b.best(mover.Kind, coasts)})
	needed := b.threat[goal.Index()]
	if held {
		needed++
	} else if b.phase.Year() == b.pos.board.FirstYear() {
		needed-- // There is enough for all to go round.
	}
	for _, u := range helpers {
		if u != mover && needed > 0 {
			b.enter(Order{Unit: u, Verb: Support, Aided: mover, To: goal})
			needed--
		}
	}
}

// convoy convoys an army that has much more to do overseas.
func (b *bot) convoy(army Unit) {
	for _, fleet := range b.free(func(u Unit) bool { return u.At.Sea() && sailsTo(army.At, u.At) }) {
		shores := slices.DeleteFunc(slices.Clone(fleet.At.Waters()), func(p *Place) bool {
			return !p.Admits(Army) || b.claimed(p) || b.pos.unitAt(p).Exists() || army.At.Adjoins(Army, p)
		})
		if len(shores) == 0 {
			continue
		}
		if to := b.best(Army, shores); b.pull[Army][to.Index()] > 2*b.pull[Army][b.best(Army, army.At.Neighbours(Army)).Index()] {
			b.enter(Order{Unit: army, Verb: Move, To: to})
			b.enter(Order{Unit: fleet, Verb: Convoy, Aided: army, To: to})
			return
		}
	}
}

func (b *bot) advance(u Unit) {
	steps := slices.DeleteFunc(slices.Clone(u.At.Neighbours(u.Kind)), func(p *Place) bool {
		holder := b.pos.unitAt(p)
		leaving, _ := b.orderOf(holder)
		return b.claimed(p) || holder.Power == b.power && (leaving.Verb != Move || leaving.To.Province() == u.At.Province())
	})
	if len(steps) == 0 {
		return
	}
	// A unit that idles in a home centre blocks a build, and chance breaks a deadlock.
	to := b.best(u.Kind, steps)
	if b.rng.IntN(8) == 0 {
		to = pick(b.rng, steps)
	}
	if b.pull[u.Kind][to.Index()] > b.pull[u.Kind][u.At.Index()]*b.rng.Float64() || u.At.Province().Home() == b.power {
		b.enter(Order{Unit: u, Verb: Move, To: to})
	}
}

// supportOrHold supports whichever of the bot's other units is in most danger, or else holds.
func (b *bot) supportOrHold(u Unit) {
	order := Order{Unit: u}
	most := 0.0
	for _, other := range b.pos.unitsOf(b.power) {
		theirs, _ := b.orderOf(other)
		aid := Order{Unit: u, Verb: Support, Aided: other, To: theirs.To.Province()}
		at := theirs.To.Province()
		if theirs.Verb != Move {
			aid.To = nil
			at = other.At.Province()
		}
		if _, f := b.validate(aid); f == noFault && float64(b.threat[at.Index()])*b.value(at) > most {
			order = aid
			most = float64(b.threat[at.Index()]) * b.value(at)
		}
	}
	b.enter(order)
}
