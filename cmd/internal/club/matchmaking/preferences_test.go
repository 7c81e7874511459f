package matchmaking

import (
	"math/rand/v2"
	"testing"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

func TestRivalsForASideHaveEvenChances(t *testing.T) {
	roles, lots := []engine.Role{"a", "b", "c", "d"}, rand.New(rand.NewPCG(1, 1))
	rankings := []store.Ranking{{{"a"}}, {{"a"}}, nil, {{"d"}, {"a"}}}
	first := 0
	for range 2000 {
		order := bestOrder(roles, rankings, lots)
		if order[0] == "a" {
			first++
		} else if order[1] != "a" {
			t.Fatalf("nobody who wanted it got a: %v", order)
		}
		if order[3] != "d" {
			t.Fatalf("d was wanted by only one, and went elsewhere: %v", order)
		}
	}
	if first < 930 || first > 1070 {
		t.Errorf("the first of two rivals won %d times in 2000", first)
	}
}
