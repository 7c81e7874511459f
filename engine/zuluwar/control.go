package zuluwar

import (
	"slices"

	"github.com/induna/induna/engine"
)

// control is who holds an objective. Rule 9, ruling 34.
type control struct {
	Owner engine.Role `json:"owner,omitempty"`
	// Known is the owner as the British last saw. The truth would show them
	// where a real impi has walked.
	Known engine.Role `json:"known,omitempty"`
}

// enter gives a square to a side that passes through it unopposed.
func (s *state) enter(sq Square, side engine.Role) {
	if side == Zulu && s.Columns.at(sq) || side == British && s.Zulus.at(sq) {
		return
	}
	s.give(sq, side)
}

func (s *state) give(sq Square, side engine.Role) {
	for i, o := range s.sc.objectives {
		if o.square == sq {
			s.Control[i].Owner = side
			if side == British {
				s.Control[i].Known = British
			}
		}
	}
}

// settleControl gives each objective to a side that stands there alone. The
// British learn of those where they stand, and of any others that they witnessed.
func (s *state) settleControl(witnessed ...Square) {
	for i, o := range s.sc.objectives {
		c := &s.Control[i]
		zulus := s.Zulus.at(o.square)
		british := s.Columns.at(o.square)
		switch {
		case zulus && !british:
			c.Owner = Zulu
		case british && !zulus:
			c.Owner = British
		}
		if british || slices.Contains(witnessed, o.square) {
			c.Known = c.Owner
		}
	}
}
