package zuluwar

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
)

// Any jumble of the game's own words is judged without a panic, and whatever is
// accepted means the same when typed again as it was understood.
func TestJumbledOrders(t *testing.T) {
	vocabulary := strings.Fields(`FOR ALL DEFAULT Glyn Wood Godide uVe umCijo Ulundi 0 1 3 22 33 99999999999999999999 1-3 9+ +2 -1 <4 >= % , to up or and
		AT IF ODDS LOST ELSE FIGHT REDOUBT WITHDRAW STORM HOLD ASK ALWAYS NEVER LEFT CHEST SPREAD NONE STRONGEST FIRST SOUTH EAST MASSED
		AGAINST RIFLES GATLINGS 4x25 SURPRISE`)
	rng, accepted := rand.New(rand.NewPCG(1, 7)), 0
	views := []*View{start(t).view(Zulu), start(t).view(British), probing(t).view(British), start(t).view(engine.Public)}
	for range 30_000 {
		v := oneOf(rng, views...)
		line := oneOf(rng, "ODDS", "FIGHT", "WITHDRAW", "REDOUBT", "")
		if own := topics(v.Role); own != nil && rng.IntN(3) > 0 {
			line = "SET " + string(oneOf(rng, own...))
		}
		for range rng.IntN(6) {
			line += " " + oneOf(rng, vocabulary...)
		}
		got := v.Check([]string{line}).Lines[0]
		if got.Verdict != engine.Accepted && got.Verdict != engine.Query {
			continue
		}
		accepted++
		if again := v.Check([]string{got.Note}).Lines[0]; again.Note != got.Note {
			t.Fatalf("%q was understood as %q, and that as %q", line, got.Note, again.Note)
		}
	}
	if accepted < 200 {
		t.Errorf("only %d lines were accepted", accepted)
	}
}
