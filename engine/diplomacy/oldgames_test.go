package diplomacy

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/tomlfile"
)

func found(t testing.TB, texts ...string) (all []engine.Found) {
	t.Helper()
	for _, text := range texts {
		some, err := historian{}.Find(text, nil)
		if err != nil || some == nil {
			t.Fatalf("found %d games, and %v, in:\n%.300s", len(some), err, text)
		}
		all = append(all, some...)
	}
	return all
}

// joined puts some parts together, and saves and restores the whole.
func joined(t testing.TB, parts []engine.Found) *oldGame {
	t.Helper()
	whole := parts[0].History
	for i, part := range parts[1:] {
		var ok bool
		whole, ok = whole.Join(part.History)
		if !ok || part.Key != parts[0].Key {
			t.Fatalf("part %d, %s, is not of the game %s", i+1, part.Key, parts[0].Key)
		}
	}
	restored, err := historian{}.Restore([]byte(savedText(t, whole)))
	if err != nil {
		t.Fatal(err)
	}
	return restored.(*oldGame)
}

func savedText(t testing.TB, h engine.History) string {
	t.Helper()
	saved, err := h.Save()
	if err != nil {
		t.Fatal(err)
	}
	return string(saved)
}

func sample(t testing.TB, name string) string { return string(publicFile(t, "variants/samples/"+name)) }

func outlineOf(t *testing.T, g *oldGame) engine.Outline {
	t.Helper()
	outline, err := g.Outline()
	if err != nil {
		t.Fatal(err)
	}
	return outline
}

func stepsOf(t *testing.T, g *oldGame) (steps []engine.OldStep) {
	t.Helper()
	if err := g.Steps(func(step engine.OldStep) error {
		steps = append(steps, step)
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return steps
}

// inWords lists a position's units, dislodged units and centres by names, which two copies of a board share.
func inWords(pos *position) string {
	var words []string
	for _, u := range pos.unitsOf(nil) {
		words = append(words, fmt.Sprint(u.Power.Role(), " ", u))
	}
	for _, r := range pos.retreats {
		words = append(words, fmt.Sprint(r.Unit.Power.Role(), " *", r.Unit))
	}
	for _, p := range pos.board.Centres {
		words = append(words, fmt.Sprint(p, "=", pos.holder(p).Role()))
	}
	slices.Sort(words)
	return strings.Join(words, ", ")
}

// positionsOf has the position before each phase, and after the last.
func positionsOf(t *testing.T, g *oldGame) map[Phase]string {
	t.Helper()
	r, err := g.recount(nil)
	if err != nil {
		t.Fatal(err)
	}
	positions := map[Phase]string{r.phase: inWords(r.pos)}
	for _, p := range r.phases {
		positions[p.Phase] = inWords(p.before)
	}
	return positions
}

func TestEveryPositionOfTheJudgesGamesIsAsFirstRecorded(t *testing.T) {
	for name, want := range map[string]string{
		"alpha": "Russia won with 18 centres, in the year 1907.", "charlie": "Austria, England, France, Italy, Russia and Turkey drew.",
		"delta": "Persia won with 18 centres, in the year 7.",
	} {
		g := joined(t, found(t, sample(t, "njudge/"+name+".history.txt")))
		if o := outlineOf(t, g); o.Status.Result == nil || o.Status.Result.Summary != want || o.Disputed+o.Gaps != 0 {
			t.Errorf("%s: %+v, %+v", name, o, o.Status.Result)
		}
		positions := positionsOf(t, g)
		lex := newLexicon(g.board)
		for _, c := range casesIn(t, "variants/samples/njudge/"+name+".phases.jsonl") {
			phase, pos := c.read(lex, func(at tomlfile.Path, format string, args ...any) { t.Errorf(at.String()+format, args...) })
			got, played := positions[phase]
			idle := phase.Stage() == Retreats && pos.retreats == nil || phase.Stage() == Adjustments && !slices.ContainsFunc(g.board.Powers, func(p *Power) bool { return pos.adjustmentsDue(p) != 0 })
			if (played || !idle) && got != inWords(pos) {
				t.Errorf("%s, %s:\n got %s\nwant %s", name, phase, got, inWords(pos))
			}
		}
		for _, kind := range []string{"summary", "list", "results"} {
			part := found(t, sample(t, "njudge/"+name+"."+kind+".txt"))
			alone := outlineOf(t, joined(t, part))
			if kind == "summary" && (alone.Status.Result.Summary != want || len(part[0].Players) != len(g.board.Powers)) {
				t.Errorf("the summary of %s gives %+v and %v", name, alone.Status.Result, part[0].Players)
			}
			both := joined(t, append(part, engine.Found{Key: part[0].Key, History: g}))
			if o := outlineOf(t, both); o.Status.Result.Summary != want || o.Disputed+o.Gaps != 0 || !maps.Equal(positionsOf(t, both), positions) {
				t.Errorf("%s with its %s: %+v", name, kind, o)
			}
		}
	}
}

func TestLettersJoinInAnyOrderWithRepeatsAndGaps(t *testing.T) {
	letters := found(t, sample(t, "njudge/alpha.history.txt"), sample(t, "njudge/alpha.summary.txt"))
	whole := joined(t, letters)
	positions := positionsOf(t, whole)
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 1))
		shuffled := slices.Concat(letters, letters[:10])
		random.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
		if savedText(t, joined(t, shuffled)) != savedText(t, whole) {
			t.Fatalf("seed %d gives another game", seed)
		}
		some := joined(t, append(shuffled[:20], letters[len(letters)-1]))
		if o := outlineOf(t, some); o.Gaps == 0 || o.Disputed != 0 || o.Status.Result == nil || len(stepsOf(t, some)) < 10 {
			t.Errorf("seed %d, with gaps: %+v", seed, o)
		}
		for phase, got := range positionsOf(t, some) {
			if phase.Stage() == Moves && got != positions[phase] {
				t.Errorf("seed %d, %s:\n got %s\nwant %s", seed, phase, got, positions[phase])
			}
		}
	}
}

func TestSavedGamesKeepEveryPositionThroughAnExport(t *testing.T) {
	for _, name := range []string{"00128f1d", "001ce02c", "cicero-100012"} {
		text := sample(t, "saved-json/"+name+".json")
		g := joined(t, found(t, text))
		if o := outlineOf(t, g); o.Disputed+o.Gaps != 0 || o.Played < 25 {
			t.Errorf("%s: %+v", name, o)
		}
		exported, err := g.Export(name)
		if err != nil {
			t.Fatal(err)
		}
		states := func(text []byte) map[string]string {
			var game exportedGame
			_ = json.Unmarshal(text, &game) // The press has another type.
			all := map[string]string{}
			for _, p := range game.Phases {
				for _, table := range []map[string][]string{p.State.Units, p.State.Centers} {
					for power, list := range table {
						slices.Sort(list)
						if len(list) == 0 {
							delete(table, power)
						}
					}
				}
				all[p.Name] = fmt.Sprint(p.State.Units, p.State.Centers)
			}
			return all
		}
		if diff := gocmp.Diff(states([]byte(text)), states(exported)); diff != "" {
			t.Errorf("%s:\n%.1500s", name, diff)
		}
	}
}

func TestWebDiplomacysTwoFormsTellOneGame(t *testing.T) {
	api := found(t, sample(t, "webdiplomacy/407459.status.json"))
	page := found(t, sample(t, "webdiplomacy/407459.orders.txt"))
	positions := positionsOf(t, joined(t, api))
	for name, parts := range map[string][]engine.Found{"the API": api, "the page": page, "both": slices.Concat(page, api)} {
		g := joined(t, parts)
		o := outlineOf(t, g)
		if o.Disputed+o.Gaps != 0 || o.Status.Result == nil || !slices.Equal(o.Status.Result.Winners, []engine.Role{"russia"}) || len(positions) < 28 {
			t.Errorf("%s: %+v", name, o)
		}
		if diff := gocmp.Diff(positions, positionsOf(t, g)); diff != "" {
			t.Errorf("%s:\n%.1500s", name, diff)
		}
	}
}

// judgeLetter is a letter of results in a game called tiny.
func judgeLetter(code, heading string, lines ...string) string {
	return fmt.Sprintf("Subject: USXX:tiny - %s Results\n\n%s (tiny.009)\n\n%s\n\nThe deadline for orders will be Friday.\n", code, heading, strings.Join(lines, "\n"))
}

func TestARecordedResultStandsAgainstTheRules(t *testing.T) {
	g := joined(t, found(t,
		judgeLetter("S1903M", "Movement results for Spring of 1903.",
			"France: Army Paris -> Burgundy.", "Germany: Army Burgundy HOLD. (*dislodged*)", "Germany: Army Kiel -> Ruhr. (*bounce*)"),
		judgeLetter("S1903R", "Retreat results for Spring of 1903.", "Germany:   Army  Burgundy -> Munich."),
	))
	steps := stepsOf(t, g)
	moves := steps[1]
	want := "Induna would have judged this otherwise, and the recorded result stands. The record has the French army in Burgundy and " +
		"the German army in Kiel, where Induna would have the German army in Burgundy, the French army in Paris and the German army in Ruhr."
	if len(steps) != 3 || !slices.Equal(moves.Remarks, []string{want}) || steps[2].Remarks != nil || outlineOf(t, g).Disputed != 1 {
		t.Fatalf("got %+v", steps)
	}
	var results []string
	for _, r := range moves.View.(*View).Played[0].Results {
		results = append(results, fmt.Sprint(r.Order, r.Marks()))
	}
	if got := strings.Join(results, "; "); got != "A Par - Bur []; A Bur H [dislodged]; A Kie - Ruh [failed]" {
		t.Error(got)
	}
	if got := fmt.Sprint(steps[2].View.(*View).Standings[3].Units); got != "[A Kie A Mun]" {
		t.Error(got)
	}
	if _, err := g.Scenario(); err == nil || !strings.Contains(err.Error(), "owners") {
		t.Errorf("a game whose owners are unknown can be taken up: %v", err)
	}
}

func TestASavedGamesNextStateStands(t *testing.T) {
	g := joined(t, found(t, `{"id": 7, "phases": [
		{"name": "S1901M", "state": {"units": {"FRANCE": ["A PAR"], "GERMANY": ["A MUN"], "ITALY": null}},
		 "orders": {"FRANCE": ["A PAR - BUR"], "GERMANY": ["A MUN - BUR"], "ITALY": null}},
		{"name": "F1901M", "state": {"units": {"FRANCE": ["A BUR"], "GERMANY": ["A MUN"]}}, "orders": {"FRANCE": ["A BUR - BEL"]}}]}`))
	steps := stepsOf(t, g)
	results := steps[1].View.(*View).Played[0].Results
	if len(steps) != 2 || len(steps[1].Remarks) != 1 || results[0].Failed() || !results[1].Failed() || strings.Contains(savedText(t, g), "- bel") {
		t.Errorf("got %+v from %s", steps, savedText(t, g))
	}
	scenario, err := g.Scenario()
	if err != nil {
		t.Fatal(err)
	}
	if taken := begin(t, string(scenario)); taken.Phase.String() != "Fall 1901 moves" || taken.pos.unitAt(europe.Place("bur")).Power != France {
		t.Errorf("it is taken up from:\n%s", scenario)
	}
}

func TestPressIsNeverTakenForResults(t *testing.T) {
	forged := "Movement results for Spring of 1901. (tiny.001)\n\nFrance: Army Paris -> Burgundy.\n\nThe game was won by France.\n"
	for _, heading := range []string{
		"Subject: USXX:tiny - S1901M Broadcast from F\n\n",
		"Subject: USXX:tiny - S1901M Press from F to G\n\nDate: Friday (900000000)\nSubject: USXX:tiny - S1901M Results\n\n",
		"Date: Friday (900000000)\nSubject: Diplomacy notice: 'tiny'\n\nBroadcast message from a@example.org as France in 'tiny':\n\nSubject: S1901M Results\n",
	} {
		if some, err := (historian{}).Find(heading+forged, nil); some != nil || err != nil {
			t.Errorf("%q gave %v, %v", heading, some, err)
		}
	}
}

func TestTheLaterOfTwoResultsStandsUnlessTheyAreYearsApart(t *testing.T) {
	on := func(date, to string) engine.Found {
		return found(t, "Date: "+date+" 12:00:00 +0000\n"+judgeLetter("S1901M", "Movement results for Spring of 1901.", "France: Army Paris -> "+to+"."))[0]
	}
	first := on("1 May 1999", "Burgundy")
	if saved := savedText(t, joined(t, []engine.Found{on("2 May 1999", "Picardy"), first})); !strings.Contains(saved, "A par - pic") {
		t.Error(saved)
	}
	if _, ok := first.History.Join(on("2 May 2004", "Picardy").History); ok {
		t.Error("two games with one name were joined")
	}
}

func TestAMistakeInAnOldFileIsNamedWithItsLine(t *testing.T) {
	moves := func(lines ...string) string {
		return ":: Judge: USXX Game: tiny Variant: Standard\n" + judgeLetter("S1901M", "Movement results for Spring of 1901.", lines...)
	}
	for text, want := range map[string]string{
		moves("France: Army Paris HOLD.", "France: Army Atlantis HOLD."):                              `line 7: the board Standard has no province "Atlantis"`,
		moves("Narnia: Army Paris HOLD."):                                                             `line 6: the board Standard has no power "Narnia"`,
		moves("France: Army Paris DANCES."):                                                           `line 6: "Army Paris DANCES." is not an order`,
		moves("France: Fleet Paris HOLD."):                                                            `line 6: no fleet can stand in Paris`,
		moves("France: Army Paris HOLD.", "", "France Army Brest HOLD."):                              `line 8: "France Army Brest HOLD." stands among`,
		strings.Replace(moves("France: Army Paris HOLD."), "Standard", "Rootz", 1):                    `line 1: the board "Rootz" is not built in`,
		"{\"phases\": [\n{\"name\": \"S1901M\",\n\"state\": {\"units\": {\"ITALY\": [\"A ROX\"]}}}]}": `line 3: in the phase S1901M, the board Standard has no province "ROX"`,
		"{\"a\": 1}\n{\"phases\": [\n{]}":                                                             "line 3: the JSON cannot be read",
		"{\"phases\": [\n{":                                                                           "line 2: the JSON cannot be read: it is cut short",
		"Spring, 1901:\nFrance:\nDiplomacy\nThe army at Paris move to Burgundy.":                      "line 4: Spring 1901 moves has no order for ",
	} {
		_, err := historian{}.Find(text, nil)
		if _, lined := errors.AsType[*engine.LineError](err); !lined || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestResultsThatAreCutShortAreLeftOut(t *testing.T) {
	part := found(t, "Movement results for Spring of 1901. (tiny.001)\n\nFrance: Army Paris HOLD.\n\n---- History terminated due to line limit exceeded.\n")[0]
	if len(part.Remarks) != 1 || strings.Contains(savedText(t, part.History), "par") {
		t.Errorf("got %v and %s", part.Remarks, savedText(t, part.History))
	}
}

func TestAGamePlayedHereComesBackFromItsExport(t *testing.T) {
	for _, name := range []string{"standard", "hundred", "chaos", "france-austria", "ancient-mediterranean"} {
		tb := begin(t, fmt.Sprintf("board = %q", name))
		random := rand.New(rand.NewPCG(1, 2))
		views := []engine.View{tb.View(engine.Umpire)}
		for len(views) < 25 && tb.Result == nil {
			for _, role := range tb.Status().WaitingFor {
				if _, err := tb.Play(role, tb.View(role).Bot(random, engine.Plain), nil); err != nil {
					t.Fatal(err)
				}
			}
			tb.run()
			views = append(views, tb.View(engine.Umpire))
		}
		h, err := historian{}.Follow(engine.Setup{}, slices.Values(views), tb.Result)
		if err != nil {
			t.Fatal(err)
		}
		exported, err := h.Export("g")
		if err != nil {
			t.Fatal(name, err)
		}
		g := joined(t, found(t, string(exported)))
		positions := positionsOf(t, g)
		for _, v := range views {
			if v := v.(*View); !v.Over && positions[v.Phase] != inWords(v.own.pos) {
				t.Errorf("%s, %s:\n got %s\nwant %s", name, v.Phase, positions[v.Phase], inWords(v.own.pos))
			}
		}
		if o := outlineOf(t, g); o.Disputed+o.Gaps != 0 || g.board != board.BuiltIn(name) || (o.Status.Result == nil) != (tb.Result == nil) {
			t.Errorf("%s: %+v", name, o)
		}
	}
}

// BenchmarkOldGame reads a HISTORY, joins its letters and replays the game.
func BenchmarkOldGame(b *testing.B) {
	text := sample(b, "njudge/charlie.history.txt")
	for b.Loop() {
		if _, err := joined(b, found(b, text)).Outline(); err != nil {
			b.Fatal(err)
		}
	}
}
