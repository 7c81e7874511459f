package diplomacy

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
)

func (tb *testGame) hint(power *Power, skill engine.Skill) engine.Hint {
	return engine.HintFor(tb.view(power), tb.Turn, skill)
}

// On every board, in fog and out of it, each power follows its hints after lodging some orders at random.
func TestEveryHintIsLegalWholeAndExplained(t *testing.T) {
	t.Parallel()
	stages := map[Stage]bool{}
	for n, listing := range board.Listings() {
		tb := beginWith(t, fmt.Sprintf("board = %q", listing.Name), engine.Options{Fog: n%2 == 1})
		rng := rand.New(rand.NewPCG(uint64(n), 0))
		for step := 0; step < 12 && tb.Result == nil; step++ {
			for i, role := range tb.Status().WaitingFor {
				power := tb.powerOf(role)
				skill := engine.Plain
				if i == 0 && (step%4 == 0 || tb.Phase.Stage() != Moves) {
					skill = engine.Quick
				}
				hint := tb.hint(power, skill)
				stages[tb.Phase.Stage()] = true
				earlier := newBot(tb.view(power).own, rng).choose()[0].String()
				tb.send(power, earlier)
				if again := tb.hint(power, engine.Plain); skill == engine.Plain && !reflect.DeepEqual(again, hint) {
					t.Fatalf("%s: after %s the hint is %v, and was %v", listing.Name, earlier, again, hint)
				}
				reading := tb.view(power).Check(hint.Lines())
				_, _ = tb.Play(role, hint.Lines(), nil)
				if len(reading.With(engine.Accepted)) != len(hint.Orders) || tb.Status().Awaits(role) {
					t.Fatalf("%s, %s, after %s: %s", listing.Name, tb.Phase, earlier, describe(reading))
				}
				for _, s := range hint.Orders {
					lodged := slices.ContainsFunc(tb.view(power).Orders, func(o Order) bool { return strings.HasPrefix(o.String(), s.Order) })
					if !lodged || !strings.HasSuffix(s.Reason, ".") || strings.Contains(s.Reason, "  ") || strings.Contains(s.Reason, " .") {
						t.Errorf("%s: %+v, lodged: %v", listing.Name, s, lodged)
					}
				}
			}
			_, _ = tb.Expire(nil)
		}
	}
	if len(stages) != 3 {
		t.Errorf("hints were given only for %v", stages)
	}
}

func TestAHintKnowsNeitherTheFogNorSealedOrders(t *testing.T) {
	t.Parallel()
	var hints []engine.Hint
	for i, germans := range []string{`"F Eng", "A Ber"`, `"F Eng", "A Mun", "F Nth", "A Bel"`, `"F Eng", "F Bel"`} {
		tb := inFog(t, germans)
		tb.send(Germany, []string{"F Eng - Bre", "F Eng - Pic", "F Eng H"}[i])
		hints = append(hints, tb.hint(France, engine.Quick))
		if hints[i].Orders == nil || !reflect.DeepEqual(hints[i], hints[0]) {
			t.Errorf("%v differs from %v", hints[i], hints[0])
		}
	}
}

func TestAMovesFateIsCountedOverTheBotsGuesses(t *testing.T) {
	tb := begin(t, `phase = "S1902M"
centres = { france = ["Par"], germany = ["Mun"] }
units = { france = ["A Par"], germany = ["A Mun"] }`)
	own := tb.view(France).own
	to := func(power *Power, order string) plan {
		tb.send(power, order)
		return tb.view(power).Orders
	}
	ours := to(France, "A Par - Bur")
	s := &searcher{survey: newSurvey(own.pos, own.phase)}
	rng := rand.New(rand.NewPCG(1, 1))
	s.sides = []*side{
		{outlook: s.outlookOf(France, rng), plans: []plan{ours, ours, ours}},
		{outlook: s.outlookOf(Germany, rng), plans: []plan{to(Germany, "A Mun - Bur"), to(Germany, "A Mun H"), to(Germany, "A Mun - Bur")}},
	}
	h := hinter{powerOrders: own, futures: 3}
	tb.has(h.chances(ours[0].Unit, s.fates(ours)[ours[0].Unit.At]), "in 1 of the bot's 3 guesses, and keeps a rival out in 2. If it fails, it is still in Paris")
}

func TestEachReasonIsTrueOfThePosition(t *testing.T) {
	tb := begin(t, `phase = "F1902M"
centres = { france = ["Par", "Bre", "Mar"], germany = ["Mun", "Hol"] }
[units]
france = ["A Pic", "A Bur", "A Ruh", "A Bre", "F Eng", "A Mar", "A Gas"]
germany = ["A Mun", "F Nth", "A Pie"]`)
	cases := [][2]string{
		{"A Pic - Bel", "Goes for Belgium, a supply centre that nobody owns. The German fleet in North Sea could go there too"},
		{"A Bur - Mun", "Goes for Munich, a supply centre that Germany owns. With support it has a strength of 2 against the German army in Munich."},
		{"A Ruh S A Bur - Mun", "Adds its strength to a move by your army in Burgundy to Munich."},
		{"A Bre - Wal", "Goes by sea to Wales. There it is 1 move from London and Liverpool, supply centres that you lack."},
		{"F Eng C A Bre - Wal", "carry your army in Brest across the sea to Wales."},
		{"A Mar H", "It stays in Marseilles, your own supply centre. It guards that centre against the German army in Piedmont."},
		{"A Gas S A Mar", "Helps your army in Marseilles to hold against the German army in Piedmont."},
	}
	for _, c := range cases {
		tb.send(France, c[0])
	}
	h := hinter{powerOrders: tb.view(France).own}
	for _, c := range cases {
		i := slices.IndexFunc(h.Orders, func(o Order) bool { return strings.HasPrefix(o.String(), c[0]) })
		tb.has(strings.Join(only(h.why(h.Orders[i]), func(s string) bool { return s != "" }), " "), c[1])
	}
}
