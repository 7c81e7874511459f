package diplomacy

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

// Whatever a letter holds, the orders that pass its check can be played, saved and restored, and
// are legal when their phase is run.
func FuzzLetters(f *testing.F) {
	f.Add("A Bur-Par, F Mao - Spa(nc)\nPHASE F1902R\nIF NOT (German Bur OR F Spa(nc))\nA Bur D\nELSE IF Par\nELSE\nENDIF\n" +
		"PHASE W02\nB F Bre\nWAIVE\nCLEAR\nPASS")
	f.Add("Dear all,\nA Pic - Lon via convoy\nF Eng C A Pic - Lon\nA Bur MS A Mar\nF Mao - Nowhere\nSET WAIT\nSET DRAW")
	f.Fuzz(func(t *testing.T, letter string) {
		tb := begin(t, front)
		for range 3 {
			if !tb.view(France).playing() {
				return // The game has ended, or France is out of it.
			}
			tb.checkPlays(France, strings.Split(letter, "\n"))
			tb.send(Germany, "PASS; A Mun - Bur; A Ruh S A Mun - Bur")
			tb.step()
			for _, played := range tb.Played {
				if i := slices.IndexFunc(played.Results, func(r Result) bool { return r.Cause == illegal }); i >= 0 {
					t.Fatalf("%s was accepted, and then found illegal", played.Results[i])
				}
			}
		}
	})
}

// checkPlays plays a letter as the moderator would, and fails unless the state then holds what the check promised.
func (tb *testGame) checkPlays(power *Power, typed []string) {
	tb.t.Helper()
	view := tb.view(power)
	var lines []string
	for _, piece := range view.Notation().Cut(typed) {
		lines = append(lines, piece.Text)
	}
	checked := newReader(view.own, view.active)
	reading := checked.read(lines)
	if _, err := tb.Play(power.Role(), reading.Orders(), nil); err != nil {
		tb.t.Fatalf("%q passed its check, and then: %v", reading.Orders(), err)
	}
	tb.reload()
	promised, _ := json.Marshal(checked.orderSet)
	held, _ := json.Marshal(tb.OrderSets[power.Index()])
	if !bytes.Equal(promised, held) {
		tb.t.Fatalf("%q was read as %s, and played as %s", lines, promised, held)
	}
}
