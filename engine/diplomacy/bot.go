package diplomacy

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/induna/induna/engine"
)

// Bot plays by rules of thumb at the plain skill, and otherwise searches. It reads no press, and keeps no promises.
func (v *View) Bot(rng *rand.Rand, skill engine.Skill) (lines []string) {
	if !v.playing() {
		return nil
	}
	orders, _ := v.think(rng, skill)
	for _, o := range orders {
		lines = append(lines, o.String())
	}
	return append(lines, v.botsVote())
}

// think returns a full set of orders, and the searcher that found them if there was a search.
func (v *View) think(rng *rand.Rand, skill engine.Skill) ([]Order, *searcher) {
	switch {
	case v.own.ordersNeeded() == 0:
		return nil, nil
	case skill == engine.Plain:
		return newBot(v.own, rng).choose(), nil
	}
	s := &searcher{survey: newSurvey(v.own.pos, v.own.phase), rng: rng}
	return s.search(v.own, skill), s
}

// botsVote stands in nobody's way, unless the bot is winning. It votes to end a game that has gone stale.
func (v *View) botsVote() string {
	const staleYears, longestGame = 5, 50
	n := len(v.Years)
	differs := func(t Tally) bool { return !slices.Equal(t.Centres, v.Years[n-1].Centres) }
	if n >= longestGame || n > staleYears && !slices.ContainsFunc(v.Years[n-staleYears:], differs) {
		return "SET DRAW"
	}
	rivals := func(s Standing) bool { return s.Power != v.Power && len(s.Centres) >= len(v.Own().Centres) }
	if n > 0 && !v.Fog && !slices.ContainsFunc(v.Standings, rivals) {
		return "SET NODRAW"
	}
	return "SET ABSTAIN"
}

// bot plays by rules of thumb. Its tables are by the Index of a place.
type bot struct {
	powerOrders
	rng *rand.Rand
	// worth is that of each centre as a goal, and threat counts the most units that any one rival has next to each province.
	worth  []float64
	threat []int
	// pull is how strongly the goals pull each kind of unit to each place.
	pull [Fleet + 1][]float64
}

func newBot(po powerOrders, rng *rand.Rand) *bot {
	places := len(po.pos.board.Places) + 1
	b := &bot{powerOrders: po, rng: rng, worth: make([]float64, places), threat: make([]int, places)}
	b.pull[Army] = make([]float64, places)
	b.pull[Fleet] = make([]float64, places)
	b.scoreProvinces()
	return b
}

// choose returns a full set of orders. They differ from one call to the next.
func (b *bot) choose() []Order {
	b.Orders = nil
	switch b.phase.Stage() {
	case Moves:
		b.move()
	case Retreats:
		b.retreat()
	default:
		b.adjust()
	}
	return b.Orders
}

func (b *bot) scoreProvinces() {
	near := map[Unit]int{}
	for _, u := range b.pos.unitsOf(nil) {
		for _, p := range u.At.Reach(u.Kind) {
			front := Unit{Power: u.Power, At: p}
			near[front]++
			if u.Power != b.power && u.Power != b.pos.board.Neutral {
				b.threat[p.Index()] = max(b.threat[p.Index()], near[front])
			}
		}
	}
	for _, p := range b.pos.board.Centres {
		switch owner := b.pos.holder(p); {
		case owner == b.power:
			b.worth[p.Index()] = 4 * float64(min(b.threat[p.Index()], 2))
		case owner == nil || p.Home() == b.power:
			b.worth[p.Index()] = 12
		default:
			b.worth[p.Index()] = 9
		}
		b.worth[p.Index()] *= 0.8 + 0.4*b.rng.Float64()
		for _, kind := range []Kind{Army, Fleet} {
			b.spreadPull(p, kind)
		}
	}
}

// spreadPull lets a goal's pull fade with every move away from it.
func (b *bot) spreadPull(goal *Place, kind Kind) {
	seen := make([]bool, len(b.worth))
	edge := spots(goal)
	for _, p := range edge {
		seen[p.Index()] = true
	}
	for pull := b.worth[goal.Index()]; edge != nil; pull /= 4 {
		var beyond []*Place
		for _, p := range edge {
			b.pull[kind][p.Index()] += pull
			for _, next := range p.Neighbours(kind) {
				if !seen[next.Index()] {
					seen[next.Index()] = true
					beyond = append(beyond, next)
				}
			}
		}
		edge = beyond
	}
}

// best returns the place with most pull, or nil if there are none.
func (b *bot) best(kind Kind, among []*Place) *Place {
	if len(among) == 0 {
		return nil
	}
	return slices.MaxFunc(among, func(x, y *Place) int { return cmp.Compare(b.pull[kind][x.Index()], b.pull[kind][y.Index()]) })
}

// claimed reports whether one of the bot's units is already to end the phase in a province.
func (b *bot) claimed(p *Place) bool {
	return slices.ContainsFunc(b.Orders, func(o Order) bool {
		return o.Verb == Move && o.To.Province() == p.Province() || o.Verb != Move && o.Unit.At.Province() == p.Province()
	})
}

func (b *bot) retreat() {
	for _, u := range b.unordered() {
		retreat, _ := b.pos.retreatFrom(u.At)
		if free := slices.DeleteFunc(slices.Clone(retreat.To), b.claimed); len(free) > 0 {
			b.enter(Order{Unit: u, Verb: Move, To: b.best(u.Kind, free)})
		}
	}
	b.pass()
}

// fleetShares is the part of its strength that each power wants afloat.
var fleetShares = map[engine.Role]float64{
	"austria": 0.2, "england": 0.6, "france": 0.4, "germany": 0.3, "italy": 0.5, "russia": 0.3, "turkey": 0.45, "britain": 0.6, "japan": 0.6,
}

const usualFleetShare = 0.4

func (b *bot) adjust() {
	units := b.pos.unitsOf(b.power)
	if b.pos.adjustmentsDue(b.power) < 0 {
		slices.SortStableFunc(units, func(x, y Unit) int { return cmp.Compare(b.pull[x.Kind][x.At.Index()], b.pull[y.Kind][y.At.Index()]) })
		for _, u := range units[:b.ordersNeeded()] {
			b.enter(Order{Unit: u, Verb: Disband})
		}
		return
	}
	fleetShare := cmp.Or(fleetShares[b.power.Role()], usualFleetShare)
	for range b.ordersNeeded() {
		fleets := slices.DeleteFunc(slices.Clone(units), func(u Unit) bool { return u.Kind != Fleet })
		var open [Fleet + 1][]*Place
		for _, site := range b.pos.buildSites(b.power) {
			for _, p := range spots(site) {
				for _, kind := range []Kind{Army, Fleet} {
					if p.Admits(kind) && !b.claimed(p) {
						open[kind] = append(open[kind], p)
					}
				}
			}
		}
		u := Unit{Power: b.power, Kind: Army}
		if open[Army] == nil || open[Fleet] != nil && float64(len(fleets))+0.5 < fleetShare*float64(len(units)+1) {
			u.Kind = Fleet
		}
		u.At = b.best(u.Kind, open[u.Kind])
		units = append(units, u)
		b.enter(Order{Unit: u, Verb: Build})
	}
}
