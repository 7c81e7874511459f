package diplomacy

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// centresToWin is the number of centres that wins.
const centresToWin = 18

// Votes are a power's secret ones, which last for a phase.
type Votes struct {
	Draw bool `json:"draw,omitempty"`
	// Among, if set, has the only powers that are to share the draw.
	Among   PowerSet `json:"among,omitzero"`
	Concede Power    `json:"concede,omitzero"`
	// Abstain goes along with whatever all the others vote for.
	Abstain bool `json:"abstain,omitempty"`
}

func rolesOf(powers []Power) (roles []engine.Role) {
	for _, p := range powers {
		roles = append(roles, p.Role())
	}
	return roles
}

func (s *state) win(power Power, format string, args ...any) {
	s.End(engine.Result{Winners: []engine.Role{power.Role()}, Summary: fmt.Sprintf(format, args...)})
}

// End leaves out of a draw every power that is out of the game.
func (s *state) End(result engine.Result) {
	if result.Winners == nil && result.Drawn == nil && !result.Void {
		result.Drawn = rolesOf(s.active())
	}
	s.Result = &result
	s.OrderSets = [Turkey + 1]orderSet{}
}

// closeYear counts the centres after a Fall, which may end the game.
func (s *state) closeYear() {
	tally := Tally{Year: s.Phase.Year()}
	for _, power := range Powers() {
		tally.Centres[power-1] = len(s.pos.centresOf(power))
		if tally.Centres[power-1] >= centresToWin {
			s.win(power, "%s wins in %d, with %d centres.", power, tally.Year, tally.Centres[power-1])
		}
	}
	s.Years = append(slices.Clip(s.Years), tally)
	if result, ended := s.lastYearResult(); ended && s.Result == nil {
		s.End(result)
	}
}

// lastYearResult gives the game to those with most centres, and reports whether its last year has ended with anyone in play.
func (s *state) lastYearResult() (engine.Result, bool) {
	leaders := s.active()
	if len(s.Years) == 0 || s.Years[len(s.Years)-1].Year != s.lastYear || len(leaders) == 0 {
		return engine.Result{}, false
	}
	tally := s.Years[len(s.Years)-1]
	most := 0
	for _, power := range leaders {
		most = max(most, tally.Centres[power-1])
	}
	leaders = slices.DeleteFunc(leaders, func(p Power) bool { return tally.Centres[p-1] < most })
	if len(leaders) == 1 {
		summary := fmt.Sprintf("%s wins, with the most centres (%d) at the end of %d, the last year.", leaders[0], most, tally.Year)
		return engine.Result{Winners: rolesOf(leaders), Summary: summary}, true
	}
	summary := fmt.Sprintf("%s draw, with the most centres (%d each) at the end of %d, the last year.", spelling.List(leaders, "and"), most, tally.Year)
	return engine.Result{Drawn: rolesOf(leaders), Summary: summary}, true
}

// endIfTooFewLeft ends a game in which too few are still in play, or none of them will ever have an order to give.
func (s *state) endIfTooFewLeft() {
	fields := func(p Power) bool { return s.pos.unitsOf(p) != nil || s.pos.adjustmentsDue(p) > 0 }
	switch left := s.active(); {
	case len(left) == 1:
		s.win(left[0], "%s wins, as the last power in play.", left[0])
	case len(left) == 0:
		s.End(engine.Result{Void: true, Summary: "No power is left in play, so the game has no result."})
	case s.Phase.Stage() == Adjustments && s.lastYear == 0 && !slices.ContainsFunc(left, fields):
		summary := fmt.Sprintf("%s draw in %d, since no power in play has a unit or can build one.",
			spelling.List(left, "and"), s.Phase.Year())
		s.End(engine.Result{Summary: summary})
	}
}

// countVotes ends the game if all who are in play agree. A power need not vote for its own victory.
func (s *state) countVotes() {
	active := s.active()
	carried := func(except Power, wants func(Votes) bool) (proposed bool) {
		for _, power := range active {
			if votes := s.OrderSets[power].Votes; wants(votes) {
				proposed = true
			} else if power != except && !votes.Abstain {
				return false
			}
		}
		return proposed && len(active) > 1 && s.Result == nil
	}
	for _, power := range active {
		if carried(power, func(v Votes) bool { return v.Concede == power }) {
			s.win(power, "%s wins in %d, by the concession of the other powers.", power, s.Phase.Year())
		}
	}
	for _, power := range active {
		sharers := s.OrderSets[power].Votes.sharers(active)
		if sharers != 0 && carried(0, func(v Votes) bool { return v.sharers(active) == sharers }) {
			summary := fmt.Sprintf("%s agreed to a draw in %d.", spelling.List(active, "and"), s.Phase.Year())
			if sharers != setOfPowers(active...) {
				summary = fmt.Sprintf("%s draw in %d, by the vote of all in play.", spelling.List(sharers.Powers(), "and"), s.Phase.Year())
			}
			s.End(engine.Result{Drawn: rolesOf(sharers.Powers()), Summary: summary})
		}
	}
}

// sharers are the powers in the draw that is voted for. There are none if it is not, or if one of them has left the game since.
func (v Votes) sharers(active []Power) PowerSet {
	all := setOfPowers(active...)
	if !v.Draw || v.Among&^all != 0 {
		return 0
	}
	return cmp.Or(v.Among, all)
}
