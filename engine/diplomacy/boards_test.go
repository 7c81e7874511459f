package diplomacy

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
)

func beginOn(t *testing.T, name, position string) *testGame {
	t.Helper()
	return begin(t, fmt.Sprintf("board = %q\n%s", name, position))
}

// beginChanged plays a position on the standard board with some other rules.
func beginChanged(t *testing.T, rules, position string) *testGame {
	t.Helper()
	return beginOn(t, "title = 'Changed'\nbased_on = 'standard'\n"+rules, position)
}

func TestEachRuleForBuilds(t *testing.T) {
	const position = `phase = "W1905A"
units = { germany = ["A Ber"] }
centres = { france = [%s "Mun", "Bel"], germany = ["Ber"] }`
	for c, want := range map[[2]string]string{
		{string(board.OwnHome), `"Par",`}: "[Par]", {string(board.AnyHome), `"Par",`}: "[Mun Par]", {string(board.AnyCentre), ""}: "[Bel Mun]",
		{string(board.WhileAtHome), `"Par",`}: "[Bel Mun Par]", {string(board.WhileAtHome), ""}: "[]",
	} {
		tb := beginChanged(t, fmt.Sprintf("builds = %q", c[0]), fmt.Sprintf(position, c[1]))
		if got := fmt.Sprint(tb.pos.buildSites(tb.powerOf("france"))); got != want {
			t.Errorf("%q: %s, want %s", c, got, want)
		}
	}
}

func TestHowABoardIsWon(t *testing.T) {
	const position = `phase = "F%dM"
units = { france = ["A Bur"], germany = ["A Ruh"] }
centres = { france = ["Par", "Mar", "Bre"], germany = ["Mun", "Ber", "Kie"] }`
	for _, c := range []struct {
		rules          string
		year           int
		french, german string
		want           string
	}{
		{"centres_to_win = 5", 1905, "A Bur - Bel", "A Ruh H", ""},
		{"lead_to_win = 5", 1904, "A Bur - Bel", "A Ruh H", ""},
		{"lead_to_win = 5", 1905, "A Bur - Bel", "A Ruh H", "France wins in 1905, with a lead of 1 centre."},
		{"lead_to_win = 5", 1909, "A Bur - Bel", "A Ruh - Hol", ""},
	} {
		tb := beginChanged(t, c.rules, fmt.Sprintf(position, c.year))
		tb.send(tb.powerOf("france"), c.french)
		tb.send(tb.powerOf("germany"), c.german)
		tb.step()
		if (tb.Result != nil) != (c.want != "") || tb.Result != nil && tb.Result.Summary != c.want {
			t.Errorf("%+v: %+v", c, tb.Result)
		}
	}
	// Two can reach a target that is less than half.
	for counts, want := range map[[2]int]bool{{5, 5}: false, {5, 6}: true} {
		tb := beginChanged(t, "centres_to_win = 5", "")
		tb.checkVictory(Tally{Year: 1905, Centres: []int{0, 0, counts[0], counts[1], 0, 0, 0}})
		if won := tb.Result != nil && tb.Result.Winners[0] == "germany"; won != want {
			t.Errorf("with %v: %+v", counts, tb.Result)
		}
	}
}

// strait has a one-way border, a neutral army and a year 0.
const strait = `title = "Strait"
first_phase = "Spring 0"
centres_to_win = 4
centres = "key far"
neutral_armies = "key"
neutrals_return = true
[powers]
north = { name = "Kingdom of the North", homes = "top", units = ["A top", "A mid"] }
south = { homes = "low", units = ["F sea", "A low"] }
[provinces]
top = { name = "Top", army = "key mid" }
mid = { name = "Middle", army = "key top far", one_way = "far" }
key = { name = "Key", army = "top low mid" }
far = { name = "Far Shore", fleet = "sea" }
low = { name = "Low", army = "key", fleet = "sea" }
sea = { name = "Open Sea", sea = true, fleet = "low far" }
`

func TestNeutralArmiesAndOneWayBorders(t *testing.T) {
	tb := begin(t, strait)
	north, south := tb.powerOf("north"), tb.powerOf("south")
	tb.has(tb.send(north, "Kingdom of the North: A Top - Key; A Mid S A Top - Key"), "ok: A Top - Key", "!wrong")
	tb.has(tb.send(south, "A Low S neutral A Key; F Sea H; PHASE Fall 0; A Low H; F Sea H"), "!wrong")
	tb.has(tb.step(), "A Top - Key bounce", "!A Key H")
	tb.at("Fall 0 moves", north)
	tb.send(north, "A Top - Key; A Mid S A Top - Key; PHASE W0A; Disband A Top")
	tb.send(south, "PHASE Winter 0; Disband F Sea")
	tb.has(tb.step(), "A Key H dislodged, destroyed", "Build A Far")
	tb.at("Spring 1 moves", north, south)
	tb.has(fmt.Sprint(tb.view(north).Neutrals, tb.view(north).Own().Centres), "[A Far] [Key Top]")
	tb.has(tb.send(north, "A Mid - Far"), "ok: A Mid - Far")

	tb = beginOn(t, strait, "phase = 'S0005M'\nunits = { north = ['A Far'], south = ['A Low'] }\ncentres = { north = ['Top'], south = ['Low'] }")
	tb.has(tb.send(tb.powerOf("north"), "A Far - Mid; A Far S A Low - Key"), "cannot reach Middle", "cannot give support", "!ok")
}

func TestAFleetConvoysFromAConvoyCoast(t *testing.T) {
	tb := beginOn(t, "ancient-mediterranean", `phase = "S0002M"
units = { rome = ["A Sag", "F Bal", "F Lig"], egypt = ["A The", "A Mem", "F Tar"] }
centres = { rome = ["Rom"], egypt = ["The"] }`)
	tb.has(tb.send(tb.powerOf("rome"), "A Sag - Bal - Lig - Rom; F Bal C A Sag - Rom; F Lig C A Sag - Rom"), "!wrong", "!Warning")
	tb.has(tb.send(tb.powerOf("egypt"), "The - Bay; the army at Memphis supports the A The - Bay; F Tar C A Sag - Mas"),
		"ok: A The - Bay\nok: A Mem S A The - Bay\nwrong: Only a fleet at sea")
	tb.has(tb.step(), "A Sag - Rom via convoy\n")
}

func TestConditionsNameProvincesThatAreAlsoWords(t *testing.T) {
	for condition, want := range map[string]string{
		"IF Not": "A Cal - Par", "IF NOT Not": "A Cal - Nom", "IF Not AND NOT Wal": "A Cal - Par", "IF NOT (English A Not OR Wal)": "A Cal - Nom",
		"IF Wal OR Not": "A Cal - Par",
	} {
		tb := beginOn(t, "hundred", "phase = 'S1425M'\nunits = { england = ['A Not', 'A Cal'], france = ['A Tou'] }")
		england := tb.powerOf("england")
		tb.has(tb.send(england, "PHASE F25M; "+condition+"; A Cal - Par; ELSE; A Cal - Nom; ENDIF; Not - Wal"), "!wrong")
		tb.step()
		tb.has(fmt.Sprint(tb.view(england).Orders), want, "Not - Wal")
	}
}

func TestInChaosAPowerHasTheNameOfItsProvince(t *testing.T) {
	tb := beginOn(t, "chaos", "")
	paris, petersburg := tb.powerOf("paris"), tb.powerOf("stpetersburg")
	tb.has(tb.send(paris, "Paris: Build A Paris; PHASE S1901M; IF Brest A Brest AND NOT Marseilles; Paris - Picardy; ENDIF"), "!wrong", "ok: Build A Par")
	tb.has(tb.send(petersburg, "Build F St Petersburg/sc; SET CONCEDE Berlin"), "ok: Build F Stp/sc", "CONCEDE Berlin")
	tb.has(tb.send(tb.powerOf("brest"), "B A Bre; SET CONCEDE B; SET CONCEDE St Petersburg"), "wrong: After CONCEDE", "ok: SET CONCEDE St Petersburg")
	tb.step()
	tb.has(fmt.Sprint(tb.view(paris).Orders), "A Par - Pic")
}

func TestAGamePinsItsWholeBoard(t *testing.T) {
	for id, file := range map[string]string{
		"": "standard", "hundred": "Hundred", "france-austria": "title = 'Ours'\nbased_on = 'standard'\n[powers.france]\n[powers.austria]",
		"strait." + must(board.Read([]byte(strait))).Fingerprint(): strait,
	} {
		opened := must(boards{}.Open([]byte(file), nil))
		ended := must(until(opened.Scenario, 2000))
		again := must(boards{}.Open(nil, ended))
		standsAlone := id == "" || strings.Contains(string(ended), "[provinces]") && !strings.Contains(string(ended), "based_on")
		if opened.ID != id || again.ID != id || !slices.Equal(again.Roles, opened.Roles) || !slices.Equal(again.Scenario, ended) || !standsAlone {
			t.Errorf("%s is pinned as %s, and then %s", id, opened.ID, again.ID)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Every kind of player gives only valid orders, and all that are needed, on every board.
func TestTheBotsPlayOnEveryBoard(t *testing.T) {
	for name, b := range everyBoard(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(1, 2))
			before := string(b.Text()) + fmt.Sprint(b.Provinces, b.Powers, b.Centres)
			tb := beginWith(t, string(b.Text()), engine.Options{Fog: len(name)%2 == 0})
			for tb.Result == nil && tb.Phase.Year() < b.FirstYear()+2 {
				for i, role := range tb.Status().WaitingFor {
					v := tb.view(tb.powerOf(role))
					orders := v.Bot(rng, engine.Plain)
					if i == 0 {
						orders = v.Bot(rng, engine.Quick)
					} else if i%3 == 1 {
						orders = append(v.Random(rng), "PHASE "+tb.Phase.String(), "PASS", "SET NODRAW")
					}
					said := describe(v.Check(orders))
					_, _ = tb.Play(role, orders, nil)
					if tb.Status().Awaits(role) || strings.Contains(said, "ignored") {
						t.Fatalf("%s in %s: %s", role, tb.Phase, said)
					}
				}
				tb.step()
			}
			if after := string(b.Text()) + fmt.Sprint(b.Provinces, b.Powers, b.Centres); after != before || len(tb.Years) == 0 {
				t.Error("the board was changed, or no year was played")
			}
		})
	}
}

func TestTheSearchingBotOutplaysThePlainOne(t *testing.T) {
	scenario := string(must(until(standard, 1906)))
	centres := 0
	for _, searcher := range europe.Powers {
		tb := begin(t, scenario)
		rng := rand.New(rand.NewPCG(uint64(searcher.Index()), 3))
		for tb.Result == nil {
			for _, role := range tb.Status().WaitingFor {
				skill := map[bool]engine.Skill{true: engine.Quick, false: engine.Plain}[role == searcher.Role()]
				_, _ = tb.Play(role, tb.View(role).Bot(rng, skill), nil)
			}
			_, _ = tb.Expire(nil)
		}
		centres += tb.pos.countCentres(searcher)
	}
	// Seven plain bots would have 34 among them.
	if centres < 50 {
		t.Errorf("in seven games it ended with %d centres in all", centres)
	}
}

// BenchmarkBot is one movement phase at full skill, for the largest power of a board's opening.
func BenchmarkBot(b *testing.B) {
	for _, name := range []string{"standard", "chaos", "modern", "twentytwenty.json"} {
		g := positionFile{}.game(everyBoard(b)[name], nil)
		s := g.Start().(*state)
		rng := rand.New(rand.NewPCG(1, 2))
		for s.Phase.Year() < g.pos.board.FirstYear()+6 || s.Phase.Stage() != Moves {
			for _, role := range s.Status().WaitingFor {
				_, _ = s.Play(role, s.View(role).Bot(rng, engine.Plain), nil)
			}
			_, _ = s.Expire(nil)
		}
		largest := slices.MaxFunc(s.powers(), func(x, y *Power) int { return s.pos.countUnits(x) - s.pos.countUnits(y) })
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				s.View(largest.Role()).Bot(rng, engine.Full)
			}
		})
	}
}
