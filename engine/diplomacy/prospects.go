package diplomacy

import (
	"cmp"
	"math"
	"math/rand/v2"
)

// survey is what the searching bot works out once in a phase.
type survey struct {
	pos  *position
	fall bool
	// nearness has, for each kind of unit and each centre, how much a unit in each place counts as bound for it.
	nearness [Fleet + 1][][]float32
	// strength has the share of the centres needed to win that each power is seen to own, by its Index.
	// A centre counts for more the fewer foes are near it, so a power in a corner is seen for the danger that it is.
	strength []float64

	// The rest is room for judging an outcome. fronts has a line of counts for each centre, with one for each power.
	centreNumber []int
	occupants    []*Power
	fronts       []uint8
}

// outlook is what one power wants of the board. Its tables are by the Index of a place.
type outlook struct {
	power *Power
	// worth is that of each centre, where a usual one has 1.
	worth []float64
	// pull is how well placed each kind of unit would be to go on to the centres that the power lacks.
	pull [Fleet + 1][]float64
	// leader is the strongest other power, and denial what it is worth to keep one centre from it.
	leader *Power
	denial float64
}

// These weigh an outcome, in centres.
const (
	// fading is how much less a centre draws a unit for each move between them.
	fading          = 0.55
	pullWeight      = 0.05
	coverageWeight  = 0.25
	nextYearWeight  = 0.5
	dislodgedCost   = 0.25
	dislodgingGain  = 0.08
	lostBuildCost   = 0.35
	homeBonus       = 0.25
	tasteForChances = 0.15
)

func newSurvey(pos *position, phase Phase) *survey {
	b := pos.board
	sv := &survey{pos: pos, fall: phase.Season() == "Fall", strength: make([]float64, len(b.Powers)+2)}
	sv.centreNumber = make([]int, len(b.Places)+1)
	sv.occupants = make([]*Power, len(b.Centres)+1)
	sv.fronts = make([]uint8, (len(b.Centres)+1)*len(sv.strength))
	for i, centre := range b.Centres {
		sv.centreNumber[centre.Index()] = i + 1
		for _, kind := range []Kind{Army, Fleet} {
			sv.nearness[kind] = append(sv.nearness[kind], nearnessTo(centre, kind, len(b.Places)))
		}
	}
	for _, power := range b.Powers {
		foes := only(pos.unitsOf(nil), func(u Unit) bool { return u.Power != power && u.Power != b.Neutral })
		for i, centre := range b.Centres {
			if pos.holder(centre) == power {
				sv.strength[power.Index()] += (0.15 + 2.7/(0.6+sv.crowdAt(i, foes))) / float64(b.CentresToWin)
			}
		}
	}
	return sv
}

// nearnessTo fades with each move away from a centre. An army can cross seas, but each step by sea counts as a little more than a move.
func nearnessTo(centre *Place, kind Kind, places int) []float32 {
	const tooFaint = 0.002
	near := make([]float32, places+1)
	var queue []*Place
	for _, p := range spots(centre) {
		if p.Admits(kind) {
			near[p.Index()] = 1
			queue = append(queue, p)
		}
	}
	step := func(from, to *Place, fade float64) {
		if n := near[from.Index()] * float32(fade); n > near[to.Index()] && n > tooFaint {
			near[to.Index()] = n
			queue = append(queue, to)
		}
	}
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		for _, next := range at.Neighbours(kind) {
			step(at, next, fading)
		}
		for _, next := range at.Waters() {
			if kind == Army && (at.Sea() || next.Sea()) {
				step(at, next, fading*0.85)
			}
		}
	}
	return near
}

// outlookOf values the centres, a little by chance. Those of a strong power are worth more, and those of a weak one less,
// so that bots which cannot talk still turn on whoever is winning.
func (sv *survey) outlookOf(power *Power, rng *rand.Rand) *outlook {
	b := sv.pos.board
	o := &outlook{power: power, worth: make([]float64, len(b.Places)+1)}
	o.pull[Army] = make([]float64, len(o.worth))
	o.pull[Fleet] = make([]float64, len(o.worth))
	usual := sv.sizeUpRivals(o)
	everyone := sv.pos.unitsOf(nil)
	own := sv.pos.unitsOf(power)
	for i, centre := range b.Centres {
		worth := 1 + tasteForChances*(2*rng.Float64()-1)
		if centre.Home() == power {
			worth += homeBonus
		}
		share := 1.0
		if owner := sv.pos.holder(centre); owner == power {
			threat := sv.threatTo(i, power, everyone)
			worth *= max(1, menace(threat, usual))
			share = 0.5
			if threat < 0 {
				share = 0
			}
		} else if owner != nil {
			worth *= menace(sv.strength[owner.Index()], usual)
		}
		o.worth[centre.Index()] = worth
		// A centre that many units are near already draws each of them less.
		draw := share * worth / math.Sqrt(1+sv.crowdAt(i, own))
		for _, kind := range []Kind{Army, Fleet} {
			for p, near := range sv.nearness[kind][i] {
				o.pull[kind][p] += draw * min(float64(near), fading)
			}
		}
	}
	return o
}

// sizeUpRivals finds an outlook's leader, and returns the strength of the power that a usual foreign centre belongs to.
func (sv *survey) sizeUpRivals(o *outlook) (usual float64) {
	total := 0.0
	for _, other := range sv.pos.board.Powers {
		strength := sv.strength[other.Index()]
		if other == o.power {
			continue
		}
		usual += strength * strength
		total += strength
		if strength > sv.strength[o.leader.Index()] {
			o.leader = other
		}
	}
	o.denial = max(0, sv.strength[o.leader.Index()]-sv.strength[o.power.Index()])
	return usual / max(total, 1e-9)
}

// menace is how much more than usual it matters to fight a power of some strength.
func menace(strength, usual float64) float64 {
	const steepness, least, most = 4, 0.15, 3.5
	return min(max(math.Pow(max(strength, 0)/max(usual, 1e-9), steepness), least), most)
}

// crowdAt adds up how near some units are to the nth centre.
func (sv *survey) crowdAt(n int, units []Unit) (crowd float64) {
	for _, u := range units {
		crowd += float64(sv.nearness[u.Kind][n][u.At.Index()])
	}
	return crowd
}

// threatTo gives the strength of the strongest other power that has a unit within two moves of the nth centre, or -1.
func (sv *survey) threatTo(n int, owner *Power, units []Unit) float64 {
	threat := -1.0
	for _, u := range units {
		if u.Power != owner && u.Power != sv.pos.board.Neutral && sv.nearness[u.Kind][n][u.At.Index()] > 0.99*fading*fading {
			threat = max(threat, sv.strength[u.Power.Index()])
		}
	}
	return threat
}

// clear takes every unit off the outcome that is being judged.
func (sv *survey) clear() {
	clear(sv.occupants)
	clear(sv.fronts)
}

// stand puts a unit in that outcome. The first line of each table takes whatever is no centre.
func (sv *survey) stand(power *Power, kind Kind, at *Place) {
	sv.occupants[sv.centreNumber[at.Province().Index()]] = power
	if power == sv.pos.board.Neutral {
		return
	}
	for _, next := range at.Reach(kind) {
		sv.fronts[sv.centreNumber[next.Index()]*len(sv.strength)+power.Index()]++
	}
}

// judgeOrders says how good a resolved phase is for a power.
func (sv *survey) judgeOrders(o *outlook, rs *resolver) (value float64) {
	sv.clear()
	units := 0
	for i := range rs.units {
		x := &rs.units[i]
		own := x.Unit.Power == o.power
		at := x.Unit.At
		if x.moved() {
			at = x.To
		}
		if own {
			units++
			value += pullWeight * o.pull[x.Unit.Kind][at.Index()]
		}
		switch by := x.dislodger(); {
		case by == nil:
			sv.stand(x.Unit.Power, x.Unit.Kind, at)
		case own:
			value -= dislodgedCost
		case by.Unit.Power == o.power:
			value += dislodgingGain
		}
	}
	return value + sv.judgeCentres(o, units)
}

// judgeCentres adds up those that a power has in the outcome, and its chances of the rest.
func (sv *survey) judgeCentres(o *outlook, units int) (value float64) {
	owned := 0
	sites := 0
	for i, centre := range sv.pos.board.Centres {
		occupant := sv.occupants[i+1]
		front := sv.fronts[(i+1)*len(sv.strength):][:len(sv.strength)]
		owner := sv.pos.holder(centre)
		if sv.fall && occupant != nil {
			owner = occupant
		}
		if cmp.Or(occupant, owner) == o.leader {
			value -= o.denial
		}
		if owner != o.power && occupant != o.power && front[o.power.Index()] == 0 {
			continue
		}
		chance := chanceOfCentre(o.power, owner, occupant, front)
		if !sv.fall {
			value += o.worth[centre.Index()] * chance
			continue
		}
		value += o.worth[centre.Index()] * chance * nextYearWeight
		if owner != o.power {
			continue
		}
		value += o.worth[centre.Index()]
		owned++
		if occupant == nil && sv.pos.mayBuildIn(centre, o.power) {
			sites++
		}
	}
	if owned >= sv.pos.board.CentresToWin {
		value += float64(owned)
	}
	return value - lostBuildCost*float64(max(0, owned-units-sites))
}

// chanceOfCentre guesses how likely a power is to have one after another move. The front counts each power's units next to it.
func chanceOfCentre(power, owner, occupant *Power, front []uint8) float64 {
	own := int(front[power.Index()])
	rival := 0
	for i, n := range front {
		if i != power.Index() {
			rival = max(rival, int(n))
		}
	}
	byMargin := func(margin int, chances ...float64) float64 { return chances[min(max(margin+2, 0), len(chances)-1)] }
	switch {
	case rival == 0 && (occupant == power || occupant == nil && owner == power):
		return 1
	case occupant == power:
		return byMargin(1+own-rival, 0.4, 0.6, 0.86, 0.92)
	case occupant != nil && own < 2:
		return 0.04 * float64(own)
	case occupant != nil:
		return byMargin(own-1-int(front[occupant.Index()]), 0.1, 0.14, 0.22, 0.42, 0.5)
	case owner == power && own == 0:
		return 0.45
	case owner == power:
		return byMargin(own-rival, 0.5, 0.6, 0.82, 0.88)
	case rival == 0:
		return 0.45
	}
	return byMargin(own-rival, 0.04, 0.07, 0.16, 0.4, 0.48)
}
