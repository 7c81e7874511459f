package catalogue

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// paper is a site in memory. It has each page's contents, and counts the files that it is given.
type paper struct {
	pages map[string]sheet
	given int
}

type sheet struct {
	template string
	contents templates.Contents
	data     []byte
}

func newPaper() *paper { return &paper{pages: map[string]sheet{}} }

func (p *paper) Page(path, template string, contents templates.Contents) {
	data, _ := json.Marshal(contents)
	p.pages[path] = sheet{template: template, contents: contents, data: data}
	p.given++
}

func (p *paper) File(path string, data []byte) {
	p.pages[path] = sheet{data: data}
	p.given++
}

func (p *paper) Remove(path string) { delete(p.pages, path) }

func printed(listings ...templates.Listing) (*Catalogue, *paper) {
	c := New()
	for _, l := range listings {
		c.PutGame(l)
	}
	out := newPaper()
	c.Print(out)
	return c, out
}

func pageOf(name string) string { return pathFor("players", name) + ".html" }

// played makes an old game of Anzio. A seat is "role:name", with + after a winner and = after one who drew.
func played(name string, year int, seats ...string) templates.Listing {
	l := templates.Listing{Name: name, Folder: "games/" + name, Title: "Anzio", Source: "a sheet"}
	l.Status.Result = &engine.Result{Summary: "It ended."}
	if year != 0 {
		l.Last = time.Date(year, 6, 1, 0, 0, 0, 0, time.UTC)
	}
	for _, seat := range seats {
		role, who, _ := strings.Cut(strings.TrimRight(seat, "+="), ":")
		s := templates.Seated{Role: engine.Role(role), Name: who, Won: strings.HasSuffix(seat, "+"), Drew: strings.HasSuffix(seat, "=")}
		if who != "" {
			s.Page = pageOf(who)
		}
		l.Players = append(l.Players, s)
	}
	return l
}

func inPlay(l templates.Listing, turn int) templates.Listing {
	l.Source = ""
	l.Status = engine.Status{Turn: turn}
	l.Started = l.Last
	l.Last = l.Last.Add(time.Duration(turn) * time.Hour)
	return l
}

// html makes one of the pages.
func (p *paper) html(t *testing.T, set *templates.Set, c *Catalogue, path string) string {
	t.Helper()
	page, found := p.pages[path]
	if !found {
		t.Fatalf("there is no %s", path)
	}
	if page.template == "" {
		return string(page.data)
	}
	text, err := set.ClubPage("The club", Inquiry{Catalogue: c, Asked: map[Question]bool{}}, path, page.template, page.contents)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func builtIn(t *testing.T) *templates.Set {
	set, err := games.Kits().Load()
	if err != nil {
		t.Fatal(err)
	}
	return set
}

var (
	inlineTag = regexp.MustCompile(`</?(a|bdi|b|span|abbr)\b[^>]*>`)
	otherTag  = regexp.MustCompile(`<[^>]*>`)
)

// reads checks a page's text for phrases. One after "!" must be absent.
func reads(t *testing.T, html string, phrases ...string) {
	t.Helper()
	text := strings.Join(strings.Fields(otherTag.ReplaceAllString(inlineTag.ReplaceAllString(html, ""), " ")), " ")
	for _, phrase := range phrases {
		if unwanted, absent := strings.CutPrefix(phrase, "!"); strings.Contains(text, unwanted) == absent {
			t.Errorf("want %q in:\n%s", phrase, text)
		}
	}
}

func TestCareersHonoursAndStatistics(t *testing.T) {
	listings := []templates.Listing{
		played("a", 1998, "allies:Anne+", "axis:Bob"), played("b", 1998, "allies:Bob", "axis:Anne+"), played("c", 1999, "allies:Anne=", "axis:Bob="),
		played("three", 1999, ":Anne", ":Bob", ":Carol+"), played("twice", 0, "allies:Carol+", "axis:Carol"), played("void", 1999, "allies:Anne", "axis:Bob"),
		played("nameless", 1999, "allies:+", "axis:"), played("half", 1999, "allies:Dave", "axis:"), inPlay(played("live", 2001, "allies:Anne", "axis:"), 3),
	}
	listings[7].Status = engine.Status{Phase: "Fall 1903"}
	for i, orders := range []string{"A Rom - Nap", "A Rom - Ven", "A Rom - Nap"} {
		listings[i].Event = "The Cup"
		listings[i].Openings = map[engine.Role]string{"allies": orders}
	}
	listings[3].Scenario = "Cassino"
	listings[3].YearOnly = true
	c, out := printed(listings...)
	c.PutCareer(templates.RatedCareer{Name: "Anne", Pools: []templates.RatingHistory{{Title: "Anzio", Ratings: []int{1662, 1720, 1690}, Years: []int{1998, 1998, 1999}}}})
	c.PutTournament(templates.Tournament{Name: "spring", Stage: "finished", Starts: listings[0].Last, Table: []templates.Entrant{{Name: "Bob"}}})
	c.Print(out)
	set := builtIn(t)
	page := func(path string) string { return out.html(t, set, c, path) }

	reads(t, page(pageOf("Anne")), "Won 2, drew 1 and lost 1, with 1 game in play", "The most wins in The Cup (1999)", "The most wins in 1998", "The most wins of all",
		"Anzio: 1690", "From 1662 in 1998 to 1690 in 1999. The highest was 1720, in 1998.", "1998 1720 1999 1690",
		"Anzio Allies 1 1 0 Axis 1 0 0 Anzio: Cassino Not known 0 0 1", "1999 0 1 1 1998 2 0 0", "Bob 4 2 2 0 Carol 1 0 0 1", "live Anzio, as Allies")
	reads(t, page(pageOf("Carol")), "Won 2, drew 0 and lost 0", "Undated 1 0 0", "!Rating")
	reads(t, page(pageOf("Bob")), "Winner of spring (1998)", "Anne 4 0 2 2")
	reads(t, page(pageOf("Dave")), "Won 0, drew 0 and lost 0.", "Axis not known Unfinished, at Fall 1903", "!the bot", "!In play")
	reads(t, page("honours.html"), "All games Anne 2 wins", "spring 1998 Bob", "1999 Carol 1 win 1998 Anne 2 wins", "The Cup 1999 Anne 2 wins")
	reads(t, page("statistics.html"), "5 games with a result: 4 won and 1 drawn", "Allies 5 3 60% 1 20% 1 20% Axis 5 1 20% 1 20% 3 60%", "Anzio: Cassino 1 game")
	reads(t, page(pathFor("openings", "Anzio", "", "allies")+".html"), "A Rom - Nap 2 1 50% 1 50% 0 0% A Rom - Ven 1 0 0% 0 0% 1 100%")
	reads(t, page("years/1999.html"), "nameless Anzio The players are not known", "Carol won It ended. 1999 ", "!the bot", "!1 Jan")
	reads(t, page("years/undated.html"), "twice", "!0001")
	reads(t, page(eventList("The Cup")+".html"), "Anne 2 1 0 Bob 0 1 2")
	reads(t, page("index.html"), "live Anzio Allies Anne Axis the bot Turn 3", "1999 5 games 1998 2 games Undated 1 game")
}

func TestPlayersAreInTheOrderOfAnIndex(t *testing.T) {
	names := []string{"anne", "Émile", "Eve", "Oliver", "O'Neill", "Player 1", "Player 2", "Player 10", "Player 11", "Zoë"}
	var seats []string
	for _, name := range slices.Backward(names) {
		seats = append(seats, ":"+name)
	}
	_, out := printed(played("g", 1999, seats...))
	var got []string
	for _, p := range out.pages["players.html"].contents.Players {
		got = append(got, p.Name)
	}
	if !slices.Equal(got, names) {
		t.Errorf("got %q", got)
	}
}

func TestTheStandingsExplainOnlyWhatTheyShow(t *testing.T) {
	set := builtIn(t)
	c, out := printed()
	for _, test := range []struct {
		rating templates.Rating
		want   []string
	}{
		{templates.Rating{Value: 1662, Games: 9, Won: 9}, []string{"!?", "!elsewhere"}},
		{templates.Rating{Value: 1662, Games: 1, Won: 1, Provisional: true}, []string{"1662? ", "One marked ? is provisional", "!provisionally"}},
		{templates.Rating{Value: 1662, Games: 52, Won: 2}, []string{"Anne 50 games elsewhere", "came with a rating from another club"}},
	} {
		c.SetRankings(templates.Tables{Standings: []templates.Standings{{Players: []templates.Standing{{Name: "Anne", Rating: test.rating}}}}})
		c.Print(out)
		reads(t, out.html(t, set, c, "standings.html"), test.want...)
	}
}

func TestATournamentsBoardsAreSentences(t *testing.T) {
	c, out := printed()
	var boards []templates.Board
	for _, outcome := range []string{"first", "second", "drawn", ""} {
		boards = append(boards, templates.Board{First: "Anne", Second: "Dave Jones", Game: "summer-r2-1", Outcome: outcome})
	}
	c.PutTournament(templates.Tournament{Name: "summer", Stage: "playing", Roles: []engine.Role{"a", "b"}, Rounds: [][]templates.Board{boards}})
	c.Print(out)
	reads(t, out.html(t, builtIn(t), c, "tournaments/summer.html"),
		"Anne beat Dave Jones, in summer-r2-1", "Anne lost to Dave Jones, in", "Anne drew with Dave Jones, in", "Anne is playing Dave Jones, in")
}

// someGame makes one at random, among so many players and years.
func someGame(rng *rand.Rand, name string, players, years int) templates.Listing {
	var seats []string
	for i := range []int{2, 2, 7}[rng.IntN(3)] {
		// A few players are in a great many games.
		who := fmt.Sprint("Player ", rng.IntN(1+rng.IntN(1+rng.IntN(players))))
		seats = append(seats, fmt.Sprint("side", i, ":", who, []string{"+", "=", "", "", ""}[rng.IntN(5)]))
	}
	l := played(name, []int{0, 2000 + rng.IntN(years)}[min(1, rng.IntN(9))], seats...)
	l.Title = fmt.Sprint("Title ", rng.IntN(1+rng.IntN(players)))
	if rng.IntN(2) == 0 {
		l.Title = "Diplomacy"
		l.Openings = map[engine.Role]string{"side0": fmt.Sprint("A Par - Bur, F Bre - Mao, A Mar - ", rng.IntN(players))}
		l.Event = fmt.Sprint("Cup ", rng.IntN(1+rng.IntN(players)))
	}
	if rng.IntN(8) == 0 {
		return inPlay(l, rng.IntN(9))
	}
	return l
}

// someTournament makes a round-robin, or a few rounds of another format.
func someTournament(name, format string, entrants int) templates.Tournament {
	t := templates.Tournament{Name: name, Format: format, Stage: "finished", Roles: []engine.Role{"a", "b"}}
	for i := range entrants {
		t.Table = append(t.Table, templates.Entrant{Name: fmt.Sprint("Player ", i)})
	}
	for round := range map[bool]int{true: entrants - 1, false: 9}[format == "round-robin"] {
		var boards []templates.Board
		for i := range entrants / 2 {
			j := (i + round + 1) % entrants
			boards = append(boards, templates.Board{
				First: t.Table[i].Name, Second: t.Table[j].Name, FirstPlace: i + 1, SecondPlace: j + 1, Game: fmt.Sprint("g", i+round), Outcome: "first",
			})
		}
		t.Rounds = append(t.Rounds, boards)
	}
	return t
}

func someRankings(players int) templates.Tables {
	tables := templates.Tables{Standings: make([]templates.Standings, 2), Ladders: make([]templates.Ladder, 1)}
	for i := range players {
		name := fmt.Sprint("Player ", players-i)
		tables.Standings[i%2].Players = append(tables.Standings[i%2].Players, templates.Standing{Name: name, Rating: templates.Rating{Games: 5}})
		tables.Ladders[0].Rungs = append(tables.Ladders[0].Rungs, templates.Rung{Name: name, Against: name, Game: "g1"})
		tables.Corrections = append(tables.Corrections, templates.Correction{Kind: "result", Game: "g1"})
	}
	return tables
}

func TestPagesDoNotDependOnHowTheyWereReached(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	c, out := printed()
	listings := map[string]templates.Listing{}
	tournaments := map[string]templates.Tournament{}
	var rankings templates.Tables
	for step := range 120 {
		// The club grows, and then shrinks to nothing.
		for range 1 + rng.IntN(14) {
			name := fmt.Sprint("g", rng.IntN(500))
			if names := slices.Sorted(maps.Keys(listings)); step > 60 && len(names) > 0 {
				name = names[rng.IntN(len(names))]
			}
			old, known := listings[name]
			switch {
			case step > 70 || known && rng.IntN(5) == 0:
				delete(listings, name)
				c.RemoveGame("games/" + name)
				continue
			case known && old.InPlay() && rng.IntN(2) == 0:
				old.Status.Turn++
				listings[name] = old
			case step < 12:
				listings[name] = inPlay(someGame(rng, name, 12, 2), 1)
			default:
				listings[name] = someGame(rng, name, 12, 2)
			}
			c.PutGame(listings[name])
		}
		name := fmt.Sprint("t", rng.IntN(3))
		switch rng.IntN(6) {
		case 0:
			tournaments[name] = someTournament(name, "swiss", 2+rng.IntN(60))
			c.PutTournament(tournaments[name])
		case 1:
			delete(tournaments, name)
			c.RemoveTournament(name)
		case 2:
			rankings = someRankings(rng.IntN(200))
			c.SetRankings(rankings)
		}
		c.Print(out)

		fresh, want := printed(slices.Collect(maps.Values(listings))...)
		fresh.SetRankings(rankings)
		for _, tournament := range tournaments {
			fresh.PutTournament(tournament)
		}
		fresh.Print(want)
		for _, path := range slices.Concat(slices.Collect(maps.Keys(want.pages)), slices.Collect(maps.Keys(out.pages))) {
			if got, want := out.pages[path], want.pages[path]; got.template != want.template || string(got.data) != string(want.data) {
				t.Fatalf("at step %d, %s is\n%.1500s\nand not\n%.1500s", step, path, got.data, want.data)
			}
		}
	}
}

// largeClub has games of 2,000 players over 20 years.
func largeClub(games int) []templates.Listing {
	rng := rand.New(rand.NewPCG(3, 4))
	var listings []templates.Listing
	for i := range games {
		listings = append(listings, someGame(rng, fmt.Sprint("g", i), 2000, 20))
	}
	return listings
}

func TestNoPageOfALargeClubIsLarge(t *testing.T) {
	listings := largeClub(10_000)
	// One player is in thousands of games, and some games have 34 names that are as long as can be once they are escaped.
	var crowd []string
	for i := range 34 {
		crowd = append(crowd, fmt.Sprintf("side%d:%s%d+", i, strings.Repeat("'", 58), i))
	}
	for i := range 3000 {
		listings[i].Players[0] = played("", 0, "side0:Anne+").Players[0]
		if i < 60 {
			listings[i].Players = played("", 0, crowd...).Players
		}
	}
	c, out := printed(listings...)
	c.SetRankings(someRankings(3000))
	c.PutTournament(someTournament("league", "round-robin", 80))
	c.PutTournament(someTournament("open", "swiss", 600))
	c.PutTournament(someTournament("cup", "knockout", 512))
	for i := range 1000 {
		c.PutTournament(someTournament(fmt.Sprint("t", i), "knockout", 2))
	}
	history := templates.RatingHistory{Title: "Anzio"}
	for i := range 3000 {
		history.Ratings = append(history.Ratings, 1500+i%300)
		history.Years = append(history.Years, 1990+i/100)
	}
	c.PutCareer(templates.RatedCareer{Name: "Anne", Pools: slices.Repeat([]templates.RatingHistory{history}, 50)})
	c.SetDice(slices.Repeat([]templates.Fairness{{Bars: slices.Repeat([]templates.Bar{{Scale: 1}}, 20)}}, 200))
	c.Print(out)

	// Making every page would be slow, so these are the few of each kind that hold the most.
	byKind := map[string][]string{}
	for path, page := range out.pages {
		byKind[page.template] = append(byKind[page.template], path)
	}
	set := builtIn(t)
	for kind, paths := range byKind {
		slices.SortFunc(paths, func(a, b string) int { return cmp.Or(len(out.pages[b].data)-len(out.pages[a].data), cmp.Compare(a, b)) })
		largest := 0
		for _, path := range paths[:min(len(paths), 6)] {
			size := len(out.html(t, set, c, path))
			largest = max(largest, size)
			if size > 300_000 {
				t.Errorf("%s has %d bytes", path, size)
			}
		}
		t.Logf("%q: %d files, of up to %d KB", kind, len(paths), largest/1000)
	}
	if len(byKind) != 20 {
		t.Errorf("there are only these kinds: %q", slices.Sorted(maps.Keys(byKind)))
	}
	listed := 0
	for _, path := range byKind["site player games"] {
		if contents := out.pages[path].contents; contents.Player.Name == "Anne" {
			listed += len(contents.Games)
		}
	}
	if career := out.pages[pageOf("Anne")].contents; listed != career.Career.Past || listed+career.Player.Playing != 2940 {
		t.Errorf("Anne's pages list %d games, with %d in play", listed, career.Player.Playing)
	}
}

func TestAChangeTouchesNoMorePagesInALargeClub(t *testing.T) {
	for _, games := range []int{100, 3000} {
		listings := slices.DeleteFunc(largeClub(games), templates.Listing.InPlay)
		ended := played("new", 2019, "side0:Player 0+", "side1:Player 1")
		ended.Title = "Diplomacy"
		ended.Last = ended.Last.AddDate(0, 1, 0)
		c, out := printed(append(listings, inPlay(ended, 1))...)
		for _, change := range []struct {
			listing templates.Listing
			most    int
		}{{inPlay(ended, 2), 2}, {ended, 18}} {
			out.given = 0
			c.PutGame(change.listing)
			c.Print(out)
			if out.given == 0 || out.given > change.most {
				t.Errorf("with %d games, %q touches %d files", games, change.listing.State(), out.given)
			}
		}
	}
}
