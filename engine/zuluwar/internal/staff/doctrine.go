package staff

import "math/rand/v2"

// doctrine is a style of play, simple enough to follow for a whole campaign in
// microseconds. The search tries many for its own side and for the enemy.
type doctrine struct {
	// caution weighs the enemy's likely gain against haste, which is the worth of
	// a turn's march in points.
	caution, haste float64
	// least is the gain for which a battle is worth seeking.
	least float64
	// gathers says that lesser forces make for the greatest.
	gathers bool
	// The British wait at rally until the turn setsOut, and leave columns of up
	// to garrison points on the places that they hold.
	rally             Square
	setsOut, garrison int
	// guards keeps Zulus with nothing to attack near their capital.
	guards bool
	// sits keeps every unit where it is, unless it can attack.
	sits bool
	// whim is the share of moves made at random.
	whim float64
}

func (t *Theatre) drawDoctrine(p *Position, rng *rand.Rand) doctrine {
	pick := func(choices ...float64) float64 { return choices[rng.IntN(len(choices))] }
	d := doctrine{
		caution: pick(0.3, 0.6, 1, 1, 2), haste: pick(2, 4, 8), least: pick(-10, 0, 0, 2, 8),
		gathers: rng.IntN(4) > 0, guards: rng.IntN(2) == 0, sits: rng.IntN(6) == 0, garrison: int(pick(0, 1, 2, 3, 8)),
	}
	// Once the last column has had time to join, waiting gains nothing.
	latest := p.Turn
	for _, col := range p.Columns {
		if col.Strength > 0 && col.Arrives > 0 && col.Arrives < t.Turns {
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
		d.rally = t.Capital
	}
	for range rng.IntN(3) {
		d.rally = t.towardCapital(d.rally, rng)
	}
	if rng.IntN(2) == 0 {
		d.setsOut = latest
	}
	return d
}

func (t *Theatre) towardCapital(from Square, rng *rand.Rand) Square {
	best := from
	for _, to := range t.Reach[British][from] {
		if t.far(British, to, t.Capital)+rng.Float64() < t.far(British, best, t.Capital)+0.5 {
			best = to
		}
	}
	return best
}
