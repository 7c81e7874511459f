package diplomacy

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/induna/induna/engine"
)

// Bot plays by rules of thumb at every skill. It reads no press, and keeps no promises.
func (v *View) Bot(rng *rand.Rand, _ engine.Skill) (lines []string) {
	if !v.playing() {
		return nil
	}
	b := &bot{powerOrders: v.own, rng: rng}
	b.Orders = nil
	b.scoreProvinces()
	switch {
	case b.ordersNeeded() == 0:
	case b.phase.Stage() == Moves:
		b.move()
	case b.phase.Stage() == Retreats:
		b.retreat()
	default:
		b.adjust()
	}
	for _, o := range b.Orders {
		lines = append(lines, o.String())
	}
	return append(lines, v.botsVote())
}

// botsVote stands in nobody's way, unless the bot is winning. It votes to end a game that has gone stale.
func (v *View) botsVote() string {
	const staleYears, longestGame = 5, 50
	n := len(v.Years)
	differs := func(t Tally) bool { return t.Centres != v.Years[n-1].Centres }
	if n >= longestGame || n > staleYears && !slices.ContainsFunc(v.Years[n-staleYears:], differs) {
		return "SET DRAW"
	}
	rivals := func(s Standing) bool { return s.Power != v.Power && len(s.Centres) >= len(v.Own().Centres) }
	if n > 0 && !slices.ContainsFunc(v.Standings, rivals) {
		return "SET NODRAW"
	}
	return "SET ABSTAIN"
}

type bot struct {
	powerOrders
	rng *rand.Rand
	// worth is that of each centre as a goal, and threat counts the most units that any one rival has next to each province.
	worth  [provinces + 1]float64
	threat [provinces + 1]int
	// pull is how strongly the goals pull each kind of unit to each place.
	pull [Fleet + 1][places + 1]float64
}

func (b *bot) scoreProvinces() {
	var near [provinces + 1][Turkey + 1]int
	for _, u := range b.pos.unitsOf(0) {
		for p := range board[u.At].reach[u.Kind].all() {
			near[p][u.Power]++
			if u.Power != b.power {
				b.threat[p] = max(b.threat[p], near[p][u.Power])
			}
		}
	}
	for _, p := range Provinces() {
		switch owner := b.pos.owners[p]; {
		case !p.Centre():
			continue
		case owner == b.power:
			b.worth[p] = 4 * float64(min(b.threat[p], 2))
		case owner == 0 || p.Home() == b.power:
			b.worth[p] = 12
		default:
			b.worth[p] = 9
		}
		b.worth[p] *= 0.8 + 0.4*b.rng.Float64()
		for _, kind := range []Kind{Army, Fleet} {
			b.spreadPull(p, kind)
		}
	}
}

// spreadPull lets a goal's pull fade with every move away from it.
func (b *bot) spreadPull(goal Province, kind Kind) {
	var seen placeSet
	edge := setOf(goal.Place()).or(board[goal].coasts)
	for pull := b.worth[goal]; !edge.empty(); pull /= 4 {
		var next placeSet
		for p := range edge.all() {
			b.pull[kind][p] += pull
			next = next.or(board[p].moves[kind])
		}
		seen = seen.or(edge)
		edge = next.less(seen)
	}
}

func (b *bot) best(kind Kind, among []Place) Place {
	return slices.MaxFunc(among, func(x, y Place) int { return cmp.Compare(b.pull[kind][x], b.pull[kind][y]) })
}

// claimed reports whether one of the bot's units is already to end the phase in a province.
func (b *bot) claimed(p Place) bool {
	return slices.ContainsFunc(b.Orders, func(o Order) bool {
		return o.Verb == Move && o.To.whole() == p.whole() || o.Verb != Move && o.Unit.At.whole() == p.whole()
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

func (b *bot) adjust() {
	units := b.pos.unitsOf(b.power)
	if b.pos.adjustmentsDue(b.power) < 0 {
		slices.SortStableFunc(units, func(x, y Unit) int { return cmp.Compare(b.pull[x.Kind][x.At], b.pull[y.Kind][y.At]) })
		for _, u := range units[:b.ordersNeeded()] {
			b.enter(Order{Unit: u, Verb: Disband})
		}
		return
	}
	// fleetShare is the part of its strength that each power wants afloat.
	fleetShare := [...]float64{0, 0.2, 0.6, 0.4, 0.3, 0.5, 0.3, 0.45}[b.power]
	for range b.ordersNeeded() {
		fleets := slices.DeleteFunc(slices.Clone(units), func(u Unit) bool { return u.Kind != Fleet })
		var open [Fleet + 1][]Place
		for _, site := range b.pos.buildSites(b.power) {
			for _, p := range append(site.Coasts(), site.Place()) {
				for _, kind := range []Kind{Army, Fleet} {
					if p.admits(kind) && !b.claimed(p) {
						open[kind] = append(open[kind], p)
					}
				}
			}
		}
		u := Unit{Power: b.power, Kind: Army}
		if open[Fleet] != nil && float64(len(fleets))+0.5 < fleetShare*float64(len(units)+1) {
			u.Kind = Fleet
		}
		u.At = b.best(u.Kind, open[u.Kind])
		units = append(units, u)
		b.enter(Order{Unit: u, Verb: Build})
	}
}
