package diplomacy

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
)

const attack = "A Mun - Bur; A Ruh S A Mun - Bur; PASS"

func TestReadinessNeedsEveryOrderAndNoMistake(t *testing.T) {
	tb := begin(t, front)
	tb.send(England, "A Lon H")
	tb.send(Germany, "PASS")
	tb.has(tb.send(France, "A Bur - Mos"), "Still unordered: A Bur, F Eng, F Mao, A Mar and A Pic.")
	if !tb.Status().Lacks("france") {
		t.Error("a letter with nothing right in it cost the grace period")
	}
	tb.has(tb.send(France, "A Bur H; A Mar H; F Eng H; F Mao H"), "Still unordered: A Pic.")
	for _, step := range []struct {
		letter string
		ready  bool
	}{
		{"A Pic H; A Mar - Mos", false}, {"SET DRAW", false}, {"READY", true}, {"A Pic - Mos", false}, {"A Pic - Par", true}, {"NOT READY", false}, {"A Mar - Gas", true},
	} {
		tb.send(France, step.letter)
		if tb.Status().ReadyToRun() != step.ready || tb.Status().Lacks("france") {
			t.Errorf("after %q: %+v", step.letter, tb.Status())
		}
	}
	tb.send(England, "SET WAIT")
	if tb.Status().ReadyToRun() || tb.Status().WaitingFor != nil {
		t.Errorf("with WAIT: %+v", tb.Status())
	}
	tb.has(tb.step(), "A Pic - Par\n", "A Mar - Gas\n")
	if v := tb.view(England); v.Waits || tb.view(France).Votes.Draw {
		t.Error("a setting outlived its phase")
	}
}

func TestWarnings(t *testing.T) {
	for letter, want := range map[string]string{
		"A Pic S A Bur - Bel; A Bur - Par": "A Pic S A Bur - Bel matches none of your own moves: that unit's order is A Bur - Par.",
		"A Pic S A Bur - Bel":              "A Bur has no order yet",
		"A Mar S A Bur; A Bur - Par":       "supports a unit to hold, but its order is A Bur - Par.",
		"F Eng C A Pic - Wal; A Pic H":     "matches none of your own moves",
		"A Pic - Wal":                      "your own fleets are not ordered to carry it",
		"A Pic - Par; A Bur - Par":         "may bounce each other",
		"A Pic - Bur; A Bur H":             "will bounce, since your A Bur is staying there",
		"A Pic - Bur; A Bur - Pic":         "cannot change places",
		"A Bur - Par; A Bur - Gas":         "A Bur - Par does not count, since A Bur - Gas comes after it.",
		"A Mar S A Mun - Bur":              "an attack on your own A Bur",
	} {
		tb := begin(t, front)
		tb.has(tb.send(France, letter), "Warning: ", want, "!wrong")
	}
	tb := begin(t, front)
	tb.has(tb.send(France, "A Pic - Wal; F Eng C A Pic - Wal; A Mar S A Bur; A Bur S A Ruh - Bel; F Mao S F Eng"), "!Warning", "!unordered")
}

func TestPhasesWithNoChoiceAreSkipped(t *testing.T) {
	tb := begin(t, string(standard))
	tb.step()
	tb.at("Fall 1901 moves", europe.Powers...)
	tb.step()
	tb.at("Spring 1902 moves", europe.Powers...)

	tb = begin(t, front)
	tb.send(Germany, attack)
	tb.has(tb.step(), "A Bur H dislodged")
	tb.at("Fall 1902 retreats", France)
	tb.has(tb.send(Germany, "A Bur - Par"), "nothing to order in Fall 1902 retreats", "PHASE Spring 1903 moves")
	tb.has(tb.send(France, "A Bur - Mun; A Bur H; A Mar - Spa; A Bur OTB; A Bur retreats off the board; A Bur R Gas"), "ok: Disband A Bur\nok: Disband A Bur\n", "cannot retreat to Munich. It can go to Gas or Par", "only retreat or disband", "no unit dislodged from Marseilles", "ok: A Bur - Gas")
	if !tb.Status().Brief {
		t.Error("retreats are not brief")
	}
	tb.has(tb.step(), "A Bur - Gas")
	tb.at("Spring 1903 moves", England, France, Germany)

	// A position can begin where nobody has anything to do.
	begin(t, strings.Replace(front, "F1902M", "W1902A", 1)).at("Spring 1903 moves", England, France, Germany)
}

const winterOf1902 = `
phase = "Winter 1902"
[units]
russia = ["A Mos"]
germany = ["A Mun", "A Ukr", "F Nao", "A Ber"]
italy = ["A Rom"]
[centres]
russia = ["Mos", "Stp", "War", "Sev", "Rum"]
germany = ["Mun", "Ber"]
`

func TestAdjustments(t *testing.T) {
	tb := begin(t, strings.Replace(winterOf1902, `, "Rum"`, ``, 1))
	tb.at("Winter 1902 adjustments", Germany, Russia)
	tb.has(tb.send(Russia, "B A Mos; B F War; B F Stp; Build Sev; B A Rum; R A Mos; Build War"),
		"Moscow has a unit in it. You can build in Sev, Stp or War.", "Warsaw has no coast, so no fleet can be built there. => Build A War", "which coast",
		"Say what to build there", "not one of your home centres", "you have 3 builds to order", "ok: Build A War", "Still unordered: 2 builds")
	tb.has(tb.send(Russia, "B F Stp(sc); WAIVE; B A Sev; B F Sev; B A War"), "ok: Build F Sev", "You have only 3 builds")
	tb.has(tb.send(Germany, "A Mun; B A Kie"), "Still unordered: 1 removal", "you have 2 removals")
	tb.has(tb.step(), "Disband A Mun\nDisband F Nao\nDisband A Rom\nBuild F Stp/sc\nWaive\nBuild F Sev\n", "!A War")
	if got := tb.Status().Eliminated; !slices.Contains(got, "italy") || len(got) != 5 {
		t.Errorf("eliminated: %v", got)
	}
}

func TestOrdersSentAhead(t *testing.T) {
	const ahead = "PASS; F Mao - Por; PHASE Fall 1902 Retreat; IF German Army Burgundy AND NOT (Gas OR French F Spa(nc)); A Bur - Gas; ELSE IF English Wal; A Bur D; ELSE; A Bur - Par; ENDIF; A Pic - Bre; " +
		"PHASE F1902B; IF NO A Gas; B F Bre; END IF; B A Mar; B A Par"
	for _, c := range []struct{ french, english, want string }{
		{"A Mar H", "A Lon H", "A Bur - Gas\n"},
		{"A Mar - Gas", "A Lon - Wal", "Disband A Bur\nBuild A Mar\n"},
		{"F Mao - Spa/nc", "A Lon H", "A Bur - Par\n"},
		{"F Mao - Spa/nc", "A Lon - Wal", "Disband A Bur\nBuild F Bre\n"},
	} {
		tb := begin(t, front)
		tb.has(tb.send(France, ahead), "!wrong", "ok: IF German A Bur AND NOT (Gas OR French F Spa/nc)")
		tb.send(France, c.french)
		tb.send(England, c.english)
		tb.send(Germany, attack)
		tb.has(tb.step(), c.want)
		tb.at("Spring 1903 moves", England, France, Germany)
	}
}

func TestHeldOrdersThatFailLeaveTheChoiceOpen(t *testing.T) {
	tb := begin(t, front)
	tb.send(France, "A Mar - Gas; PHASE F1902R; A Bur - Gas")
	tb.send(Germany, attack)
	tb.step()
	tb.at("Fall 1902 retreats", France)
	tb.has(fmt.Sprint(tb.view(France).Lapsed), "A Bur - Gas: A Bur cannot retreat to Gascony")

	tb = begin(t, front)
	tb.send(France, "PHASE F1902R; A Bur - Gas")
	tb.send(France, "CLEAR")
	if tb.view(France).Held != nil {
		t.Error("CLEAR left orders held")
	}
}

// What stands under a line that was not understood must never be taken for a plain order.
func TestAWrongHeadingVoidsWhatIsUnderIt(t *testing.T) {
	for _, letter := range []string{
		"PHASE Fall 1092 Retreats; A Bur - Gas", "PHSAE F1902R; A Bur - Gas", "IF German Bur; A Bur - Gas; ENDIF", "phase next retreat 1902; A Bur - Gas",
		"PHASE F1902R; IF Germna Bur; A Bur - Gas; ELSE; A Bur - Par; ENDIF", "PHASE F1902R; if he takes Burgundy; A Bur - Gas", "PHASE F1902R; ELSE; A Bur - Gas",
		"If Germany moves to Burgundy:; A Bur - Gas", "PHASE F1902R; A Bur - Mos", "PHASE F1902R; B A Par", "PHASE F1902R; IF (Bur; A Bur - Gas", "PHASE F1902R; IF Nor; IF Bur; A Bur - Gas; ENDIF; ENDIF",
	} {
		tb := begin(t, front)
		tb.has(tb.send(France, letter), "wrong")
		if v := tb.view(France); v.Orders != nil || strings.Contains(fmt.Sprint(v.Held), " - ") {
			t.Errorf("%q left %v and %v", letter, v.Orders, v.Held)
		}
	}
}

func TestAHeadingThatNamesALaterPhaseHoldsWhatIsUnderIt(t *testing.T) {
	for _, heading := range []string{"Spring 1903", "S1903M", "French orders for Spring 1903:"} {
		tb := begin(t, front)
		tb.has(tb.send(France, "Fall 1902; A Bur - Par; "+heading+"; A Bur - Gas; Fall 1902 moves:; A Mar H"), "!wrong")
		tb.has(fmt.Sprint(tb.view(France).Orders, tb.view(France).Held), "[A Bur - Par A Mar H] [{Spring 1903 moves [A Bur - Gas] false}]")
	}
}

func TestAnOrderBrokenInTwoHoldsThePhase(t *testing.T) {
	for end, want := range map[string]string{"Gascony": "A Bur - Gascony", "to Gas": "A Bur to Gas", "via convoy": "A Bur via convoy"} {
		tb := begin(t, front)
		tb.has(tb.send(France, "PASS; A Mar S A Bur; "+end), "the end of the order above it", want)
		tb.at("Fall 1902 moves", England, France, Germany)
	}
	tb := begin(t, front)
	tb.has(tb.send(France, "A Mar S A Bur; Thanks; Den"), "!wrong")
}

func TestVotes(t *testing.T) {
	for votes, want := range map[[3]string]string{
		{"DRAW", "SET DRAW", "set draw"}:                      "England, France and Germany agreed to a draw in 1902.",
		{"SET ABSTAIN", "SET DRAW", "SET ABSTAIN"}:            "agreed to a draw",
		{"SET CONCEDE G", "concede to germany", "PASS"}:       "Germany wins in 1902, by the concession",
		{"SET DRAW; SET NODRAW", "SET DRAW", "SET DRAW"}:      "",
		{"SET ABSTAIN", "SET ABSTAIN", "SET ABSTAIN"}:         "",
		{"SET CONCEDE F", "SET CONCEDE G", "SET DRAW"}:        "",
		{"SET CONCEDE G; NOCONCEDE", "SET CONCEDE G", "PASS"}: "",
	} {
		tb := begin(t, front)
		for i, power := range []*Power{England, France, Germany} {
			tb.has(tb.send(power, votes[i]), "!wrong", "!ignored")
		}
		if over := tb.Result != nil; over != (want != "") || over && !strings.Contains(tb.Result.Summary, want) {
			t.Errorf("%q: %+v", votes, tb.Result)
		}
	}
	tb := begin(t, front)
	tb.send(France, "SET DRAW")
	tb.send(Germany, "SET DRAW")
	tb.Resign("england")
	if tb.Result == nil || engine.JoinRoles(tb.Result.Drawn) != "france, germany" {
		t.Errorf("after the last objector resigned: %+v", tb.Result)
	}
}

func TestCivilDisorder(t *testing.T) {
	tb := begin(t, front)
	tb.send(France, "A Mar - Gas; PHASE F1902R; A Bur - Par")
	tb.Resign("france")
	tb.at("Fall 1902 moves", England, Germany)
	tb.send(Germany, attack)
	tb.has(tb.step(), "A Mar H\n", "Disband A Bur\nWaive\n")
	tb.at("Spring 1903 moves", England, Germany)
}

func TestEndings(t *testing.T) {
	const seventeen = `
phase = "%s"
%s
[units]
france = ["A Bur"]
turkey = ["A Con", "A Gal"]
[centres]
france = ["Par", "Mar", "Bre", "Spa", "Por", "Lon", "Lvp", "Edi", "Bel", "Hol", "Den", "Nwy", "Swe", "Kie", "Ber", "Tun", "Stp"]
turkey = ["Con", "Ank", "Smy", "Bul", "Gre", "Ser", "Rum", "Sev", "Mos", "War", "Bud", "Tri", "Ven", "Rom", "Nap", "Mun"]`
	for c, want := range map[[4]string]string{
		{"F1910M", "", "A Bur - Mun", "PASS"}:                 "France wins in 1910, with 18 centres.",
		{"S1910M", "", "A Bur - Mun", "PASS"}:                 "",
		{"F1910M", "last_year = 1910", "PASS", "PASS"}:        "France wins, with the most centres (17) at the end of 1910, the last year.",
		{"F1910M", "last_year = 1910", "PASS", "A Gal - Vie"}: "France and Turkey draw, with the most centres (17 each) at the end of 1910, the last year.",
		{"F1910M", "last_year = 1911", "PASS", "PASS"}:        "",
	} {
		tb := begin(t, fmt.Sprintf(seventeen, c[0], c[1]))
		tb.send(France, c[2])
		tb.send(Turkey, c[3])
		tb.step()
		if (tb.Result != nil) != (want != "") || want != "" && tb.Result.Summary != want {
			t.Errorf("%q: %+v", c, tb.Result)
		}
	}
}

func TestMistakesInAPositionAreNamedByLine(t *testing.T) {
	_, centres, _ := strings.Cut(front, "[centres]")
	for change, want := range map[[2]string]string{
		{`"F1902M"`, `"Midsummer"`}:              `line 2: "Midsummer" is not a phase`,
		{`"A Mar"`, `"A Bur"`}:                   "line 4: Burgundy has two units",
		{`"F Mao"`, `"F Spa"`}:                   `line 4: "F Spa" needs a coast`,
		{`"F Nth"`, `"A Nth"`}:                   "line 5: no army can stand in North Sea",
		{`"A Lon"`, `"Lon"`}:                     `line 6: "Lon" must start with A or F`,
		{`england = ["A`, `wales = ["A`}:         `line 6: "wales" is not a power`,
		{`"Kie"`, `"Ruh"`}:                       "line 9: Ruhr is not a supply centre",
		{`["Lon"]`, `["Par"]`}:                   "Paris is listed twice",
		{`["Lon"]`, `["Nor"]`}:                   `line 10: in "Nor": "Nor" could be`,
		{`[centres]`, `[centers]`}:               "line 7: \"centers\" is not a setting here; did you mean centres?",
		{`[units]`, "last_year = 1901\n[units]"}: "line 3: the last year must be from 1902",
		{`[units]`, "[dislodged]\nitaly = [{unit = \"A Bur\", retreats = [\"Par\"]}]\n[units]"}: "line 4: units are dislodged only in a retreat phase",
		{"[centres]" + centres, ""}: "centres is missing",
	} {
		_, err := Rules{}.Open(engine.Setup{Version: 1, Roles: Rules{}.About().Roles, Scenario: []byte(strings.Replace(front, change[0], change[1], 1))})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v\nwant %s", change, err, want)
		}
	}
}

func TestAGameCanBeginAtAnyRealPosition(t *testing.T) {
	for i, c := range publicCases(t, "games.jsonl") {
		if i%9 > 0 {
			continue
		}
		dated, err := until(c.line, 1950)
		if err != nil && !strings.Contains(err.Error(), "has won already") {
			t.Fatalf("%s: %v", c.ID, err)
		} else if err != nil {
			continue
		}
		phase, want := c.read(usual.lexicon, keepFirst(new(error)))
		if g := begin(t, string(dated)).game.(*game); g.phase != phase || g.lastYear != 1950 || !samePosition(g.pos, want) {
			t.Errorf("%s begins as\n%s", c.ID, dated)
		}
	}
}

// playOut has the bot play some powers and chance the rest.
func playOut(t *testing.T, scenario []byte, seed uint64, bots ...*Power) *testGame {
	tb := begin(t, string(scenario))
	rng := rand.New(rand.NewPCG(seed, 7))
	for tb.Result == nil {
		for _, role := range tb.Status().WaitingFor {
			v := tb.View(role).(*View)
			if tb.Result != nil {
				break
			} else if !slices.Contains(bots, v.Power) {
				_, _ = tb.Play(role, append(v.Random(rng), "SET NODRAW"), nil)
				continue
			}
			orders := v.Bot(rng, engine.Plain)
			said := describe(v.Check(orders))
			_, _ = tb.Play(role, orders, nil)
			if tb.Status().Awaits(role) || strings.Contains(said, "matches none") {
				t.Fatalf("seed %d: %s", seed, said)
			}
		}
		if tb.Result == nil {
			_, _ = tb.Expire(nil)
		}
	}
	return tb
}

func TestTheBotBeatsChance(t *testing.T) {
	scenario, _ := until(standard, 1908)
	for _, power := range europe.Powers {
		if tb := playOut(t, scenario, uint64(power.Index()), power); !slices.Contains(tb.Result.Winners, power.Role()) {
			t.Errorf("as %s: %s", power, tb.Result.Summary)
		}
	}
}

func TestBotsFinishAGame(t *testing.T) {
	for seed := range uint64(3) {
		tb := playOut(t, standard, seed, europe.Powers...)
		t.Log(tb.Result.Summary)
		if tb.Phase.Year() > 1951 || len(tb.Status().Eliminated) == 0 {
			t.Errorf("seed %d: %s", seed, tb.Result.Summary)
		}
	}
}

// With nothing ever to decide again, the years would be skipped without end.
func TestAGameInWhichNobodyCanMoveAgainIsDrawn(t *testing.T) {
	const stranded = `
phase = "F1905M"
%s
[units]
france = ["A Bur"]
[centres]
england = ["%s", "Nwy"]
germany = ["Hol"]`
	for c, want := range map[[2]string]string{
		{"", "Bel"}:                 "England and Germany draw in 1905, since no power in play has a unit or can build one.",
		{"last_year = 1907", "Bel"}: "England wins, with the most centres (2) at the end of 1907, the last year.",
		{"", "Lon"}:                 "",
	} {
		tb := begin(t, fmt.Sprintf(stranded, c[0], c[1]))
		tb.step()
		if (tb.Result != nil) != (want != "") || want != "" && tb.Result.Summary != want {
			t.Errorf("%q: %+v", c, tb.Result)
		}
	}
}

func samePosition(a, b *position) bool {
	sameOwner := func(p *Place) bool { return a.holder(p) == b.holder(p) }
	return slices.Equal(a.units, b.units) && fmt.Sprint(a.retreats) == fmt.Sprint(b.retreats) && len(only(europe.Centres, sameOwner)) == 34
}
