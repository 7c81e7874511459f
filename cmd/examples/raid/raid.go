// Package raid is Cattle Raid, a game for Induna in a module of its own. On each of three
// nights the herder hides the cattle in a kraal, and the raider falls on one.
//
// The rules are in raid.go, state.go and view.go, and game.go adds the letters to them.
// Induna's docs/develop/adding-a-game.md goes through it all.
package raid

import (
	"encoding/json"
	"fmt"

	"github.com/induna/induna/engine"
)

const (
	herder engine.Role = "herder"
	raider engine.Role = "raider"
)

// The raider wins by taking enough cattle before the nights run out.
const kraals, nights, enough = 3, 3, 4

// Rules implements engine.Rules.
type Rules struct{}

// About describes the game.
func (Rules) About() engine.About {
	return engine.About{Name: "raid", Title: "Cattle Raid", Version: 1, Roles: []engine.Role{herder, raider}}
}

// Open has no scenario to read.
func (r Rules) Open(setup engine.Setup) (engine.Game, error) {
	return game{}, r.About().Admit(setup)
}

type game struct{}

func (game) Start() engine.State { return &state{Night: 1, ToMove: herder, Kraal: 1} }

func (game) Restore(saved []byte) (engine.State, error) {
	s := &state{}
	if err := json.Unmarshal(saved, s); err != nil {
		return nil, fmt.Errorf("reading a saved raid: %w", err)
	}
	return s, nil
}
