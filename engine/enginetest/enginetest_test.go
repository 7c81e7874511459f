package enginetest

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/enginetest/toys"
)

// suite tests a toy game whose secrets are the other roles' values in one field.
func suite(rules engine.Rules, field string) Suite {
	return Suite{
		Rules: rules, Setup: engine.Setup{Version: 1, Roles: []engine.Role{"a", "b", "c"}}, Games: 20, MaxActs: 50,
		Disguise: func(saved []byte, role engine.Role, rng *rand.Rand) ([]byte, error) {
			var state map[string]json.RawMessage
			var secrets map[engine.Role]int
			if err := json.Unmarshal(saved, &state); err != nil {
				return nil, err
			}
			if err := json.Unmarshal(state[field], &secrets); err != nil {
				return nil, err
			}
			shift := 1 + rng.IntN(9)
			for owner := range secrets {
				if owner != role {
					secrets[owner] = (secrets[owner] + shift) % 10
				}
			}
			state[field], _ = json.Marshal(secrets)
			return json.Marshal(state)
		},
	}
}

func TestSealedAndFreeFormGamesFitTheContract(t *testing.T) {
	for _, s := range []Suite{suite(toys.Auction{}, "Bids"), suite(declared{toys.Auction{}, 0}, "Bids"), suite(toys.Tavern{}, "Hands")} {
		if err := s.Check(); err != nil {
			t.Errorf("%s: %v", s.Rules.About().Name, err)
		}
	}
}

// declared is some rules with another shape in their description.
type declared struct {
	engine.Rules
	shape engine.Shape
}

func (d declared) About() engine.About {
	about := d.Rules.About()
	about.Shape = d.shape
	return about
}

func TestSuiteCatchesAWronglyDeclaredShape(t *testing.T) {
	err := suite(declared{toys.Tavern{}, engine.SealedOrders}, "Hands").Check()
	if err == nil || !strings.Contains(err.Error(), "declare the shape") {
		t.Errorf("got %v", err)
	}
}

// flawed is a toy with one method of its state spoilt.
type flawed struct {
	engine.Rules
	spoil func(engine.State) engine.State
	game  engine.Game
}

func (f flawed) Open(setup engine.Setup) (game engine.Game, err error) {
	f.game, err = f.Rules.Open(setup)
	return f, err
}

func (f flawed) Start() engine.State { return f.spoil(f.game.Start()) }

func (f flawed) Restore(saved []byte) (engine.State, error) {
	state, err := f.game.Restore(saved)
	return f.spoil(state), err
}

type (
	leaky        struct{ engine.State }
	stuck        struct{ engine.State }
	endless      struct{ engine.State }
	reusable     struct{ engine.State }
	unrepeatable struct{ engine.State }
)

func (s leaky) View(engine.Role) engine.View { return s.State.View("a") }
func (stuck) Status() engine.Status          { return engine.Status{} }
func (endless) Status() engine.Status        { return engine.Status{WaitingFor: []engine.Role{"a"}} }
func (reusable) Decision(engine.Role) int    { return 0 }

func (s unrepeatable) Play(role engine.Role, orders []string, dice engine.Dice) (engine.Outcome, error) {
	for range rand.IntN(1000) {
		dice.Roll(6)
	}
	return s.State.Play(role, orders, dice)
}

func TestSuiteCatchesEachFlaw(t *testing.T) {
	for want, spoil := range map[string]func(engine.State) engine.State{
		"the views differ":    func(s engine.State) engine.State { return leaky{s} },
		"is stuck":            func(s engine.State) engine.State { return stuck{s} },
		"does not end":        func(s engine.State) engine.State { return endless{s} },
		"same decision point": func(s engine.State) engine.State { return reusable{s} },
		"differ":              func(s engine.State) engine.State { return unrepeatable{s} },
	} {
		err := suite(flawed{Rules: toys.Tavern{}, spoil: spoil}, "Hands").Check()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// heedless drops wrong orders, and so does not wait for them to be put right.
type heedless struct{ engine.State }

func (s heedless) Play(role engine.Role, orders []string, dice engine.Dice) (engine.Outcome, error) {
	for _, line := range s.View(role).Check(orders).With(engine.Wrong) {
		orders = slices.DeleteFunc(slices.Clone(orders), func(order string) bool { return order == line.Text })
	}
	return s.State.Play(role, orders, dice)
}

func TestSuiteCatchesASealedGameThatPlaysOnPastAMistake(t *testing.T) {
	rules := flawed{Rules: toys.Auction{}, spoil: func(s engine.State) engine.State { return heedless{s} }}
	err := suite(rules, "Bids").Check()
	if err == nil || !strings.Contains(err.Error(), "does not make the game wait") {
		t.Errorf("got %v", err)
	}
}

func TestSuiteRefusesAnIdleDisguise(t *testing.T) {
	s := suite(toys.Tavern{}, "Hands")
	s.Disguise = func(saved []byte, _ engine.Role, _ *rand.Rand) ([]byte, error) { return saved, nil }
	if err := s.Check(); err == nil || !strings.Contains(err.Error(), "untested") {
		t.Errorf("got %v", err)
	}
}
