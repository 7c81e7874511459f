package zuluwar

import (
	"fmt"
	"strconv"

	"github.com/induna/induna/engine"
)

// Points is a count of victory points in halves. Ruling 35.
type Points int

const wholePoint Points = 2

// String is in whole points, such as 12.5.
func (p Points) String() string { return strconv.FormatFloat(float64(p)/2, 'f', -1, 64) }

// Score is one side's victory points. Rule 9.
type Score struct {
	Places, Kills Points
	// Handicap is what the other player bid for the choice of sides.
	Handicap Points
}

// Total adds the three kinds of points.
func (s Score) Total() Points { return s.Places + s.Kills + s.Handicap }

// Figures gives the scores as this side knows them, in the turn that was last played. Before the first, that is 0.
func (v *View) Figures() (string, []engine.Figures) {
	now := engine.Figures{Roles: []engine.Role{Zulu, British}, Counts: []int{int(v.ZuluScore.Total()), int(v.BritishScore.Total())}, Halves: true}
	if v.Last != nil && !v.Last.IsSetUp() {
		now.When = v.Last.Turn
	}
	return "points", []engine.Figures{now}
}

// Objective is a place worth points, and who holds it, if anyone.
type Objective struct {
	Square Square
	Points Points
	Holder engine.Role
}

// objectives lists control as it is, or as the British last knew it.
func (s *state) objectives(truth bool) []Objective {
	all := make([]Objective, len(s.Control))
	for i, o := range s.sc.objectives {
		all[i] = Objective{Square: o.square, Points: Points(o.points) * wholePoint, Holder: s.Control[i].Known}
		if truth {
			all[i].Holder = s.Control[i].Owner
		}
	}
	return all
}

func (s *state) scores(objectives []Objective) (zulu, british Score) {
	zulu.Handicap = Points(s.sc.handicap[Zulu]) * wholePoint
	british.Handicap = Points(s.sc.handicap[British]) * wholePoint
	for _, o := range objectives {
		switch o.Holder {
		case Zulu:
			zulu.Places += o.Points
		case British:
			british.Places += o.Points
		}
	}
	for _, c := range s.Columns {
		if c.Strength == 0 {
			zulu.Kills += 4 * wholePoint * Points(c.Full+c.Artillery+c.Gatlings)
		} else {
			zulu.Kills += 2 * wholePoint * Points(c.Full-c.Strength)
		}
	}
	british.Kills = Points(s.LostInNatal)*wholePoint + Points(s.LostInZululand)*wholePoint/2
	return zulu, british
}

func (s *state) zuluLost() int { return s.LostInNatal + s.LostInZululand }

func (s *state) lossLimitReached() bool {
	return s.Columns.lost() >= s.sc.BritishLossLimit || s.zuluLost() >= s.sc.ZuluLossLimit
}

func (s *state) checkLosses() {
	switch {
	case !s.lossLimitReached():
	case s.zuluLost() < s.sc.ZuluLossLimit:
		s.finish(fmt.Sprintf("British losses reached the limit of %d.", s.sc.BritishLossLimit))
	case s.Columns.lost() < s.sc.BritishLossLimit:
		s.finish(fmt.Sprintf("Zulu losses reached the limit of %d.", s.sc.ZuluLossLimit))
	default:
		s.finish("Both sides reached their limit of losses.")
	}
}

// checkOccupation follows each Zulu combat phase. Ruling 32.
func (s *state) checkOccupation() {
	if !s.Columns.at(s.sc.Capital) {
		s.Occupied = 0
		return
	}
	s.Occupied++
	if s.Occupied == 2 {
		s.give(s.sc.Capital, British)
		s.finish(fmt.Sprintf("The British held %s for two turns.", s.sc.Board.At(s.sc.Capital).Place))
	}
}

// finish ends the game on points, whatever stopped it.
func (s *state) finish(why string) {
	zulu, british := s.scores(s.objectives(true))
	winner := Zulu
	most := zulu.Total()
	least := british.Total()
	if least > most {
		winner = British
		most, least = least, most
	}
	level := victoryLevel(most - least)
	if level == "" {
		s.End(engine.Result{Summary: fmt.Sprintf("%s The game is a draw: Zulus %s points, British %s.",
			why, zulu.Total(), british.Total())})
		return
	}
	s.End(engine.Result{
		Winners: []engine.Role{winner},
		Summary: fmt.Sprintf("%s The %s win a %s victory, by %s points to %s.", why, sideName(winner), level, most, least),
	})
}

// victoryLevel is empty for a draw. Ruling 36.
func victoryLevel(margin Points) string {
	switch {
	case margin < 15*wholePoint:
		return ""
	case margin < 41*wholePoint:
		return "marginal"
	case margin <= 65*wholePoint:
		return "substantial"
	default:
		return "decisive"
	}
}
