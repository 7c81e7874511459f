package planner

import "math/rand/v2"

// policy is a style of play, simple enough to follow for a whole game in
// microseconds. The search tries many for its own side and for the enemy.
type policy struct {
	// caution weighs the enemy's likely gain against turnCost, which is the worth of
	// a turn's march in points.
	caution, turnCost float64
	// leastGain is the gain for which a battle is worth seeking.
	leastGain float64
	// gathers says that lesser forces make for the greatest.
	gathers bool
	// The British wait at rally until the turn setsOut, and leave columns of up
	// to garrison points on the places that they hold.
	rally             Square
	setsOut, garrison int
	// guards keeps Zulus with nothing to attack near their capital.
	guards bool
	// holdsStill keeps every unit where it is, unless it can attack.
	holdsStill bool
	// randomShare is the share of moves made at random.
	randomShare float64
}

func (m *Model) randomPolicy(p *Position, rng *rand.Rand) policy {
	pick := func(choices ...float64) float64 { return choices[rng.IntN(len(choices))] }
	d := policy{
		caution: pick(0.3, 0.6, 1, 1, 2), turnCost: pick(2, 4, 8), leastGain: pick(-10, 0, 0, 2, 8),
		gathers: rng.IntN(4) > 0, guards: rng.IntN(2) == 0, holdsStill: rng.IntN(6) == 0, garrison: int(pick(0, 1, 2, 3, 8)),
	}
	// Once the last column has had time to join, waiting gains nothing.
	latest := p.Turn
	for _, col := range p.Columns {
		if col.Strength > 0 && col.Arrives > 0 && col.Arrives < m.Turns {
			latest = max(latest, col.Arrives+1)
		} else if col.Strength > 0 && rng.IntN(8) == 0 {
			latest = max(latest, p.Turn+col.Redoubt-1)
		}
	}
	d.setsOut = p.Turn + rng.IntN(latest-p.Turn+1)
	// The rally is near a column or its entry, the stronger the likelier.
	col := p.Columns[rng.IntN(len(p.Columns))]
	if other := p.Columns[rng.IntN(len(p.Columns))]; other.Strength > col.Strength {
		col = other
	}
	d.rally = col.Square
	if col.Strength == 0 {
		d.rally = m.Capital
	}
	for range rng.IntN(3) {
		d.rally = m.towardCapital(d.rally, rng)
	}
	if rng.IntN(2) == 0 {
		d.setsOut = latest
	}
	return d
}

func (m *Model) towardCapital(from Square, rng *rand.Rand) Square {
	best := from
	for _, to := range m.Reach[British][from] {
		if m.distance(British, to, m.Capital)+rng.Float64() < m.distance(British, best, m.Capital)+0.5 {
			best = to
		}
	}
	return best
}
