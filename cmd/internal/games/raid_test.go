package games

import (
	"encoding/json"
	"math/rand/v2"

	"github.com/induna/induna/engine"
)

// disguiseRaid moves the cattle for all but the herder.
func disguiseRaid(saved []byte, role engine.Role, rng *rand.Rand) ([]byte, error) {
	var state map[string]json.RawMessage
	if err := json.Unmarshal(saved, &state); err != nil || role == "herder" {
		return saved, err
	}
	state["kraal"], _ = json.Marshal(1 + rng.IntN(3))
	return json.Marshal(state)
}
