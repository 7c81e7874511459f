package diplomacy

import (
	"slices"

	"github.com/induna/induna/engine"
)

// Resign leaves a power in civil disorder: its units hold, and disband if they are dislodged.
func (s *state) Resign(role engine.Role) {
	power := s.powerOf(role)
	s.Disorder = append(slices.Clip(s.Disorder), power)
	s.OrderSets[power.Index()] = orderSet{}
	s.countVotes()
}

// Return ends a power's civil disorder.
func (s *state) Return(role engine.Role) {
	power := s.powerOf(role)
	s.Disorder = slices.DeleteFunc(slices.Clone(s.Disorder), func(p *Power) bool { return p == power })
}

// HandOver drops a power's votes and the orders that it had sent ahead. Its new player must look over
// those for the present phase before they are played early.
func (s *state) HandOver(role engine.Role) {
	own := &s.OrderSets[s.powerOf(role).Index()]
	own.Votes = Votes{}
	own.Waits = false
	own.HasMistake = own.Orders != nil
	if s.Version() > 1 {
		own.Held = nil
	}
}

// Reopen has everyone order the phase afresh, even if they had sent its orders ahead.
// Orders for later phases stand, unless the player who sent them has gone.
func (s *state) Reopen(replaced []engine.Role) {
	if s.Version() == 1 {
		return
	}
	for _, power := range s.powers() {
		afresh := orderSet{}
		if !slices.Contains(replaced, power.Role()) {
			afresh.Held = s.OrderSets[power.Index()].Held
		}
		s.OrderSets[power.Index()] = afresh
	}
}
