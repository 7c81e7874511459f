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
	Columns britishArmy `json:"columns"`
	Zulus   zuluArmy    `json:"host"`
	Control []control   `json:"control"`
	// Steps counts the public steps so far. A player turn is one, unless a question splits it.
	Steps int `json:"steps,omitempty"`
	// Pause is set while ToMove has a question to answer.
	Pause *pause `json:"pause,omitempty"`
	// Standing is each side's standing orders, which the other must not know.
	Standing map[engine.Role]orderBook `json:"standing,omitempty"`
	// Occupied counts the Zulu combat phases in a row that ended with the
	// British in the capital.
	Occupied       int `json:"occupied,omitempty"`
	LostInNatal    int `json:"lost_in_natal,omitempty"`
	LostInZululand int `json:"lost_in_zululand,omitempty"`

	// Last is the open part of the last step, and Earlier of the same player turn's
	// other steps. Manoeuvres is the part of that turn that only the Zulus know.
	Last       *Chronicle  `json:"last,omitempty"`
	Earlier    []Chronicle `json:"earlier,omitempty"`
	Manoeuvres manoeuvres  `json:"manoeuvres,omitzero"`
	Sightings  []Sighting  `json:"sightings,omitempty"`

	Result *engine.Result `json:"result,omitempty"`
}

func newState(sc *Scenario) *state {
	s := &state{
		sc: sc, Turn: 1, ToMove: Zulu, Columns: slices.Clone(sc.columns), Zulus: sc.zulus.clone(),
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

// Decision changes for both sides with every step, so orders written before the
// enemy moved are never played after.
func (s *state) Decision(engine.Role) int {
	if s.Result != nil {
		return 0
	}
	return s.Steps + 1
}

// Play enters a letter's standing orders, then plays its turn or its answers. Rule 5.
func (s *state) Play(side engine.Role, orders []string, dice engine.Dice) (engine.Outcome, error) {
	l := s.shallowView(side).read(orders)
	switch {
	case s.Result != nil || l.OutOfTurn:
		return engine.Outcome{}, fmt.Errorf("the game is not waiting for the role %q", side)
	case !l.Decides && l.settings == nil || l.With(engine.Wrong) != nil:
		return engine.Outcome{}, errors.New("these orders were not checked, or did not pass")
	}
	s.setStanding(side, l.settings)
	if !l.Decides {
		return engine.Outcome{}, nil
	}
	if s.Pause == nil || s.Pause.Kind == askSetUp {
		s.Earlier = nil
		s.Manoeuvres = manoeuvres{}
	} else {
		s.Earlier = append(slices.Clip(s.Earlier), *s.Last)
	}
	s.Steps++
	s.Last = &Chronicle{Turn: s.Turn, Side: side}
	l.plan.carryOut(s, dice)
	s.endPlayerTurn()

	if side == Zulu && s.Earlier == nil {
		return engine.Outcome{Step: true, Events: []engine.Event{s.Manoeuvres, s.Last}}, nil
	}
	return engine.Outcome{Step: true, Events: []engine.Event{s.Last}}, nil
}

func (s *state) setStanding(side engine.Role, settings []setOrder) {
	book := s.Standing[side]
	for i := range settings {
		book = book.with(&settings[i])
	}
	if len(book) == 0 {
		delete(s.Standing, side)
		return
	}
	if s.Standing == nil {
		s.Standing = map[engine.Role]orderBook{}
	}
	s.Standing[side] = book
}

func (s *state) endPlayerTurn() {
	if s.Result == nil && s.Pause == nil && s.ToMove == Zulu {
		s.checkOccupation()
	}
	switch {
	case s.Result != nil || s.Pause != nil:
	case s.Last.Answers == askSetUp:
		s.ToMove = Zulu
	case s.ToMove == Zulu:
		s.ToMove = British
	case s.Turn == s.sc.Turns:
		s.finish(fmt.Sprintf("Turn %d was the last.", s.Turn))
	default:
		s.Turn++
		s.ToMove = Zulu
	}
}

// Expire passes, which moves nothing and leaves any question to the standing orders.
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
