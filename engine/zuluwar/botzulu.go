package zuluwar

import (
	"slices"

	"github.com/induna/induna/engine/zuluwar/internal/planner"
)

// detachment is some ibuthos of one square that are to march together.
type detachment struct {
	from    Square
	ibuthos []int
}

func (b *searchBot) strengthsOf(d detachment) (strengths []int) {
	for _, i := range d.ibuthos {
		strengths = append(strengths, b.strengths[i])
	}
	return strengths
}

// groupings are the ways to divide the army that the planner chooses among: one
// impi to a square, and that with a part split from the strongest.
func (b *searchBot) groupings() [][]detachment {
	var whole []detachment
	for i := range b.strengths {
		sq := b.zulus.squareOf(i)
		if n := slices.IndexFunc(whole, func(d detachment) bool { return d.from == sq }); n >= 0 {
			whole[n].ibuthos = append(whole[n].ibuthos, i)
		} else if sq != offMap {
			whole = append(whole, detachment{from: sq, ibuthos: []int{i}})
		}
	}
	strongestFirst(whole, func(d detachment) int { return sum(b.strengthsOf(d)) })
	all := [][]detachment{whole}
	if len(whole) == 0 || len(whole) == len(b.zulus.Markers) || len(whole[0].ibuthos) < 2 {
		return all
	}
	main := slices.Clone(whole[0].ibuthos)
	strongestFirst(main, func(i int) int { return b.strengths[i] })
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

// zuluTurn has the planner move the real impis, and spends every other marker on dummies.
func (b *searchBot) zuluTurn() []string {
	p := b.planZulu()
	d := &draft{plan: p}
	groupings := b.groupings()
	if len(groupings[0]) == 0 {
		return d.finish()
	}
	var positions []planner.Position
	for _, grouping := range groupings {
		position := b.position()
		for _, part := range grouping {
			position.Impis = append(position.Impis, plannerImpi(part.from, b.strengthsOf(part), b.strengthsOf(part)))
		}
		positions = append(positions, position)
	}
	plan := b.Scenario.model().Search(planner.Request{
		Side: planner.Zulu, Positions: positions, Effort: b.search,
		Legal: cacheRoutes(func(from Square) []route { return p.ground.routes(alone(from)) }),
	}, b.rng)

	grouping := groupings[plan.Position]
	// Parts that go the same way need not be split at all.
	if plan.Position > 0 && plan.Orders[0].To == plan.Orders[1].To {
		grouping = groupings[0]
		plan.Orders = plan.Orders[1:]
	}
	markers := b.regroup(d, p, grouping)
	for marker, sq := range p.zulus.Markers {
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
		columns := britishArmy(b.Columns)
		redoubt := columns.at(to) && !columns.inOpenAt(to)
		if o.Firm && redoubt && !slices.Contains(storm, to) {
			storm = append(storm, to)
		}
	}
	b.moveDummies(d, p)
	if storm == nil {
		b.wantOrder(topicStorm, "", choice{Word: keyNever})
	} else {
		b.wantOrder(topicStorm, "", choice{Squares: storm})
	}
	b.instructImpis(p)
	return d.finish()
}

// regroup gives each detachment a marker, and returns them. On the way it frees
// the dummies that no longer fool anyone.
func (b *searchBot) regroup(d *draft, p *zuluPlan, grouping []detachment) (markers []int) {
	main := sum(b.strengthsOf(grouping[0]))
	d.mergeStacks(p)
	for marker, sq := range p.zulus.Markers {
		if sq != offMap && p.zulus.dummy(marker) && 3*sum(b.assumedStrengths(sq)) < main {
			d.try("REMOVE " + p.name(marker))
		}
	}
	for _, part := range grouping {
		marker := slices.Index(p.zulus.Markers, part.from)
		if slices.Contains(markers, marker) {
			for dummy := range p.zulus.Markers {
				if !slices.Contains(p.zulus.Markers, offMap) && p.zulus.dummy(dummy) {
					d.try("REMOVE " + p.name(dummy))
				}
			}
			spare := slices.Index(p.zulus.Markers, offMap)
			d.try("SPLIT " + p.name(spare) + " FROM " + p.name(marker) + " WITH " + p.ibuthoNames(part.ibuthos))
			marker = spare
		}
		markers = append(markers, marker)
	}
	return markers
}

// moveDummies puts each where a real impi might well stand: in reach of many
// columns, out of theirs, and apart from other markers.
func (b *searchBot) moveDummies(d *draft, p *zuluPlan) {
	british := b.Scenario.britishReach()
	placeScore := func(marker int, sq Square) float64 {
		score := 4 * b.rng.Float64()
		for _, c := range b.Columns {
			switch {
			case c.Square == offMap:
			case c.Square == sq:
				score -= 100
			case !c.Frozen() && slices.Contains(british[c.Square], sq):
				score -= 3
			case b.Scenario.zuluCanReach(sq, c.Square):
				score++
			default:
				score -= float64(b.Scenario.Board.distance(sq, c.Square)) / 10
			}
		}
		for other, at := range p.zulus.Markers {
			if at == sq && other != marker {
				score -= 10
			}
		}
		return score
	}
	for marker, sq := range p.zulus.Markers {
		if sq == offMap || !p.zulus.dummy(marker) {
			continue
		}
		var best []Square
		most := placeScore(marker, sq)
		for _, r := range p.routes(marker) {
			if score := placeScore(marker, r.end.at); score > most {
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
// one tempting, and simulates the battles about to be fought.
func (b *searchBot) instructImpis(p *zuluPlan) {
	for marker, sq := range p.zulus.Markers {
		held := p.zulus.under(marker)
		if len(held) == 0 {
			continue
		}
		bluff := oneOf(b.rng, maxBluff, maxBluff, maxBluff-1, 0)
		if 3*len(held) > len(b.strengths) {
			bluff = -bluff
		}
		if bluff != 0 {
			b.wantOrder(topicBluff, p.name(marker), choice{Bluff: bluff})
		}
		m := Matchup{
			Weapons: weaponsOf(b.Columns, func(i int) bool { return b.Columns[i].Square == sq }),
			Zulu:    b.strengthsOf(detachment{from: sq, ibuthos: held}), Redoubt: !britishArmy(b.Columns).inOpenAt(sq),
		}
		b.tuneStandingOrders(m, sq, p.name(marker), option(topicHorns, keyBalanced), option(topicHorns, keyMassed))
	}
}
