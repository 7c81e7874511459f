package catalogue

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// A career shows at most so many lines of each table, and so many charts.
const mostInCareer, mostCharts = 40, 6

// person is a player's name, with their club if that is another.
type person struct{ club, name string }

// player is someone who has held a seat in a game on the site.
type player struct {
	person
	page, sortKey string
	// The games in running are as they were before any moves since, and so only their brief listings are good.
	running, past shelf[game]
	playing       int
	outcomes      templates.Outcomes
	years         tally[int]
	sides         tally[side]
	opponents     tally[*player]
	// line is theirs in the list of players.
	line *rosterLine
}

// side is a role in one game, on one board or scenario.
type side struct {
	scenarioKey
	role engine.Role
}

func compareSides(a, b side) int {
	return cmp.Or(cmp.Compare(a.title, b.title), cmp.Compare(a.scenario, b.scenario), cmp.Compare(a.role, b.role))
}

func byName(a, b *player) int { return cmp.Compare(a.sortKey, b.sortKey) }

func (p *player) hasGames() bool { return len(p.running.items)+len(p.past.items) > 0 }

func (p *player) profile() templates.Profile {
	return templates.Profile{
		Name: p.name, Club: p.club, Page: p.page,
		Won: p.outcomes.Won, Drawn: p.outcomes.Drawn, Lost: p.outcomes.Lost, Playing: p.playing,
	}
}

// playerIn returns whoever has a seat in a game, and notes that they have changed. It is nil for a bot, or someone unknown.
func (c *Catalogue) playerIn(g *game, seat templates.Seated) *player {
	if seat.Page == "" {
		return nil
	}
	return c.players.change(seat.Page, func() *player {
		p := &player{
			person: person{club: g.Club, name: seat.Name}, page: seat.Page, sortKey: sortKey(seat.Name) + "\x00" + seat.Page,
			running: newGameShelf(), past: newGameShelf(), years: tally[int]{}, sides: tally[side]{}, opponents: tally[*player]{},
		}
		c.named[p.person] = p
		return p
	})
}

// fileUnderPlayers lists a game for everyone who has played in it. It returns the fates of those who finished it, if it
// counts. Someone who held several seats has played one game, and has the best of their fates.
func (c *Catalogue) fileUnderPlayers(g *game, n int) map[*player]fate {
	// seated is true of those who hold a seat now, and have a part in play.
	seated := map[*player]bool{}
	finishers := map[*player]fate{}
	for _, seat := range g.Players {
		for _, former := range seat.Former {
			p := c.playerIn(g, former)
			seated[p] = cmp.Or(seated[p], false)
		}
		p := c.playerIn(g, seat)
		seated[p] = seated[p] || !seat.Unplayed
		if p != nil && !seat.Unplayed && g.counts() {
			finishers[p] = max(finishers[p], g.fateOf(seat))
			p.sides.count(side{scenarioKey: scenarioKey{title: g.Title, scenario: g.Scenario}, role: seat.Role}, g.fateOf(seat), n)
		}
	}
	delete(seated, nil)
	for p, holds := range seated {
		c.fileUnder(p, g, n)
		if holds && g.InPlay() && !g.Moved {
			p.playing += n
		}
	}
	for p, own := range finishers {
		count(&p.outcomes, own, n)
		p.years.count(g.year, own, n)
		for other, theirs := range finishers {
			if other != p {
				p.opponents.count(other, drew+fate(cmp.Compare(own, theirs)), n)
			}
		}
	}
	return finishers
}

func (c *Catalogue) fileUnder(p *player, g *game, n int) {
	had := p.hasGames()
	if g.InPlay() {
		p.running.file(g, n)
	} else {
		p.past.file(g, n)
	}
	if p.hasGames() != had {
		c.answered[Question{player: p.name}] = true
	}
}

// touch notes that someone's page has changed, if they have one.
func (c *Catalogue) touch(who person) {
	if p := c.named[who]; p != nil {
		c.players.change(p.page, nil)
	}
}

// PutCareer replaces a member's ratings.
func (c *Catalogue) PutCareer(career templates.RatedCareer) {
	if c.careers[career.Name] == nil {
		c.careers[career.Name] = map[int]templates.RatedCareer{}
	}
	c.careers[career.Name][career.Number] = career
	c.touch(person{name: career.Name})
}

// player prints a career and its list of games. It reports false if there are no games left.
func (p printing) player(who *player) bool {
	recent := who.past.newest(pageWeight / 4)
	list := strings.TrimSuffix(who.page, ".html") + "-games"
	overflows := len(recent) < len(who.past.items)
	p.gameList(list, "site player games", &who.past, overflows, templates.Contents{Player: templates.Profile{Name: who.name, Page: who.page}})
	if !who.hasGames() {
		p.roster.replace(who.line, nil)
		delete(p.named, who.person)
		p.out.Remove(who.page)
		return false
	}
	if line := (&rosterLine{Profile: who.profile(), sortKey: who.sortKey}); who.line == nil || *line != *who.line {
		p.roster.replace(who.line, line)
		who.line = line
	}
	career := who.career()
	career.Recent = listings(recent)
	if overflows {
		career.GamesPage = list + ".html"
	}
	career.Honours, career.HonourCount = p.honours.heldBy(who.person)
	if who.club == "" {
		career.Ratings = ratingCharts(p.careers[who.name])
	}
	p.out.Page(who.page, "site player", templates.Contents{Player: who.profile(), Career: career})
	return true
}

func (p *player) career() *templates.Career {
	career := &templates.Career{Past: len(p.past.items), SideCount: len(p.sides), OpponentCount: len(p.opponents)}
	for _, g := range p.running.items[max(0, len(p.running.items)-mostInCareer):] {
		brief := g.brief()
		brief.Players = slices.DeleteFunc(slices.Clone(brief.Players), func(s templates.Seated) bool { return s.Page != p.page })
		career.Running = append(career.Running, brief)
	}
	slices.Reverse(career.Running)
	for _, year := range slices.Backward(slices.Sorted(maps.Keys(p.years))) {
		career.Years = append(career.Years, templates.YearOutcomes{Year: year, Outcomes: p.years[year]})
	}
	sides := p.sides.top(mostInCareer, mostPlayed, compareSides)
	slices.SortFunc(sides, func(a, b line[side]) int { return compareSides(a.key, b.key) })
	for _, s := range sides {
		career.Sides = append(career.Sides, templates.SideOutcomes{Title: s.key.title, Scenario: s.key.scenario, Role: s.key.role, Outcomes: s.Outcomes})
	}
	career.Opponents = playerLines(p.opponents.top(mostInCareer, mostPlayed, byName))
	return career
}

func playerLines(lines []line[*player]) (shown []templates.PlayerOutcomes) {
	for _, l := range lines {
		shown = append(shown, templates.PlayerOutcomes{Name: l.key.name, Page: l.key.page, Outcomes: l.Outcomes})
	}
	return shown
}

// ratingCharts draws the ratings in the games that someone has played most. Namesakes share a page, which has the ratings of each.
func ratingCharts(namesakes map[int]templates.RatedCareer) (charts []templates.RatingChart) {
	var histories []templates.RatingHistory
	for _, number := range slices.Sorted(maps.Keys(namesakes)) {
		pools := namesakes[number].Pools
		// An overall rating tells little more than that of the one game played.
		if len(pools) == 2 && pools[0].Title == "" {
			pools = pools[1:]
		}
		histories = append(histories, pools...)
	}
	slices.SortStableFunc(histories, func(a, b templates.RatingHistory) int { return cmp.Compare(len(b.Ratings), len(a.Ratings)) })
	for _, history := range histories[:min(mostCharts, len(histories))] {
		charts = append(charts, history.Chart())
	}
	return charts
}

type rosterLine struct {
	templates.Profile
	sortKey string
}

func newRoster() shelf[rosterLine] {
	return shelf[rosterLine]{
		order:  func(a, b *rosterLine) int { return cmp.Compare(a.sortKey, b.sortKey) },
		weight: func(l *rosterLine) int { return 450 + len(l.Name) + len(l.Club) },
		label:  func(l *rosterLine) string { return l.Name },
	}
}

func (p printing) playerList() {
	p.setLength("players", p.roster.print("players", pageWeight, false, func(pager templates.Pager, lines []*rosterLine) {
		contents := templates.Contents{Pager: pager}
		for _, line := range lines {
			contents.Players = append(contents.Players, line.Profile)
		}
		p.page(firstOr(pager.Number-1, "site players", "site more players"), contents)
	}))
}
