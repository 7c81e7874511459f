package zuluwar

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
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
		})
		earlier, _ := engine.Replay(r.game, r.setup, r.Seeds(), r.journal[:undone.First], nil)
		act.Earlier = undone.ReturningTo(earlier)
	}
	entry, err := r.Apply(act)
	if err != nil {
		r.t.Fatal(err)
	}
	r.journal = append(r.journal, entry)
}

func (r *recorded) order(lines ...string) {
	r.t.Helper()
	r.do(engine.Act{Kind: engine.ActOrders, Role: r.State.Status().WaitingFor[0], Lines: lines})
}

func (r *recorded) review(side engine.Role) string {
	r.t.Helper()
	review, err := r.game.Review(r.setup, r.Seeds(), r.journal, side)
	if err != nil {
		r.t.Fatal(err)
	}
	for i := range review.Moments {
		if _, err := r.game.Restore(review.Moments[i].Position); err != nil {
			r.t.Error(err)
		}
		review.Moments[i].Position = nil
	}
	return fmt.Sprint(review)
}

func (r *recorded) lookBack() *reviewer {
	r.t.Helper()
	back, err := r.game.lookBack(r.setup, r.Seeds(), r.journal)
	if err != nil {
		r.t.Fatal(err)
	}
	return back
}

func TestAReviewOfAVeryShortGame(t *testing.T) {
	r := record(t, start(t).sc, 1)
	if _, err := r.game.Review(r.setup, r.Seeds(), r.journal, British); err == nil {
		t.Error("a running game was reviewed")
	}
	r.do(engine.Act{Kind: engine.ActOrders, Role: Zulu, Lines: []string{"SET BLUFF +2"}})
	r.do(engine.Act{Kind: engine.ActForfeit, Role: British})
	wantIn(t, r.review(British), "No turn changed the score", "When the game ended", "in Ulundi (12)", "orders: SET BLUFF +2.", "the dice played no part")
	wantIn(t, r.review(Zulu), "The British had only the usual standing orders")
}

func TestAReviewTellsWhatWasHiddenAndForgetsWhatWasTakenBack(t *testing.T) {
	r := record(t, start(t).sc, 2)
	r.order("SET WITHDRAW IF LOST 7", "PASS")
	r.order("MOVE Siwendu 1")
	r.do(engine.Act{Kind: engine.ActTakeBack})
	r.order("SET BLUFF +3", "SPLIT Somopho FROM Ntshingwayo", "MOVE Somopho 11", "MOVE Siwendu 2")
	r.order("SET PROBE FIGHT", "MOVE Wood 2")
	b := r.State.(*state).Last.Battles[0]
	r.do(engine.Act{Kind: engine.ActExpire})
	r.do(engine.Act{Kind: engine.ActResign, Role: Zulu})
	british := r.review(British)
	wantIn(t, british, "The Zulus resigned", "Turn 1, your move", "50 in square 2", "only dummies in square 11", "SET BLUFF +3", "not decided on points",
		fmt.Sprintf("claimed %d ibuthos, and had %d", len(b.Zulu)+3, len(b.Zulu)),
		fmt.Sprintf("The Zulus lost %d of their strength of 50, and the British %d of 8", b.ZuluLost, b.BritishLost))
	if strings.Contains(british, "Utrecht") {
		t.Errorf("a battle that was taken back is in %s", british)
	}
	wantIn(t, r.review(Zulu), "Turn 1, their move", "SET WITHDRAW IF LOST 7; SET PROBE FIGHT")
}

// The forecast fights on a board of its own, and the points are worked out here from rule 9.
func TestLuckIsWhatCameLessWhatTheForecastExpects(t *testing.T) {
	t.Parallel()
	f := empty(t)
	f.british("Glyn", 18, 7)
	f.british("Wood", 20, 5)
	f.impi("Godide", 11, 20, 20, 15)
	f.impi("Siwendu", 13, 20, 15)
	for seed := range uint64(3) {
		step := playedStep{before: f.clone(), after: f.clone(), orders: []string{"MOVE Godide 18", "MOVE Siwendu 20"}}
		dice := rand.New(rand.NewPCG(seed, 9))
		for range 5000 {
			step.faces = append(step.faces, 1+dice.IntN(6))
		}
		spliced := &splicedDice{fallen: step.faces}
		if _, err := step.after.Play(Zulu, step.orders, spliced); err != nil {
			t.Fatal(err)
		}
		step.faces = step.faces[:spliced.rolled]
		got, err := playedTurn{step}.fortune()
		if err != nil {
			t.Fatal(err)
		}
		same(t, "battles", len(got.gambles), 2)
		for _, g := range got.gambles {
			m := f.Columns.against(g.Square, nil)
			for _, ibutho := range g.Zulu {
				m.Zulu = append(m.Zulu, ibutho.Strength)
			}
			want := float64(2*g.BritishLost+2*m.Rifles*(g.BritishLost/m.Rifles)) - float64(g.ZuluLost)/2
			for surprised, faces := range map[bool]int{true: f.sc.Surprise[0], false: 6 - f.sc.Surprise[0]} {
				m.Surprise = surprised
				o := f.sc.forecast(m, 2000, math.MaxInt)
				want -= float64(faces) / 6 * (2*o.BritishLosses + 2*float64(m.Rifles)*o.BritishDestroyed - o.ZuluLosses/2)
			}
			if math.Abs(g.luck-want) > 2 {
				t.Errorf("seed %d, square %d: the luck is %.1f, want %.1f", seed, g.Square, g.luck, want)
			}
		}
	}
}

var reviewedGames = flag.Int("reviewed-games", 6, "how many games the test of a review's luck plays")

func TestLuckAveragesNothingAndHasTheSpreadThatIsClaimed(t *testing.T) {
	t.Parallel()
	sc := start(t).sc
	var total fortune
	squares := 0.0
	for seed := range *reviewedGames {
		r := record(t, sc, byte(seed))
		if seed%2 == 0 {
			r.do(engine.Act{Kind: engine.ActOrders, Role: Zulu, Lines: []string{"SET STORM ASK"}})
			r.order("SET PROBE ASK", "PASS")
		}
		rng := rand.New(rand.NewPCG(uint64(seed), 3))
		for status := r.State.Status(); !status.Over(); status = r.State.Status() {
			r.order(r.State.View(status.WaitingFor[0]).Bot(rng, engine.Plain)...)
		}
		back := r.lookBack()
		swings := newState(sc).lead()
		for _, turn := range back.turns {
			swings += turn.swing()
		}
		same(t, "the sum of the turns", swings, back.end.lead())
		f := back.total()
		byBattle := 0.0
		for _, g := range f.gambles {
			byBattle += g.luck
		}
		if math.Abs(byBattle-f.luck) > 1e-6 {
			t.Errorf("seed %d: the battles add up to %f, and not %f", seed, byBattle, f.luck)
		}
		total.add(f)
		squares += f.luck * f.luck
	}
	games := float64(*reviewedGames)
	t.Logf("%d battles; mean luck %.2f ± %.2f; spread %.1f, claimed %.1f",
		len(total.gambles), total.luck/games, math.Sqrt(total.variance)/games, math.Sqrt(squares/games), math.Sqrt(total.variance/games))
	if ratio := math.Sqrt(squares / total.variance); math.Abs(total.luck) > 3*math.Sqrt(total.variance) || !(ratio > 0.3 && ratio < 2) {
		t.Error("the luck is biased, or its spread is not the one claimed")
	}
}

func TestTheVerdictClaimsNoMoreThanTheFigures(t *testing.T) {
	f := start(t)
	f.Control[0].Owner = Zulu
	f.finish("")
	r := &reviewer{side: British, end: f.state, turns: []playedTurn{{{after: f.state}}}}
	for luck, want := range map[float64]string{0.2: "what was to be expected", 9: "ordinary", -15: "rather good", 21: "unusually bad"} {
		wantIn(t, r.size(fortune{luck: luck, variance: 100}), want)
	}
	wantIn(t, r.bearing(0), "still "+r.outcome(f.lead()))
	wantIn(t, r.bearing(200), "which is a win. So the dice may have")
	same(t, "the greatest", greatest([]float64{1, 0, -9, 3, 5}, 3), []int{2, 3, 4})
}
