package zuluwar

import (
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/zuluwar/internal/staff"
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

func toStaff(squares []Square) []staff.Square {
	converted := make([]staff.Square, len(squares))
	for i, sq := range squares {
		converted[i] = staff.Square(sq)
	}
	return converted
}

// survey tells the staff what a scenario holds.
func (sc *Scenario) survey() *staff.Theatre {
	g := staff.Ground{
		Width: sc.Board.Columns, Turns: sc.Turns, Capital: staff.Square(sc.Capital), Drill: sc.drillFor,
		BritishLossLimit: sc.BritishLossLimit, ZuluLossLimit: sc.ZuluLossLimit, Natal: []bool{false}, Retreats: [][]staff.Square{nil},
	}
	for side, reach := range [...][][]Square{staff.Zulu: sc.zuluReach(), staff.British: sc.britishReach()} {
		for _, squares := range reach {
			g.Reach[side] = append(g.Reach[side], toStaff(squares))
		}
	}
	for _, t := range sc.Board.squares {
		g.Natal = append(g.Natal, t.Natal)
		g.Retreats = append(g.Retreats, toStaff(sc.Board.waysOut(t.Square, keyNorth, func(Square) bool { return false })))
	}
	for _, o := range sc.objectives {
		g.Objectives = append(g.Objectives, staff.Objective{Square: staff.Square(o.square), Points: float64(o.points)})
	}
	return staff.Survey(g)
}

// drillFor fights the staff's battles, with equal ibuthos and every fourth a surprise.
func (sc *Scenario) drillFor(c staff.Clash) func() staff.Outcome {
	m := Matchup{Weapons: Weapons{c.Artillery, c.Gatlings, c.Rifles}, Redoubt: c.Redoubt}
	for i := range c.Ibuthos {
		m.Zulu = append(m.Zulu, share(c.Warriors, c.Ibuthos, i))
	}
	d := sc.drill(m, uint64(c.Rifles*maxStrength+c.Warriors))
	fought := 0
	return func() staff.Outcome {
		fought++
		d.dice.rolled = 0
		d.matchup.Surprise = fought%4 == 0
		b := d.fight()
		return staff.Outcome{British: b.BritishLost, Zulu: b.ZuluLost, Dice: d.dice.rolled}
	}
}

// position is all of a view but the impis, for the staff.
func (v *View) position() staff.Position {
	p := staff.Position{Turn: v.Turn, ZuluLost: v.ZuluLost, Occupied: v.Occupied, BritishKills: float64(v.BritishScore.Kills) / 2}
	for _, c := range v.Columns {
		p.Columns = append(p.Columns, staff.Column{
			Square: staff.Square(max(c.Square, c.Entry)), Strength: c.Strength, Full: c.Full,
			Artillery: c.Artillery, Gatlings: c.Gatlings, Redoubt: c.Redoubt, Arrives: c.Arrives,
		})
	}
	sides := map[engine.Role]staff.Side{Zulu: staff.Zulu, British: staff.British, engine.Public: staff.Nobody}
	for _, o := range v.Objectives {
		p.Holders = append(p.Holders, sides[o.Holder])
	}
	return p
}

// at lists the strengths of the living ibuthos that a guess puts in a square.
func (v *View) at(g guess, sq Square) (strengths []int) {
	for i, strength := range v.strengths {
		if g[i] == sq && strength > 0 {
			strengths = append(strengths, strength)
		}
	}
	return strengths
}

// feared is what a prudent British player takes a square to hold: as much as in
// four guesses out of five.
func (g *general) feared(sq Square) []int {
	all := make([][]int, len(g.guessed))
	for i, guess := range g.guessed {
		all[i] = g.at(guess, sq)
	}
	slices.SortStableFunc(all, func(a, b []int) int { return sum(a) - sum(b) })
	return all[len(all)*4/5]
}

func staffImpi(sq Square, strengths, feared []int) staff.Impi {
	return staff.Impi{Square: staff.Square(sq), Strength: sum(strengths), Ibuthos: len(strengths), Seems: sum(feared)}
}

// legal remembers the answers of a search for routes.
func legal(routes func(from Square) []route) func(staff.Square) []staff.Square {
	known := map[staff.Square][]staff.Square{}
	return func(from staff.Square) []staff.Square {
		if known[from] == nil {
			known[from] = toStaff(destinations(routes(Square(from))))
		}
		return known[from]
	}
}
