package zuluwar

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/engine"
)

// recorded is a match with its journal.
type recorded struct {
	*engine.Match
	t       *testing.T
	game    game
	setup   engine.Setup
	journal []engine.Entry
}

func record(t *testing.T, sc *Scenario, seed byte) *recorded {
	r := &recorded{t: t, game: game{sc: sc, setUpStep: true}, setup: engine.Setup{Roles: []engine.Role{Zulu, British}}}
	m, first, err := engine.Begin(r.game, r.setup, engine.Digest{seed}, time.Time{})
	if err != nil {
		t.Fatal(err)
	}
	r.Match = m
	r.journal = []engine.Entry{first}
	return r
}

func (r *recorded) do(act engine.Act) {
	r.t.Helper()
	if act.Kind == engine.ActTakeBack {
		undone, _ := engine.ToUndo(r.game, act.Kind, func(yield func(engine.Entry, error) bool) {
			for _, e := range slices.Backward(r.journal) {
if !yield(e, nil) {
return
}
}
	wantIn(t, r.bearing(0), "still "+r.outcome(f.lead()))
	wantIn(t, r.bearing(200), "which is a win. So the dice may have")
	same(t, "the greatest", greatest([]float64{1, 0, -9, 3, 5}, 3), []int{2, 3, 4})
}
