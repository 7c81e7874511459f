package engine_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/table"
)

func (tb *testMatch) rule(act engine.Act) error {
	entry, err := tb.Apply(act)
	if err == nil {
		tb.journal = append(tb.journal, entry)
	}
	return err
}

func (tb *testMatch) takeBack() error {
	undone, err := engine.ToUndo(tb.game, engine.ActTakeBack, func(yield func(engine.Entry, error) bool) {
		for _, entry := range slices.Backward(tb.journal) {
			if !yield(entry, nil) {
				return
			}
		}
	})
	if err != nil {
		return err
	}
	match, err := engine.Replay(tb.game, tb.setup, tb.Seeds(), tb.journal[:undone.First], nil)
	if err != nil {
		return err
	}
	return tb.rule(engine.Act{Kind: engine.ActTakeBack, Earlier: undone.ReturningTo(match)})
}

func (tb *testMatch) saved() []byte { saved, _ := tb.State.Save(); return saved }

func (tb *testMatch) verifies() {
	tb.t.Helper()
	again, err := engine.Replay(tb.game, tb.setup, tb.Seeds(), tb.journal, nil)
	if err != nil {
		tb.t.Fatal(err)
	}
	if err := engine.Examine(tb.setup, tb.Seeds(), tb.journal); err != nil {
		tb.t.Fatal(err)
	}
	if saved, _ := again.State.Save(); !bytes.Equal(saved, tb.saved()) {
		tb.t.Errorf("the replay ends at %s, and not %s", saved, tb.saved())
	}
}

func TestTakeBacksGoBackStepByStepWithFreshDice(t *testing.T) {
	tb := begin(t, table.Rules{})
	start := tb.saved()
	first := tb.do(engine.ActOrders, "a", "ROLL d1000")
	middle := tb.saved()
	tb.do(engine.ActOrders, "b", "ROLL SECRET d1000")
	tb.do(engine.ActResume, "")
	for _, want := range [][]byte{middle, start} {
		if err := tb.takeBack(); err != nil || !bytes.Equal(tb.saved(), want) || !tb.Audit("a").TakenBack {
			t.Fatalf("got %s, %v; want %s", tb.saved(), err, want)
		}
	}
	if err := tb.takeBack(); !errors.Is(err, engine.ErrNothingPlayed) {
		t.Errorf("a third take-back gave %v", err)
	}
	again := tb.do(engine.ActOrders, "a", "ROLL d1000")
	if again.Proof.Key == first.Proof.Key || slices.Equal(again.Dice[0].Faces, first.Dice[0].Faces) || again.Proof.Step != 6 {
		t.Errorf("played again as %+v", again)
	}
	tb.verifies()
}

func TestRulingsAndForfeitsReplay(t *testing.T) {
	tb := begin(t, table.Rules{})
	for _, bad := range []*engine.Result{nil, {}, {Summary: "x", Winners: []engine.Role{"c"}}, {Summary: "x", Void: true, Winners: []engine.Role{"a"}}} {
		if tb.rule(engine.Act{Kind: engine.ActRuling, Result: bad}) == nil {
			t.Errorf("%+v was taken", bad)
		}
	}
	tb.do(engine.ActReplace, "a")
	if err := tb.rule(engine.Act{Kind: engine.ActRuling, Result: &engine.Result{Void: true, Summary: "Off."}}); err != nil || !tb.State.Status().Result.Void {
		t.Errorf("a ruling gave %v", err)
	}
	tb.verifies()

	tb = begin(t, table.Rules{})
	tb.do(engine.ActForfeit, "a")
	if !slices.Equal(tb.State.Status().Result.Winners, []engine.Role{"b"}) {
		t.Errorf("a forfeit gave %+v", tb.State.Status().Result)
	}
	tb.verifies()
}
