package zuluwar

import (
	"cmp"
	"slices"

	"github.com/induna/induna/engine"
)

// britishPlan gathers a letter's British orders. Each column gets at most one
// path, which it follows until a real impi stops it.
type britishPlan struct {
	view   *View
	ground ground
	moves  []columnMove
	digIn  []int
}

type columnMove struct {
	column int
	route
}

func (v *View) planBritish() *britishPlan {
	return &britishPlan{view: v, ground: ground{Board: v.Scenario.Board, allowance: britishAllowance, markers: v.Markers}}
}

func (p *britishPlan) add(verb verb, w *words) (string, *fault) {
	if verb != verbMove && verb != verbRedoubt {
		return "", faultf("Only the Zulus can give the order %s.", verb)
	}
	i, f := w.name(&p.view.Scenario.columnNames, "column")
	f = cmp.Or(f, w.expectOneUnit(&p.view.Scenario.columnNames))
	if f != nil {
		return "", f
	}
	c := p.view.Columns[i]
	switch {
	case c.Strength == 0:
		return "", faultf("%s has been destroyed.", c.Name)
	case c.Arrives > p.view.Turn:
		return "", faultf("%s does not arrive until turn %d.", c.Name, c.Arrives)
	case verb == verbMove:
		return p.move(i, w)
	default:
		return p.redoubt(i, w)
	}
}

// party places a reinforcement at its entry. Ruling 7.
func (p *britishPlan) party(column int) party {
	return alone(max(p.view.Columns[column].Square, p.view.Columns[column].Entry))
}

func (p *britishPlan) moving(column int) bool {
	return slices.ContainsFunc(p.moves, func(m columnMove) bool { return m.column == column })
}

func (p *britishPlan) move(column int, w *words) (string, *fault) {
	c := p.view.Columns[column]
	if c.Frozen() {
		return "", faultf("%s is in a #%d redoubt and cannot move until turn %d.", c.Name, c.Redoubt, p.view.FreeOn(c))
	}
	if p.moving(column) {
		return "", faultf("%s already has a move in this letter. Give its whole path on one line.", c.Name)
	}
	r, f := w.route(p.view.Scenario, &p.ground, c.Name, p.party(column))
	if f != nil {
		return "", f
	}
	return p.advance(column, r), nil
}

// advance enters a legal move, and returns the order for it.
func (p *britishPlan) advance(column int, r route) string {
	p.moves = append(withCapacity(p.moves, usualOrders), columnMove{column: column, route: r})
	return moveOrder(p.view.Columns[column].Name, r.path())
}

func (p *britishPlan) redoubt(column int, w *words) (string, *fault) {
	c := p.view.Columns[column]
	if f := w.expectEnd(); f != nil {
		return "", f
	}
	if c.Redoubt > 0 && !p.moving(column) {
		return "", faultf("%s is already in a redoubt, and stays in it until it moves. For a new one, put its MOVE first.", c.Name)
	}
	if !slices.Contains(p.digIn, column) {
		p.digIn = append(p.digIn, column)
	}
	return "REDOUBT " + c.Name, nil
}

// carryOut is a British player turn, as far as any question. Rule 5.
func (p *britishPlan) carryOut(s *state, dice engine.Dice) {
	vacated := make([]Square, 0, maxUnits)
	arrivals := map[int]March{}
	for i := range s.Columns {
		vacated = append(vacated, s.Columns[i].Square)
		if s.Columns[i].Arrives != s.Turn {
			continue
		}
		arrivals[i] = s.arrive(i)
		if !p.moving(i) {
			s.Last.Marches = append(s.Last.Marches, arrivals[i])
		}
	}
	s.Last.Marches = slices.Grow(s.Last.Marches, len(p.moves))
	for i := range p.moves {
		m := &p.moves[i]
		march, ok := arrivals[m.column]
		if !ok {
			march = March{Column: s.Columns[m.column].Name, From: s.Columns[m.column].Square}
		}
		for n, sq := range m.path() {
			if !march.Halted {
				march.Path = m.path()[:n+1]
				s.marchInto(m.column, sq, &march)
			}
		}
		s.Last.Marches = append(s.Last.Marches, march)
	}
	s.settleControl(vacated...)
	if !s.askAboutProbes(p.digIn) {
		s.answerProbes(nil, p.digIn)
		s.fightBattles(s.contested(), dice)
	}
}

// arrive brings on a reinforcement. Rule 10.
func (s *state) arrive(column int) March {
	c := &s.Columns[column]
	march := March{Column: c.Name, Arrived: true, From: c.Entry}
	c.Arrives = 0
	c.Entry = offMap
	s.marchInto(column, march.From, &march)
	return march
}

func (s *state) marchInto(column int, sq Square, march *March) {
	s.Columns[column].Square = sq
	s.Columns[column].Redoubt = 0
	s.probe(sq, march)
	s.enter(sq, British)
}

// placeRedoubts counts old redoubts down and forms new ones. Rule 6.42, ruling 11.
func (s *state) placeRedoubts(forming []int) {
	for i := range s.Columns {
		c := &s.Columns[i]
		switch {
		case c.Redoubt > 1:
			c.Redoubt--
		case c.Redoubt == 0 && slices.Contains(forming, i):
			c.Redoubt = 3
			s.Last.Redoubts = append(s.Last.Redoubts, c.Name)
		}
	}
}

func (p *britishPlan) routes(column int) []route {
	if !p.mobile(column) {
		return nil
	}
	return p.ground.routes(p.party(column))
}

// present reports whether a column can be given orders this turn.
func (p *britishPlan) present(column int) bool {
	c := &p.view.Columns[column]
	return c.Strength > 0 && c.Arrives <= p.view.Turn
}

func (p *britishPlan) mobile(column int) bool {
	return p.present(column) && !p.view.Columns[column].Frozen()
}
