package engine_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/enginetest"
)

type table struct {
	*engine.Match
	t       *testing.T
	game    engine.Game
	setup   engine.Setup
	journal []engine.Entry
}

func sit(t *testing.T, rules engine.Rules) *table {
	t.Helper()
	setup := engine.Setup{Version: 1, Roles: []engine.Role{"a", "b"}}
	game, err := rules.Open(setup)
	if err != nil {
		t.Fatal(err)
	}
	match, first, err := engine.Begin(game, setup, engine.Digest{7}, time.Unix(0, 0))
	if err != nil {
		t.Fatal(err)
	}
	return &table{match, t, game, setup, []engine.Entry{first}}
}

func (tb *table) do(kind engine.ActKind, role engine.Role, lines ...string) engine.Entry {
	tb.t.Helper()
	entry, err := tb.Apply(engine.Act{Kind: kind, Role: role, Lines: lines, At: time.Unix(int64(len(tb.journal)), 0)})
	if err != nil {
		tb.t.Fatal(err)
	}
	tb.journal = append(tb.journal, entry)
	return entry
}

func TestOnlyPublicStepsAreNumbered(t *testing.T) {
	tb := sit(t, enginetest.Auction{})
	before := tb.Audit("b")
	first, second := tb.do(engine.ActOrders, "a", "BID 3"), tb.do(engine.ActOrders, "a", "BID 3")
	if first.Proof != nil || tb.Audit("b").Mark != before.Mark || tb.Audit("b").Step != 0 {
		t.Errorf("a sealed order showed: %+v", tb.Audit("b"))
	}
	if first.Digest == second.Digest {
		t.Error("the same sealed order gave the same digest twice")
	}
	if step := tb.do(engine.ActOrders, "b", "BID 1"); step.Proof.Step != 1 || step.Proof.Key.Commitment() != before.Next {
		t.Errorf("got %+v", step.Proof)
	}
}

func TestPressDoesNotMoveTheDice(t *testing.T) {
	quiet, chatty := sit(t, enginetest.Tavern{}), sit(t, enginetest.Tavern{})
	press := chatty.do(engine.ActPress, "a", "good luck")
	if text, _ := json.Marshal(press); strings.Contains(string(text), "luck") {
		t.Errorf("press is in the journal: %s", text)
	}
	a, b := quiet.do(engine.ActOrders, "a", "ROLL OPEN"), chatty.do(engine.ActOrders, "a", "ROLL OPEN")
	if !slices.Equal(a.Dice[0].Faces, b.Dice[0].Faces) {
		t.Errorf("rolled %v and %v", a.Dice, b.Dice)
	}
}

func TestAuditKeepsSaltAndSeedBack(t *testing.T) {
	tb := sit(t, enginetest.Tavern{})
	step := tb.do(engine.ActOrders, "a", "ROLL OPEN")
	if mine := tb.Audit("a"); mine.Salt.Sign("ROLL OPEN") != step.Proof.Orders || mine.Opened != nil {
		t.Errorf("the mover got %+v", mine)
	}
	if tb.Audit("b").Salt != nil || tb.Audit(engine.Public).Salt != nil {
		t.Error("the salt went to others")
	}
	tb.do(engine.ActResign, "b")
	if opened := tb.Audit("b").Opened; opened == nil || opened.Commitment() != tb.journal[0].Proof.Seed {
		t.Errorf("the seed opened as %v", opened)
	}
	if _, err := tb.Apply(engine.Act{Kind: engine.ActOrders, Role: "a"}); !errors.Is(err, engine.ErrOver) {
		t.Errorf("orders after the end: %v", err)
	}
}

func TestDrawOffers(t *testing.T) {
	tb := sit(t, enginetest.Tavern{})
	tb.do(engine.ActOfferDraw, "a")
	tb.do(engine.ActOrders, "a", "ROLL OPEN")
	if len(tb.Draw) != 1 {
		t.Error("an offer did not outlast its maker's own move")
	}
	tb.do(engine.ActOrders, "b", "ROLL OPEN")
	tb.do(engine.ActOfferDraw, "b")
	tb.do(engine.ActRefuseDraw, "a")
	tb.do(engine.ActOfferDraw, "a")
	if tb.State.Status().Over() {
		t.Fatal("a lapsed or refused offer was taken up")
	}
	tb.do(engine.ActOfferDraw, "b")
	if result := tb.State.Status().Result; result == nil || result.Winners != nil {
		t.Errorf("got %+v, want a draw", result)
	}
}

func TestReplayNamesTheFirstChangedEntry(t *testing.T) {
	tb := sit(t, enginetest.Tavern{})
	tb.do(engine.ActPress, "b", "hello")
	tb.do(engine.ActOrders, "a", "ROLL OPEN")
	tb.do(engine.ActResign, "b")
	if _, err := engine.Replay(tb.game, tb.setup, tb.Seed, tb.journal); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		change func([]engine.Entry) []engine.Entry
		want   string
	}{
		"die":     {func(j []engine.Entry) []engine.Entry { j[2].Dice[0].Faces[0]++; return j }, "entry 2"},
		"order":   {func(j []engine.Entry) []engine.Entry { j[2].Orders[0] = "ROLL SECRET"; return j }, "entry 2"},
		"event":   {func(j []engine.Entry) []engine.Entry { j[3].Events[0].Detail = []byte("{}"); return j }, "entry 3"},
		"time":    {func(j []engine.Entry) []engine.Entry { j[0].At = j[2].At; return j }, "entry 0"},
		"press":   {func(j []engine.Entry) []engine.Entry { j[1].Digest[0]++; return j }, "entry 1"},
		"missing": {func(j []engine.Entry) []engine.Entry { return slices.Delete(j, 1, 2) }, "entry 1"},
	} {
		var journal []engine.Entry
		text, _ := json.Marshal(tb.journal)
		if err := json.Unmarshal(text, &journal); err != nil {
			t.Fatal(err)
		}
		_, err := engine.Replay(tb.game, tb.setup, tb.Seed, c.change(journal))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("changed %s: got %v, want %s", name, err, c.want)
		}
	}
}

func TestAdmit(t *testing.T) {
	about := engine.About{Title: "Chess", Version: 2, Roles: []engine.Role{"white", "black"}}
	for want, setup := range map[string]engine.Setup{
		"version 3":           {Version: 3, Roles: about.Roles},
		"given twice":         {Version: 1, Roles: []engine.Role{"white", "white"}},
		`no role "red"`:       {Version: 1, Roles: []engine.Role{"white", "red"}},
		"for the role black":  {Version: 1, Roles: []engine.Role{"white"}},
		"every seat in Chess": {Version: 1, Roles: []engine.Role{""}},
	} {
		if err := about.Admit(setup); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
