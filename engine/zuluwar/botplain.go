package zuluwar

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// turn plays by rules of thumb and looks no further than this turn.
type plainBot struct{ view *View }

// turn returns the orders for a whole turn.
func (b plainBot) turn(rng *rand.Rand) []string {
	switch {
	case b.view.Question != nil:
		return []string{string(verbPass)}
	case b.view.Role == Zulu:
		return b.zuluTurn(rng)
	default:
		return b.britishTurn(rng)
	}
}

// Samples returns a legal turn that a player can edit. It is the same for the
// same view, and makes no claim to be wise.
func (v *View) Samples() []string {
	if !v.myTurn() {
		return nil
	}
	if v.Question == nil {
		return plainBot{view: v}.turn(rand.New(rand.NewPCG(uint64(v.Turn), 0)))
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

// zuluTurn joins impis that meet, hunts columns that it outnumbers enough, and
// keeps a dummy or two marching.
func (b plainBot) zuluTurn(rng *rand.Rand) []string {
	p := b.view.planZulu()
	d := &draft{plan: p}
	d.mergeStacks(p)
	if spare := slices.Index(p.zulus.Markers, offMap); spare >= 0 && rng.IntN(2) == 0 {
		d.try("SPLIT " + p.name(spare) + " FROM " + p.name(rng.IntN(len(p.markers))))
	}
	for marker, sq := range p.zulus.Markers {
		if sq == offMap {
			continue
		}
		routes := shuffled(rng, p.routes(marker))
		goal := Square(1 + rng.IntN(len(b.view.Scenario.Board.squares)))
		if strength := p.zulus.strength(marker); strength > 0 {
			goal = b.chooseTarget(sq, strength)
		}
		routes = slices.DeleteFunc(routes, func(r route) bool {
			return britishArmy(b.view.Columns).at(r.end.at) && (r.end.at != goal || p.zulus.dummy(marker))
		})
		d.moveToward(p.name(marker), &p.ground, sq, routes, goal)
	}
	return d.finish()
}

// chooseTarget is the nearest British force that an impi can expect to beat. With none,
// or with the British at its gates, the impi makes for the capital.
func (b plainBot) chooseTarget(from Square, strength int) Square {
	const oddsInOpen, oddsOnRedoubt = 7, 20
	board := b.view.Scenario.Board
	columns := britishArmy(b.view.Columns)
	capital := b.view.Scenario.Capital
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
			distance += zuluAllowance
		}
		if strength >= odds*columns.strengthAt(c.Square) && distance < least {
			goal = c.Square
			least = distance
		}
	}
	return goal
}

// britishTurn marches on the capital, leaves its weakest columns to hold what
// they stand on, and often digs in when a marker is within reach of it.
func (b plainBot) britishTurn(rng *rand.Rand) []string {
	const weak = 2
	p := b.view.planBritish()
	d := &draft{plan: p}
	for i, c := range b.view.Columns {
		if !p.present(i) {
			continue
		}
		at := p.party(i).at
		holding := slices.ContainsFunc(b.view.Objectives, func(o Objective) bool { return o.Square == at })
		threatened := slices.ContainsFunc(b.view.Markers, func(sq Square) bool { return p.ground.distance(sq, at) <= zuluAllowance })
		garrisons := at == b.view.Scenario.Capital || holding && c.Strength <= weak
		if garrisons || threatened && rng.IntN(3) == 0 {
			d.try("REDOUBT " + c.Name)
		} else {
			d.moveToward(c.Name, &p.ground, at, shuffled(rng, p.routes(i)), b.view.Scenario.Capital)
		}
	}
	return d.finish()
}
