package archive

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/induna/induna/cmd/internal/archive/catalogue"
	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/cmd/internal/testing/browsertest"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// oldListing is a game that was imported, and that the first of its players won.
func oldListing(name, title string, year int, players ...string) templates.Listing {
	l := templates.Listing{Name: name, Folder: gameFolder(name), Title: title, Source: "a sheet", Last: time.Date(year, 5, 1, 0, 0, 0, 0, time.UTC)}
	l.Status.Result = &engine.Result{Summary: "The players agreed on a result in 1901."}
	for i, player := range players {
		role := []engine.Role{"north", "south"}[i]
		l.Players = append(l.Players, templates.Seated{Role: role, Name: player, Page: fmt.Sprintf("players/%x.html", player), Won: i == 0})
	}
	return l
}

// printLists writes the club's pages for some listings, whose own pages are not written.
func (c *club) printLists(listings []templates.Listing) {
	f, err := openFolder(c.Folder)
	must(c.t, err)
	defer f.close()
	site := &builtSite{manifest: f.manifest, catalogue: catalogue.New(), asking: newAskingPages()}
	for _, l := range listings {
		site.catalogue.PutGame(l)
	}
	site.putTables(Changes{Rankings: &c.tables, Tournaments: c.tables.Tournaments, Careers: c.tables.Careers})
	out := c.newPrinter(f, site)
	out.printShared()
	out.printChanges()
	must(c.t, out.err)
}

func (c *club) address(page string) string {
	return "file://" + filepath.ToSlash(c.Folder) + "/" + page
}

func searchListings() []templates.Listing {
	listings := []templates.Listing{
		oldListing("alpha", "Anzio", 1998, "Zoë Müller", "Sean O'Neill"), oldListing("beta", "Anzio", 1999, "Sean O'Neill", "Player 1"),
		oldListing("gamma", "Diplomacy", 1999, "Player 10", "Player 2"), oldListing("delta-1", "Diplomacy", 2000, "Søren Weiß", "山田太郎"),
		oldListing("drawn", "Anzio", 2000, "Zoë Müller", "Sean O'Neill"), oldListing("half", "Anzio", 1, "Zoë"),
	}
	listings[2].Scenario = "Pure"
	listings[2].Event = "Summer Cup"
	listings[2].Openings = map[engine.Role]string{"north": "A Bud - Ser, F Tri - Alb, A Vie - Gal"}
	listings[4].Players[0].Won = false
	listings[4].Players[0].Drew = true
	listings[4].Players[1].Drew = true
	listings[5].Status.Result = nil
	listings[5].Last = time.Time{}
	for i := range 240 {
		listings = append(listings, oldListing(fmt.Sprint("filler", i), "Midway", 2001+i/20, "Ray", "Bob"))
	}
	return listings
}

const foundNames = `[...document.querySelectorAll("#search:not([aria-busy]) #results .name")].map(a => a.textContent).join(" ")`

func TestTheSearchInABrowser(t *testing.T) {
	tab := browsertest.Start(t)
	c := newClub(t)
	c.printLists(searchListings())
	tab.Go(c.address("index.html"))
	const loaded = "Object.keys(indunaShards).length"
	if tab.Eval(loaded) != "0" {
		t.Error("games were loaded before any search")
	}
	tab.Type("#find", "midway")
	tab.See("#found", "More than 50 games match")
	tab.Click("#more")
	tab.Wait(`document.querySelectorAll("#results li").length === 100`)

	ask := func(query, message string) {
		t.Helper()
		fields, err := url.ParseQuery(query)
		must(t, err)
		tab.Eval(fmt.Sprintf(`(document.getElementById("found").textContent = "", location.hash = %q)`, fields.Encode()))
		tab.Wait(`document.querySelector("#search:not([aria-busy]) #found")?.textContent`)
		if got := tab.Eval(foundNames + ` + "|" + document.getElementById("found").textContent`); !strings.HasPrefix(got, message) {
			t.Errorf("%s finds %q, want %q", query, got, message)
		}
	}
	for query, want := range map[string]string{
		"q=zoe": "drawn alpha half|3 games", "q=MULLER anz": "drawn alpha|", "q=O’Neill": "drawn beta alpha|", "q=oneill 1999": "beta|1 game matches", "q=neill 1998": "alpha|",
		"q=player 1": "beta|", "q=player 10": "gamma|", "q=soren weiss": "delta-1|", "q=太郎": "delta-1|", "q=delta-1": "delta-1|",
		"q=nobody": "|No game matches", "q=?!": "|No game matches", "year=1900": "|No game matches",
		"year=1999": "gamma beta|", "year=0": "half|", "game=dipl": "delta-1 gamma|", "board=pure": "gamma|", `game=dipl&board=""`: "delta-1|", "event=summer": "gamma|",
		"result=drawn": "drawn|", "result=unfinished": "half|", `player="Zoë"`: "half|", "player=sean&result=won": "beta|", "player=sean&result=lost": "alpha|",
		"player=sean": "drawn beta alpha|3 games match. Won 1, drew 1 and lost 1.", "player=sean&side=south": "drawn alpha|",
		"player=zoe&opponent=sean": "drawn alpha|2 games match. Ahead in 1, level in 1 and behind in 0.",
	} {
		ask(query, want)
	}

	// A search outlives a visit to another page, and Back then undoes it.
	tab.Go(c.address("players.html"))
	tab.Go(c.address("index.html"))
	tab.Type("#find", "player 1")
	tab.Wait(foundNames + ` === "beta"`)
	tab.Click(`nav a[href="honours.html"]`)
	tab.See("h1", "honour roll")
	tab.Eval("history.back()")
	tab.Wait(foundNames + ` === "beta" && document.getElementById("find").value === "player 1" && document.getElementById("browse").hidden`)
	tab.Eval("history.back()")
	tab.Wait(foundNames + ` === "" && document.getElementById("find").value === "" && !document.getElementById("browse").hidden`)

	for address, files := range map[string]string{"#year=1999": "1", "#q=midway": "4"} {
		tab.Go("about:blank")
		tab.Go(c.address("index.html" + address))
		tab.See("#found", "match")
		if got := tab.Eval(loaded); got != files {
			t.Errorf("%s loaded %s files", address, got)
		}
	}
	must(t, os.Remove(filepath.Join(c.Folder, "search/1998-1.js")))
	tab.Go("about:blank")
	tab.Go(c.address("index.html#q=zoe"))
	tab.See("#found", "search/1998-1.js could not be loaded")
}

func TestTheFindBoxWorksWithAClubsOwnScriptOrIndex(t *testing.T) {
	tab := browsertest.Start(t)
	for name, text := range map[string]string{
		"ours.tmpl": `{{define "site.js"}}const find = 1;{{end}}{{define "site.css"}}{{end}}`,
		"ours.html": `{{define "site index"}}{{template "site head" .}}<input id="find" hidden>{{template "site games" ($.Among .Site.Finished)}}{{end}}`,
	} {
		c := newClub(t)
		pages, err := games.Kits().Load(fstest.MapFS{name: {Data: []byte(text)}})
		must(t, err)
		c.Pages = pages
		c.printLists(searchListings())
		tab.Go(c.address("index.html"))
		tab.Type("#find", "alpha")
		tab.Wait(`[...document.querySelectorAll(".games li")].filter(li => li.checkVisibility()).length === 1`)
	}
}

func TestTheClubsPagesFitAPhone(t *testing.T) {
	tab := browsertest.Start(t)
	c := newClub(t)
	names := []string{"Bartholomew Featherstone", "Sean O'Neill"}
	rating := templates.Rating{Value: 1662, Deviation: 120, Games: 50, Provisional: true}
	board := templates.Board{First: names[0], Second: names[1], FirstPlace: 1, SecondPlace: 2, Game: "alpha", Outcome: "first"}
	c.tables = templates.Tables{
		Standings: []templates.Standings{{Players: []templates.Standing{{Name: names[0], Rating: rating, Reliability: new(100)}, {Name: names[1], Rank: 100, Previous: 100}}}},
		Ladders:   []templates.Ladder{{Rungs: []templates.Rung{{Name: names[1], Against: names[0], Game: "alpha"}, {Name: names[0]}}}},
		Careers:   []templates.RatedCareer{{Name: names[1], Pools: []templates.RatingHistory{{Ratings: []int{1338, 1500}, Years: []int{1998, 1999}}}}},
	}
	for _, format := range []string{"swiss", "knockout"} {
		c.tables.Tournaments = append(c.tables.Tournaments, templates.Tournament{
			Name: format, Format: format, Stage: "finished", Roles: []engine.Role{"north", "south"},
			Table: []templates.Entrant{{Name: names[1]}, {Name: names[0]}}, Rounds: [][]templates.Board{{board}},
		})
	}
	c.printLists(searchListings())
	pages := []string{
		"index.html", "index.html#player=sean", "players.html", fmt.Sprintf("players/%x.html", names[1]), fmt.Sprintf("players/%x-games~2.html", "Ray"),
		"years/1999.html", "honours.html", "statistics.html", "tournaments.html", "tournaments/swiss.html", "tournaments/knockout.html",
	}
	for name := range c.files() {
		if strings.HasPrefix(name, "openings/") || strings.HasPrefix(name, "events/") {
			pages = append(pages, name)
		}
	}
	tab.Screen(360, 780, false)
	for _, page := range append(pages, "standings.html") {
		tab.Go(c.address(page))
		tab.Wait(`document.querySelector("h1") && !document.querySelector("[aria-busy]")`)
		faults := tab.Eval(`[...document.querySelectorAll("a, input, select, button, summary")]
			.filter(e => e.checkVisibility() && e.getBoundingClientRect().height < 43.9).map(e => "too low: " + e.outerHTML)
			.concat(document.documentElement.scrollWidth > innerWidth ? ["too wide"] : []).join("\n")`)
		if faults != "" {
			t.Errorf("%s: %s", page, faults)
		}
	}
	if lines := tab.Eval(`document.querySelector(".who bdi").getClientRects().length`); lines != "1" && lines != "2" {
		t.Errorf("in the standings, a name of two words takes %s lines", lines)
	}
}
