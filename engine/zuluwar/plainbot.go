package zuluwar

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// plainBot plays by rules of thumb and looks no further than this turn.
func (v *View) plainBot(rng *rand.Rand) []string {
	switch {
	case v.Question != nil:
		return []string{string(verbPass)}
	case v.Role == Zulu:
		return v.zuluBot(rng)
	default:
		return v.britishBot(rng)
	}
}

// Samples returns a legal turn that a player can edit. It is the same for the
// same view, and makes no claim to be wise.
func (v *View) Samples() []string {
	if !v.myTurn() {
		return nil
	}
	if v.Question == nil {
		return v.plainBot(rand.New(rand.NewPCG(uint64(v.Turn), 0)))
	}
	var orders []string
	for _, sq := range v.Question.Squares {
		orders = append(orders, fmt.Sprint(answerWords[v.Question.Kind][1], " ", sq))
	}
	if orders == nil {
		return []string{"SET PROBE 1-3 FIGHT, ELSE REDOUBT", "SET WITHDRAW IF ODDS 8", "PASS"}
	}
	return orders
}

// zuluBot joins impis that meet, hunts columns that it outnumbers enough, and
// keeps a dummy or two marching.
func (v *View) zuluBot(rng *rand.Rand) []string {
	p := v.planZulu()
	d := &draft{plan: p}
	d.mergeStacks(p)
	if spare := slices.Index(p.host.Markers, offMap); spare >= 0 && rng.IntN(2) == 0 {
		d.try("SPLIT " + p.name(spare) + " FROM " + p.name(rng.IntN(len(p.markers))))
	}
	for marker, sq := range p.host.Markers {
		if sq == offMap {
			continue
		}
		routes := shuffled(rng, p.routes(marker))
		goal := Square(1 + rng.IntN(len(v.Scenario.Board.squares)))
		if strength := p.host.strength(marker); strength > 0 {
			goal = v.prey(sq, strength)
		}
		routes = slices.DeleteFunc(routes, func(r route) bool {
			return army(v.Columns).at(r.end.at) && (r.end.at != goal || p.host.dummy(marker))
		})
		d.head(p.name(marker), &p.ground, sq, routes, goal)
	}
	return d.finish()
}

// prey is the nearest British force that an impi can expect to beat. With none,
// or with the British at its gates, the impi makes for the capital.
func (v *View) prey(from Square, strength int) Square {
	const oddsInOpen, oddsOnRedoubt = 7, 20
	board := v.Scenario.Board
	columns := army(v.Columns)
	capital := v.Scenario.Capital
	if columns.at(capital) {
		return capital
	}
	goal := capital
	least := len(board.squares)
	for _, c := range columns {
		if c.Square == offMap {
			continue
		}
		odds := oddsInOpen
		distance := board.distance(from, c.Square)
		if !columns.inOpenAt(c.Square) {
			odds = oddsOnRedoubt
			distance = distance + zuluAllowance
		}
		if strength >= odds*columns.strengthAt(c.Square) && distance < least {
			goal = c.Square
			least = distance
		}
	}
	return goal
}

// britishBot marches on the capital, leaves its weakest columns to hold what
// they stand on, and often digs in when a marker is within reach of it.
func (v *View) britishBot(rng *rand.Rand) []string {
	const weak = 2
	p := v.planBritish()
	d := &draft{plan: p}
	for i, c := range v.Columns {
		if !p.present(i) {
			continue
		}
		at := p.party(i).at
		holding := slices.ContainsFunc(v.Objectives, func(o Objective) bool { return o.Square == at })
		threatened := slices.ContainsFunc(v.Markers, func(sq Square) bool { return p.ground.distance(sq, at) <= zuluAllowance })
		if at == v.Scenario.Capital || holding && c.Strength <= weak || threatened && rng.IntN(3) == 0 {
			d.try("REDOUBT " + c.Name)
		} else {
			d.head(c.Name, &p.ground, at, shuffled(rng, p.routes(i)), v.Scenario.Capital)
		}
	}
	return d.finish()
}
