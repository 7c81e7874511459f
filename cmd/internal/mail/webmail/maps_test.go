package webmail

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/testing/browsertest"
	"github.com/induna/induna/templates/guide"
)

// sampleGuide has two units in the top left quarter of the harness's picture, and places for them to go.
func sampleGuide() guide.Guide {
	square := func(x, y int) guide.Place {
		return guide.Place{Middle: guide.Point{x + 150, y + 150}, Outlines: [][]guide.Point{{{x, y}, {x + 300, y}, {x + 300, y + 300}, {x, y + 300}}}}
	}
	unit := func(name string, top int) guide.Choice {
		return guide.Choice{Label: name, Place: "home", Counter: []guide.Point{{10, top}, {100, top + 50}}, Ask: "Where is " + name + " to go?", Then: []guide.Choice{
			{Label: "Dig", Order: "DIG " + name, Extra: true},
			{Label: "East", Place: "east", Order: "GO " + name + " east"},
			{Label: "South", Place: "south", Order: "GO " + name + " south"},
		}}
	}
	return guide.Guide{
		Ask: "Choose a unit.", Units: []guide.Choice{unit("Glyn", 10), unit("Wood", 100)},
		Places: map[string]guide.Place{"home": square(0, 0), "east": square(300, 0), "south": square(0, 300)},
	}
}

func reportWith(t *testing.T, attribute string) string {
	t.Helper()
	return report(t, "[g] Turn 1", "Text.", `<img src="cid:map@club.test"`+strings.ReplaceAll(attribute, ",", ",\n")+` width="300" alt="The map"><p>The end.</p>`)
}

// open shows the first mailbox's nth letter.
func (c *club) open(b *browsertest.Tab, n int) {
	b.Go(c.Link)
	b.Go(c.letterURL(n))
	b.Wait(ready)
}

// tap clicks one of the picture's pixels, in the viewer if that is open.
func tap(b *browsertest.Tab, x, y int) {
	b.See(".cover", "")
	b.ClickAt(fmt.Sprintf(`(p => [p.x, p.y])(new DOMPoint(%d, %d).matrixTransform(
		(document.querySelector("#viewer[open] svg") ?? document.querySelector(".cover svg")).getScreenCTM()))`, x, y))
}

func hasTyped(b *browsertest.Tab, lines ...string) {
	b.Wait(fmt.Sprintf("%s === %q", typed, strings.Join(lines, "\n")))
}

func TestTapsWriteOrders(t *testing.T) {
	c := newClub(t)
	b := browsertest.Start(t)
	c.deliver(reportWith(t, sampleGuide().Attribute()))
	c.open(b, 1)
	const press = "PRESS all: GO Glyn east is my plan"
	b.Type("#text", "go  glyn SOUTH\r"+press)
	tap(b, 50, 30)
	tap(b, 450, 450)
	b.See("#question", "Not there. Where is Glyn to go?")
	tap(b, 450, 150)
	hasTyped(b, "GO Glyn east", press)

	// The ground that two units share asks which is meant, and an extra order stands beside a move.
	tap(b, 200, 200)
	b.See("#question", "Which of these?")
	b.Click("#choices button")
	b.Click("#choices .verb")
	tap(b, 50, 30)
	tap(b, 50, 120)
	tap(b, 150, 350)
	hasTyped(b, "GO Glyn east", press, "DIG Glyn", "GO Wood south")
	b.Wait(`document.querySelectorAll(".cover .order").length === 3`)

	c.open(b, 1)
	tap(b, 50, 30)
	b.Click("#choices button:last-child")
	hasTyped(b, press, "GO Wood south")
}

func TestAMapIsEnlargedAndPanned(t *testing.T) {
	c := newClub(t)
	b := browsertest.Start(t)
	b.Screen(360, 640, false)
	c.deliver(report(t, "[g] Turn 1", "Text.", reportHTML))
	c.open(b, 1)
	const pane = `document.getElementById("pane")`
	tap(b, 50, 30)
	b.Wait(pane + `.querySelector("img").width === 600`)
	b.Click("#zoom-in")
	b.Wait(pane + `.querySelector("img").width === 840`)
	b.Eval(pane + ".scrollTo(0, 0)")
	b.Drag(image.Pt(300, 400), image.Pt(200, 350))
	b.Wait(pane + ".scrollLeft === 100 && " + pane + ".scrollTop === 50")
	b.Press("ArrowDown")
	b.Wait(pane + ".scrollTop > 50")
	b.Press("Escape")
	b.Wait(`!document.querySelector("#viewer[open], #viewer #question")`)
	b.Click(".enlarge")
	b.Click("#close-viewer")
	b.Wait(`document.activeElement.matches(".enlarge")`)
}

func TestTheKeyboardIsEnough(t *testing.T) {
	c := newClub(t)
	b := browsertest.Start(t)
	b.Screen(360, 640, false)
	c.deliver(reportWith(t, sampleGuide().Attribute()))
	c.open(b, 1)
	b.See(".cover", "")
	b.Press("Tab", "Enter")
	b.Wait(`document.activeElement.id === "text"`)
	b.TabBack()
	b.Press("Enter")
	b.See("#question", "Where is Glyn to go?")
	b.Press("Escape", "ArrowRight", "Enter", "End", "Enter")
	hasTyped(b, "GO Wood south")
	b.Press("Tab")
	b.Wait(`document.activeElement.id === "text"`)
	b.Press("Tab")
	b.Wait(`document.activeElement.id === "send"`)
	b.Press("Enter")
	b.See(".posted", "")
	if got := c.received(moderator, 1); !slices.Equal(got.Lines, []string{"GO Wood south"}) {
		t.Errorf("the moderator got %q", got.Lines)
	}
}

func TestAGuideIsNotTrusted(t *testing.T) {
	const markup = `<b id=planted>x</b>`
	marked := sampleGuide()
	marked.Ask = markup
	marked.Units[0].Label = markup
	twoLines := sampleGuide()
	twoLines.Units[0].Then[1].Order = "GO Glyn east\nRESIGN"
	c := newClub(t)
	b := browsertest.Start(t)
	c.deliver(
		reportWith(t, marked.Attribute()),
		reportWith(t, twoLines.Attribute()),
		reportWith(t, ` data-guide='{"units": [{"order": "x", "place": "p"}], "places": {"p": {"middle": ["0Z", 1], "outlines": []}}}'`),
		reportWith(t, ` data-guide="{"`),
		strings.Replace(reportWith(t, sampleGuide().Attribute()), moderator, "anne@club.test", 1),
	)
	c.open(b, 1)
	b.See("#choices", markup)
	b.See("#question", markup)
	for n := 2; n <= 5; n++ {
		b.Go(c.letterURL(n))
		b.See(".cover:not(.guided)", "Enlarge")
	}
}

func TestEveryPageFitsAPhoneAndAFinger(t *testing.T) {
	c := newClub(t)
	b := browsertest.Start(t)
	b.Screen(360, 640, true)
	c.deliver(reportWith(t, sampleGuide().Attribute()), plain("[g] Turn 2"), plain("[zuluwar lesson 3] Probes"))
	check := func(page string) {
		t.Helper()
		small := b.Eval(`[...document.querySelectorAll("a, button, summary, input, select, textarea")]
			.filter(e => e.checkVisibility() && e.getBoundingClientRect().height < 44).map(e => e.outerHTML)`)
		if small != "" || b.Eval("document.documentElement.scrollWidth") != "360" {
			t.Errorf("%s is too wide, or has these small targets: %s", page, small)
		}
	}
	c.open(b, 1)
	tap(b, 50, 30)
	check("a letter")
	b.Click(".enlarge")
	check("the viewer")
	for _, page := range []string{"inbox", "inbox/3", "write", "posted?to=anne&letter=x", "nowhere", "start"} {
		b.Go(c.URL + "/m/you/" + page)
		check(page)
	}
	for _, menu := range []string{"#bot", "#friend", "#switch"} {
		b.Click(menu + " summary")
		check(menu)
	}
}
