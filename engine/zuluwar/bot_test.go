package zuluwar

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
)

// duel plays a game to its end, and shows each letter before it is played.
func duel(f testGame, seed uint64, skills map[engine.Role]engine.Skill, see func(orders []string)) {
	rng := rand.New(rand.NewPCG(seed, 5))
	dice := open{engine.NewStream(engine.Digest{byte(seed)}, engine.Digest{})}
	for f.Result == nil {
		v := f.view(f.ToMove)
		orders := v.Random(rng)
		if skill := skills[f.ToMove]; skill != "" {
			orders = v.Bot(rng, skill)
		}
		see(orders)
		if _, err := f.Play(f.ToMove, orders, dice); err != nil {
			f.t.Fatalf("seed %d: %v: %+v", seed, err, v.Check(orders).With(engine.Wrong))
		}
	}
}

// The measured figures come from induna study. This only notices a bot gone bad.
func TestTheSearchingBotBeatsThePlainOneWithEveryKindOfOrder(t *testing.T) {
	t.Parallel()
	const games = 4
	sc := start(t).sc
	for side, uses := range map[engine.Role][]string{
		Zulu: {"SET BLUFF FOR", "SET STORM", "MERGE", "REMOVE"}, British: {"SET PROBE FOR", "REDOUBT"},
	} {
		wins := 0
		dummies := false
		written := ""
		for seed := range uint64(games) {
			f := testGame{newState(sc), t}
			duel(f, seed, map[engine.Role]engine.Skill{side: engine.Quick, opponent(side): engine.Plain}, func(orders []string) {
				if f.ToMove == side {
					written += strings.Join(orders, "\n") + "\n"
				}
				dummies = dummies || slices.ContainsFunc(f.Manoeuvres.Trails, func(t Trail) bool { return t.Dummy })
			})
			if slices.Contains(f.Result.Winners, side) {
				wins++
			}
		}
		if wins < games-1 || !dummies {
			t.Errorf("%s won %d of %d; dummies moved: %v", side, wins, games, dummies)
		}
		for _, order := range uses {
			if !strings.Contains(written, order) {
				t.Errorf("%s never wrote %s", side, order)
			}
		}
	}
}

func TestTheBotIsTheSameWhateverItRemembers(t *testing.T) {
	t.Parallel()
	warm := start(t)
	think := func(f testGame, seed uint64) []string {
		return f.view(Zulu).Bot(rand.New(rand.NewPCG(seed, 0)), engine.Quick)
	}
	think(warm, 2)
	same(t, "orders", think(warm, 1), think(start(t), 1))
}

func TestTheBotPlaysOddScenarios(t *testing.T) {
	t.Parallel()
	const tiny = `name = "Tiny"
turns = 3
impi_markers = 1
map = { columns = 1, rows = 2, places = { Kraal = 1 } }
victory = { british_loss_limit = 9, zulu_loss_limit = 99, capital = "Kraal" }
turn_track = { surprise = [1, 1, 1], withdrawal = [1, 1, 1] }
morale = { artillery_line = 6, gatling_line = 6, rifle_line = 5, melee_line = 4, melee = 6 }
british.Late = { square = 2, strength = 3, arrives = 2 }
zulu = { One = { square = 1, strength = 9 }, Two = { square = 1, strength = 1 } }
impis.Only = { square = 1 }`
	for _, edit := range [][]string{
		{}, {"rows = 2", "rows = 1", "square = 2", "square = 1"}, {"arrives = 2", "arrives = 9"}, {"columns = 1", "columns = 20"},
	} {
		sc, err := parseScenario([]byte(strings.NewReplacer(edit...).Replace(tiny)))
		if err != nil {
			t.Fatal(err)
		}
		letters := 0
		f := testGame{game{sc, true}.Start().(*state), t}
		duel(f, 1, map[engine.Role]engine.Skill{Zulu: engine.Quick, British: engine.Quick}, func([]string) { letters++ })
		if letters < 2 {
			t.Errorf("%v: %d letters", edit, letters)
		}
	}
}

// Whatever the Zulus do, a guess puts every living ibutho under a marker, and the
// squares thought possible for it include the true one.
func TestGuessesFitWhatWasSeen(t *testing.T) {
	checked := 0
	narrowed := 0
	for seed := range uint64(25) {
		f := start(t)
		rng := rand.New(rand.NewPCG(seed, 6))
		// truth is where the ibuthos were after each Zulu move that ended in no battle.
		truth := map[int][]Square{}
		duel(f, seed, map[engine.Role]engine.Skill{British: engine.Plain}, func([]string) {
			v := f.view(British)
			if n := len(v.sightings) - 1; n >= 0 && v.sightings[n].Kind == sawMarkers && truth[n] == nil && f.ToMove == British {
				for i := range v.strengths {
					truth[n] = append(truth[n], f.Zulus.squareOf(i))
				}
			}
			possible := tracker{view: v}.possibleSquares()
			guess := tracker{view: v}.guesses(1, rng)[0]
			for i := range v.strengths {
				ibutho := v.ibutho(i)
				if ibutho.Strength > 0 && !slices.Contains(v.Markers, guess[i]) {
					t.Fatalf("seed %d, turn %d: %s is guessed in %d, and the markers are in %v", seed, v.Turn, ibutho.Name, guess[i], v.Markers)
				}
				for n, squares := range truth {
					checked++
					if ibutho.Strength > 0 && !slices.Contains(possible[n][i], squares[i]) {
						t.Fatalf("seed %d: %s was in %d, which was ruled out", seed, ibutho.Name, squares[i])
					}
					if slices.ContainsFunc(v.sightings[n].Markers, func(sq Square) bool { return !slices.Contains(possible[n][i], sq) }) {
						narrowed++
					}
				}
			}
		})
	}
	if narrowed < checked/10 {
		t.Errorf("anything was ruled out in only %d cases of %d", narrowed, checked)
	}
}

func BenchmarkBotTurn(b *testing.B) {
	v := start(b).view(Zulu)
	rng := rand.New(rand.NewPCG(1, 1))
	for b.Loop() {
		v.Bot(rng, engine.Full)
	}
}
