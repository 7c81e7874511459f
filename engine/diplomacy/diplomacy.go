package diplomacy

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
)

// version is that of the newest rules. Version 2 reads more dialects, and refuses orders that version 1 let pass.
const version = 2

//go:embed standard.toml
var standard []byte

var short = bytes.Replace(standard, []byte("# last_year = 1910"), []byte("last_year = 1905"), 1)

// Rules is the game, for registration.
type Rules struct{}

// About describes the game.
func (Rules) About() engine.About {
	return engine.About{
		Name: "diplomacy", Title: "Diplomacy", Version: version,
		Shape: engine.SealedOrders, Roles: slices.Clone(roles[1:]),
		Scenario: standard, Variants: map[string][]byte{"standard": standard, "short": short}, Showcase: "short", Until: until,
		Overt:        true,
		PartialDraws: true, OpenPosition: true, Centres: true,
	}
}

// Open reads a starting position. Its error names the line and cause of every mistake.
func (r Rules) Open(setup engine.Setup) (engine.Game, error) {
	if err := r.About().Admit(setup); err != nil {
		return nil, err
	}
	g, _, err := readScenario(setup.Scenario)
	if err != nil {
		return nil, err
	}
	g.version = setup.Version
	g.partialDraws = setup.Options.PartialDraws
	return g, nil
}

type game struct {
	version      int
	phase        Phase
	pos          position
	lastYear     int
	partialDraws bool
}

func (g *game) Start() engine.State {
	s := &state{Revision: engine.NewRevision(g.version), lastYear: g.lastYear, partialDraws: g.partialDraws, pos: g.pos, Phase: g.phase, Turn: 1}
	if s.Status().ReadyToRun() {
		s.run()
		s.Turn = 1
	}
	return s
}

func (g *game) Restore(saved []byte) (engine.State, error) {
	s := &state{Revision: engine.NewRevision(g.version), lastYear: g.lastYear, partialDraws: g.partialDraws}
	whole := savedState{state: s}
	if err := json.Unmarshal(saved, &whole); err != nil {
		return nil, fmt.Errorf("reading a saved game of Diplomacy: %w", err)
	}
	for _, u := range whole.Units {
		s.pos.put(u)
	}
	for centre, owner := range whole.Owners {
		s.pos.owners[centre.Province()] = owner
	}
	s.pos.retreats = whole.Retreats
	return s, nil
}

// savedState is a state with its position as lists.
type savedState struct {
	*state
	Units    []Unit          `json:"units"`
	Owners   map[Place]Power `json:"owners"`
	Retreats []Retreat       `json:"retreats,omitempty"`
}

func (s *state) Save() ([]byte, error) {
	whole := savedState{state: s, Units: s.pos.unitsOf(0), Owners: map[Place]Power{}, Retreats: s.pos.retreats}
	for p, owner := range s.pos.owners {
		if owner != 0 {
			whole.Owners[Place(p)] = owner
		}
	}
	return json.Marshal(whole)
}
