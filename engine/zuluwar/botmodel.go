package zuluwar

import (
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/zuluwar/internal/planner"
)

// reach lists, by square, where a unit could go in a turn with no enemy on the map.
func (b *Board) reach(allowance int) [][]Square {
	g := ground{Board: b, allowance: allowance}
	reach := make([][]Square, len(b.squares)+1)
	for _, t := range b.squares {
		reach[t.Square] = destinations(g.routes(alone(t.Square)))
	}
	return reach
}

func toPlanner(squares []Square) []planner.Square {
	converted := make([]planner.Square, len(squares))
	for i, sq := range squares {
		converted[i] = planner.Square(sq)
	}
	return converted
}

// newModel describes the scenario to the planner.
func (sc *Scenario) newModel() *planner.Model {
	g := planner.Scenario{
		Width: sc.Board.Columns, Turns: sc.Turns, Capital: planner.Square(sc.Capital), Simulate: sc.simulator,
		BritishLossLimit: sc.BritishLossLimit, ZuluLossLimit: sc.ZuluLossLimit,
		Natal: []bool{false}, Retreats: [][]planner.Square{nil},
	}
	for side, reach := range [...][][]Square{planner.Zulu: sc.zuluReach(), planner.British: sc.britishReach()} {
		for _, squares := range reach {
			g.Reach[side] = append(g.Reach[side], toPlanner(squares))
		}
	}
	for _, t := range sc.Board.squares {
		g.Natal = append(g.Natal, t.Natal)
		g.Retreats = append(g.Retreats, toPlanner(sc.Board.waysOut(t.Square, keyNorth, func(Square) bool { return false })))
	}
	for _, o := range sc.objectives {
		g.Objectives = append(g.Objectives, planner.Objective{Square: planner.Square(o.square), Points: float64(o.points)})
	}
	return planner.NewModel(g)
}

// simulator fights the planner's battles, with equal ibuthos and every fourth a surprise.
func (sc *Scenario) simulator(c planner.Battle) func() planner.Outcome {
	m := Matchup{Weapons: Weapons{Artillery: c.Artillery, Gatlings: c.Gatlings, Rifles: c.Rifles}, Redoubt: c.Redoubt}
	for i := range c.Ibuthos {
		m.Zulu = append(m.Zulu, share(c.Warriors, c.Ibuthos, i))
	}
	sim := sc.newSimulation(m, uint64(c.Rifles*maxStrength+c.Warriors))
	fought := 0
	return func() planner.Outcome {
		fought++
		sim.dice.rolled = 0
		sim.matchup.Surprise = fought%4 == 0
		b := sim.fight()
		return planner.Outcome{British: b.BritishLost, Zulu: b.ZuluLost, Dice: sim.dice.rolled}
	}
}

// position is all of a view but the impis, for the planner.
func (v *View) position() planner.Position {
	p := planner.Position{Turn: v.Turn, ZuluLost: v.ZuluLost, Occupied: v.Occupied, BritishKills: float64(v.BritishScore.Kills) / 2}
	for _, c := range v.Columns {
		p.Columns = append(p.Columns, planner.Column{
			Square: planner.Square(max(c.Square, c.Entry)), Strength: c.Strength, Full: c.Full,
			Artillery: c.Artillery, Gatlings: c.Gatlings, Redoubt: c.Redoubt, Arrives: c.Arrives,
		})
	}
	sides := map[engine.Role]planner.Side{Zulu: planner.Zulu, British: planner.British, engine.Public: planner.Nobody}
	for _, o := range v.Objectives {
		p.Holders = append(p.Holders, sides[o.Holder])
	}
	return p
}

// strengthsAt lists the strengths of the living ibuthos that a guess puts in a square.
func (v *View) strengthsAt(g guess, sq Square) (strengths []int) {
	for i, strength := range v.strengths {
		if g[i] == sq && strength > 0 {
			strengths = append(strengths, strength)
		}
	}
	return strengths
}

// assumedStrengths is what a prudent British player takes a square to hold: as much as in
// four guesses out of five.
func (b *searchBot) assumedStrengths(sq Square) []int {
	all := make([][]int, len(b.guessed))
	for i, guess := range b.guessed {
		all[i] = b.strengthsAt(guess, sq)
	}
	slices.SortStableFunc(all, func(x, y []int) int { return sum(x) - sum(y) })
	return all[len(all)*4/5]
}

func plannerImpi(sq Square, strengths, feared []int) planner.Impi {
	return planner.Impi{Square: planner.Square(sq), Strength: sum(strengths), Ibuthos: len(strengths), Seems: sum(feared)}
}

// cacheRoutes remembers the answers of a search for routes.
func cacheRoutes(routes func(from Square) []route) func(planner.Square) []planner.Square {
	known := map[planner.Square][]planner.Square{}
	return func(from planner.Square) []planner.Square {
		if known[from] == nil {
			known[from] = toPlanner(destinations(routes(Square(from))))
		}
		return known[from]
	}
}
