package catalogue

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/induna/induna/templates"
)

// Printer is given the site's files. It is often given a page that is as it was.
type Printer interface {
	Page(path, template string, contents templates.Contents)
	File(path string, data []byte)
	Remove(path string)
}

// Catalogue is all that the club's pages show.
type Catalogue struct {
	// games is keyed by folder, and folders by name.
	games   map[string]*game
	folders map[string]string

	running       shelf[game]
	runningSearch searchShelf
	years         changing[int, year]
	events        changing[string, event]
	scenarios     changing[scenarioKey, scenario]
	statistics    shelf[templates.GameStatistics]

	// players is keyed by page.
	players changing[string, player]
	named   map[person]*player
	roster  shelf[rosterLine]
	wins    tally[*player]
	careers map[string]map[int]templates.RatedCareer
	honours honourRoll

	rankings       templates.Tables
	tournaments    changing[string, tournament]
	tournamentList shelf[templates.TournamentLine]
	dice           []templates.Fairness

	// These are true of whatever has changed since it was printed.
	frontDue, winsDue, rankingsDue, diceDue bool
	// lengths has the number of pages in each list.
	lengths map[string]int
	// answered has the questions whose answers have changed.
	answered map[Question]bool
}

// New returns one for a club with no games.
func New() *Catalogue {
	return &Catalogue{
		games: map[string]*game{}, folders: map[string]string{},
		running: newGameShelf(), runningSearch: newSearchShelf("playing"), statistics: newStatisticsShelf(),
		named: map[person]*player{}, roster: newRoster(), wins: tally[*player]{},
		careers: map[string]map[int]templates.RatedCareer{}, honours: newHonourRoll(), tournamentList: newTournamentShelf(),
		frontDue: true, rankingsDue: true, diceDue: true,
		lengths: map[string]int{}, answered: map[Question]bool{},
	}
}

// changing is a collection that knows which of its members have changed.
type changing[K comparable, V any] struct {
	all, changed map[K]*V
}

// change returns a member, which is made if there is none, and notes that it has changed.
func (c *changing[K, V]) change(key K, create func() *V) *V {
	if c.all == nil {
		c.all = map[K]*V{}
		c.changed = map[K]*V{}
	}
	if c.all[key] == nil {
		c.all[key] = create()
	}
	c.changed[key] = c.all[key]
	return c.all[key]
}

// print calls a function for each member that has changed, and drops those for which that reports false.
func (c *changing[K, V]) print(each func(*V) bool) {
	for key, member := range c.changed {
		if !each(member) {
			delete(c.all, key)
		}
	}
	c.changed = map[K]*V{} // A map that was only cleared would still take as long to go through.
}

// PutGame adds a game, or replaces the one in its folder.
func (c *Catalogue) PutGame(l templates.Listing) {
	g := newGame(l)
	old := c.games[l.Folder]
	switch {
	case old != nil && reflect.DeepEqual(old.Listing, g.Listing):
		return
	case old != nil && old.InPlay() && g.InPlay() && reflect.DeepEqual(old.brief(), g.brief()):
		c.running.replace(old, g)
		c.runningSearch.replace(old, g)
	default:
		c.RemoveGame(l.Folder)
		c.file(g, 1)
		c.folders[l.Name] = l.Folder
		c.answered[Question{game: l.Name}] = true
	}
	c.games[l.Folder] = g
	c.frontDue = true
}

// RemoveGame takes out the game in a folder, if there is one.
func (c *Catalogue) RemoveGame(folder string) {
	g := c.games[folder]
	if g == nil {
		return
	}
	c.file(g, -1)
	delete(c.games, folder)
	delete(c.folders, g.Name)
	c.answered[Question{game: g.Name}] = true
	c.frontDue = true
}

// file puts a game on every list and in every total if n is 1, and takes it out if that is -1.
func (c *Catalogue) file(g *game, n int) {
	finishers := c.fileUnderPlayers(g, n)
	if g.InPlay() {
		c.running.file(g, n)
		c.runningSearch.file(g, n)
		return
	}
	y := c.years.change(g.year, func() *year { return newYear(g.year) })
	y.file(g, finishers, n)
	y.search.file(g, n)
	if g.hasOutsideEvent() {
		c.events.change(g.Event, func() *event { return &event{name: g.Event, contest: newContest()} }).file(g, finishers, n)
	}
	if g.counts() {
		key := scenarioKey{title: g.Title, scenario: g.Scenario}
		c.scenarios.change(key, func() *scenario { return newScenario(key) }).count(g, n)
	}
	for p, f := range finishers {
		c.wins.count(p, f, n)
		c.winsDue = true
	}
}

// SetDice replaces the charts of all the club's dice.
func (c *Catalogue) SetDice(charts []templates.Fairness) {
	c.dice = charts
	c.diceDue = true
}

// Print hands over every file that may have changed since it was last called, and names those that are no longer wanted.
func (c *Catalogue) Print(out Printer) {
	p := printing{Catalogue: c, out: out}
	// These give honours, so they come before the players.
	c.years.print(p.year)
	c.events.print(p.event)
	c.tournaments.print(p.tournament)
	p.record()

	c.players.print(p.player)
	c.scenarios.print(p.scenario)
	p.playerList()
	p.honourRoll()
	p.statisticsList()
	p.tournamentPages()
	p.standings()
	p.dicePages()
	p.front()
}

// printing is a catalogue on its way to a Printer.
type printing struct {
	*Catalogue
	out Printer
}

func (p printing) page(template string, contents templates.Contents) {
	p.out.Page(contents.Pager.Page(contents.Pager.Number), template, contents)
}

// setLength removes any pages of a list beyond some number.
func (p printing) setLength(list string, pages int) {
	for number := p.lengths[list]; number > pages; number-- {
		p.out.Remove(templates.Pager{List: list}.Page(number))
	}
	p.lengths[list] = pages
	if pages == 0 {
		delete(p.lengths, list)
	}
}

// gameList prints the pages of a shelf that have changed, or removes them all if the list is not wanted.
// Each shows some contents beside its games, but only the first has the Leaders.
func (p printing) gameList(list, template string, games *shelf[game], wanted bool, contents templates.Contents) {
	if !wanted {
		games.printed = nil
		p.setLength(list, 0)
		return
	}
	p.setLength(list, games.print(list, pageWeight, contents.Leaders != nil, func(pager templates.Pager, onPage []*game) {
		page := contents
		page.Pager = pager
		page.Games = listings(onPage)
		if pager.Number > 1 {
			page.Leaders = nil
		}
		p.page(template, page)
	}))
}

func (p printing) front() {
	if !p.frontDue {
		return
	}
	p.frontDue = false
	p.runningSearch.printShards(p.out)
	front := &templates.Front{Running: listings(p.running.newest(pageWeight / 2)), InPlay: len(p.running.items), Shards: p.runningSearch.shards()}
	p.gameList("playing", "site playing", &p.running, len(front.Running) < front.InPlay, templates.Contents{})

	recent := newGameShelf()
	const room = pageWeight / 2
	for _, y := range slices.SortedFunc(maps.Values(p.years.all), func(a, b *year) int { return cmp.Compare(b.number, a.number) }) {
		front.Years = append(front.Years, templates.YearLink{Year: y.number, Games: len(y.games.items), Page: y.list() + ".html"})
		front.Shards = append(front.Shards, y.search.shards()...)
		if len(recent.newest(room)) < len(recent.items) {
			continue
		}
		for _, g := range y.games.newest(2 * room) {
			recent.file(g, 1)
		}
	}
	front.Finished = listings(recent.newest(room))
	p.out.Page("index.html", "site index", templates.Contents{Front: front})
}

func (p printing) dicePages() {
	if !p.diceDue {
		return
	}
	p.diceDue = false
	// A chart's text is all Induna's own, so a page can safely hold more.
	pages := cut(p.dice, func(f templates.Fairness) int { return 600 + 300*len(f.Bars) }, 3*pageWeight)
	for i, charts := range pages {
		p.page(firstOr(i, "site club dice", "site more dice"), templates.Contents{Pager: pagerOf("dice", i, make([]string, len(pages))), Dice: charts})
	}
	p.setLength("dice", len(pages))
}

// firstOr picks a page's template by its index. A club's own template for a first page may show the whole list,
// and would only repeat that on the others.
func firstOr(index int, first, later string) string {
	if index == 0 {
		return first
	}
	return later
}
