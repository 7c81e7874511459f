package zuluwar

import (
	"math/rand/v2"

	"github.com/induna/induna/engine"
)

// Bot returns a whole letter for this side's turn.
func (v *View) Bot(rng *rand.Rand, skill engine.Skill) []string {
	if !v.myTurn() {
		return nil
	}
	return v.plainBot(rng)
}
