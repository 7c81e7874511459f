package zuluwar

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
)

// state is the whole truth of a game.
type state struct {
	sc *Scenario

	Turn    int         `json:"turn"`
	ToMove  engine.Role `json:"to_move"`
	Columns army        `json:"columns"`
	Host    host        `json:"host"`
	Control []control   `json:"control"`
	Choices choices     `json:"choices,omitzero"`
	// Occupied counts the Zulu combat phases in a row that ended with the
	// British in the capital.
	Occupied       int `json:"occupied,omitempty"`
	LostInNatal    int `json:"lost_in_natal,omitempty"`
	LostInZululand int `json:"lost_in_zululand,omitempty"`

	// Last is the open part of the last player turn, and Manoeuvres the part
	// that only the Zulus know.
	Last       *Chronicle `json:"last,omitempty"`
	Manoeuvres manoeuvres `json:"manoeuvres,omitzero"`

	Result *engine.Result `json:"result,omitempty"`
}

func newState(sc *Scenario) *state {
	s := &state{
		sc: sc, Turn: 1, ToMove: Zulu, Columns: slices.Clone(sc.columns), Host: sc.host.clone(),
		Control: make([]control, len(sc.objectives)),
	}
	s.settleControl()
	for i := range s.Control {
		s.Control[i].Known = s.Control[i].Owner
	}
	return s
}

func (s *state) Save() ([]byte, error) { return json.Marshal(s) }

func (s *state) Status() engine.Status {
	status := engine.Status{Turn: s.Turn, WaitingFor: []engine.Role{}, Result: s.Result}
	if s.Result == nil {
		status.WaitingFor = append(status.WaitingFor, s.ToMove)
	}
	return status
}

// Decision changes for both sides with every player turn, so orders written
// before the enemy moved are never played after.
func (s *state) Decision(engine.Role) int {
	switch {
	case s.Result != nil:
		return 0
	case s.ToMove == Zulu:
		return 2*s.Turn - 1
	default:
		return 2 * s.Turn
	}
}

// Play is one player turn. Rule 5.
func (s *state) Play(side engine.Role, orders []string, dice engine.Dice) (engine.Outcome, error) {
	if s.Result != nil || side != s.ToMove {
		return engine.Outcome{}, fmt.Errorf("the game is not waiting for the role %q", side)
	}
	reading, plan := s.view(side).read(orders)
	if !reading.Decides || len(reading.With(engine.Wrong)) > 0 {
		return engine.Outcome{}, errors.New("these orders were not checked, or did not pass")
	}
	s.Last, s.Manoeuvres = &Chronicle{Turn: s.Turn, Side: side}, manoeuvres{}
	plan.carryOut(s)
	s.fightBattles(dice)
	s.endPlayerTurn()

	events := []engine.Event{*s.Last}
	if side == Zulu {
		events = []engine.Event{s.Manoeuvres, *s.Last}
	}
	return engine.Outcome{Step: true, Events: events}, nil
}

func (s *state) endPlayerTurn() {
	if s.Result == nil && s.ToMove == Zulu {
		s.checkOccupation()
	}
	switch {
	case s.Result != nil:
	case s.ToMove == Zulu:
		s.ToMove = British
	case s.Turn == s.sc.Turns:
		s.finish(fmt.Sprintf("Turn %d was the last.", s.Turn))
	default:
		s.Turn, s.ToMove = s.Turn+1, Zulu
	}
}

func (s *state) Expire(dice engine.Dice) (engine.Outcome, error) {
	return s.Play(s.ToMove, []string{"PASS"}, dice)
}

func (s *state) Resign(side engine.Role) {
	winner := opponent(side)
	s.End(engine.Result{
		Winners: []engine.Role{winner},
		Summary: fmt.Sprintf("The %s resigned, so the %s win.", sideName(side), sideName(winner)),
	})
}

func (s *state) End(result engine.Result) { s.Result = &result }
