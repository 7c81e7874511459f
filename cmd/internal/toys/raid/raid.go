// Package raid is the example in docs/adding-a-game.md. On each of three nights
// the herder hides the cattle in a kraal, and the raider falls on one.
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

// Rules is the game, for registration.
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
