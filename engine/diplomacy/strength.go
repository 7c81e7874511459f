package diplomacy

// span is the least and the most that a strength could turn out to be. DATC 5.B names the strengths.
type span struct{ least, most int }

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
func (x *piece) supportedStrength(without *Power) span {
	s := span{1, 1}
	for supporter := x.supporters; supporter != nil; supporter = supporter.next {
		if supporter.Unit.Power != without && supporter.outcome != no {
			s.most++
			if supporter.outcome == yes {
				s.least++
			}
		}
	}
	return s
}

// meetsHeadOn reports whether a move and the unit in its target would pass each other by land.
func (x *piece) meetsHeadOn() bool {
	other := x.target
	return other.does(Move) && other.target == x && !x.ByConvoy && !other.ByConvoy
}

// findsRoom says whether the target of a move will be empty when it gets there.
func (x *piece) findsRoom() verdict {
	switch holder := x.target; {
	case !holder.Unit.Exists():
		return yes
	case !holder.does(Move) || x.meetsHeadOn():
		return no
	default:
		return holder.outcome
	}
}

// attack is a move's strength. No power drives out its own unit, or helps to.
func (x *piece) attack() span {
	room := x.findsRoom()
	holder := x.target.Unit.Power
	if room == yes {
		return x.supportedStrength(nil).provided(x.path)
	}
	var s span
	if holder != x.Unit.Power {
		s = x.supportedStrength(holder)
	}
	if room == open {
		s.most = x.supportedStrength(nil).most
	}
	return s.provided(x.path)
}

// resistance is the strength of the unit in a move's target. One that tried to leave has no supports to hold.
func (x *piece) resistance() span {
	if holder := x.target; holder.Unit.Exists() && (!holder.does(Move) || x.meetsHeadOn()) {
		return holder.supportedStrength(nil)
	}
	return span{1, 1}.provided(x.findsRoom().not())
}

// prevention is the strength with which a move keeps others out of its target. It has none if it was beaten head on.
func (x *piece) prevention() span {
	s := x.supportedStrength(nil).provided(x.path)
	if x.meetsHeadOn() {
		s = s.provided(x.target.outcome.not())
	}
	return s
}
