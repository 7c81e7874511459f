package games

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/induna/induna/engine"
)

// savedZuluWar is the parts of a saved game that the rules hide or that decide what they hide.
type savedZuluWar struct {
	Columns []struct{ Square int }
	Host    struct {
		Markers []int `json:"markers"`
		Ibuthos []struct {
			Strength int `json:"strength"`
			Marker   int `json:"marker"`
		} `json:"ibuthos"`
	}
	Control []struct {
		Owner string `json:"owner"`
		Known string `json:"known"`
	}
	Standing map[engine.Role]json.RawMessage
	Result   *engine.Result
}

// disguiseZuluWar keeps what the British can see: where markers stand, and that
// those among their columns are real. The Zulus know all but the British standing orders.
func disguiseZuluWar(saved []byte, role engine.Role, rng *rand.Rand) ([]byte, error) {
	var whole map[string]json.RawMessage
	var s savedZuluWar
	if err := json.Unmarshal(saved, &whole); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(saved, &s); err != nil {
		return nil, err
	}
	standing := map[engine.Role]json.RawMessage{
		"zulu":    fmt.Appendf(nil, `[{"topic": "BLUFF", "bluff": %d}, {"topic": "STORM", "word": "NEVER"}]`, rng.IntN(4)),
		"british": []byte(`[{"topic": "PROBE", "unit": "Glyn", "word": "FIGHT"}, {"topic": "TARGET", "word": "NONE"}]`),
	}
	delete(standing, role)
	if s.Standing[role] != nil {
		standing[role] = s.Standing[role]
	}
	whole["standing"], _ = json.Marshal(standing)
	if role == "zulu" {
		return json.Marshal(whole)
	}
	british := func(sq int) bool {
		return slices.ContainsFunc(s.Columns, func(c struct{ Square int }) bool { return c.Square == sq })
	}
	markers := slices.Clone(s.Host.Markers)
	renamed := rng.Perm(len(s.Host.Markers))
	var unseen []int
	for marker, sq := range markers {
		s.Host.Markers[renamed[marker]] = sq
		if sq != 0 && !british(sq) {
			unseen = append(unseen, renamed[marker])
		}
	}
	manned := map[int]bool{}
	for i, ibutho := range s.Host.Ibuthos {
		marker := renamed[ibutho.Marker]
		if slices.Contains(unseen, marker) {
			marker = unseen[rng.IntN(len(unseen))]
		}
		s.Host.Ibuthos[i].Marker = marker
		if ibutho.Strength > 0 {
			manned[s.Host.Markers[marker]] = true
		}
	}
	// Any objective out of British sight may have been walked through. The end reveals which.
	for i, sq := range []int{12, 22, 38} {
		if c := &s.Control[i]; s.Result == nil && !british(sq) {
			c.Owner = c.Known
			if manned[sq] || rng.IntN(2) == 0 {
				c.Owner = "zulu"
			}
		}
	}
	whole["host"], _ = json.Marshal(s.Host)
	whole["control"], _ = json.Marshal(s.Control)
	whole["manoeuvres"] = []byte(`{"orders": ["MOVE Somopho 7"], "unmasked": ["Godide"],
		"trails": [{"impi": "Somopho", "from": 6, "path": [7]}]}`)
	return json.Marshal(whole)
}
