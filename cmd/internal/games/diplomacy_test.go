package games

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy"
)

// disguiseDiplomacy changes all that the other powers have sealed: orders, votes, and whether they are ready.
func disguiseDiplomacy(saved []byte, role engine.Role, rng *rand.Rand) ([]byte, error) {
	var whole map[string]json.RawMessage
	var s struct {
		Sheets []json.RawMessage
		Units  []diplomacy.Unit
	}
	if err := json.Unmarshal(saved, &whole); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(saved, &s); err != nil {
		return nil, err
	}
	for _, power := range diplomacy.Powers() {
		if power.Role() == role {
			continue
		}
		var orders []diplomacy.Order
		for _, u := range s.Units {
			if u.Power == power && rng.IntN(8) > 0 {
				orders = append(orders, diplomacy.Order{Unit: u, Verb: diplomacy.Move, To: u.At.Neighbours(u.Kind)[0]})
			}
		}
		sealed, _ := json.Marshal(orders)
		s.Sheets[power] = fmt.Appendf(nil, `{"orders": %s, "erred": %t, "waits": %t, "votes": {"draw": %t}, "held": [{"phase": "W1950A", "lines": ["Waive"]}]}`,
			sealed, rng.IntN(2) == 0, rng.IntN(2) == 0, power%2 == 0)
	}
	whole["sheets"], _ = json.Marshal(s.Sheets)
	return json.Marshal(whole)
}
