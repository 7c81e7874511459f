package zuluwar

import (
	"slices"

	"github.com/induna/induna/engine"
)

// retreatWords are a side's friendly edges, the usual one first. Rule 7.
func retreatWords(side engine.Role) []keyword {
	if side == Zulu {
		return []keyword{keyNorth, keyEast}
	}
	return []keyword{keyWest, keySouth}
}

// retreats are the ways to try: the one preferred, the other, then the corner between. Ruling 30.
func retreats(preferred keyword) [3]heading {
	switch preferred {
	case keyNorth:
		return [...]heading{north, east, northEast}
	case keyEast:
		return [...]heading{east, north, northEast}
	case keySouth:
		return [...]heading{south, west, southWest}
	}
	return [...]heading{west, south, southWest}
}

// waysOut lists the squares that a force may withdraw to, best first.
func (b *Board) waysOut(from Square, preferred keyword, blocked func(Square) bool) (open []Square) {
	for i, h := range retreats(preferred) {
		if to := b.beside(from, h); to != offMap && !blocked(to) && (i < 2 || open == nil) {
			open = append(open, to)
		}
	}
	return open
}

// retreat is where a force would withdraw to, or offMap. With no way given, it
// follows its standing orders.
func (s *state) retreat(side engine.Role, from Square, way keyword) Square {
	blocked := s.Zulus.marked
	if side == Zulu {
		blocked = s.Columns.at
	}
	if way == "" {
		way = s.choose(side, topicRetreat, from).Word
	}
	if open := s.sc.Board.waysOut(from, way, blocked); open != nil {
		return open[0]
	}
	return offMap
}

// Retreats lists the squares that British columns could withdraw to from one.
func (v *View) Retreats(from Square) []Square {
	return v.Scenario.Board.waysOut(from, keyWest, func(sq Square) bool { return slices.Contains(v.Markers, sq) })
}

// withdrawBritish leaves columns in redoubts behind. Ruling 12.
func (s *state) withdrawBritish(from, to Square) {
	for i, c := range s.Columns {
		if c.Square == from && c.Redoubt == 0 {
			s.Columns[i].Square = to
		}
	}
	s.settleControl(from, to)
}

func (s *state) withdrawZulus(from, to Square) {
	for marker, at := range s.Zulus.Markers {
		if at == from {
			s.Zulus.Markers[marker] = to
		}
	}
	s.settleControl(from, to)
}

// zulusBreak applies the 20% and 50% tests without rounding. Rule 7, ruling 29.
func zulusBreak(atStart, inSegment, inBattle int) bool {
	return 5*inSegment > atStart || 2*inBattle > atStart
}

// withdrawals are checked when a segment ends: the Zulus first, then one
// British roll. It reports whether the battle is over. Ruling 28.
func (b *battle) withdrawals(segment *Segment) bool {
	s := b.s
	sq := b.Square
	if zulusBreak(b.Strength, segment.ZuluLost, b.ZuluLost) {
		if to := s.retreat(Zulu, sq, ""); to != offMap {
			s.withdrawZulus(sq, to)
			b.End = endZulusWithdrew
			b.To = to
			return true
		}
		segment.Trapped = true
	}
	to := s.retreat(British, sq, "")
	if !s.Columns.inOpenAt(sq) || to == offMap || !s.choose(British, topicWithdraw, sq).holds(sq, b.odds(), b.BritishLost) {
		return false
	}
	segment.Withdrawal = &Attempt{Roll: d6(b.dice), AtMost: s.sc.Withdrawal[s.Turn-1]}
	if !segment.Withdrawal.Succeeded() {
		return false
	}
	segment.To = to
	s.withdrawBritish(sq, to)
	if s.Columns.at(sq) {
		return false
	}
	b.End = endBritishWithdrew
	b.To = to
	return true
}
