package planner

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// Request is a question for the planner.
type Request struct {
	Side Side
	// Positions are, for the British, guesses at the truth. For the Zulus they are
	// the truth with the ibuthos grouped in different ways, of which one is to be chosen.
	Positions []Position
	// Legal lists where a unit may really go from a square.
	Legal func(from Square) []Square
	// Effort is how much work to do, in squares weighed.
	Effort int
}

// Plan is the planner's answer: which position, and an order for each of its own side's units.
type Plan struct {
	Position int
	Orders   []Order
}

// candidate is a plan with the policy that would follow it, and its trials so far.
type candidate struct {
	Plan
	policy policy
	total  float64
	// squares sums the squares of its lead over the incumbent in each trial.
	squares float64
}

type search struct {
	Request
	*playout
	// seeds gives each call of bestOf fresh trials.
	seeds *rand.Rand
	// enemies are the policies that the other side might follow.
	enemies []policy
}

// Search finds a policy that does well, takes its orders, and then tries to
// better them one force at a time.
func (m *Model) Search(b Request, rng *rand.Rand) Plan {
	s := &search{Request: b, playout: m.newPlayout(), seeds: rng}
	own := s.policies()
	s.enemies = s.enemyPolicies(own, b.Effort*10/100)
	best := s.bestOf(own, b.Effort*35/100, false)
	groups := s.groups(best.Position)
	best = s.bestOf(s.gatherings(best), b.Effort*15/100, true)
	for _, group := range groups {
		best = s.bestOf(s.alternatives(best, group), b.Effort*40/100/len(groups), true)
	}
	return best.Plan
}

// enemyPolicies expects the enemy to play well, though not always: it returns some
// policies, with those that do best against our own counted several times.
func (s *search) enemyPolicies(own []candidate, effort int) []policy {
	const count, feared = 32, 8
	all := make([]candidate, count)
	for i := range all {
		d := s.randomPolicy(&s.Positions[0], s.seeds)
		d.leastGain = max(0, d.leastGain)
		d.holdsStill = i%4 == 0
		d.randomShare = [...]float64{0, 0, 0, 0, 0, 0, 0.1, 0.4}[i%8]
		all[i].policy = d
	}
	for stop := s.work + effort; s.work < stop && s.dice < mostDice; {
		seed := s.seeds.Uint64()
		ours := &own[s.seeds.IntN(len(own))]
		for i := range all {
			all[i].total += s.trial(ours, all[i].policy, seed)
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(a.total, b.total) })
	var enemies []policy
	for _, c := range slices.Concat(all, slices.Repeat(all[:feared], 4)) {
		enemies = append(enemies, c.policy)
	}
	return enemies
}

func (s *search) policies() (all []candidate) {
	const count = 48
	for n := range count {
		c := candidate{policy: s.randomPolicy(&s.Positions[0], s.seeds)}
		if s.Side == Zulu && n%2 == 1 {
			c.Position = s.seeds.IntN(len(s.Positions))
		}
		s.reset(&s.Positions[c.Position], 0)
		s.policy[s.Side] = c.policy
		if s.Side == Zulu {
			c.Orders = slices.Clone(s.zuluOrders())
		} else {
			s.reinforce()
			c.Orders = slices.Clone(s.britishOrders())
		}
		for unit, o := range c.Orders {
			if from := s.from(c.Position, unit); from != 0 && !slices.Contains(s.Legal(from), o.To) {
				c.Orders[unit].To = from
			}
		}
		all = append(all, c)
	}
	return all
}

// from is the square of one of the side's units, or zero if it cannot move.
func (s *search) from(position, unit int) Square {
	p := &s.Positions[position]
	if s.Side == Zulu {
		return p.Impis[unit].Square
	}
	if col := p.Columns[unit]; col.Strength > 0 && col.Redoubt <= 1 && col.Arrives <= p.Turn {
		return col.Square
	}
	return 0
}

// groups lists the units that may be given another order together: each impi,
// each British stack, and the weakest column of a stack, which might stay behind.
func (s *search) groups(position int) (groups [][]int) {
	p := &s.Positions[position]
	if s.Side == Zulu {
		for unit := range p.Impis {
			groups = append(groups, []int{unit})
		}
		return groups
	}
	for unit := range p.Columns {
		from := s.from(position, unit)
		if i := slices.IndexFunc(groups, func(g []int) bool { return s.from(position, g[0]) == from }); i >= 0 {
			groups[i] = append(groups[i], unit)
		} else if from != 0 {
			groups = append(groups, []int{unit})
		}
	}
	for _, stack := range groups {
		if len(stack) > 1 {
			weakest := slices.MinFunc(stack, func(a, b int) int { return p.Columns[a].Strength - p.Columns[b].Strength })
			groups = append(groups, []int{weakest})
		}
	}
	return groups
}

// stances lists the ways that a unit might end its move in a square.
func (s *search) stances(to Square) []Order {
	p := &s.Positions[0]
	switch {
	case s.Side == Zulu && slices.ContainsFunc(p.Columns, func(c Column) bool { return c.Square == to && c.Redoubt > 0 }):
		return []Order{{To: to}, {To: to, Firm: true}}
	case s.Side == Zulu:
		return []Order{{To: to}}
	case slices.ContainsFunc(p.Impis, func(impi Impi) bool { return impi.Square == to }):
		return []Order{{To: to}, {To: to, FightUpTo: 4}, {To: to, FightUpTo: 8}, {To: to, FightUpTo: math.MaxInt}}
	}
	return []Order{{To: to}, {To: to, Firm: true}}
}

// vary adds a candidate like the first, with another order for some units.
func vary(all []candidate, units []int, o Order) []candidate {
	c := candidate{Plan: Plan{Position: all[0].Position, Orders: slices.Clone(all[0].Orders)}, policy: all[0].policy}
	for _, unit := range units {
		c.Orders[unit] = o
	}
	if slices.Equal(c.Orders, all[0].Orders) {
		return all
	}
	return append(all, c)
}

func (s *search) alternatives(best candidate, group []int) []candidate {
	all := []candidate{best}
	from := s.from(best.Position, group[0])
	for _, to := range append(slices.Clip(s.Legal(from)), from) {
		for _, o := range s.stances(to) {
			all = vary(all, group, o)
		}
	}
	return all
}

// gatherings bring together, in each square, all the units that can get there.
// No change to one unit's order would find these.
func (s *search) gatherings(best candidate) []candidate {
	all := []candidate{best}
	for to := range Square(len(s.Natal)) {
		var units []int
		apart := false
		for unit := range best.Orders {
			if from := s.from(best.Position, unit); from != 0 && (from == to || slices.Contains(s.Legal(from), to)) {
				units = append(units, unit)
				apart = apart || from != s.from(best.Position, units[0])
			}
		}
		for _, o := range s.stances(to) {
			if apart {
				all = vary(all, units, o)
			}
		}
	}
	return all
}

// mostDice stops a search in a scenario whose battles take too long to tabulate.
const mostDice = 150_000_000

// bestOf gives every candidate the same trials, drops the worse half, and goes on
// with the rest until one is left. A incumbent, which comes first, stays to the end
// and yields only to a lead that is not luck, or chance would change the plan at every step.
func (s *search) bestOf(all []candidate, effort int, held bool) candidate {
	for i := range all {
		all[i].total = 0
		all[i].squares = 0
	}
	rounds := bits.Len(uint(len(all) - 1))
	fixed := 0
	trials := 0.0
	if held {
		fixed = 1
	}
	for len(all) > 1 && s.dice < mostDice {
		for stop := s.work + effort/rounds + 1; s.work < stop && s.dice < mostDice; trials++ {
			seed := s.seeds.Uint64()
			enemy := s.enemies[s.seeds.IntN(len(s.enemies))]
			first := 0.0
			for i := range all {
				score := s.trial(&all[i], enemy, seed)
				if i == 0 {
					first = score
				}
				all[i].total += score
				all[i].squares += (score - first) * (score - first)
			}
		}
		if len(all) == 2 && held {
			if all[1].total-all[0].total > 1.25*math.Sqrt(all[1].squares)+0.002*trials {
				return all[1]
			}
			break
		}
		slices.SortStableFunc(all[fixed:], func(a, b candidate) int { return cmp.Compare(b.total, a.total) })
		all = all[:(len(all)+1)/2]
	}
	return all[0]
}

// trial plays a candidate out against one guess, one enemy policy and one run of luck.
func (s *search) trial(c *candidate, enemy policy, seed uint64) float64 {
	p := &s.Positions[c.Position]
	if s.Side == British {
		p = &s.Positions[seed>>32%uint64(len(s.Positions))]
	}
	s.reset(p, seed)
	s.policy[s.Side] = c.policy
	s.policy[s.Side.opponent()] = enemy
	s.run(s.Side, c.Orders)
	s.work += 50
	lead := s.margin()
	if s.Side == British {
		lead = -lead
	}
	return worth(lead) * (1 - impatience[s.Side]*float64(s.Turn-p.Turn))
}

// impatience is how much less a result is worth for each turn that it takes.
// Without it the British, who must attack, would always put that off.
var impatience = [...]float64{Zulu: 0.008, British: 0.045}

// worth is nearly 1 for a win, 0 for a draw and -1 for a loss. It is rounded off
// because a trial is rough, and slopes so that a surer win is preferred.
func worth(lead float64) float64 {
	const win, blur = 14.5, 6
	step := func(x float64) float64 { return x / (blur + math.Abs(x)) }
	return (step(lead-win)+step(lead+win))/2 + lead/500
}
