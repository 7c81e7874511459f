package table

import (
	"slices"

	"github.com/induna/induna/engine"
)

// Resign leaves the role's cards and counters where they are, and waits for nothing more from it.
func (s *state) Resign(role engine.Role) {
	before := s.Waiting()
	s.seat(role).Out = true
	s.Proposal = nil
	if len(s.playing()) == 0 {
		return
	}
	s.endIfOneSideLeft()
	for i := range s.Seats {
		s.Seats[i].release(role)
	}
	if s.Holder == role {
		s.giveTurn(s.nextInPlay(role))
	}
	s.raiseCallIfNew(before)
}

func (s *state) HandOver(role engine.Role) {
	if s.Proposal != nil && slices.Contains(s.Proposal.Agreed, role) {
		s.Proposal = nil
	}
}

// Return seats a role again, with the cards and counters that it left.
func (s *state) Return(role engine.Role) {
	before := s.Waiting()
	s.seat(role).Out = false
	s.Proposal = nil
	s.raiseCallIfNew(before)
}

// Reopen does not hold a new player to a result that the last one had agreed.
func (s *state) Reopen(replaced []engine.Role) {
	if s.Version() == 1 {
		return
	}
	for _, role := range replaced {
		s.HandOver(role)
	}
}
