package engine_test

import (
	"testing"

	"github.com/induna/induna/engine"
)

func TestADeclaredShapeWinsAndAnUndeclaredOneFollowsTheStatus(t *testing.T) {
	for _, c := range []struct {
		declared engine.Shape
		status   engine.Status
		want     engine.Shape
	}{
		{want: engine.AlternatingTurns},
		{status: engine.Status{Sealed: true}, want: engine.SealedOrders},
		{status: engine.Status{Call: 3}, want: engine.FreeActs},
		{declared: engine.SealedOrders, want: engine.SealedOrders},
		{declared: engine.FreeActs, want: engine.FreeActs},
	} {
		if got := (engine.About{Shape: c.declared}).ShapeAt(c.status); got != c.want {
			t.Errorf("a game of %s at %+v is one of %s, want %s", c.declared, c.status, got, c.want)
		}
	}
}

func TestHowManyAGameCanSeat(t *testing.T) {
	chess := engine.About{Roles: []engine.Role{"white", "black"}}
	var open engine.About
	for players, want := range map[int][2]bool{1: {false, false}, 2: {true, true}, 3: {false, true}, 50: {false, true}, 51: {false, false}} {
		if got := [2]bool{chess.CanSeat(players), open.CanSeat(players)}; got != want {
			t.Errorf("for %d players, fixed and open roles give %v, want %v", players, got, want)
		}
	}
}
