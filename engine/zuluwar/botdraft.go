package zuluwar

import (
	"slices"

	"github.com/induna/induna/engine/spelling"
)

// draft is a letter that a bot is writing. It keeps only orders that are legal
// after those before them.
type draft struct {
	plan   plan
	orders []string
}

func (d *draft) try(order string) {
	typed := spelling.Words(order)
	if _, f := d.plan.add(verbOf(typed[0]), &words{all: typed, next: 1}); f == nil {
		d.keep(order)
	}
}

func (d *draft) keep(order string) { d.orders = append(withCapacity(d.orders, usualOrders), order) }

// moveToward orders a unit as near to a goal as it can get, if that is any nearer.
func (d *draft) moveToward(unit string, g *ground, from Square, routes []route, goal Square) {
	if len(routes) == 0 {
		return
	}
	if r := g.nearest(routes, goal); g.distance(r.end.at, goal) < g.distance(from, goal) {
		d.try(moveOrder(unit, r.path()))
	}
}

// mergeStacks leaves one marker on each square.
func (d *draft) mergeStacks(p *zuluPlan) {
	for marker, sq := range p.zulus.Markers {
		if first := slices.Index(p.zulus.Markers, sq); sq != offMap && first < marker {
			d.try("MERGE " + p.name(marker) + " INTO " + p.name(first))
		}
	}
}

func (d *draft) finish() []string {
	if len(d.orders) == 0 {
		return []string{string(verbPass)}
	}
	return d.orders
}
