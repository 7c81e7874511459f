package archive

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

func (c *club) plant(files map[string]string) {
	for name, text := range files {
		must(c.t, os.MkdirAll(filepath.Dir(filepath.Join(c.Folder, name)), 0o700))
		must(c.t, os.WriteFile(filepath.Join(c.Folder, name), []byte(text), 0o600))
	}
}

// isAsIfNew checks that the site is what a first build would make, but for some files of its host's.
func (c *club) isAsIfNew(others map[string]string) {
	c.t.Helper()
	fresh := *c
	fresh.Folder = c.t.TempDir()
	fresh.build()
	want := fresh.files()
	maps.Copy(want, others)
	got := c.files()
	for _, name := range slices.Concat(slices.Collect(maps.Keys(want)), slices.Collect(maps.Keys(got))) {
		if got[name] != want[name] {
			c.t.Fatalf("%s is\n%.3000s\nand not\n%.3000s", name, got[name], want[name])
		}
	}
}

func (c *club) update(gone ...string) {
	c.t.Helper()
	_, err := c.Update(c.t.Context(), Changes{Games: c.list(), GamesGone: gone})
	must(c.t, err)
}

func TestASiteOfTheFirstReleaseIsTakenOver(t *testing.T) {
	c := newClub(t)
	c.start("kept", 1, "Zola", "Anne")
	others := map[string]string{"CNAME": "ours", "players/photo.jpg": "ours", "games/kept/notes.txt": "ours"}
	c.plant(others)
	c.plant(map[string]string{
		manifestName: `{"files":{"index.html":3,"players/erased.html":3},"games":{
			"games/kept":{"listing":{"Name":"kept","Folder":"games/kept"},"files":{"games/kept/index.html":3,"games/kept/0a-map.png":3}},
			"games/gone":{"listing":{"Name":"gone","Folder":"games/gone"},"files":{"games/gone/index.html":3}}}}`,
		"index.html": "old", "players/erased.html": "old", "games/kept/index.html": "old", "games/kept/0a-map.png": "old", "games/gone/index.html": "old",
	})
	c.build()
	c.isAsIfNew(others)
}

func TestADamagedPageOrManifestIsMadeAgain(t *testing.T) {
	c := newClub(t)
	c.start("g", 1, "Zola", "Anne")
	c.build()
	c.plant(map[string]string{
		"players.html": strings.Replace(c.files()["players.html"], "Zola", "Zulu", 1), "honours.html": "",
		gamePart("games/g"): "{", shardPart(shardOf("index.html")): "[",
	})
	c.build()
	c.isAsIfNew(nil)
}

func TestAnUpdateNeedsTheSiteAsItWasLeft(t *testing.T) {
	c := newClub(t)
	g := c.start("g", 1, "Zola", "Anne")
	needsBuild := func(when string) {
		if _, err := c.Update(t.Context(), Changes{}); !errors.Is(err, ErrNeedsBuild) {
			t.Errorf("%s: %v", when, err)
		}
		c.build()
		c.update()
	}
	needsBuild("at first")
	g.play(1)
	other := *c
	other.build()
	needsBuild("after another's build")
	must(t, os.RemoveAll(c.Folder))
	needsBuild("with the folder gone")
}

func TestAKilledUpdateLeavesNoPageOfSomeoneErased(t *testing.T) {
	c := newClub(t)
	c.build()
	g := c.start("g", 1, "Zola", "Carol")
	// The manifest cannot be saved, which leaves the folder as a kill just before that would.
	blocker := filepath.Join(c.Folder, manifestFolder, "games")
	c.Progress = func(_, _ int) { must(t, os.WriteFile(blocker, nil, 0o600)) }
	if _, err := c.Update(t.Context(), Changes{Games: c.list()}); err == nil || !strings.Contains(c.files()["players.html"], "Carol") {
		t.Fatalf("the update gave %v", err)
	}
	c.Progress = nil
	must(t, os.Remove(blocker))
	g.Players[1].Name = "Player 2"
	c.build()
	c.isAsIfNew(nil)
}

// These use what the pages of the first release did.
const releasedPages = `
{{define "site top"}}<body>{{len .Site.Running}} in play.{{end}}
{{define "site index"}}{{template "site head" .}}{{template "site games" ($.Among .Site.Running)}}{{template "site games" ($.Among .Site.Finished)}}{{end}}
{{define "site players"}}{{range .Site.Players}}{{.Name}} has {{len .Games}}. {{end}}{{end}}
{{define "site player"}}{{with .Player}}{{.Name}} won {{.Won}} of{{range .Games}} {{.Name}} at turn {{.Status.Turn}}{{end}}{{end}}{{end}}
{{define "site club dice"}}{{template "site charts" .Site.Dice}}{{end}}
{{define "site standings"}}{{range .Site.Ladders}}{{range .Rungs}}{{template "site name" ($.Named .Name)}}{{end}}{{end}}{{len .Site.Standings}}{{end}}
{{define "site tournaments"}}{{range .Site.Tournaments}}{{.Page}} {{len .Table}}{{end}}{{end}}
{{define "site tournament"}}{{range .Tournament.Rounds}}{{range .}}{{template "site game link" ($.Called .Game)}}{{end}}{{end}}{{end}}`

func TestAClubsOwnPagesStillListEverythingAndStayCurrent(t *testing.T) {
	c := newClub(t)
	pages, err := games.Kits().Load(fstest.MapFS{"ours.html": {Data: []byte(releasedPages)}})
	must(t, err)
	c.Pages = pages
	c.tables.Ladders = []templates.Ladder{{Rungs: []templates.Rung{{Name: "Eve"}}}}
	c.tables.Tournaments = []templates.Tournament{{Name: "cup", Rounds: [][]templates.Board{{{Game: "later"}}}}}
	c.start("first", 1, "Zola", "Anne").do(engine.Act{Kind: engine.ActResign, Role: "british"}, nil)
	c.build()
	later := c.start("later", 2, "Zola", "Eve")
	c.update()
	later.play(2)
	c.update()
	c.isAsIfNew(nil)
	files := c.files()
	all := strings.Join(slices.Collect(maps.Values(files)), "")
	for name, want := range map[string]string{
		"index.html": "games/first/", "players.html": "Anne has 1. Eve has 1. Zola has 2.", "standings.html": `href="players/`,
		"tournaments.html": "tournaments/cup.html 0", "tournaments/cup.html": "games/later/", "honours.html": "1 in play",
	} {
		if !strings.Contains(files[name], want) {
			t.Errorf("%s lacks %q:\n%s", name, want, files[name])
		}
	}
	if !strings.Contains(all, "Zola won 1 of later at turn 2 first at turn 1") {
		t.Error("Zola's page does not have both games as they stand")
	}
	delete(c.games, "later")
	c.update("Later")
	c.isAsIfNew(nil)
}
