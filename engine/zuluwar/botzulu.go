package zuluwar

import (
	"slices"

	"github.com/induna/induna/engine/zuluwar/internal/staff"
)

// detachment is some ibuthos of one square that are to march together.
type detachment struct {
	from    Square
	ibuthos []int
}

func (g *general) strengthsOf(d detachment) (strengths []int) {
	for _, i := range d.ibuthos {
		strengths = append(strengths, g.strengths[i])
	}
	return strengths
}

// groupings are the ways to divide the army that the staff chooses among: one
// impi to a square, and that with a part split from the strongest.
func (g *general) groupings() [][]detachment {
	var whole []detachment
	for i := range g.strengths {
		sq := g.host.squareOf(i)
		if n := slices.IndexFunc(whole, func(d detachment) bool { return d.from == sq }); n >= 0 {
			whole[n].ibuthos = append(whole[n].ibuthos, i)
		} else if sq != offMap {
			whole = append(whole, detachment{sq, []int{i}})
		}
	}
	strongestFirst(whole, func(d detachment) int { return sum(g.strengthsOf(d)) })
	all := [][]detachment{whole}
	if len(whole) == 0 || len(whole) == len(g.host.Markers) || len(whole[0].ibuthos) < 2 {
		return all
	}
	main := slices.Clone(whole[0].ibuthos)
	strongestFirst(main, func(i int) int { return g.strengths[i] })
	for _, leaves := range []func(rank int) bool{
		func(rank int) bool { return rank == len(main)-1 },
		func(rank int) bool { return rank == 0 },
		func(rank int) bool { return rank%2 == 1 },
	} {
		parts := []detachment{{from: whole[0].from}, {from: whole[0].from}}
		for rank, i := range main {
			part := &parts[0]
			if leaves(rank) {
				part = &parts[1]
			}
			part.ibuthos = append(part.ibuthos, i)
		}
		all = append(all, append(parts, whole[1:]...))
	}
	return all
}

// zuluTurn has the staff move the real impis, and spends every other marker on dummies.
func (g *general) zuluTurn() []string {
	p := g.planZulu()
	d := &draft{plan: p}
	groupings := g.groupings()
	if len(groupings[0]) == 0 {
		return d.finish()
	}
	var positions []staff.Position
	for _, grouping := range groupings {
		position := g.position()
		for _, part := range grouping {
			position.Impis = append(position.Impis, staffImpi(part.from, g.strengthsOf(part), g.strengthsOf(part)))
		}
		positions = append(positions, position)
	}
	plan := g.Scenario.theatre().Advise(staff.Brief{
		Side: staff.Zulu, Positions: positions, Effort: g.search,
		Legal: legal(func(from Square) []route { return p.ground.routes(alone(from)) }),
	}, g.rng)

	grouping := groupings[plan.Position]
	// Parts that go the same way need not be split at all.
	if plan.Position > 0 && plan.Orders[0].To == plan.Orders[1].To {
		grouping = groupings[0]
		plan.Orders = plan.Orders[1:]
	}
	markers := g.regroup(d, p, grouping)
	for marker, sq := range p.host.Markers {
		if sq == offMap {
			d.try("SPLIT " + p.name(marker) + " FROM " + p.name(markers[0]))
		}
	}
	var storm []Square
	for n, o := range plan.Orders {
		to := Square(o.To)
		if to != grouping[n].from {
			d.try(moveOrder(p.name(markers[n]), []Square{to}))
		}
		if columns := army(g.Columns); o.Firm && columns.at(to) && !columns.inOpenAt(to) && !slices.Contains(storm, to) {
			storm = append(storm, to)
		}
	}
	g.moveDummies(d, p)
	if storm == nil {
		g.want(topicStorm, "", choice{Word: keyNever})
	} else {
		g.want(topicStorm, "", choice{Squares: storm})
	}
	g.instructImpis(p)
	return d.finish()
}

// regroup gives each detachment a marker, and returns them. On the way it frees
// the dummies that no longer fool anyone.
func (g *general) regroup(d *draft, p *zuluPlan, grouping []detachment) (markers []int) {
	main := sum(g.strengthsOf(grouping[0]))
	d.mergeStacks(p)
	for marker, sq := range p.host.Markers {
		if sq != offMap && p.host.dummy(marker) && 3*sum(g.feared(sq)) < main {
			d.try("REMOVE " + p.name(marker))
		}
	}
	for _, part := range grouping {
		marker := slices.Index(p.host.Markers, part.from)
		if slices.Contains(markers, marker) {
			for dummy := range p.host.Markers {
				if !slices.Contains(p.host.Markers, offMap) && p.host.dummy(dummy) {
					d.try("REMOVE " + p.name(dummy))
				}
			}
			spare := slices.Index(p.host.Markers, offMap)
			d.try("SPLIT " + p.name(spare) + " FROM " + p.name(marker) + " WITH " + p.ibuthoNames(part.ibuthos))
			marker = spare
		}
		markers = append(markers, marker)
	}
	return markers
}

// moveDummies puts each where a real impi might well stand: in reach of many
// columns, out of theirs, and apart from other markers.
func (g *general) moveDummies(d *draft, p *zuluPlan) {
	british := g.Scenario.britishReach()
	menace := func(marker int, sq Square) float64 {
		score := 4 * g.rng.Float64()
		for _, c := range g.Columns {
			switch {
			case c.Square == offMap:
			case c.Square == sq:
				score -= 100
			case !c.Frozen() && slices.Contains(british[c.Square], sq):
				score -= 3
			case g.zuluCanReach(sq, c.Square):
				score++
			default:
				score -= float64(g.Scenario.Board.distance(sq, c.Square)) / 10
			}
		}
		for other, at := range p.host.Markers {
			if at == sq && other != marker {
				score -= 10
			}
		}
		return score
	}
	for marker, sq := range p.host.Markers {
		if sq == offMap || !p.host.dummy(marker) {
			continue
		}
		var best []Square
		most := menace(marker, sq)
		for _, r := range p.routes(marker) {
			if score := menace(marker, r.end.at); score > most {
				best = r.path()
				most = score
			}
		}
		if best != nil {
			d.try(moveOrder(p.name(marker), best))
		}
	}
}

// instructImpis bluffs, mostly so that a weak impi looks dangerous and a strong
// one tempting, and rehearses the battles about to be fought.
func (g *general) instructImpis(p *zuluPlan) {
	for marker, sq := range p.host.Markers {
		held := p.host.under(marker)
		if len(held) == 0 {
			continue
		}
		bluff := oneOf(g.rng, maxBluff, maxBluff, maxBluff-1, 0)
		if 3*len(held) > len(g.strengths) {
			bluff = -bluff
		}
		if bluff != 0 {
			g.want(topicBluff, p.name(marker), choice{Bluff: bluff})
		}
		m := Matchup{
			Weapons: weaponsOf(g.Columns, func(i int) bool { return g.Columns[i].Square == sq }),
			Zulu:    g.strengthsOf(detachment{sq, held}), Redoubt: !army(g.Columns).inOpenAt(sq),
		}
		g.rehearse(m, sq, p.name(marker), option(topicHorns, keyBalanced), option(topicHorns, keyMassed))
	}
}
