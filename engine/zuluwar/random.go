package zuluwar

import "math/rand/v2"

// Random gives any kind of order to any unit, and keeps those that are legal.
func (v *View) Random(rng *rand.Rand) []string {
	switch {
	case !v.myTurn():
		return nil
	case v.Role == Zulu:
		return v.randomZulu(rng)
	default:
		return v.randomBritish(rng)
	}
}

func (v *View) randomZulu(rng *rand.Rand) []string {
	p := v.planZulu()
	d := &draft{plan: p}
	for range rng.IntN(3 * len(p.markers)) {
		marker, other := rng.IntN(len(p.markers)), p.name(rng.IntN(len(p.markers)))
		held := shuffled(rng, p.host.under(marker))
		some := p.ibuthoNames(held[:rng.IntN(len(held)+1)])
		switch choice := rng.IntN(10); {
		case choice == 0:
			d.try("REMOVE " + p.name(marker))
		case choice == 1:
			d.try("MERGE " + p.name(marker) + " INTO " + other)
		case choice == 2:
			d.try("TRANSFER " + some + " TO " + other)
		case choice <= 4 && some == "":
			d.try("SPLIT " + other + " FROM " + p.name(marker))
		case choice <= 4:
			d.try("SPLIT " + other + " FROM " + p.name(marker) + " WITH " + some)
		default:
			d.wander(rng, p.name(marker), p.routes(marker))
		}
	}
	return d.finish()
}

func (v *View) randomBritish(rng *rand.Rand) []string {
	p := v.planBritish()
	d := &draft{plan: p}
	for _, i := range rng.Perm(len(v.Columns)) {
		if rng.IntN(4) > 0 {
			d.wander(rng, v.Columns[i].Name, p.routes(i))
		}
		if rng.IntN(8) == 0 {
			d.try("REDOUBT " + v.Columns[i].Name)
		}
	}
	return d.finish()
}

func (d *draft) wander(rng *rand.Rand, unit string, routes []route) {
	if len(routes) > 0 {
		d.try(moveOrder(unit, routes[rng.IntN(len(routes))].path))
	}
}
