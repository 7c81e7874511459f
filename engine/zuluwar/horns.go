package zuluwar

import "slices"

// The Zulus are dealt to the horns in this order.
var (
	hornNames = [...]string{"Chest", "Left horn", "Right horn"}
	hornWords = [...]keyword{keyChest, keyLeft, keyRight}
)

// deploy deals the ibuthos to the horns, then the British fire. Ruling 15.
func (b *battle) deploy() []Horn {
	b.muster()
	b.deal()
	slices.SortStableFunc(b.charging, func(x, y attacker) int { return x.horn - y.horn })
	b.layGuns()
	b.splitRifles()
	horns := make([]Horn, len(hornNames))
	for horn, name := range hornNames {
		horns[horn] = Horn{Name: name, Weapons: b.facing(horn)}
	}
	for _, a := range b.charging {
		horns[a.horn].Ibuthos = append(horns[a.horn].Ibuthos, a.Name)
	}
	return horns
}

// deal places first the ibuthos that have asked for a horn, while it has room,
// and then the rest. The horns must be as even in number as they can be. Rule 8.
func (b *battle) deal() {
	var count, strength [len(hornNames)]int
	each := len(b.charging) / len(hornNames)
	odd := len(b.charging) % len(hornNames)
	room := func(horn int) bool { return count[horn] < each || count[horn] == each && odd > 0 }
	place := func(a *attacker, horn int) {
		if count[horn] == each {
			odd--
		}
		a.horn = horn
		count[horn]++
		strength[horn] += a.Strength
	}
	orders := b.s.ordersOf(Zulu)
	for i := range b.charging {
		a := &b.charging[i]
		own, _ := orders.own(topicHorns, a.Name)
		a.horn = slices.Index(hornWords[:], own.Word)
		if a.horn >= 0 && room(a.horn) {
			place(a, a.horn)
		} else {
			a.horn = -1
		}
	}
	// Each style gives an ibutho to the horn that is least by some measure.
	measure := &count
	switch b.s.choose(Zulu, topicHorns, b.Square).Word {
	case keyBalanced:
		measure = &strength
	case keyMassed:
		measure = &[len(hornNames)]int{}
	}
	for i := range b.charging {
		best := -1
		for horn := range hornNames {
			if room(horn) && (best < 0 || measure[horn] < measure[best]) {
				best = horn
			}
		}
		if b.charging[i].horn < 0 {
			place(&b.charging[i], best)
		}
	}
}

// front is the horns as the British see them, strongest first.
type front struct {
	horns    []int
	occupied int
}

func (b *battle) front() front {
	var strength [len(hornNames)]int
	f := front{horns: []int{0, 1, 2}}
	for _, a := range b.charging {
		if strength[a.horn] == 0 {
			f.occupied++
		}
		strength[a.horn] += a.Strength
	}
	strongestFirst(f.horns, func(horn int) int { return strength[horn] })
	return f
}

// pick finds the horn that an order names. Fire meant for an empty one goes to the strongest.
func (f front) pick(word keyword) int {
	if word == keyWeakest {
		return f.horns[f.occupied-1]
	}
	if horn := slices.Index(hornWords[:], word); slices.Contains(f.horns[:f.occupied], horn) {
		return horn
	}
	return f.horns[0]
}

// gun is one artillery or Gatling factor. It keeps its horn for the segment.
type gun struct {
	column  *Column
	gatling bool
	horn    int
}

// layGuns follows each column's order, artillery first. Guns under one list of
// horns take its entries in turn; to SPREAD, each kind goes round the occupied horns.
func (b *battle) layGuns() {
	f := b.front()
	orders := b.s.ordersOf(British)
	b.guns = b.guns[:0]
	laid := map[string]int{}
	for _, gatling := range []bool{false, true} {
		spread := 0
		for _, c := range b.defenders() {
			guns := c.Artillery
			under := ""
			if gatling {
				guns = c.Gatlings
			}
			if _, own := orders.own(topicGuns, c.Name); own {
				under = c.Name
			}
			for range guns {
				horn := f.horns[spread%f.occupied]
				if list := orders.choose(topicGuns, c.Name).Horns; list == nil {
					spread++
				} else {
					horn = f.pick(list[laid[under]%len(list)])
					laid[under]++
				}
				b.guns = append(b.guns, gun{column: c, gatling: gatling, horn: horn})
			}
		}
	}
}

// splitRifles divides the rifles three ways, even if a horn is empty. Ruling 16.
func (b *battle) splitRifles() {
	f := b.front()
	var favoured []int
	for _, word := range b.s.choose(British, topicRifles, b.Square).Horns {
		favoured = append(favoured, f.pick(word))
	}
	slices.SortStableFunc(f.horns, func(x, y int) int { return placeIn(favoured, x) - placeIn(favoured, y) })
	points := b.s.Columns.strengthAt(b.Square)
	for rank, horn := range f.horns {
		b.rifles[horn] = share(points, len(f.horns), rank)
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
