package moderator_test

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/club/oldgames"
	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/site"
	"github.com/induna/induna/cmd/internal/moderator/admin"
)

// twoSites has one site that follows a club as the daemon's does, and one that is built as by the host's command.
type twoSites struct {
	*clubhouse
	settings config.Config
	endpoint *control.Club
	follower *site.Follower
	built    string
}

func followed(c *clubhouse) *twoSites {
	s := &twoSites{clubhouse: c, endpoint: &control.Club{Moderator: c.Moderator}, built: c.t.TempDir()}
	settings, err := config.Load(c.t.TempDir(), "")
	c.must(err)
	settings.Settings = c.Settings
	settings.Rules = c.Rules
	settings.Kits = games.Kits()
	settings.Archive = c.t.TempDir()
	s.settings = settings
	s.follower = site.Follow(settings, s.endpoint, c.Pages)
	c.t.Cleanup(s.follower.Close)
	return s
}

func (c *clubhouse) filesIn(folder string) map[string]string {
	files := map[string]string{}
	c.must(fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = string(c.read(folder, path))
		}
		return err
	}))
	return files
}

// agree brings both sites up to date and compares them. It returns how many games the follower looked at.
func (s *twoSites) agree(after string) int {
	s.t.Helper()
	work, err := s.follower.Update(s.t.Context())
	s.must(err)
	_, err = site.Build(s.t.Context(), s.settings, s.endpoint, s.built, nil)
	s.must(err)
	got := s.filesIn(s.settings.Archive)
	want := s.filesIn(s.built)
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(want)), slices.Sorted(maps.Keys(got))) {
		if got[name] != want[name] {
			s.t.Fatalf("after %s, %s is\n%.4000s\nand not\n%.4000s", after, name, got[name], want[name])
		}
	}
	return work.Games
}

func TestTheDaemonsSiteIsTheOneThatAFullBuildMakes(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	c := entered(t, "SWISS ROUNDS 2", "Anne", "Bob", "Carol", "Dave")
	s := followed(c)
	s.agree("nothing")
	c.bring(true, oldResults)
	s.agree("a rated import")
	game := c.match(anne, bob, "RATED")
	s.agree("a game's start")
	c.order(c.holder(game, c.summary(game).WaitingFor[0]), game, "PASS")
	if looked := s.agree("a move"); looked != 1 {
		t.Errorf("after a move, %d games were looked at", looked)
	}
	c.does(master, "COMMENT "+game+" step 0: Bold.")
	s.agree("a comment")
	c.order(bob, game, "RESIGN")
	if looked := s.agree("a rated game's end"); looked != 1 {
		t.Errorf("at a game's end, %d games were looked at", looked)
	}
	c.does(master, "START cup")
	c.wait(0)
	s.agree("a tournament's start")

	sheet := func(rated bool) func() {
		return func() {
			people := []string{"Anne", "Old Tom", "T. Atkins", "Eve Old"}
			rng.Shuffle(len(people), func(i, j int) { people[i], people[j] = people[j], people[i] })
			c.bring(rated, fmt.Sprintf("date,game,players,outcome,event\n%d-03-01,Anzio,%s; %s,%[2]s,Cup\n", 1990+rng.IntN(30), people[0], people[1]))
		}
	}
	resign := func() {
		running := slices.DeleteFunc(c.running(), func(g admin.Summary) bool { return g.Imported != nil })
		if len(running) > 0 {
			g := running[rng.IntN(len(running))]
			c.order(g.Players[rng.IntN(2)].Address, g.Name, "RESIGN")
			c.wait(0)
		}
	}
	changes := []func(){
		sheet(true), sheet(false), sheet(false), resign, resign, resign, resign,
		func() { c.does(anne, "LADDER JOIN"); c.does(carol, "LADDER JOIN") },
		func() { c.does(carol, "NAME Caroline") },
		func() { c.does(master, "CORRECT "+game+" DRAW") },
		func() { c.does(anne, "STATEMENT "+game+": Luck.") },
		func() { c.bring(false, springOf1901) },
		func() { c.wait(31 * day) },
		func() {
			_, err := c.Merge(admin.Merger{From: "A. Smith", Into: anne})
			c.must(err)
		},
	}
	rng.Shuffle(len(changes), func(i, j int) { changes[i], changes[j] = changes[j], changes[i] })
	for i, change := range changes {
		change()
		s.agree(fmt.Sprint("change ", i))
	}
	imports, err := c.Imports()
	c.must(err)
	for _, imported := range imports[1:] {
		_, err := c.RemoveImport(oldgames.Removal{Number: imported.Number, WithComments: true})
		c.must(err)
		s.agree("an import's removal")
	}
	c.does(bob, "FORGET ME")
	c.reply(bob, "CONFIRM")
	c.wait(0)
	s.agree("an erasure")
	s.built = t.TempDir()
	s.agree("a first build")
	for name, text := range c.filesIn(s.settings.Archive) {
		if strings.Contains(text, "Bob") && !strings.HasSuffix(name, ".webp") && !strings.HasSuffix(name, ".png") {
			t.Errorf("%s still names Bob", name)
		}
	}
}
