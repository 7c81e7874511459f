package diplomacy

import (
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/spelling"
)

// Votes are a power's secret ones, which last for a phase.
type Votes struct {
	Draw bool `json:"draw,omitempty"`
	// Among, if set, has the only powers that are to share the draw.
	Among   []*Power `json:"among,omitempty"`
	Concede *Power   `json:"concede,omitzero"`
	// Abstain goes along with whatever all the others vote for.
	Abstain bool `json:"abstain,omitempty"`
}

func (s *state) win(power *Power, format string, args ...any) {
	s.End(engine.Result{Winners: []engine.Role{power.Role()}, Summary: fmt.Sprintf(format, args...)})
}

// End leaves out of a draw every power that is out of the game.
func (s *state) End(result engine.Result) {
	if result.Winners == nil && result.Drawn == nil && !result.Void {
		result.Drawn = board.Roles(s.active())
	}
	s.Result = &result
	clear(s.OrderSets)
}

// closeYear counts the centres after a Fall, which may end the game.
func (s *state) closeYear() {
	tally := Tally{Year: s.Phase.Year()}
	for _, power := range s.powers() {
		tally.Centres = append(tally.Centres, s.pos.countCentres(power))
	}
	s.checkVictory(tally)
	s.Years = append(slices.Clip(s.Years), tally)
	if result, ended := s.lastYearResult(); ended && s.Result == nil {
		s.End(result)
	}
}

// checkVictory ends the game if one power has enough centres, or enough of a lead. If two have enough, the larger wins, and equals play on.
func (s *state) checkVictory(tally Tally) {
	b := s.pos.board
	counts := slices.Sorted(slices.Values(tally.Centres))
	most := counts[len(counts)-1]
	lead := most - counts[len(counts)-2]
	leader := s.powers()[slices.Index(tally.Centres, most)]
	switch {
	case lead == 0:
	case most >= b.CentresToWin:
		s.win(leader, "%s wins in %d, with %d centres.", leader, tally.Year, most)
	case b.LeadToWin > 0 && lead >= b.LeadToWin-(tally.Year-b.FirstYear()):
		s.win(leader, "%s wins in %d, with a lead of %s.", leader, tally.Year, spelling.Count(lead, "centre"))
	}
}

// lastYearResult gives the game to those with most centres, and reports whether its last year has ended with anyone in play.
func (s *state) lastYearResult() (engine.Result, bool) {
	leaders := s.active()
	if s.lastYear == 0 || len(s.Years) == 0 || s.Years[len(s.Years)-1].Year != s.lastYear || len(leaders) == 0 {
		return engine.Result{}, false
	}
	tally := s.Years[len(s.Years)-1]
	most := 0
	for _, power := range leaders {
		most = max(most, tally.Centres[power.Index()-1])
	}
	leaders = slices.DeleteFunc(leaders, func(p *Power) bool { return tally.Centres[p.Index()-1] < most })
	if len(leaders) == 1 {
		summary := fmt.Sprintf("%s wins, with the most centres (%d) at the end of %d, the last year.", leaders[0], most, tally.Year)
		return engine.Result{Winners: board.Roles(leaders), Summary: summary}, true
	}
	summary := fmt.Sprintf("%s draw, with the most centres (%d each) at the end of %d, the last year.", spelling.List(leaders, "and"), most, tally.Year)
	return engine.Result{Drawn: board.Roles(leaders), Summary: summary}, true
}

// endIfTooFewLeft ends a game in which too few are still in play, or none of them will ever have an order to give.
func (s *state) endIfTooFewLeft() {
	fields := func(p *Power) bool { return s.pos.unitsOf(p) != nil || s.pos.adjustmentsDue(p) > 0 }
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
	carried := func(except *Power, wants func(Votes) bool) (proposed bool) {
		for _, power := range active {
			if votes := s.OrderSets[power.Index()].Votes; wants(votes) {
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
		sharers := s.OrderSets[power.Index()].Votes.sharers(active)
		if sharers != nil && carried(nil, func(v Votes) bool { return slices.Equal(v.sharers(active), sharers) }) {
			summary := fmt.Sprintf("%s agreed to a draw in %d.", spelling.List(active, "and"), s.Phase.Year())
			if len(sharers) < len(active) {
				summary = fmt.Sprintf("%s draw in %d, by the vote of all in play.", spelling.List(sharers, "and"), s.Phase.Year())
			}
			s.End(engine.Result{Drawn: board.Roles(sharers), Summary: summary})
		}
	}
}

// sharers are the powers in the draw that is voted for. There are none if it is not, or if one of them has left the game since.
func (v Votes) sharers(active []*Power) []*Power {
	gone := slices.ContainsFunc(v.Among, func(p *Power) bool { return !slices.Contains(active, p) })
	switch {
	case !v.Draw || gone:
		return nil
	case v.Among != nil:
		return v.Among
	}
	return active
}
