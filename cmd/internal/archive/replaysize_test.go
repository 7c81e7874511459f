package archive

import (
	"regexp"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/archive/oldrecord"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/engine"
)

// gameSize returns the bytes in a game's folder, and the most that a browser fetches to show any one step. That is the
// first page, the step's own, their styles and scripts, and the maps of the step and its two neighbours in one view.
func (c *club) gameSize(name string) (whole, firstView, dearestView int) {
	site := c.files()
	files := c.folderOf(name)
	for _, text := range files {
		whole += len(text)
	}
	for file, page := range files {
		if !strings.HasSuffix(file, ".html") {
			continue
		}
		steps := strings.Split(page, `<section class="step"`)
		for at := 1; at < len(steps); at++ {
			fetched := map[string]string{"index.html": files["index.html"], file: page}
			for _, shared := range matches(`"\.\./\.\./([^"]+\.(?:css|js))"`, page) {
				fetched[shared] = site[shared]
			}
			for _, own := range matches(`<script src="([^/"]+)"`, page) {
				fetched[own] = files[own]
			}
			for _, step := range steps[max(1, at-1):min(len(steps), at+2)] {
				for _, layer := range matches(`src="([^"]+)"`, firstStack.FindString(step)) {
					fetched[layer] = files[layer]
				}
			}
			size := 0
			for _, text := range fetched {
				size += len(text)
			}
			dearestView = max(dearestView, size)
			if file == "index.html" && at == 1 {
				firstView = size
			}
		}
	}
	return whole, firstView, dearestView
}

var firstStack = regexp.MustCompile(`<label class="layers".*`)

func TestAFullGameIsSmall(t *testing.T) {
	c := newClub(t)
	c.fullZuluWar("zulu")
	c.playDiplomacy("dip", "board = 'standard'\nlast_year = 1912")
	c.build()
	for name := range c.games {
		if whole, first, _ := c.gameSize(name); whole > 1_500_000 || first > 300_000 || first == 0 {
			t.Errorf("%s takes %d bytes, and its first view %d", name, whole, first)
		}
	}
}

// BenchmarkFinishedGame draws a site of one game, and reports its size in thousands of bytes.
func BenchmarkFinishedGame(b *testing.B) {
	old := func(sample string) func(*club) {
		return func(c *club) {
			r := c.oldDiplomacy("g", publicSample(c.t, sample))
			c.OldRecord = func(string) (oldrecord.Record, error) { return r, nil }
		}
	}
	for _, row := range []struct {
		name string
		make func(*club)
	}{
		{"zulu-war-15-turns", func(c *club) { c.fullZuluWar("g") }},
		{"diplomacy-to-a-win", func(c *club) { c.playDiplomacy("g", "board = 'standard'\nlast_year = 1920") }},
		{"diplomacy-in-fog-to-1905", func(c *club) {
			c.begin("g", 1, engine.Setup{Rules: "diplomacy", Scenario: []byte("board = 'standard'\nlast_year = 1905"), Options: engine.Options{Fog: true}}).playSealed()
		}},
		{"judge-alpha", old("njudge/alpha.history.txt")},
		{"saved-00128f1d", old("saved-json/00128f1d.json")},
		{"saved-cicero", old("saved-json/cicero-100012.json")},
	} {
		b.Run(row.name, func(b *testing.B) {
			c := newClub(b)
			row.make(c)
			for b.Loop() {
				c.Folder = b.TempDir()
				_, err := c.Build(b.Context(), []record.GameVersion{{Name: "g", Old: c.OldRecord != nil}}, c.tables)
				must(b, err)
			}
			whole, first, dearest := c.gameSize("g")
			b.ReportMetric(float64(strings.Count(replayText(c.folderOf("g")), `class="step"`)), "steps")
			b.ReportMetric(float64(whole/1000), "KB-site")
			b.ReportMetric(float64(first/1000), "KB-first-view")
			b.ReportMetric(float64(dearest/1000), "KB-dearest-view")
		})
	}
}
