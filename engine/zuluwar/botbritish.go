package zuluwar

import (
	"math"
	"slices"

	"github.com/induna/induna/engine/zuluwar/internal/staff"
)

// britishTurn has the staff plan against guesses at what the markers hold.
func (g *general) britishTurn() []string {
	p := g.planBritish()
	d := &draft{plan: p}
	// In the set-up there is nothing to move, only standing orders to give.
	if g.Question != nil {
		orders := make([]staff.Order, len(g.Columns))
		for i, c := range g.Columns {
			orders[i].To = staff.Square(c.Square)
		}
		g.instructColumns(orders)
		return d.finish()
	}
	orders := g.Scenario.theatre().Advise(staff.Brief{
		Side: staff.British, Positions: g.guessedPositions(), Effort: g.search,
		Legal: legal(func(from Square) []route {
			routes := p.ground.routes(alone(from))
			return slices.DeleteFunc(routes, func(r route) bool { return p.ground.risks(&r) > 0 })
		}),
	}, g.rng).Orders
	for i, o := range orders {
		if !p.present(i) {
			continue
		}
		if Square(o.To) != p.party(i).at {
			d.try(moveOrder(g.Columns[i].Name, []Square{Square(o.To)}))
		}
		if o.Firm {
			d.try("REDOUBT " + g.Columns[i].Name)
		}
	}
	g.instructColumns(orders)
	return d.finish()
}

func (g *general) guessedPositions() []staff.Position {
	positions := make([]staff.Position, len(g.guessed))
	for i := range positions {
		positions[i] = g.position()
	}
	for _, sq := range slices.Compact(slices.Clone(g.Markers)) {
		feared := g.feared(sq)
		for i, guess := range g.guessed {
			positions[i].Impis = append(positions[i].Impis, staffImpi(sq, g.at(guess, sq), feared))
		}
	}
	return positions
}

// instructColumns gives the strongest column of each stack, which speaks for it,
// its standing orders for the worst battle that the stack may face.
func (g *general) instructColumns(orders []staff.Order) {
	const mostRehearsed = 4
	columns := make([]int, len(g.Columns))
	for i := range columns {
		columns[i] = i
	}
	strongestFirst(columns, func(i int) int { return g.Columns[i].Strength })
	var done []Square
	for _, i := range columns {
		c, o, sq := g.Columns[i], orders[i], Square(orders[i].To)
		if c.Strength == 0 || c.Arrives > g.Turn || sq == offMap || slices.Contains(done, sq) {
			continue
		}
		if o.FightUpTo == math.MaxInt {
			g.want(topicProbe, c.Name, choice{Word: keyFight})
		} else if o.FightUpTo > 0 {
			g.want(topicProbe, c.Name, choice{Word: keyRedoubt, Bands: []band{{1, o.FightUpTo, keyFight}}})
		}
		done = append(done, sq)
		if len(done) > mostRehearsed {
			continue
		}
		m := Matchup{
			Weapons: weaponsOf(g.Columns, func(j int) bool { return orders[j].To == o.To && g.Columns[j].Arrives <= g.Turn }),
			Redoubt: o.Firm || c.Redoubt > 0 && c.Square == sq,
		}
		for _, from := range g.Markers {
			if feared := g.feared(from); g.zuluCanReach(from, sq) && sum(feared) > sum(m.Zulu) {
				m.Zulu = feared
			}
		}
		options := []standing{option(topicTarget, keyStrongest), option(topicTarget, keyWeakest)}
		if !m.Redoubt && !slices.ContainsFunc(g.Objectives, func(o Objective) bool { return o.Square == sq }) {
			options = append(options, option(topicWithdraw, keyAlways), standing{Topic: topicWithdraw, choice: choice{Odds: 10}})
		}
		g.rehearse(m, sq, c.Name, options...)
	}
}
