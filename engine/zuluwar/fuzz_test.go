package zuluwar

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
)

// Check and Play agree, and a refusal changes nothing.
func FuzzOrders(f *testing.F) {
	for position, orders := range []string{
		"SPLIT Som FROM Nts WITH uVe,\numCijo\nTRANSFER uVe -> Nts\nMERGE Som INTO Nts\nMOVE Godide to 39 via 33\nSET BLUFF -2\nSET STORM AT 12 OR ODDS 15",
		"Hello\n1. MOVE Glyn 23 (Isandlwana) 24\nREDOUBT Wood\nSET PROBE FOR Glyn 1-3 FIGHT,\n9+ ASK\nODDS Glyn v 4*25\nSET BATTLES 23 > 12",
		"FIGHT ALL\nREDOUBT Pulleine\nSET GUNS LEFT, CHEST",
		"SET LOSSES uVe\nPASS",
		"REMOVE Somopho", "PASS", "WITHDRAW 3 SOUTH\nREDOUBT Glyn",
	} {
		f.Add(orders, uint8(position))
	}
	f.Fuzz(func(t *testing.T, typed string, position uint8) {
		game := start(t)
		side := Zulu
		switch position % 4 {
		case 1:
			game.ToMove = British
			side = British
		case 2:
			game = probing(t)
			side = British
		case 3:
			game.ToMove = British
		}
		lines := strings.Split(typed, "\n")
		before, _ := game.Save()
		reading := game.view(side).Check(lines)
		good := reading.With(engine.Wrong) == nil && reading.Orders() != nil && !reading.OutOfTurn
		if again := game.view(side).Check(reading.Orders()); good && !slices.Equal(again.Lines, reading.With(engine.Accepted)) {
			t.Fatalf("read as %+v, and from the journal as %+v", reading.Lines, again.Lines)
		}
		outcome, err := game.Play(side, lines, dice(t, "6*"))
		after, _ := game.Save()
		if good != (err == nil) || good && outcome.Step != reading.Decides || !good && !bytes.Equal(before, after) {
			t.Fatalf("read as %+v, but played as %+v, %v", reading, outcome, err)
		}
		checkRestores(t, game.state)
	})
}

// A scenario is refused by line, or can be played.
func FuzzScenario(f *testing.F) {
	var bare []byte
	for line := range bytes.Lines(scenario1879) {
		if setting, _, _ := bytes.Cut(line, []byte("#")); len(bytes.TrimSpace(setting)) > 0 {
			bare = append(append(bare, bytes.TrimSpace(setting)...), '\n')
		}
	}
	f.Add(bare)
	f.Add([]byte("\xff\xfea\x00=\x00\x1c\x20"))
	f.Add([]byte("name = \x93x\x94\r\nturns = 1\n[[map]]\n[british.a]\nb.c = [{}]"))
	f.Fuzz(func(t *testing.T, file []byte) {
		sc, err := parseScenario(file)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") {
				t.Fatalf("no line is named: %v", err)
			}
			return
		}
		s := newState(sc)
		rng := rand.New(rand.NewPCG(1, 1))
		for turn := 0; turn < 4 && s.Result == nil; turn++ {
			orders := s.view(s.ToMove).Random(rng)
			if _, err := s.Play(s.ToMove, orders, dice(t, "6*")); err != nil {
				t.Fatalf("%q: %v", orders, err)
			}
			checkRestores(t, s)
		}
	})
}

// checkRestores fails unless a state comes back from its saved form unchanged.
func checkRestores(t *testing.T, s *state) {
	t.Helper()
	saved, err := s.Save()
	if err != nil {
		t.Fatal(err)
	}
	restored, err := game{sc: s.sc}.Restore(saved)
	if err != nil {
		t.Fatal(err)
	}
	if again, err := restored.Save(); err != nil || !bytes.Equal(again, saved) {
		t.Fatalf("%s was restored as %s, %v", saved, again, err)
	}
}
