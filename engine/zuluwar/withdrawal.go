package zuluwar

// retreat finds the first open square in the order given, or offMap. Ruling 30.
func (s *state) retreat(from Square, headings []heading, blocked func(Square) bool) Square {
	for _, h := range headings {
		if to := s.sc.Board.beside(from, h); to != offMap && !blocked(to) {
			return to
		}
	}
	return offMap
}

func (s *state) zuluRetreat(from Square) Square { return s.retreat(from, zuluRetreats, s.Columns.at) }

func (s *state) britishRetreat(from Square) Square {
	return s.retreat(from, britishRetreats, s.Host.marked)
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
	for marker, at := range s.Host.Markers {
		if at == from {
			s.Host.Markers[marker] = to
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
	s, sq := b.s, b.Square
	if zulusBreak(b.Strength, segment.ZuluLost, b.ZuluLost) {
		if to := s.zuluRetreat(sq); to != offMap {
			s.withdrawZulus(sq, to)
			b.End, b.To = endZulusWithdrew, to
			return true
		}
		segment.Trapped = true
	}
	to := s.britishRetreat(sq)
	if !s.Choices.BreakOff || !s.Columns.inOpenAt(sq) || to == offMap {
		return false
	}
	segment.Withdrawal = &Attempt{d6(b.dice), s.sc.Withdrawal[s.Turn-1]}
	if !segment.Withdrawal.Succeeded() {
		return false
	}
	segment.To = to
	s.withdrawBritish(sq, to)
	if s.Columns.at(sq) {
		return false
	}
	b.End, b.To = endBritishWithdrew, to
	return true
}
