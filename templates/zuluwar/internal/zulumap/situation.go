package zulumap

import (
	"slices"

	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/templates/internal/canvas"
)

// situation is a view's facts, sorted by square.
type situation struct {
	squares        map[zuluwar.Square]*contents
	moves          []move
	columns, impis unitNames
}

// contents is what there is to show in one square.
type contents struct {
	british, zulu, due        []counter
	faceDown, ghosts, dummies int
	// reported is the ibuthos claimed to a probe.
	reported        int
	battle, arrival bool
	objective       *zuluwar.Objective
}

func newSituation(v *zuluwar.View) *situation {
	s := &situation{squares: map[zuluwar.Square]*contents{}}
	s.addForces(v)
	for _, o := range v.Objectives {
		s.at(o.Square).objective = &o
	}
	for _, t := range v.Trails {
		kind := impiMove
		if t.Dummy {
			kind = dummyMove
		}
		s.addMove(kind, t.From, t.Path...)
	}
	chronicles := v.Earlier
	if v.Last != nil {
		chronicles = append(slices.Clip(chronicles), *v.Last)
	}
	for _, c := range chronicles {
		s.addEvents(c)
		if !v.FaceUp() {
			s.addGhosts(c.Before)
		}
	}
	return s
}

func (s *situation) at(sq zuluwar.Square) *contents {
	if s.squares[sq] == nil {
		s.squares[sq] = &contents{}
	}
	return s.squares[sq]
}

// addForces files units that are off the map under square zero, which is never drawn.
func (s *situation) addForces(v *zuluwar.View) {
	for i, c := range v.Columns {
		s.columns = append(s.columns, canvas.Printable(c.Name))
		unit := counter{
			kind: column, unit: i, strength: c.Strength, full: c.Full,
			artillery: c.Artillery, gatlings: c.Gatlings, redoubt: c.Redoubt,
		}
		if c.Square == 0 && c.Arrives > 0 {
			s.at(c.Entry).due = append(s.at(c.Entry).due, counter{kind: reinforcement, unit: i, arrives: c.Arrives})
		} else {
			s.at(c.Square).british = append(s.at(c.Square).british, unit)
		}
	}
	impis := v.Impis()
	for i, m := range impis {
		s.impis = append(s.impis, canvas.Printable(m.Name))
		unit := counter{kind: impi, unit: i, strength: m.Strength, ibuthos: len(m.Ibuthos)}
		if len(m.Ibuthos) == 0 {
			unit.kind = dummy
		}
		s.at(m.Square).zulu = append(s.at(m.Square).zulu, unit)
	}
	if len(impis) == 0 {
		for _, sq := range v.Markers {
			s.at(sq).faceDown++
		}
	}
}

func (s *situation) addEvents(c zuluwar.Chronicle) {
	for _, m := range c.Marches {
		s.addMove(march, m.From, m.Path...)
		if m.Arrived {
			s.at(m.From).arrival = true
		}
		for _, sq := range m.Dummies {
			s.at(sq).dummies++
		}
	}
	for _, p := range c.Probes {
		s.at(p.Square).reported = p.Reported()
		s.addMove(britishWithdrawal, p.Square, p.To)
	}
	for _, b := range c.Battles {
		if len(b.Segments) > 0 {
			s.at(b.Square).battle = true
		}
		// Columns in the open may leave a battle that a redoubt goes on with.
		for _, segment := range b.Segments {
			s.addMove(britishWithdrawal, b.Square, segment.To)
		}
		if b.End == "zulus withdrew" {
			s.addMove(zuluWithdrawal, b.Square, b.To)
		} else {
			s.addMove(britishWithdrawal, b.Square, b.To)
		}
	}
}

// addGhosts counts the markers that each square has lost.
func (s *situation) addGhosts(before []zuluwar.Square) {
	stood := map[zuluwar.Square]int{}
	for _, sq := range before {
		stood[sq]++
		here := s.at(sq)
		here.ghosts = max(here.ghosts, stood[sq]-here.faceDown)
	}
}

// addMove keeps one arrow for units that went the same way.
func (s *situation) addMove(kind moveKind, from zuluwar.Square, path ...zuluwar.Square) {
	m := move{kind, slices.Compact(append([]zuluwar.Square{from}, path...))}
	same := func(other move) bool { return other.kind == kind && slices.Equal(other.squares, m.squares) }
	if len(m.squares) > 1 && !slices.Contains(m.squares, 0) && !slices.ContainsFunc(s.moves, same) {
		s.moves = append(s.moves, m)
	}
}
