package table

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/induna/induna/engine"
)

type state struct {
	engine.Revision
	box *Box
	Position
}

func (s *state) Save() ([]byte, error) { return json.Marshal(s) }

func (s *state) Status() engine.Status {
	status := engine.Status{Turn: s.Turn, Call: s.Call, Result: s.Result}
	if s.Result != nil {
		return status
	}
	wait := s.Waiting()
	status.WaitingFor = wait.Roles
	if wait.For == forTurn && s.Acted {
		status.Begun = wait.Roles
	}
	return status
}

// Decision counts a role's own letters, so that nobody's key goes stale through another's.
func (s *state) Decision(role engine.Role) int {
	if seat := s.seat(role); seat != nil {
		return seat.Letters
	}
	return 0
}

func (s *state) View(role engine.Role) engine.View {
	return &View{Role: role, Box: s.box, Position: s.knownTo(role), strict: s.Version() >= strictSince}
}

// Play reads the orders as Check did, with the truth and the dice in hand.
func (s *state) Play(role engine.Role, orders []string, dice engine.Dice) (engine.Outcome, error) {
	return s.step(role, dice, func(in *interpreter) error {
		in.play.me.Letters++
		s.Acted = s.Acted || role == s.Holder
		for text, below := range eachOrder(orders) {
			if _, err := in.carryOut(text, below); err != nil {
				return fmt.Errorf("%q cannot be done: %w", text, err)
			}
		}
		return nil
	})
}

// Expire settles only what the table was waiting for.
func (s *state) Expire(dice engine.Dice) (engine.Outcome, error) {
	return s.step(engine.Public, dice, func(in *interpreter) error {
		s.Call++
		switch s.Waiting().For {
		case forChoice:
			in.fakes.chooseByLot()
		case forSeals:
			in.seals.openRounds(len(s.Waiting().Roles) > 0)
		case forTurn:
			in.turns.passTurn(s.nextInPlay(s.Holder))
		}
		return nil
	})
}

func (s *state) step(role engine.Role, dice engine.Dice, do func(*interpreter) error) (engine.Outcome, error) {
	notary, ok := dice.(engine.Notary)
	if !ok {
		return engine.Outcome{}, errors.New("a table can be played only in a match, whose dice can prove a secret")
	}
	before := s.Waiting()
	p := newPlay(&s.Position, role, notary, s.Version() >= strictSince)
	if err := do(newInterpreter(p, s.box)); err != nil {
		return engine.Outcome{}, err
	}
	s.raiseCallIfNew(before)
	s.shareWithTeams()
	return engine.Outcome{Step: true, Events: events(s.News, s.Options.Referee)}, nil
}

func (s *state) End(result engine.Result) {
	s.Result = &result
	s.Proposal = nil
}
