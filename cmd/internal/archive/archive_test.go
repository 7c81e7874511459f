package archive

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

var screenshots = flag.String("screenshots", "", "a folder for pictures of the site")

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// game is one played straight into its record.
type game struct {
	record.Record
	t     testing.TB
	match *engine.Match
}

// club is some games and their site.
type club struct {
	Archive
	t      testing.TB
	games  map[string]*game
	tables templates.Tables
}

func newClub(t testing.TB) *club {
	pages, err := games.Kits().Load()
	must(t, err)
	c := &club{t: t, games: map[string]*game{}}
	c.Archive = Archive{Folder: t.TempDir(), Club: "Ulundi Postal Club", Zone: time.UTC, Pages: pages, Rules: games.All()}
	c.Record = func(name string) (record.Record, error) { return c.games[name].Redacted().Light(), nil }
	c.File = func(name string, sum engine.Digest) ([]byte, error) {
		for _, e := range c.games[name].Entries {
			if e.Press == nil {
				continue
			}
			if i := slices.IndexFunc(e.Press.Files, func(f engine.File) bool { return f.SHA256 == sum }); i >= 0 {
				return e.Press.Files[i].Data, nil
			}
		}
		return nil, nil
	}
	return c
}

func (c *club) start(name string, seed byte, zulu, british string, edits ...string) *game {
	about := c.Rules[0].About()
	g := &game{t: c.t, Record: record.Record{
		View: record.Private, Club: c.Club, Name: name,
		Setup:   engine.Setup{Rules: about.Name, Version: 1, Roles: about.Roles, Scenario: []byte(strings.NewReplacer(edits...).Replace(string(about.Scenario)))},
		Players: []record.Player{{Role: "zulu", Name: zulu}, {Role: "british", Name: british, Bot: british == ""}},
	}}
	loaded, err := c.Rules[0].Open(g.Setup)
	must(c.t, err)
	match, first, err := engine.Begin(loaded, g.Setup, engine.Digest{seed}, time.Date(2027, 1, int(seed), 9, 0, 0, 0, time.UTC))
	must(c.t, err)
	g.match = match
	g.Entries = []record.Entry{{Entry: first}}
	g.Seeds = match.Seeds()
	g.Status = match.State.Status()
	c.games[name] = g
	return g
}

func (g *game) do(act engine.Act, press *engine.Press) {
	g.t.Helper()
	act.At = g.Started().Add(time.Duration(g.match.Proof.Step+1) * 30 * time.Hour)
	if press != nil {
		act.Press = press.Digest()
	}
	entry, err := g.match.Apply(act)
	must(g.t, err)
	g.Entries = append(g.Entries, record.Entry{Entry: entry, Press: press})
	g.Status = g.match.State.Status()
}

func (g *game) order(role engine.Role, lines ...string) {
	g.t.Helper()
	g.do(engine.Act{Kind: engine.ActOrders, Role: role, Lines: lines}, nil)
}

func (g *game) press(open bool, lines ...string) {
	g.do(engine.Act{Kind: engine.ActPress, Role: "zulu"}, &engine.Press{To: []engine.Role{"british"}, Open: open, Lines: lines})
}

func (g *game) play(turns int) {
	for ; turns > 0 && !g.Status.Over(); turns-- {
		g.order(g.Status.WaitingFor[0], g.match.BotOrders(g.Status.WaitingFor[0], engine.Plain)...)
	}
}

func (c *club) list() (list []record.GameVersion) {
	for _, name := range slices.Sorted(maps.Keys(c.games)) {
		list = append(list, record.GameVersion{Name: name, Version: c.games[name].match.Head.String()})
	}
	return list
}

// build is a fresh run of the command, which remembers nothing.
func (c *club) build() Work {
	c.t.Helper()
	c.versions = nil
	work, err := c.Build(c.t.Context(), c.list(), c.tables)
	must(c.t, err)
	return work
}

func (c *club) files() map[string]string {
	files := map[string]string{}
	must(c.t, fs.WalkDir(os.DirFS(c.Folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, err := os.ReadFile(filepath.Join(c.Folder, path))
			files[path] = string(data)
			return err
		}
		return err
	}))
	return files
}

func TestARunningGameGivesNothingAway(t *testing.T) {
	digest := regexp.MustCompile(`[0-9a-f]{64}`)
	var sites [2]map[string]string
	for i, secretly := range []func(*game){
		func(g *game) {
			g.order("zulu", "SPLIT Somopho FROM Nt", "MOVE Nt 13", "MOVE Somopho 5")
		},
		func(g *game) {
			g.order("british", "SET PROBE FIGHT")
			g.press(false, "for your eyes only")
			g.do(engine.Act{Kind: engine.ActOfferDraw, Role: "zulu"}, nil)
			g.order("zulu", "SPLIT Dab FROM Nt", "MOVE Nt 11 4 5", "MOVE Dab 6 13")
		},
	} {
		c := newClub(t)
		g := c.start("g", 1, "Zola", "Anne")
		secretly(g)
		g.order("british", "MOVE Glyn 23")
		c.build()
		g.order("zulu", "SET STORM NEVER")
		if c.build() != (Work{Games: 1}) {
			t.Error("a secret order touched the site")
		}
		sites[i] = c.files()
		for name, text := range sites[i] {
			sites[i][name] = digest.ReplaceAllString(text, "")
			if strings.Contains(text, g.Seeds[0].String()) {
				t.Errorf("%s has the seed", name)
			}
		}
	}
	if diff := cmp.Diff(sites[0], sites[1]); diff != "" || len(sites[0]) < 14 {
		t.Errorf("two games that look alike give different sites:\n%.2000s", diff)
	}
}

func TestOnlyWhatChangedIsWritten(t *testing.T) {
	c := newClub(t)
	c.start("done", 1, "Zola", "Anne").play(2)
	c.games["done"].do(engine.Act{Kind: engine.ActResign, Role: "british"}, nil)
	running := c.start("Running.", 2, "Zola", "")
	c.build()
	must(t, os.WriteFile(filepath.Join(c.Folder, "CNAME"), []byte("ours"), 0o600))
	long := time.Now().Add(-time.Hour)
	touched := func() (names []string) {
		for name := range c.files() {
			info, err := os.Stat(filepath.Join(c.Folder, name))
			must(t, err)
			must(t, os.Chtimes(filepath.Join(c.Folder, name), long, long))
			if info.ModTime().After(long.Add(time.Minute)) {
				names = append(names, name)
			}
		}
		return names
	}
	touched()
	if work := c.build(); work != (Work{Games: 2}) || touched() != nil {
		t.Errorf("with nothing new: %+v", work)
	}
	running.play(1)
	work := c.build()
	names := touched()
	names = slices.DeleteFunc(names, isManifest)
	if work.Drawn != 1 || work.Written != len(names) || strings.Contains(fmt.Sprint(names), "games/done") {
		t.Errorf("after one move: %+v, and %v", work, names)
	}
	must(t, os.Remove(filepath.Join(c.Folder, "games/done/dice.html")))
	if work := c.build(); work.Written != 1 {
		t.Errorf("with one file gone: %+v", work)
	}

	// However it was reached, the site is the one that a first build would make.
	running.do(engine.Act{Kind: engine.ActResign, Role: "zulu"}, nil)
	c.games["done"].Players[1].Name = "Anne Smith"
	c.start("gone", 3, "Eve", "")
	c.build()
	delete(c.games, "gone")
	c.build()
	built := c.files()
	if built["CNAME"] != "ours" {
		t.Error("a file that is not the archive's was removed")
	}
	delete(built, "CNAME")
	c.Folder = t.TempDir()
	c.build()
	if !maps.Equal(built, c.files()) {
		t.Errorf("got %v, want %v", slices.Sorted(maps.Keys(built)), slices.Sorted(maps.Keys(c.files())))
	}
}

func TestOneBadGameStopsNoOther(t *testing.T) {
	c := newClub(t)
	c.start("bad", 1, "Zola", "Anne").Seeds[0][1]++
	c.start("good", 2, "Zola", "Anne")
	var progress []int
	c.Progress = func(done, _ int) { progress = append(progress, done) }
	_, err := c.Build(t.Context(), c.list(), c.tables)
	if err == nil || !strings.Contains(err.Error(), "the game bad") || !strings.Contains(c.files()["index.html"], "games/good/") || len(progress) != 2 {
		t.Errorf("got %v, after %v", err, progress)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := c.Build(ctx, c.list(), c.tables); !errors.Is(err, context.Canceled) || c.files()["games/good/index.html"] == "" {
		t.Errorf("a build cut short gave %v", err)
	}
}

func TestNothingElseIsOverwritten(t *testing.T) {
	c := newClub(t)
	must(t, os.WriteFile(filepath.Join(c.Folder, "index.html"), []byte("my blog"), 0o600))
	if _, err := c.Build(t.Context(), nil, c.tables); err == nil || len(c.files()) != 1 {
		t.Errorf("another site gave %v", err)
	}
	outside := filepath.Join(c.Folder, "index.html")
	c.Folder = filepath.Join(c.Folder, "site")
	must(t, os.Mkdir(c.Folder, 0o700))
	must(t, os.WriteFile(filepath.Join(c.Folder, manifestName), []byte(`{"files":{"../index.html":7},"games":{}}`), 0o600))
	c.build()
	if os.Remove(outside) != nil {
		t.Error("a file outside the site was removed")
	}
}
