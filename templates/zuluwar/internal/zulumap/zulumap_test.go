package zulumap

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/zuluwar"
)

var readers = []engine.Role{zuluwar.Zulu, zuluwar.British, engine.Public}

// midGame has impis moving, and a battle at Rorke's Drift.
func midGame(t testing.TB, role engine.Role) *zuluwar.View {
	s := campaign(t).Start()
	play(t, s, rand.New(rand.NewPCG(1, 1)), "SPLIT Somopho FROM Ntshingwayo/MOVE Somopho 13/MOVE Ntshingwayo 11/MOVE Godide 32")
	v := viewOf(s, role)
	v.Earlier = []zuluwar.Chronicle{{
		Marches: []zuluwar.March{{From: 38, Path: []zuluwar.Square{31, 24}}},
		Battles: []zuluwar.Battle{{Square: 22, Segments: make([]zuluwar.Segment, 1), End: "zulus withdrew", To: 23}},
	}}
	return v
}

func TestTheSameViewGivesTheSameBytes(t *testing.T) {
	shared := midGame(t, zuluwar.Zulu)
	want := Draw(midGame(t, zuluwar.Zulu))
	if len(want) > 115_000 {
		t.Errorf("the map takes %d bytes", len(want))
	}
	var wg sync.WaitGroup
	for range 3 {
		wg.Go(func() {
			if !bytes.Equal(Draw(shared), want) {
				t.Error("another drawing of the view differs")
			}
		})
	}
	wg.Wait()
}

func TestOnlyTheZulusSeeWhichMarkerIsTheDummy(t *testing.T) {
	game := campaign(t)
	after := func(orders string) engine.State {
		s := game.Start()
		play(t, s, rand.New(rand.NewPCG(1, 1)), "SPLIT Somopho FROM Ntshingwayo/"+orders)
		return s
	}
	one := after("MOVE Somopho 13/MOVE Ntshingwayo 11")
	other := after("MOVE Somopho 11/MOVE Ntshingwayo 13")
	for _, role := range readers {
		if same := bytes.Equal(Draw(viewOf(one, role)), Draw(viewOf(other, role))); same == (role == zuluwar.Zulu) {
			t.Errorf("for %q, the two maps are the same: %v", role, same)
		}
	}
}

func TestTheCaptionAsksForAMoveOnlyWhenOneCanBeMade(t *testing.T) {
	for want, v := range map[string]*zuluwar.View{
		"Zulu map, British to move":      {Role: zuluwar.Zulu, ToMove: zuluwar.British},
		"British map, British to decide": {Role: zuluwar.British, ToMove: zuluwar.British, Question: &zuluwar.Question{Kind: "set-up"}},
		"Public map, game over":          {},
	} {
		if got := caption(v); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOddBoards(t *testing.T) {
	for _, board := range []struct {
		columns, rows, units int
		terrain              string
	}{
		{1, 1, 1, "natal = [1]\ndrifts = [1]\nrivers = {Pool = [1], Dry = []}"},
		{2, 1, 60, ""},
		{1, 20, 2, "rivers = {'第二' = [3, 4, 4, 3, 9, 20]}"},
		{20, 1, 3, "natal = [19, 20]"},
		{20, 20, 4, "natal = [400]\ndrifts = [42]\nrivers = {Main = [21, 42, 62], Side = [44, 43, 42]}"},
	} {
		t.Run(fmt.Sprintf("%dx%d", board.columns, board.rows), func(t *testing.T) {
			t.Parallel()
			v := viewOf(skirmish(t, board.columns, board.rows, board.terrain, board.units, 1).Start(), zuluwar.Zulu)
			size := drawn(t, v).Rect.Size()
			l := newLayout(v.Scenario.Board)
			if size.X < 1000 || size.X > 2000 || size.Y > 3200 {
				t.Errorf("the picture is %v", size)
			}
			if onPhone := l.numberSize * l.square / side * 360 / float64(size.X); onPhone < 6.9 {
				t.Errorf("square numbers are %.1f points high on a phone", onPhone)
			}
			checkArrangement(t, v)
		})
	}
}

// Games go on until each common arrow has been seen, which also notices if the
// engine renames the end of a battle.
func TestWholeGames(t *testing.T) {
	game := campaign(t)
	unseen := map[moveKind]bool{march: true, impiMove: true, dummyMove: true, zuluWithdrawal: true}
	for seed := uint64(0); seed < 2 || len(unseen) > 0; seed++ {
		if seed == 50 {
			t.Fatalf("no game had arrows of the kinds %v", unseen)
		}
		s := game.Start()
		rng := rand.New(rand.NewPCG(seed, 1))
		for step := 0; !s.Status().Over(); step++ {
			play(t, s, rng, "")
			for _, role := range readers {
				checkArrangement(t, viewOf(s, role))
			}
			v := viewOf(s, readers[step%len(readers)])
			if seed == 0 {
				drawn(t, v)
			}
			for _, m := range newSituation(v).moves {
				delete(unseen, m.kind)
			}
		}
	}
}

func BenchmarkDraw(b *testing.B) {
	v := midGame(b, zuluwar.Zulu)
	size := len(Draw(v))
	b.ReportAllocs()
	for b.Loop() {
		Draw(v)
	}
	b.ReportMetric(float64(size), "bytes/map")
}

func BenchmarkBlankSheet(b *testing.B) {
	e := blankKey{scenario: midGame(b, engine.Public).Scenario}
	for b.Loop() {
		e.draw()
	}
}

func TestTheHeadingNamesTheTurnThatIsDrawn(t *testing.T) {
	for want, last := range map[string]*zuluwar.Chronicle{
		"British turn 4 of 15": {Turn: 4, Side: zuluwar.British},
		"Zulu turn 5 of 15":    {Turn: 5, Side: zuluwar.Zulu},
		"Turn 5 of 15":         {Turn: 1, Side: zuluwar.British, Answers: "set-up"},
	} {
		if got := heading(&zuluwar.View{Turn: 5, Last: last, Scenario: &zuluwar.Scenario{Turns: 15}}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
