package catalogue

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/induna/induna/templates"
)

// linksPerPage is about how many names, results and games one page of a tournament shows.
const linksPerPage = 700

// tournament is one of the club's own. Its whole and its line are nil once it has been removed.
type tournament struct {
	list  string
	whole *templates.Tournament
	line  *templates.TournamentLine
}

func (c *Catalogue) changeTournament(name string) *tournament {
	page := templates.Tournament{Name: name}.Page()
	return c.tournaments.change(page, func() *tournament { return &tournament{list: strings.TrimSuffix(page, ".html")} })
}

// PutTournament adds one, or replaces the one of its name.
func (c *Catalogue) PutTournament(whole templates.Tournament) {
	t := c.changeTournament(whole.Name)
	line := &templates.TournamentLine{Tournament: outline(whole), Entrants: len(whole.Table)}
	c.tournamentList.replace(t.line, line)
	t.whole = &whole
	t.line = line
	c.award(t.list, honoursOf(whole))
}

// RemoveTournament takes out one, if it is there.
func (c *Catalogue) RemoveTournament(name string) {
	t := c.changeTournament(name)
	c.tournamentList.replace(t.line, nil)
	t.whole = nil
	t.line = nil
	c.award(t.list, nil)
}

// outline keeps enough of a tournament to say what it is, how far it has got and who won.
func outline(t templates.Tournament) templates.Tournament {
	t.Table = t.Table[:min(1, len(t.Table))]
	t.Rounds = make([][]templates.Board, len(t.Rounds))
	t.Awards = nil
	return t
}

func honoursOf(t templates.Tournament) (honours []templates.Honour) {
	if t.Stage != "finished" {
		return nil
	}
	honour := func(kind string, names ...string) templates.Honour {
		h := templates.Honour{Kind: kind, Title: t.Name, Page: t.Page(), Year: t.Starts.Year()}
		for _, name := range names {
			h.Holders = append(h.Holders, templates.Profile{Name: name})
		}
		return h
	}
	if !t.Unwon && len(t.Table) > 0 {
		title := honour("tournament", t.Table[0].Name)
		if t.Titles != nil {
			title = honour("tournament", t.Table[0].Players...)
			title.Team = t.Table[0].Name
		}
		honours = append(honours, title)
	}
	for _, award := range t.Awards {
		best := honour("award", award.Name)
		best.Role = award.Role
		honours = append(honours, best)
	}
	return honours
}

// tournament prints its pages, and reports false if it has been removed.
func (p printing) tournament(t *tournament) bool {
	if t.whole == nil {
		p.setLength(t.list, 0)
		return false
	}
	parts, labels := cutTournament(*t.whole)
	for i, part := range parts {
		contents := templates.Contents{Pager: pagerOf(t.list, i, labels), Tournament: t.line.Tournament, Part: &part}
		if i == 0 {
			contents.Tournament = *t.whole
		}
		p.page(firstOr(i, "site tournament", "site more tournament"), contents)
	}
	p.setLength(t.list, len(parts))
	return true
}

// cutTournament gives a small one a single page. A large one has pages for its table, and then for its rounds.
func cutTournament(t templates.Tournament) (parts []templates.TournamentPart, labels []string) {
	var cross templates.CrossTable
	if len(t.Rounds) > 0 && !t.Eliminates() {
		cross = t.CrossTable()
	}
	entrantLinks := func(e templates.Entrant) int { return 2 + len(e.Players) + len(cross.Columns) }
	var boards []roundBoard
	links := 0
	for i, round := range t.Rounds {
		for _, b := range round {
			boards = append(boards, roundBoard{round: i, Board: b})
			links += boards[len(boards)-1].links()
		}
	}
	for _, e := range t.Table {
		links += entrantLinks(e)
	}
	if links <= linksPerPage {
		return []templates.TournamentPart{{Entrants: t.Table, Cross: cross, Rounds: t.Rounds}}, []string{""}
	}
	above := 0
	for _, entrants := range cut(t.Table, entrantLinks, linksPerPage) {
		part := templates.TournamentPart{Entrants: entrants, Above: above, Cross: cross}
		if cross.Rows != nil {
			part.Cross.Rows = cross.Rows[above : above+len(entrants)]
		}
		parts = append(parts, part)
		labels = append(labels, fmt.Sprintf("Places %d to %d", above+1, above+len(entrants)))
		above += len(entrants)
	}
	if boards == nil {
		return parts, labels
	}
	for _, onPage := range cut(boards, roundBoard.links, linksPerPage) {
		rounds := make([][]templates.Board, onPage[len(onPage)-1].round+1)
		for _, b := range onPage {
			rounds[b.round] = append(rounds[b.round], b.Board)
		}
		parts = append(parts, templates.TournamentPart{Rounds: rounds})
		labels = append(labels, roundsLabel(onPage[0].round+1, len(rounds)))
	}
	return parts, labels
}

func roundsLabel(first, last int) string {
	if first == last {
		return fmt.Sprint("Round ", first)
	}
	return fmt.Sprintf("Rounds %d to %d", first, last)
}

// roundBoard is a board, with the index of its round.
type roundBoard struct {
	templates.Board
	round int
}

func (b roundBoard) links() int {
	links := 3 + len(b.Seats)
	if b.Match != nil {
		links += 3 * len(b.Match.Games)
	}
	return links
}

func newTournamentShelf() shelf[templates.TournamentLine] {
	return shelf[templates.TournamentLine]{
		order: func(a, b *templates.TournamentLine) int {
			return cmp.Or(b.Starts.Compare(a.Starts), cmp.Compare(a.Name, b.Name))
		},
		weight: func(*templates.TournamentLine) int { return 600 },
		label:  func(t *templates.TournamentLine) string { return t.Starts.Format("Jan 2006") },
	}
}

func (p printing) tournamentPages() {
	p.setLength("tournaments", p.tournamentList.print("tournaments", pageWeight, false, func(pager templates.Pager, lines []*templates.TournamentLine) {
		p.page(firstOr(pager.Number-1, "site tournaments", "site more tournaments"), templates.Contents{Pager: pager, Tournaments: values(lines)})
	}))
}
