package zuluwar

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/induna/induna/engine"
)

// The two sides.
const (
	Zulu    engine.Role = "zulu"
	British engine.Role = "british"
)

//go:embed scenario-1879.toml
var scenario1879 []byte

//go:embed scenario-balanced.toml
var scenarioBalanced []byte

// Rules is the game, for registration.
type Rules struct{}

// About describes the game.
func (Rules) About() engine.About {
	return engine.About{
		Name: "zuluwar", Title: "Zulu War", Version: 1,
		Roles: []engine.Role{Zulu, British}, Scenario: scenarioBalanced, SetUpStep: true, Handicaps: true,
		Variants: map[string][]byte{"1879": scenario1879, "balanced": scenarioBalanced},
	}
}

// Open loads a scenario. Its error names the line and cause of every mistake.
func (r Rules) Open(setup engine.Setup) (engine.Game, error) {
	if err := r.About().Admit(setup); err != nil {
		return nil, err
	}
	sc, err := parseScenario(setup.Scenario)
	if err != nil {
		return nil, err
	}
	sc.handicap = setup.Handicap
	return game{sc: sc, setUpStep: setup.SetUpStep}, nil
}

type game struct {
	sc        *Scenario
	setUpStep bool
}

func (g game) ScenarioName() string { return g.sc.Name }

func (g game) Start() engine.State {
	s := newState(g.sc)
	if g.setUpStep {
		s.ToMove = British
		s.Pause = &pause{Question: Question{Kind: askSetUp}}
	}
	return s
}

func (g game) Restore(saved []byte) (engine.State, error) {
	s := &state{sc: g.sc}
	if err := json.Unmarshal(saved, s); err != nil {
		return nil, fmt.Errorf("reading a saved Zulu War game: %w", err)
	}
	zulusFit := len(s.Zulus.Markers) == len(g.sc.zulus.Markers) && len(s.Zulus.Ibuthos) == len(g.sc.zulus.Ibuthos)
	if !zulusFit || len(s.Columns) != len(g.sc.columns) || len(s.Control) != len(g.sc.objectives) {
		return nil, errors.New("a saved Zulu War game does not fit its scenario")
	}
	return s, nil
}

func opponent(side engine.Role) engine.Role {
	if side == Zulu {
		return British
	}
	return Zulu
}

func sideName(side engine.Role) string {
	if side == Zulu {
		return "Zulus"
	}
	return "British"
}

func d6(dice engine.Dice) int { return dice.Roll(6) }
