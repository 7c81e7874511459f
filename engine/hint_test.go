package engine_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/induna/induna/engine"
)

type reasonless struct{ engine.View }

func (reasonless) Bot(*rand.Rand, engine.Skill) []string { return []string{"NORTH", "PASS"} }

func TestAGameWithNoReasonsHintsItsBotsOrders(t *testing.T) {
	hint := engine.HintFor(reasonless{}, 1, engine.Plain)
	if !slices.Equal(hint.Lines(), []string{"NORTH", "PASS"}) || hint.Explained() != nil {
		t.Errorf("the hint is %+v", hint)
	}
	hint.Orders[0].Reason = "Why not?"
	hint.Orders[1].Reason = "Why not?"
	if got := hint.Explained(); !slices.Equal(got, []engine.Suggestion{{Order: "NORTH; PASS", Reason: "Why not?"}}) {
		t.Errorf("it is explained as %+v", got)
	}
}
