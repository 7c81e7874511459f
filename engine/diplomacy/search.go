package diplomacy

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
)

// The searching bot imagines several futures, each with a plan for every power nearby. They start as the plain bot's plans.
// Each power's are then improved in turn, against the others' plans in other futures, so that none is fitted to a foe's
// very orders. Last, the bot's own plan is improved against all the futures at once. Every trial is a whole adjudication.

// effort is how much searching a skill does. Its work counts the units in all of the adjudications, so a crowded board gets fewer.
type effort struct{ futures, work int }

var efforts = map[engine.Skill]effort{
	engine.Quick: {futures: 6, work: 120_000},
	engine.Full:  {futures: 10, work: 300_000},
}

// side is a power in the search, with its plan in each future.
type side struct {
	*outlook
	plans []plan
}

type searcher struct {
	*survey
	rng   *rand.Rand
	sides []*side
	// bystanders are the orders of units that only hold.
	bystanders []Order
	resolver   resolver
	orders     []Order
}

// search returns a full set of orders for a power that has some to give.
func (s *searcher) search(po powerOrders, skill engine.Skill) []Order {
	switch po.phase.Stage() {
	case Retreats:
		return s.chooseRetreats(s.outlookOf(po.power, s.rng))
	case Adjustments:
		return s.chooseAdjustments(po)
	}
	e := efforts[skill]
	s.gather(po, e.futures)
	own := s.sides[0]
	units := len(s.bystanders)
	for _, other := range s.sides {
		units += len(other.plans[0])
	}
	trials := e.work / units
	s.improveFutures(trials/2, units)
	everyFuture := s.rng.Perm(e.futures)
	best := slices.MaxFunc(own.plans, func(a, b plan) int {
		return cmp.Compare(s.worthOf(own, a, everyFuture), s.worthOf(own, b, everyFuture))
	})
	return s.improve(own, best, everyFuture, trials/2/e.futures)
}

// gather makes the sides, with the bot's own first. A power with no unit near the bot's could not affect it, and only holds.
func (s *searcher) gather(po powerOrders, futures int) {
	near := s.within(3, po.pos.unitsOf(po.power))
	others := only(po.pos.board.Powers, func(p *Power) bool { return p != po.power })
	for _, power := range append([]*Power{po.power}, others...) {
		units := po.pos.unitsOf(power)
		if !slices.ContainsFunc(units, func(u Unit) bool { return near.Has(u.At) }) {
			continue
		}
		po.power = power
		plain := newBot(po, s.rng)
		next := &side{outlook: s.outlookOf(power, s.rng)}
		for range futures {
			next.plans = append(next.plans, inBoardOrder(plain.choose()))
		}
		s.sides = append(s.sides, next)
	}
	if neutral := po.pos.board.Neutral; neutral != nil {
		for _, u := range po.pos.unitsOf(neutral) {
			s.bystanders = append(s.bystanders, Order{Unit: u})
		}
	}
}

func inBoardOrder(orders []Order) plan {
	return slices.SortedFunc(slices.Values(orders), func(a, b Order) int { return board.Compare(a.Unit.At, b.Unit.At) })
}

// within returns the provinces that are up to some borders away from any of some units.
func (s *searcher) within(borders int, units []Unit) (near board.Set) {
	for _, u := range units {
		near.Add(u.At)
	}
	for range borders {
		inner := near
		for i := range inner.Indexes() {
			for _, next := range s.pos.board.Province(i).Borders() {
				near.Add(next)
			}
		}
	}
	return near
}

// improveFutures shares some trials among the plans, by their size. A third of the futures keep the plain bot's, since not every foe is clever.
func (s *searcher) improveFutures(trials, units int) {
	const rounds, against = 2, 2
	futures := len(s.sides[0].plans)
	clever := futures - futures/3
	for range rounds {
		for future := range clever {
			for _, sd := range s.sides {
				steps := trials * len(sd.plans[future]) / (units * rounds * clever * against)
				sd.plans[future] = s.improve(sd, sd.plans[future], s.rng.Perm(futures)[:against], steps)
			}
		}
	}
}

// improve tries some changes to a plan, and keeps each that is no worse in some futures.
func (s *searcher) improve(sd *side, start plan, futures []int, steps int) plan {
	best := slices.Clone(start)
	trial := slices.Clone(start)
	most := s.worthOf(sd, best, futures)
	for range steps {
		copy(trial, best)
		trial.vary(s.rng)
		if slices.Equal(trial, best) {
			continue
		}
		if worth := s.worthOf(sd, trial, futures); worth >= most {
			most = worth
			copy(best, trial)
		}
	}
	return best
}

// worthOf adds up what a plan comes to against everyone else's in some futures.
func (s *searcher) worthOf(sd *side, p plan, futures []int) (total float64) {
	for _, future := range futures {
		s.orders = append(append(s.orders[:0], p...), s.bystanders...)
		for _, other := range s.sides {
			if other != sd {
				s.orders = append(s.orders, other.plans[future]...)
			}
		}
		s.resolver.takeValidOrders(s.orders)
		s.resolver.resolve()
		total += s.judgeOrders(sd.outlook, &s.resolver)
	}
	return total + float64(len(futures))*p.tidiness()
}

// tidiness breaks ties. A support costs nothing and may meet a move that was not foreseen, and two moves to one place are seldom meant.
func (p plan) tidiness() (value float64) {
	const slight = 0.004
	var entered board.Set
	for _, o := range p {
		switch {
		case o.Verb == Support:
			value += slight
		case o.Verb == Move && entered.Has(o.To):
			value -= 2 * slight
		case o.Verb == Move:
			entered.Add(o.To)
		}
	}
	return value
}
