package archive

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/archive/oldrecord"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/testing/browsertest"
)

// oneMapShown is true once a single map is in sight, and all its layers have come.
const oneMapShown = `[...document.querySelectorAll(".layers canvas")].filter(c => c.checkVisibility()).length === 1`

func (c *club) open(tab *browsertest.Tab, page string) {
	tab.Go("about:blank")
	tab.Go("file://" + filepath.ToSlash(c.Folder) + "/games/" + page)
}

func TestALongReplayInABrowser(t *testing.T) {
	tab := browsertest.Start(t)
	c := newClub(t)
	g := c.start("g", 3, "Zola", "Anne")
	g.play(100)
	files := c.gameFiles("g")
	second := matches(`data-from="(\d+)"`, files["part-2.html"])[0]
	last := g.match.Proof.Step
	tab.Screen(360, 780, false)

	// Only the maps of the first two steps are fetched.
	c.open(tab, "g/index.html")
	tab.Wait(oneMapShown)
	const layersOf = `new Set([...document.querySelectorAll(%q)].filter(img => img.naturalWidth).map(img => img.src)).size`
	tab.Wait(fmt.Sprintf(layersOf+" === "+layersOf, "img", `:is([id="0"], [id="1"]) .view:not([hidden]) img`))

	// A link to the first page leads to any step, in any view.
	c.open(tab, "g/index.html#"+second+"/british")
	tab.See(".title", "step "+second+",")
	tab.Wait(oneMapShown + ` && location.pathname.endsWith("part-2.html")`)
	expect(t, tab.Eval(`document.querySelector(".step:not([hidden]) .permalink").href`), "/g/index.html#"+second+"/british")
	tab.Click(".step:not([hidden]) .permalink")
	tab.Wait(`/copied|index.html#/.test(document.querySelector(".step:not([hidden]) .permalink").textContent)`)
	tab.Click("#back")
	tab.Wait(`location.pathname.endsWith("index.html") && document.activeElement.id === "back" && location.hash.endsWith("/british")`)
	tab.See(".view", "YOUR COLUMNS")

	// An enlarged map stays so from page to page.
	const mapWidth = `[...document.querySelectorAll(".layers canvas")].find(c => c.checkVisibility())?.clientWidth`
	tab.Click(".step:not([hidden]) .view:not([hidden]) .layers")
	tab.Wait(mapWidth + " > 1000")
	if *screenshots != "" {
		tab.Screenshot(filepath.Join(*screenshots, "enlarged.png"))
	}
	tab.Press("ArrowRight")
	tab.Wait(`location.pathname.endsWith("part-2.html") && ` + mapWidth + " > 1000")
	tab.Click(".layers:has(:checked)")
	tab.Wait(mapWidth + " <= 360")
	tab.Press("End")
	tab.See(".title", fmt.Sprint("step ", last, ","))
	tab.See(".progress", "POINTS, TURN BY TURN")

	// What a view shares with another is all put back.
	const text = `[...document.querySelectorAll(".step:not([hidden]) .view")].map(view => view.textContent).join(" ")`
	c.open(tab, fmt.Sprint("g/index.html#", last))
	tab.See(".title", fmt.Sprint("step ", last, ","))
	unfolded := strings.Fields(tab.Eval(text))
	c.useOwnReplay()
	c.build()
	c.open(tab, fmt.Sprint("g/index.html#", last-1))
	tab.Press("ArrowRight")
	tab.See(".title", fmt.Sprint("step ", last, ","))
	tab.Wait(oneMapShown)
	if !strings.Contains(replayText(files), "data-same") || !slices.Equal(unfolded, strings.Fields(tab.Eval(text))) {
		t.Errorf("the folded views give:\n%s", unfolded)
	}
}

func TestALongReplayWithNoScript(t *testing.T) {
	tab := browsertest.Start(t)
	c := newClub(t)
	g := c.start("g", 3, "Zola", "Anne")
	g.play(100)
	c.build()
	must(t, os.Remove(filepath.Join(c.Folder, "replay.js")))
	tab.Screen(360, 780, false)
	c.open(tab, "g/index.html")
	tab.Click(".layers")
	tab.Wait(`document.querySelector(".layers img").clientWidth > 1000`)
	tab.Click(".layers")
	var shown string
	for {
		shown += tab.Eval("document.querySelector('main').innerText")
		next := tab.Eval(`document.querySelector("[rel=next]")?.href ?? ""`)
		if next == "" {
			break
		}
		tab.See("[rel=next]", "Later steps")
		tab.Go(next)
	}
	if steps := regexp.MustCompile(`step \d+,`).FindAllString(shown, -1); len(steps) != g.match.Proof.Step+1 {
		t.Errorf("the pages show %q", steps)
	}
}

func TestEveryKindOfGameFitsAPhone(t *testing.T) {
	tab := browsertest.Start(t)
	c := newClub(t)
	c.start("zulu", 3, "Zola Dlamini", "Anne Smith").play(100)
	c.playDiplomacy("dip", "board = 'standard'\nlast_year = 1904")
	c.playDiplomacy("chaos", "board = 'chaos'\nlast_year = 1903")
	old := c.oldDiplomacy("old", judgeResults("S1903M", "Movement results for Spring of 1903.", "Germany: Army Kiel -> Ruhr. (*bounce*)"))
	c.OldRecord = func(string) (oldrecord.Record, error) { return old, nil }
	c.Commentary = func(string) ([]record.Comment, error) {
		return []record.Comment{{Step: 1, Author: "Mona", Lines: []string{markup, "", "A bold start."}}, {Statement: true, Author: "Anne", Lines: []string{markup}}}, nil
	}
	_, err := c.Build(t.Context(), append(c.list(), record.GameVersion{Name: "old", Old: true}), c.tables)
	must(t, err)
	for _, name := range []string{"zulu", "dip", "chaos", "old"} {
		for _, place := range []string{"1", "99", "chart"} {
			tab.Screen(360, 780, place == "99")
			c.open(tab, name+"/index.html#"+place)
			tab.Wait(oneMapShown)
			if faults := tab.Eval(`[window.harm && "a script ran", document.documentElement.scrollWidth > innerWidth && "it is too wide",
				...[...document.querySelectorAll("main :is(a, button, select, summary, label)")]
					.filter(e => e.checkVisibility() && e.getBoundingClientRect().height < 44).map(e => e.outerHTML + " is too low")].filter(Boolean)`); faults != "" {
				t.Errorf("%s at %s: %.600s", name, place, faults)
			}
			if *screenshots != "" {
				tab.Screenshot(filepath.Join(*screenshots, name+"-"+place+".png"))
			}
		}
	}
}
