package raid

import (
	"encoding/json"
	"fmt"

	"github.com/induna/induna/engine"
)

type state struct {
	Night  int         `json:"night"`
	ToMove engine.Role `json:"to_move"`
	// Kraal is where the cattle are, and the secret of the game.
	Kraal int `json:"kraal"`
	Taken int `json:"taken"`
	// Steps counts both roles' turns. Last is the last one, if that was a raid.
	Steps  int            `json:"steps"`
	Last   *foray         `json:"last,omitempty"`
	Result *engine.Result `json:"result,omitempty"`
}

func (s *state) Save() ([]byte, error) { return json.Marshal(s) }

func (s *state) Status() engine.Status {
	status := engine.Status{Turn: s.Night, Result: s.Result}
	if s.Result == nil {
		status.WaitingFor = []engine.Role{s.ToMove}
	}
	return status
}

func (s *state) Decision(engine.Role) int { return s.Steps }

// Play reads the orders again, since a record that is being verified may hold anything.
func (s *state) Play(role engine.Role, orders []string, dice engine.Dice) (engine.Outcome, error) {
	kraal, reading := s.view(role).read(orders)
	if kraal == 0 || reading.OutOfTurn || reading.With(engine.Wrong) != nil {
		return engine.Outcome{}, fmt.Errorf("%q cannot be played for the %s", orders, role)
	}
	return s.step(kraal, dice), nil
}

// Expire leaves the cattle where they are, or sends the raider to the first kraal.
func (s *state) Expire(dice engine.Dice) (engine.Outcome, error) {
	if s.ToMove == herder {
		return s.step(s.Kraal, dice), nil
	}
	return s.step(1, dice), nil
}

func (s *state) step(kraal int, dice engine.Dice) engine.Outcome {
	s.Steps++
	if s.ToMove == herder {
		s.Kraal = kraal
		s.Last = nil
		s.ToMove = raider
		return engine.Outcome{Step: true, Events: []engine.Event{hiding{kraal}}}
	}
	s.Last = &foray{Kraal: kraal}
	if kraal == s.Kraal {
		s.Last.Roll = dice.Roll(6)
	}
	s.Taken += s.Last.Roll
	s.endNight()
	return engine.Outcome{Step: true, Events: []engine.Event{*s.Last}}
}

func (s *state) endNight() {
	switch {
	case s.Taken >= enough:
		s.End(engine.Result{Winners: []engine.Role{raider}, Summary: "The raider has taken enough cattle, and wins."})
	case s.Night == nights:
		s.End(engine.Result{Winners: []engine.Role{herder}, Summary: "The herder has kept the herd, and wins."})
	default:
		s.Night++
		s.ToMove = herder
	}
}

// Resign has nothing to do: the match gives the game to the last player left.
func (*state) Resign(engine.Role) {}

func (s *state) End(result engine.Result) { s.Result = &result }

type hiding struct {
	Kraal int `json:"kraal"`
}

func (hiding) Kind() string             { return "hiding" }
func (hiding) Witnesses() []engine.Role { return []engine.Role{herder} }

// foray is one raid. It has no roll if the kraal was empty.
type foray struct {
	Kraal int `json:"kraal"`
	Roll  int `json:"roll,omitempty"`
}

func (foray) Kind() string             { return "foray" }
func (foray) Witnesses() []engine.Role { return nil }
