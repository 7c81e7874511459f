package diplomacy

// span is the least and the most that a strength could turn out to be. DATC 5.B names the strengths.
type span struct{ least, most uint8 }

// provided is a strength that counts only if something is so.
func (s span) provided(v verdict) span {
	switch v {
	case no:
		return span{}
	case open:
		return span{0, s.most}
	default:
		return s
	}
}

func (v verdict) not() verdict { return [...]verdict{open, no, yes}[v] }

// supportedStrength counts a unit and its supports, but for those of one power.
func (rs *resolver) supportedStrength(x *piece, without Power) span {
	s := span{1, 1}
	for p := range x.supporters.all() {
		if supporter := &rs.pieces[p]; supporter.Unit.Power != without && supporter.outcome != no {
			s.most++
			if supporter.outcome == yes {
				s.least++
			}
		}
	}
	return s
}

// meetsHeadOn reports whether a move and the unit in its target would pass each other by land.
func (rs *resolver) meetsHeadOn(p Place) bool {
	x := &rs.pieces[p]
	other := &rs.pieces[x.target]
	return other.does(Move) && other.target == p && !x.ByConvoy && !other.ByConvoy
}

// vacates says whether the target of a move will be empty when it gets there.
func (rs *resolver) vacates(p Place) verdict {
	switch holder := &rs.pieces[rs.pieces[p].target]; {
	case !holder.Unit.exists():
		return yes
	case !holder.does(Move) || rs.meetsHeadOn(p):
		return no
	default:
		return holder.outcome
	}
}

// attack is a move's strength. No power drives out its own unit, or helps to.
func (rs *resolver) attack(p Place) span {
	x := &rs.pieces[p]
	vacates := rs.vacates(p)
	holder := rs.pieces[x.target].Unit.Power
	if vacates == yes {
		return rs.supportedStrength(x, 0).provided(x.path)
	}
	var s span
	if holder != x.Unit.Power {
		s = rs.supportedStrength(x, holder)
	}
	if vacates == open {
		s.most = rs.supportedStrength(x, 0).most
	}
	return s.provided(x.path)
}

// resistance is the strength of the unit in a move's target. One that tried to leave has no supports to hold.
func (rs *resolver) resistance(p Place) span {
	holder := &rs.pieces[rs.pieces[p].target]
	if holder.Unit.exists() && (!holder.does(Move) || rs.meetsHeadOn(p)) {
		return rs.supportedStrength(holder, 0)
	}
	return span{1, 1}.provided(rs.vacates(p).not())
}

// prevention is the strength with which a move keeps others out of its target. It has none if it was beaten head on.
func (rs *resolver) prevention(p Place) span {
	x := &rs.pieces[p]
	s := rs.supportedStrength(x, 0).provided(x.path)
	if rs.meetsHeadOn(p) {
		s = s.provided(rs.pieces[x.target].outcome.not())
	}
	return s
}
