package archive

import (
	"bytes"
	"fmt"
	"html"
	"image"
	"image/draw"
	_ "image/png"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	_ "golang.org/x/image/webp"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// begin starts a game of any rules, whose players are named after their roles.
func (c *club) begin(name string, seed byte, setup engine.Setup) *game {
	rules, err := c.Rules.Find(setup.Rules)
	must(c.t, err)
	about := rules.About()
	setup.Version = about.Version
	if setup.Scenario == nil {
		setup.Scenario = about.Scenario
	}
	setup.Roles = about.Roles
	if about.Boards != nil {
		setup.Roles = about.BoardOf(setup.Scenario).Roles
	}
	g := &game{t: c.t, Record: record.Record{View: record.Private, Club: c.Club, Name: name, Setup: setup}}
	for _, role := range setup.Roles {
		g.Players = append(g.Players, record.Player{Role: role, Name: "Player of " + string(role)})
	}
	loaded, err := rules.Open(setup)
	must(c.t, err)
	match, first, err := engine.Begin(loaded, setup, engine.Digest{seed}, time.Date(2027, 1, 1, 9, 0, 0, 0, time.UTC))
	must(c.t, err)
	g.match = match
	g.Entries = []record.Entry{{Entry: first}}
	g.Seeds = match.Seeds()
	g.Status = match.State.Status()
	c.games[name] = g
	return g
}

// playDiplomacy has the plain bot play a game to its end, which the scenario must set.
func (c *club) playDiplomacy(name, scenario string) *game {
	g := c.begin(name, 1, engine.Setup{Rules: "diplomacy", Scenario: []byte(scenario)})
	g.playSealed()
	return g
}

func (g *game) playSealed() {
	for !g.Status.Over() {
		for _, role := range g.Status.WaitingFor {
			g.order(role, g.match.BotOrders(role, engine.Plain)...)
		}
		g.do(engine.Act{Kind: engine.ActRun}, nil)
	}
}

// fullZuluWar plays a game with battles that lasts all 15 turns.
func (c *club) fullZuluWar(name string) {
	for seed := range byte(100) {
		g := c.begin(name, seed, engine.Setup{Rules: "zuluwar", SetUpStep: true})
		g.play(100)
		if g.Status.Turn == 15 && len(g.Entries) > 30 {
			return
		}
	}
	c.t.Fatal("no game lasted")
}

// gameFiles builds the site, and returns the files in one game's folder.
func (c *club) gameFiles(name string) map[string]string {
	c.build()
	return c.folderOf(name)
}

func (c *club) folderOf(name string) map[string]string {
	files := map[string]string{}
	for path, text := range c.files() {
		if file, ok := strings.CutPrefix(path, "games/"+name+"/"); ok {
			files[file] = text
		}
	}
	return files
}

// replayText joins the pages of a replay.
func replayText(files map[string]string) string {
	text := files["index.html"]
	for n := 2; files[fmt.Sprintf("part-%d.html", n)] != ""; n++ {
		text += files[fmt.Sprintf("part-%d.html", n)]
	}
	return text
}

// expect checks that a text has each phrase, or lacks one that starts with !.
func expect(t testing.TB, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if bare, absent := strings.CutPrefix(phrase, "!"); strings.Contains(text, bare) == absent {
			t.Errorf("want %q in:\n%.2500s", phrase, text)
		}
	}
}

func matches(pattern, text string) (all []string) {
	for _, found := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		all = append(all, html.UnescapeString(found[1]))
	}
	return all
}

func (c *club) comment(game string, comments ...record.Comment) {
	c.Commentary = func(name string) ([]record.Comment, error) {
		if name != game {
			return nil, nil
		}
		return comments, nil
	}
}

func TestAStepsLayersMakeExactlyItsMap(t *testing.T) {
	c := newClub(t)
	for _, g := range []*game{c.playDiplomacy("dip", "board = 'standard'\nlast_year = 1902"), c.start("zulu", 3, "Zola", "Anne")} {
		if !g.Status.Over() {
			g.play(4)
			g.do(engine.Act{Kind: engine.ActResign, Role: "zulu"}, nil)
		}
		files := c.gameFiles(g.Name)
		sections := strings.Split(replayText(files), `<section class="step"`)
		stacks := matches(`<label class="layers"(.*)</label>`, sections[len(sections)-1])
		roles := append([]engine.Role{engine.Umpire}, g.Setup.Roles...)
		for i, stack := range stacks {
			want, err := games.Kits()[g.Setup.Rules].Rasters["map.png"](g.match.State.View(roles[i]))
			must(t, err)
			got := image.NewRGBA(want.Rect)
			names := matches(`src="([^"]+)"`, stack)
			for _, name := range append(names[1:], names[0]) {
				layer, _, err := image.Decode(strings.NewReader(files[name]))
				must(t, err)
				draw.Draw(got, got.Rect, layer, image.Point{}, draw.Over)
			}
			whole := image.NewRGBA(want.Rect)
			draw.Draw(whole, whole.Rect, want, image.Point{}, draw.Src)
			if !bytes.Equal(got.Pix, whole.Pix) || len(names) < 2 {
				t.Errorf("%s: the layers %v are not the last map of %q", g.Name, names, roles[i])
			}
		}
		if len(stacks) != map[string]int{"dip": 1, "zulu": 3}[g.Name] {
			t.Errorf("%s has %d maps at its last step", g.Name, len(stacks))
		}
	}
}

func TestNoTwoStepsHaveOneTitle(t *testing.T) {
	c := newClub(t)
	g := c.begin("g", 1, engine.Setup{Rules: "zuluwar", SetUpStep: true})
	g.order("british", "SET PROBE ASK", "PASS")
	g.order("zulu", "PASS")
	g.order("british", "MOVE Wood 2 3")
	g.order("british", "FIGHT ALL")
	table := c.startTable()
	for _, line := range []string{"ROLL d6", "SEAL plan: Omaha", "ROLL d6"} {
		table.order("north", line)
	}
	for name, want := range map[string][]string{
		"g":    {"Set-up: the British", "Turn 1: the British", "the British, after a probe"},
		"desk": {"North rolls (1)", "North seals\n", "North rolls (2)"},
	} {
		titles := matches(`<option[^>]*>([^<]*)`, c.gameFiles(name)["index.html"])
		expect(t, strings.Join(titles, "\n"), want...)
		if len(slices.Compact(slices.Sorted(slices.Values(titles)))) != len(titles) {
			t.Errorf("%s has the steps %q", name, titles)
		}
	}
}

func TestDiplomacysPagesHaveNoDiceAndOneView(t *testing.T) {
	c := newClub(t)
	c.playDiplomacy("dip", "board = 'standard'\nlast_year = 1902")
	files := c.gameFiles("dip")
	expect(t, files["index.html"], "!Were the dice fair", "!rolled no dice", "!Whole truth", "Centres, year by year", "<th>1901</th><th>1902</th>")
	if files["dice.html"] != "" {
		t.Error("it has a page of dice")
	}
}

// listingOf draws a game, and returns what the club's lists are told of it.
func (c *club) listingOf(g record.GameVersion) templates.Listing {
	f, err := openFolder(c.t.TempDir())
	must(c.t, err)
	defer f.close()
	frame, err := c.frame(gameFolder(g.Name), g)
	must(c.t, err)
	plan, err := c.plan(frame, g)
	must(c.t, err)
	w := &gameWriter{folder: f, gameManifest: gameManifest{Files: map[string]int{}}}
	must(c.t, plan.write(w))
	return w.Listing
}

func TestAListingHasItsScenarioAndOpenings(t *testing.T) {
	c := newClub(t)
	c.playDiplomacy("duel", "board = 'france-austria'\nlast_year = 1901")
	c.begin("usual", 1, engine.Setup{Rules: "zuluwar"})
	c.begin("old", 1, engine.Setup{Rules: "zuluwar", Scenario: c.Rules[0].About().Variants["1879"]})
	running := c.begin("running", 1, engine.Setup{Rules: "diplomacy"})
	running.order("france", "A Par - Bur")
	running.do(engine.Act{Kind: engine.ActRun}, nil)
	for name, want := range map[string]string{"duel": "France v Austria 2", "usual": " 0", "old": "The invasion of Zululand, 1879 0", "running": " 0"} {
		if l := c.listingOf(record.GameVersion{Name: name}); fmt.Sprint(l.Scenario, " ", len(l.Openings)) != want {
			t.Errorf("%s: got %q and %v, want %s", name, l.Scenario, l.Openings, want)
		}
	}
}

func TestAGameLinksToItsTournamentAndToTheGameItTookUp(t *testing.T) {
	c := newClub(t)
	c.start("g", 1, "Zola", "Anne")
	c.build()
	list := c.list()
	list[0].Version += "+"
	list[0].Tournament = "Spring"
	list[0].Continues = "Alpha"
	_, err := c.Build(t.Context(), list, c.tables)
	must(t, err)
	expect(t, c.files()["games/g/index.html"], `href="../../tournaments/spring.html">Tournament: Spring`, `href="../../games/alpha/index.html">It began as Alpha`)
}

func TestABotThatTakesOverIsNamed(t *testing.T) {
	for _, former := range [][]record.Stint{nil, {{Name: "Anne"}}} {
		c := newClub(t)
		g := c.start("g", 1, "Zola", "")
		g.Players[1].Former = former
		g.do(engine.Act{Kind: engine.ActReplace, Role: "british"}, nil)
		expect(t, c.gameFiles("g")["index.html"], "the bot took over the British", "!a new player")
	}
}

func TestCommentaryIsAtItsStepAndStatementsAfterTheLast(t *testing.T) {
	c := newClub(t)
	g := c.start("g", 1, "Zola", "Anne")
	g.play(3)
	g.do(engine.Act{Kind: engine.ActResign, Role: "zulu"}, nil)
	c.build()
	c.comment("g",
		record.Comment{Statement: true, Author: "Zola", Role: "zulu", Lines: []string{"Write to zola@example.org."}},
		record.Comment{Step: 2, Author: "<b>Mona", Lines: []string{"This line is as long as a mail program lets one be, and so it", "goes on.", "", "<i>Rash."}},
		record.Comment{Step: 99, Lines: []string{"Astray."}},
	)
	page := c.gameFiles("g")["index.html"]
	steps := strings.Split(page, `<section class="step"`)[1:]
	expect(t, steps[1], "!Commentary", "!statements")
	expect(t, steps[2], "step 2,", "Commentary by <bdi>&lt;b&gt;Mona", "so it goes on.</p>", ">&lt;i&gt;Rash.</p>", "!Write to")
	expect(t, steps[4], "Astray.", "the club's host", "The players' statements", "<bdi>Zola</bdi>, Zulu", "Write to")
	for name, text := range c.files() {
		if strings.Contains(text, "zola@") {
			t.Errorf("%s has an address", name)
		}
	}
}

func TestZuluWarsChartEndsWithItsResult(t *testing.T) {
	c := newClub(t)
	g := c.start("g", 3, "Zola", "Anne")
	g.play(100)
	page := c.gameFiles("g")["index.html"]
	_, chart, _ := strings.Cut(page, `id="chart"`)
	points := matches(`<td>([\d.]+)</td></tr>`, chart)
	expect(t, g.Status.Result.Summary, points...)
	expect(t, page, "Points, turn by turn", fmt.Sprintf("<th>%d</th></tr>", g.Status.Turn), "<th>Start</th><th>1</th>")
	if len(points) != 2 {
		t.Errorf("the chart ends with %v", points)
	}
}

// ownReplay is a club's template that knows nothing of parts, layers or scripts.
const ownReplay = `{{define "site replay"}}<!doctype html><html><head><title>Ours</title></head><body><a href="dice.html">Dice</a>
<form id="controls" data-first="0" hidden><button type="button" id="back">-</button><button type="button" id="on">+</button>
<select id="step">{{range .Moments}}<option>{{words "past title" .}}</option>{{end}}</select>
{{range (index .Moments 0).Views}}<input type="radio" name="view" value="{{.Role}}">{{end}}</form>
{{range .Moments}}<section class="step"><h2 class="title">step {{.Game.Audit.Step}},</h2>
{{range $i, $view := .Views}}<div class="view"{{if $i}} hidden{{end}}>{{.HTML}}</div>{{end}}</section>{{end}}</body></html>{{end}}`

func (c *club) useOwnReplay() {
	pages, err := games.Kits().Load(fstest.MapFS{"ours.html": {Data: []byte(ownReplay)}})
	must(c.t, err)
	c.Pages = pages
}

func TestAClubsOwnReplayStaysOnePage(t *testing.T) {
	c := newClub(t)
	g := c.start("g", 3, "Zola", "Anne")
	g.play(100)
	if c.gameFiles("g")["part-2.html"] == "" {
		t.Fatal("the game is too short to have parts")
	}
	c.useOwnReplay()
	files := c.gameFiles("g")
	expect(t, files["index.html"], fmt.Sprintf("step %d,", g.match.Proof.Step), "replay.js", "!data-same")
	expect(t, fmt.Sprint(slices.Sorted(maps.Keys(files))), "dice.html", "!part-")
}

func TestAFinishedGameInFogHasItsOpeningsAndChartAndARunningOneNeither(t *testing.T) {
	c := newClub(t)
	g := c.begin("g", 1, engine.Setup{Rules: "diplomacy", Scenario: []byte("board = 'france-austria'\nlast_year = 1902"), Options: engine.Options{Fog: true}})
	for range 3 {
		g.order("france", g.match.BotOrders("france", engine.Plain)...)
		g.do(engine.Act{Kind: engine.ActRun}, nil)
	}
	expect(t, replayText(c.gameFiles("g")), `!id="chart"`)
	g.playSealed()
	expect(t, replayText(c.gameFiles("g")), `id="chart"`)
	if l := c.listingOf(record.GameVersion{Name: "g"}); l.Openings["france"] == "" {
		t.Errorf("its openings are %v", l.Openings)
	}
}
