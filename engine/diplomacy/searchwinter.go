package diplomacy

import (
	"math"
	"slices"
)

// judgeUnits says how good it would be for a power to have some units, while everyone else's stand as they do.
func (s *searcher) judgeUnits(o *outlook, own []Unit) float64 {
	s.clear()
	for _, u := range s.pos.unitsOf(nil) {
		if u.Power != o.power {
			s.stand(u.Power, u.Kind, u.At)
		}
	}
	for _, u := range own {
		s.stand(u.Power, u.Kind, u.At)
	}
	return s.judgeCentres(o, len(own)) + s.coverage(o, own)
}

// coverage is how well some units are spread towards the centres that a power lacks. Each unit that is bound for one adds less than the last.
func (s *searcher) coverage(o *outlook, own []Unit) (value float64) {
	for i, centre := range s.pos.board.Centres {
		if s.pos.holder(centre) == o.power {
			continue
		}
		value += coverageWeight * o.worth[centre.Index()] * math.Log1p(2*s.crowdAt(i, own))
	}
	return value
}

// bestOf returns the choice that would leave a power with the best units.
func bestOf[T any](s *searcher, o *outlook, choices []T, leaves func(T) []Unit) (best T) {
	most := math.Inf(-1)
	for _, choice := range choices {
		if worth := s.judgeUnits(o, leaves(choice)); worth > most {
			most = worth
			best = choice
		}
	}
	return best
}

func taken(units []Unit, p *Place) bool {
	return slices.ContainsFunc(units, func(u Unit) bool { return u.At.Province() == p.Province() })
}

func (s *searcher) chooseRetreats(o *outlook) (orders []Order) {
	own := s.pos.unitsOf(o.power)
	for _, u := range s.pos.orderable(Retreats, o.power) {
		retreat, _ := s.pos.retreatFrom(u.At)
		withIt := func(to *Place) []Unit { return append(slices.Clip(own), Unit{Power: u.Power, Kind: u.Kind, At: to}) }
		to := bestOf(s, o, only(retreat.To, func(p *Place) bool { return !taken(own, p) }), withIt)
		if to == nil {
			orders = append(orders, Order{Unit: u, Verb: Disband})
			continue
		}
		own = withIt(to)
		orders = append(orders, Order{Unit: u, Verb: Move, To: to})
	}
	return orders
}

func (s *searcher) chooseAdjustments(po powerOrders) (orders []Order) {
	o := s.outlookOf(po.power, s.rng)
	own := s.pos.unitsOf(po.power)
	due := s.pos.adjustmentsDue(po.power)
	for range -due {
		without := func(gone Unit) []Unit { return only(own, func(u Unit) bool { return u != gone }) }
		gone := bestOf(s, o, own, without)
		own = without(gone)
		orders = append(orders, Order{Unit: gone, Verb: Disband})
	}
	for range due {
		var choices []Unit
		for _, site := range only(s.pos.buildSites(po.power), func(p *Place) bool { return !taken(own, p) }) {
			for _, at := range spots(site) {
				choices = append(choices, Unit{Power: po.power, Kind: Army, At: at}, Unit{Power: po.power, Kind: Fleet, At: at})
			}
		}
		with := func(built Unit) []Unit { return append(slices.Clip(own), built) }
		built := bestOf(s, o, only(choices, func(u Unit) bool { return u.At.Admits(u.Kind) }), with)
		own = with(built)
		orders = append(orders, Order{Unit: built, Verb: Build})
	}
	return orders
}
