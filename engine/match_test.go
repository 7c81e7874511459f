package engine_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/engine/table"
)

type testMatch struct {
	*engine.Match
	t       *testing.T
	game    engine.Game
	setup   engine.Setup
	journal []engine.Entry
}

func begin(t *testing.T, rules engine.Rules, others ...engine.Role) *testMatch {
	t.Helper()
	about := rules.About()
	setup := engine.Setup{Version: about.Version, Roles: about.Roles, Scenario: about.Scenario}
	if about.PlayersNameRoles() {
		setup.Roles = append([]engine.Role{"a", "b"}, others...)
	}
	game, err := rules.Open(setup)
	if err != nil {
		t.Fatal(err)
	}
	match, first, err := engine.Begin(game, setup, engine.Digest{7}, time.Unix(0, 0))
	if err != nil {
		t.Fatal(err)
	}
	return &testMatch{match, t, game, setup, []engine.Entry{first}}
}

func (tb *testMatch) do(kind engine.ActKind, role engine.Role, lines ...string) engine.Entry {
	tb.t.Helper()
	act := engine.Act{Kind: kind, Role: role, Lines: lines, At: time.Unix(int64(len(tb.journal)), 0)}
	switch kind {
	case engine.ActPress:
		act.Press = engine.Press{Lines: lines}.Digest()
	case engine.ActResume:
		act.Seed = tb.Seed.Sign("another")
	default:
	}
	entry, err := tb.Apply(act)
	if err != nil {
		tb.t.Fatal(err)
	}
	tb.journal = append(tb.journal, entry)
	return entry
}

func TestOnlyPublicStepsAreNumbered(t *testing.T) {
	tb := begin(t, diplomacy.Rules{})
	before := tb.Audit("italy")
	first := tb.do(engine.ActOrders, "france", "A Par - Bur")
	second := tb.do(engine.ActOrders, "france", "A Par - Bur")
	if first.Proof != nil || tb.Audit("italy").Mark != before.Mark || tb.Audit("italy").Step != 0 {
		t.Errorf("a sealed order showed: %+v", tb.Audit("italy"))
	}
	if first.Digest == second.Digest {
		t.Error("the same sealed order gave the same digest twice")
	}
	tb.do(engine.ActOrders, "italy", "A Rom H")
	if step := tb.do(engine.ActRun, engine.Public); step.Proof.Step != 1 || step.Proof.Key.Commitment() != before.Next {
		t.Errorf("got %+v", step.Proof)
	}
}

func TestPressDoesNotMoveTheDice(t *testing.T) {
	quiet := begin(t, table.Rules{})
	chatty := begin(t, table.Rules{})
	press := chatty.do(engine.ActPress, "a", "good luck")
	if text, _ := json.Marshal(press); strings.Contains(string(text), "luck") {
		t.Errorf("press is in the journal: %s", text)
	}
	a, b := quiet.do(engine.ActOrders, "a", "ROLL d1000"), chatty.do(engine.ActOrders, "a", "ROLL d1000")
	if !slices.Equal(a.Dice[0].Faces, b.Dice[0].Faces) {
		t.Errorf("rolled %v and %v", a.Dice, b.Dice)
	}
}

func TestAuditKeepsSaltAndSeedBack(t *testing.T) {
	tb := begin(t, table.Rules{})
	step := tb.do(engine.ActOrders, "a", "ROLL d1000")
	if mine := tb.Audit("a"); mine.Salt.Sign("ROLL d1000") != step.Proof.Orders || mine.Opened != nil {
		t.Errorf("the mover got %+v", mine)
	}
	if tb.Audit("b").Salt != nil || tb.Audit(engine.Public).Salt != nil {
		t.Error("the salt went to others")
	}
	tb.do(engine.ActResign, "b")
	if opened := tb.Audit("b").Opened; opened == nil || opened.Commitment() != tb.journal[0].Proof.Seed {
		t.Errorf("the seed opened as %v", opened)
	}
	if _, err := tb.Apply(engine.Act{Kind: engine.ActOrders, Role: "a"}); err == nil || !strings.Contains(err.Error(), "is over") {
		t.Errorf("orders after the end: %v", err)
	}
}

func TestDrawOffers(t *testing.T) {
	tb := begin(t, table.Rules{})
	tb.do(engine.ActOfferDraw, "a")
	tb.do(engine.ActOrders, "a", "ROLL d1000")
	if len(tb.Draw) != 1 {
		t.Error("an offer did not outlast its maker's own move")
	}
	tb.do(engine.ActOrders, "b", "ROLL d1000")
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

func TestARoleThatIsOutCanOnlySendPress(t *testing.T) {
	for _, way := range []engine.ActKind{engine.ActResign, engine.ActForfeit} {
		tb := begin(t, table.Rules{}, "c")
		tb.do(way, "c")
		tb.do(engine.ActPress, "c", "good luck")
		for _, kind := range []engine.ActKind{engine.ActOrders, engine.ActOfferDraw, engine.ActRefuseDraw, engine.ActResign, engine.ActForfeit, engine.ActReplace} {
			if _, err := tb.Apply(engine.Act{Kind: kind, Role: "c", Lines: []string{"DONE"}}); err == nil {
				t.Errorf("%s was allowed after %s", kind, way)
			}
		}
		tb.do(way, "b")
		if result := tb.State.Status().Result; result == nil || !slices.Equal(result.Winners, []engine.Role{"a"}) {
			t.Errorf("the last player left by %s got %+v", way, result)
		}
	}
}

func TestTheFirstChangedEntryIsNamed(t *testing.T) {
	tb := begin(t, table.Rules{})
	tb.do(engine.ActPress, "b", "hello")
	tb.do(engine.ActOrders, "a", "ROLL d1000", "ROLL SECRET d1000")
	tb.do(engine.ActResume, engine.Public)
	tb.do(engine.ActOrders, "b", "ROLL d1000")
	tb.do(engine.ActResign, "b")
	both := func(journal []engine.Entry) [2]error {
		_, err := engine.Replay(tb.game, tb.setup, tb.Seeds(), journal, nil)
		return [2]error{engine.Examine(tb.setup, tb.Seeds(), journal), err}
	}
	if errs := both(tb.journal); errs != [2]error{} {
		t.Fatal(errs)
	}
	for want, c := range map[string]struct {
		entry  int
		change func(*engine.Entry)
	}{
		"die 1 shows":          {2, func(e *engine.Entry) { e.Dice[0].Faces[0]++ }},
		"no die has 0 sides":   {2, func(e *engine.Entry) { e.Dice[0].Sides = 0 }},
		"0 dice are shown":     {4, func(e *engine.Entry) { e.Dice = nil }},
		"orders do not match":  {2, func(e *engine.Entry) { e.Orders[0] = "ROLL SECRET d1000" }},
		"events do not match":  {5, func(e *engine.Entry) { e.Events[0].Detail = []byte("{}") }},
		"hash does not follow": {0, func(e *engine.Entry) { e.At = e.At.Add(time.Second) }},
		"its hash":             {1, func(e *engine.Entry) { e.Digest[0]++ }},
		"not the one promised": {4, func(e *engine.Entry) { e.Proof.Key[0]++ }},
		"seed opened":          {3, func(e *engine.Entry) { e.Proof.Seed[0]++ }},
		"secret roll":          {2, func(e *engine.Entry) { e.Proof.Secrets[0].Commitment[0]++ }},
		"entries since":        {2, func(e *engine.Entry) { e.Since[0]++ }},
		"it is missing":        {1, func(e *engine.Entry) { *e = tb.journal[2] }},
	} {
		var journal []engine.Entry
		text, _ := json.Marshal(tb.journal)
		if err := json.Unmarshal(text, &journal); err != nil {
			t.Fatal(err)
		}
		c.change(&journal[c.entry])
		errs := both(journal)
		for _, err := range errs {
			if flaw, ok := errors.AsType[*engine.Flaw](err); !ok || flaw.Entry != c.entry || !strings.Contains(errs[0].Error(), want) {
				t.Errorf("got %v, want entry %d: %s", errs, c.entry, want)
			}
		}
	}
}

func TestStepsChainWithoutTheirAsides(t *testing.T) {
	tb := begin(t, table.Rules{})
	tb.do(engine.ActPress, "b", "hello")
	before := tb.Mark
	step := tb.do(engine.ActOrders, "a", "ROLL d1000")
	step.Seq = 0
	step.Orders = nil
	if err := engine.Examine(tb.setup, nil, []engine.Entry{tb.journal[0], step}); err != nil || engine.Link(before, tb.Body) != step.Hash {
		t.Errorf("the step does not follow from the one before: %v", err)
	}
}

func TestResumingGivesFreshDice(t *testing.T) {
	tb := begin(t, table.Rules{})
	promised := tb.Proof.Next
	if _, err := tb.Apply(engine.Act{Kind: engine.ActResume, Seed: tb.Seed}); err == nil {
		t.Error("the same seed was taken up again")
	}
	resumed := tb.do(engine.ActResume, engine.Public)
	step := tb.do(engine.ActOrders, "a", "ROLL d1000")
	if key := step.Proof.Key.Commitment(); !resumed.Proof.Resumed() || key == promised || key != resumed.Proof.Next {
		t.Errorf("got %+v, then %+v", resumed.Proof, step.Proof)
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
