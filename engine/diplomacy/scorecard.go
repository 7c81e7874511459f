package diplomacy

import (
	"slices"

	"github.com/induna/induna/engine"
)

// Scorecard gives each power's centres as they were last owned.
func (s *state) Scorecard() engine.Scorecard {
	firstYear := s.pos.board.FirstYear()
	card := engine.Scorecard{Centres: len(s.pos.board.Centres), Years: max(0, s.Phase.Year()-firstYear)}
	if result, ended := s.lastYearResult(); ended && s.Result != nil {
		card.OutOfTime = result.Summary == s.Result.Summary
	}
	for _, power := range s.powers() {
		holding := engine.Holding{Role: power.Role(), Centres: s.pos.countCentres(power)}
		if holding.Centres == 0 {
			holding.Lasted = s.yearOfFall(power) - firstYear
		}
		card.Holdings = append(card.Holdings, holding)
	}
	return card
}

// yearOfFall is the year in which a power that has no centres lost the last of them.
func (s *state) yearOfFall(power *Power) int {
	year := s.Phase.Year()
	for _, tally := range slices.Backward(s.Years) {
		if tally.Centres[power.Index()-1] > 0 {
			break
		}
		year = tally.Year
	}
	return year
}
