package zuluwar

import (
	"math"
	"slices"

	"github.com/induna/induna/engine/zuluwar/internal/planner"
)

// britishTurn has the planner plan against guesses at what the markers hold.
func (b *searchBot) britishTurn() []string {
	p := b.planBritish()
	d := &draft{plan: p}
	// In the set-up there is nothing to move, only standing orders to give.
	if b.Question != nil {
		orders := make([]planner.Order, len(b.Columns))
		for i, c := range b.Columns {
			orders[i].To = planner.Square(c.Square)
		}
		b.instructColumns(orders)
		return d.finish()
	}
	orders := b.Scenario.model().Search(planner.Request{
		Side: planner.British, Positions: b.guessedPositions(), Effort: b.search,
		Legal: cacheRoutes(func(from Square) []route {
			routes := p.ground.routes(alone(from))
			return slices.DeleteFunc(routes, func(r route) bool { return p.ground.risks(&r) > 0 })
		}),
	}, b.rng).Orders
	for i, o := range orders {
		if !p.present(i) {
			continue
		}
		if Square(o.To) != p.party(i).at {
			d.try(moveOrder(b.Columns[i].Name, []Square{Square(o.To)}))
		}
		if o.Firm {
			d.try("REDOUBT " + b.Columns[i].Name)
		}
	}
	b.instructColumns(orders)
	return d.finish()
}

func (b *searchBot) guessedPositions() []planner.Position {
	positions := make([]planner.Position, len(b.guessed))
	for i := range positions {
		positions[i] = b.position()
	}
	for _, sq := range slices.Compact(slices.Clone(b.Markers)) {
		feared := b.assumedStrengths(sq)
		for i, guess := range b.guessed {
			positions[i].Impis = append(positions[i].Impis, plannerImpi(sq, b.strengthsAt(guess, sq), feared))
		}
	}
	return positions
}

// instructColumns gives the strongest column of each stack, which speaks for it,
// its standing orders for the worst battle that the stack may face.
func (b *searchBot) instructColumns(orders []planner.Order) {
	const mostSimulated = 4
	columns := make([]int, len(b.Columns))
	for i := range columns {
		columns[i] = i
	}
	strongestFirst(columns, func(i int) int { return b.Columns[i].Strength })
	var done []Square
	for _, i := range columns {
		c := b.Columns[i]
		o := orders[i]
		sq := Square(o.To)
		if c.Strength == 0 || c.Arrives > b.Turn || sq == offMap || slices.Contains(done, sq) {
			continue
		}
		if o.FightUpTo == math.MaxInt {
			b.wantOrder(topicProbe, c.Name, choice{Word: keyFight})
		} else if o.FightUpTo > 0 {
			b.wantOrder(topicProbe, c.Name, choice{Word: keyRedoubt, Bands: []band{{Least: 1, Most: o.FightUpTo, Do: keyFight}}})
		}
		done = append(done, sq)
		if len(done) > mostSimulated {
			continue
		}
		m := Matchup{
			Weapons: weaponsOf(b.Columns, func(j int) bool { return orders[j].To == o.To && b.Columns[j].Arrives <= b.Turn }),
			Redoubt: o.Firm || c.Redoubt > 0 && c.Square == sq,
		}
		for _, from := range b.Markers {
			if feared := b.assumedStrengths(from); b.Scenario.zuluCanReach(from, sq) && sum(feared) > sum(m.Zulu) {
				m.Zulu = feared
			}
		}
		options := []standingOrder{option(topicTarget, keyStrongest), option(topicTarget, keyWeakest)}
		if !m.Redoubt && !slices.ContainsFunc(b.Objectives, func(o Objective) bool { return o.Square == sq }) {
			options = append(options, option(topicWithdraw, keyAlways), standingOrder{Topic: topicWithdraw, choice: choice{Odds: 10}})
		}
		b.tuneStandingOrders(m, sq, c.Name, options...)
	}
}
