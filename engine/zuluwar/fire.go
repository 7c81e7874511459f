package zuluwar

import "slices"

// firingLine is one row of the British firing table.
type firingLine struct {
	name string
	// dice is how many each factor rolls.
	dice    Weapons
	failsOn int
}

func (m Morale) meleeLine() firingLine { return firingLine{"melee", Weapons{4, 6, 5}, m.MeleeLine} }

// lines are those that the Zulus must cross in a segment. Rulings 19 and 21.
func (b *battle) lines(surprised bool) []firingLine {
	m := b.s.sc.Morale
	if surprised {
		return []firingLine{{"rifle", Weapons{1, 3, 4}, m.RifleLine}, m.meleeLine()}
	}
	var lines []firingLine
	if slices.ContainsFunc(b.guns, func(g gun) bool { return !g.gatling }) {
		lines = append(lines, firingLine{"artillery", Weapons{2, 0, 0}, m.ArtilleryLine})
	}
	if slices.ContainsFunc(b.guns, func(g gun) bool { return g.gatling }) {
		lines = append(lines, firingLine{"Gatling", Weapons{2, 4, 0}, m.GatlingLine})
	}
	return append(lines, firingLine{"rifle", Weapons{2, 6, 4}, m.RifleLine}, m.meleeLine())
}

// gun is one artillery or Gatling factor. It keeps its horn for the segment.
type gun struct {
	column  *Column
	gatling bool
	horn    int
}

// hornsByStrength lists all three horns, strongest first, and counts the occupied ones.
func (b *battle) hornsByStrength() (horns []int, occupied int) {
	var strength [len(hornNames)]int
	for _, a := range b.charging {
		if strength[a.horn] == 0 {
			occupied++
		}
		strength[a.horn] += a.Strength
	}
	horns = []int{0, 1, 2}
	strongestFirst(horns, func(horn int) int { return strength[horn] })
	return horns, occupied
}

// layGuns spreads each kind of gun evenly over the occupied horns.
func (b *battle) layGuns() {
	horns, occupied := b.hornsByStrength()
	b.guns = b.guns[:0]
	artillery, gatlings := 0, 0
	for _, c := range b.defenders() {
		for range c.Artillery {
			b.guns = append(b.guns, gun{c, false, horns[artillery%occupied]})
			artillery++
		}
		for range c.Gatlings {
			b.guns = append(b.guns, gun{c, true, horns[gatlings%occupied]})
			gatlings++
		}
	}
}

// splitRifles divides the rifles three ways, even if a horn is empty. Ruling 16.
func (b *battle) splitRifles() {
	horns, _ := b.hornsByStrength()
	points := b.s.Columns.strengthAt(b.Square)
	for rank, horn := range horns {
		b.rifles[horn] = share(points, len(horns), rank)
	}
}

// share is the part of total that falls to one of n takers, the first taking the odd points.
func share(total, n, rank int) int { return (total + n - 1 - rank) / n }

// facing counts the weapons on a horn. Guns are lost with their column. Ruling 26.
func (b *battle) facing(horn int) Weapons {
	w := Weapons{Rifles: b.rifles[horn]}
	for _, g := range b.guns {
		switch {
		case g.horn != horn || g.column.Strength == 0:
		case g.gatling:
			w.Gatlings++
		default:
			w.Artillery++
		}
	}
	return w
}

// fire is all British fire on one line, then the morale checks. Rule 8.1.
func (b *battle) fire(line firingLine) Fire {
	fire := Fire{Line: line.name}
	for horn := range hornNames {
		var targets []*attacker
		for i := range b.charging {
			if b.charging[i].horn == horn {
				targets = append(targets, &b.charging[i])
			}
		}
		if len(targets) == 0 {
			continue
		}
		strongestFirst(targets, func(a *attacker) int { return a.Strength })
		for i, dice := range aim(b.facing(horn), line.dice, len(targets)) {
			if dice > 0 {
				fire.Volleys = append(fire.Volleys, b.volley(targets[i], dice))
			}
		}
	}
	fire.Checks = b.checkMorale(line.failsOn)
	return fire
}

// volley scores a hit for each six and for each two fives, rounded up. Ruling 18.
func (b *battle) volley(target *attacker, dice int) Volley {
	faces := make([]byte, dice)
	halfHits := 0
	for i := range faces {
		face := d6(b.dice)
		faces[i] = "123456"[face-1]
		halfHits += max(0, face-4)
	}
	return Volley{string(faces), b.wound(target, (halfHits+1)/2)}
}
