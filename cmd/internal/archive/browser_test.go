package archive

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/testing/browsertest"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

const markup = `<img src=x onerror="window.harm=1"></script>&lt;{{.Club}}`

func showClub(t *testing.T) (*club, *browsertest.Tab, func(page string)) {
	tab := browsertest.Start(t)
	c := newClub(t)
	g := c.start("isandlwana", 3, "Zola Dlamini", markup, "The invasion of Zululand", "<b>Bold</b> <script>harm=1</script>")
	g.order("british", "SET PROBE FIGHT")
	g.press(true, markup, `"cid:map.png"`)
	g.press(false, "for your eyes only")
	g.play(100)
	c.start("ulundi", 20, "Anne Smith", "").play(5)
	drawn := c.start("eshowe", 9, "Anne Smith", "Zola Dlamini")
	drawn.play(2)
	drawn.do(engine.Act{Kind: engine.ActOfferDraw, Role: "zulu"}, nil)
	drawn.do(engine.Act{Kind: engine.ActOfferDraw, Role: "british"}, nil)
	rating := templates.Rating{Value: 1662, Deviation: 120, Games: 12, Won: 7, Drawn: 1, Lost: 4}
	c.tables = templates.Tables{
		Standings: []templates.Standings{{Title: "Zulu War", Players: []templates.Standing{
			{Rank: 1, Previous: 2, Name: "Zola Dlamini", Rating: rating, Reliability: new(98)}, {Name: markup, Rating: templates.Rating{Value: 1338, Provisional: true}},
		}}},
		Ladders: []templates.Ladder{{Title: "Zulu War", Rungs: []templates.Rung{{Name: "Anne Smith", Against: markup, Game: "ulundi"}, {Name: "Nobody Yet"}}}},
		Tournaments: []templates.Tournament{{
			Name: "Spring", Format: "swiss", Stage: "finished", Roles: []engine.Role{"zulu", "british"}, Table: []templates.Entrant{{Name: markup, Points: 1.5}},
			Rounds: [][]templates.Board{{{First: "Zola Dlamini", Second: markup, Game: "isandlwana", Outcome: "second"}, {First: "Anne Smith"}}},
		}},
	}
	c.build()
	return c, tab, func(page string) {
		tab.Go("about:blank")
		tab.Go("file://" + filepath.ToSlash(c.Folder) + "/" + page)
	}
}

func TestAReplayInABrowser(t *testing.T) {
	_, tab, open := showClub(t)
	shows := func(want ...string) {
		t.Helper()
		tab.Wait(oneMapShown)
		text := strings.ToLower(tab.Eval("document.querySelector('main').innerText"))
		for _, phrase := range want {
			if unwanted, absent := strings.CutPrefix(phrase, "!"); strings.Contains(text, strings.ToLower(unwanted)) == absent {
				t.Errorf("want %q at %s:\n%.900s", phrase, tab.Eval("location.hash"), text)
			}
		}
	}
	const picture = `[...document.images].find(i => i.checkVisibility()).src`

	open("index.html")
	tab.Type("#find", "zola isand")
	tab.See("#found", "1 game matches")
	tab.Click(`a[href*="isandlwana"]`)
	tab.See(".title", "The start")
	tab.Press("ArrowLeft", "ArrowRight")
	shows("step 1,", "Orders from the Zulus", "SET PROBE FIGHT", "The impis", "Ntshingwayo", markup, `"cid:map.png"`, "!for your eyes only")
	truth := tab.Eval(picture)

	tab.Click(`[value="british"] + span`)
	shows("step 1,", "SET PROBE FIGHT", "Your columns", "Face-down markers", "!Ntshingwayo", "!Orders from the Zulus")
	if tab.Eval(picture) == truth {
		t.Error("the British are shown the true map")
	}
	// The arrows step even while a view's button has the focus.
	tab.Press("ArrowRight")
	shows("step 2,", "Orders from the British", "Your columns")
	tab.Press("v", "v")
	shows("step 2,", "Your impis", "!Orders from the British")
	tab.Press("End", "ArrowRight")
	shows("victory")
	tab.Wait(`document.getElementById("on").disabled`)

	open("games/isandlwana/index.html#3/british")
	shows("step 3,", "The battle at", "!The dice at", "!Ntshingwayo")
	tab.Click(".step:not([hidden]) > .proof summary")
	shows("The dice at", "Key used")
	tab.Click("#back")
	shows("step 2,", "Key used")

	open("games/ulundi/index.html")
	shows("only what an onlooker may know", "the bot", "step 5,", "!Whole truth", "!Ntshingwayo", "!Orders from")
	open("games/eshowe/index.html#99")
	shows("The end", "DRAW came from the British", "agreed to a draw")
}

func TestEveryPageInABrowser(t *testing.T) {
	c, tab, open := showClub(t)
	c.Club = markup
	for _, g := range c.games {
		g.Club = markup
	}
	pages := map[string]string{
		"index": "index.html", "players": "players.html", "club-dice": "dice.html", "dice": "games/isandlwana/dice.html",
		"truth": "games/isandlwana/index.html#3", "british": "games/isandlwana/index.html#1/british", "running": "games/ulundi/index.html#5",
		"standings": "standings.html", "tournaments": "tournaments.html", "tournament": "tournaments/spring.html",
	}
	c.build()
	files := c.files()
	for name, text := range files {
		if strings.HasPrefix(name, "players/") && strings.Contains(text, "<h1>&lt;img") {
			pages["player"] = name
		}
	}
	for name, page := range pages {
		for size, screen := range map[string][2]int64{"phone": {360, 780}, "desk": {1280, 860}} {
			tab.Screen(screen[0], screen[1], size == "phone")
			open(page)
			tab.See(".masthead", "&LT;{{.CLUB}}")
			if faults := tab.Eval(`[window.harm && "a script ran", document.querySelector('[src="x"], .view script') && "markup was obeyed",
				document.documentElement.scrollWidth > innerWidth && "it is too wide"].filter(Boolean)`); faults != "" {
				t.Errorf("%s on a %s: %s", name, size, faults)
			}
			if *screenshots != "" {
				tab.Screenshot(filepath.Join(*screenshots, name+"-"+size+".png"))
			}
		}
		// Every link and picture is a file of the site.
		links := tab.Eval(`[...document.querySelectorAll("[href]:not([rel=icon]), [src]")].map(e => (e.href || e.src).split("#")[0]).join("\n")`)
		for link := range strings.Lines(links) {
			link, _, _ = strings.Cut(link, "#")
			if files[strings.TrimPrefix(strings.TrimSpace(link), "file://"+filepath.ToSlash(c.Folder)+"/")] == "" {
				t.Errorf("%s refers to %s", name, link)
			}
		}
	}
	open("players.html")
	tab.See("tr", "Anne Smith\t0\t1\t0\t1")
	if len(pages) != 11 {
		t.Error("no player's page has the name with markup")
	}
}
