package zuluwar

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
)

func hintOf(f testGame, skill engine.Skill) engine.Hint {
	return engine.HintFor(f.view(f.ToMove), f.Turn, skill)
}

func wordsOf(h engine.Hint) string { return fmt.Sprint(h.Orders, h.Remarks) }

func wantIn(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("want %q in %s", phrase, text)
		}
	}
}

// disguised is the same game to one side, with all that is hidden from it changed.
func disguised(f testGame, side engine.Role, rng *rand.Rand) testGame {
	twin := testGame{f.clone(), f.t}
	twin.Standing = map[engine.Role]orderBook{side: f.Standing[side], opponent(side): {option(topicLosses, keyWeakest)}}
	if side == Zulu {
		return twin
	}
	twin.Manoeuvres = manoeuvres{}
	shuffled(rng, twin.Zulus.Markers)
	var onMap []int
	for marker, sq := range twin.Zulus.Markers {
		if sq != offMap {
			onMap = append(onMap, marker)
		}
	}
	for i := range twin.Zulus.Ibuthos {
		twin.Zulus.Ibuthos[i].Marker = oneOf(rng, onMap...)
	}
	for i := range twin.Control {
		twin.Control[i].Owner = Zulu
	}
	return twin
}

func TestEveryHintIsLegalExplainedAndBlind(t *testing.T) {
	t.Parallel()
	sc := start(t).sc
	asked := map[QuestionKind]bool{}
	for seed := range uint64(3) {
		f := testGame{game{sc: sc, setUpStep: true}.Start().(*state), t}
		rng := rand.New(rand.NewPCG(seed, 1))
		for f.Result == nil && f.Turn <= 8 {
			side := f.ToMove
			if f.Pause == nil {
				f.Standing = map[engine.Role]orderBook{Zulu: {option(topicStorm, keyAsk)}, British: {option(topicProbe, keyAsk)}}
			}
			thinks := engine.Plain
			if seed == 0 && f.Turn <= 4 {
				thinks = engine.Quick
			}
			if f.Pause != nil {
				asked[f.Pause.Kind] = true
				thinks = oneOf(rng, engine.Plain, engine.Quick)
			}
			before, _ := f.Save()
			hint := hintOf(f, thinks)
			after, _ := f.Save()
			same(t, "the game after a hint", string(after), string(before))
			same(t, "the hint in another game", hintOf(disguised(f, side, rng), thinks), hint)
			same(t, "the waiting side's hint", engine.HintFor(f.view(opponent(side)), f.Turn, thinks), engine.Hint{})
			reading := f.view(side).Check(hint.Lines())
			if !reading.Decides || len(reading.With(engine.Accepted)) != len(hint.Orders) {
				t.Fatalf("seed %d: %+v", seed, reading)
			}
			for _, s := range hint.Orders {
				if !strings.HasSuffix(s.Reason, ".") && !strings.HasPrefix(s.Order, "TRANSFER") || strings.Contains(s.Reason, "%!") || len(s.Order) > 66 {
					t.Errorf("seed %d: %+v", seed, s)
				}
			}
			bots := testGame{f.clone(), t}
			for played, orders := range map[testGame][]string{f: hint.Lines(), bots: f.view(side).Bot(rand.New(rand.NewPCG(uint64(f.Turn), 0)), thinks)} {
				if _, err := played.Play(side, orders, &simulatedDice{source: rand.NewPCG(seed, uint64(played.Steps))}); err != nil {
					t.Fatal(err)
				}
			}
			same(t, "what the hint and the bot's own orders lead to", fmt.Sprint(f.Columns, f.Zulus, f.Standing), fmt.Sprint(bots.Columns, bots.Zulus, bots.Standing))
		}
	}
	same(t, "kinds of question", len(asked), 3)
}

func TestAHintsChancesAreThoseOfTheRealBattle(t *testing.T) {
	t.Parallel()
	f := empty(t)
	f.british("Glyn", 23, 7)
	f.impi("Godide", 24, 20, 20, 15)
	h := &hinter{bot: &searchBot{View: f.view(Zulu)}, sc: f.sc}
	h.explainZuluTurn([]string{"MOVE Godide 23"})
	var tenths, british, zulu float64
	_, figures, _ := strings.Cut(h.Orders[0].Reason, "It attacks Glyn, in the open in Isandlwana (23). ")
	_, err := fmt.Sscanf(figures, "The attack wipes them out %f times in 10. On average they lose %f of their strength of 7, and you lose %f of your 55.",
		&tenths, &british, &zulu)
	if err != nil {
		t.Fatalf("%v: %s", err, h.Orders[0].Reason)
	}
	const runs = 2000
	dice := open{engine.NewStream(engine.Digest{1}, engine.Digest{})}
	for range runs {
		s := f.clone()
		if _, err := s.Play(Zulu, h.Lines(), dice); err != nil {
			t.Fatal(err)
		}
		b := s.Last.Battles[0]
		tenths -= 10 * float64(b.BritishLost/7) / runs
		british -= float64(b.BritishLost) / runs
		zulu -= float64(b.ZuluLost) / runs
	}
	if math.Abs(tenths) > 1 || math.Abs(british) > 1 || math.Abs(zulu) > 1.5 {
		t.Errorf("%s is out by %.1f, %.1f and %.1f", figures, tenths, british, zulu)
	}
}

func TestAQuestionIsAnsweredByItsOdds(t *testing.T) {
	for want, zulus := range map[string][]int{"STORM 23": {60, 60, 60, 60}, "HOLD 23": {5, 5}} {
		f := empty(t)
		f.british("Glyn", 23, 3).Redoubt = 2
		f.impi("Godide", 24, zulus...)
		f.play(Zulu, "SET STORM ASK/MOVE Godide 23", "61")
		same(t, "the answer", hintOf(f, engine.Quick).Lines(), []string{want})
	}
}

func TestAMarchIsExplainedByThePosition(t *testing.T) {
	f := empty(t)
	f.british("Glyn", 23, 7)
	f.impi("Godide", 11, 20)
	f.give(12, British)
	h := &hinter{bot: &searchBot{View: f.view(Zulu)}, sc: f.sc}
	h.explainZuluTurn([]string{"SPLIT Somopho FROM Godide", "MOVE Godide 12", "MOVE Somopho 17"})
	wantIn(t, wordsOf(h.Hint), "Makes a dummy", "It takes Ulundi (12), worth 25 victory points. It guards your capital.", "seems to threaten Glyn")
	for chance, want := range map[float64]string{0: "in none", 0.04: "less than 1", 0.1: "1 time in", 0.68: "7 times", 0.96: "more than 9", 1: "every"} {
		wantIn(t, inTen(chance), want)
	}
}
