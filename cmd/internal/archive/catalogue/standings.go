package catalogue

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/induna/induna/templates"
)

// standingsPerPage counts lines of ratings, ladders and corrections. A heading counts as headingLines.
const standingsPerPage, headingLines = 120, 3

// SetRankings replaces the standings, the ladders and the corrections.
func (c *Catalogue) SetRankings(tables templates.Tables) {
	c.rankings = templates.Tables{Standings: tables.Standings, Ladders: tables.Ladders, Corrections: tables.Corrections}
	c.rankingsDue = true
	var honours []templates.Honour
	for _, ladder := range tables.Ladders {
		if len(ladder.Rungs) > 1 {
			top := []templates.Profile{{Name: ladder.Rungs[0].Name}}
			honours = append(honours, templates.Honour{Kind: "ladder", Title: ladder.Title, Page: "standings.html", Holders: top})
		}
	}
	c.award("ladders", honours)
}

// standingsPages is the standings as they are cut into pages.
type standingsPages struct {
	pages  []templates.Tables
	labels []string
	lines  int
}

// place returns the page for some lines of a list, which follow some others. They start a new one if they do not fit.
func (s *standingsPages) place(title string, above, lines int) *templates.Tables {
	if s.pages == nil || s.lines+lines > standingsPerPage {
		if above > 0 {
			title = fmt.Sprintf("%s, from %d", title, above+1)
		}
		s.pages = append(s.pages, templates.Tables{})
		s.labels = append(s.labels, title)
		s.lines = 0
	}
	s.lines += lines + headingLines
	return &s.pages[len(s.pages)-1]
}

func cutStandings(all templates.Tables) standingsPages {
	var s standingsPages
	for _, list := range all.Standings {
		for i, players := range slices.Collect(slices.Chunk(list.Players, standingsPerPage)) {
			page := s.place(cmp.Or(list.Title, "Overall"), i*standingsPerPage, len(players))
			page.Standings = append(page.Standings, templates.Standings{Rules: list.Rules, Title: list.Title, Players: players})
		}
	}
	for _, ladder := range all.Ladders {
		for i, rungs := range slices.Collect(slices.Chunk(ladder.Rungs, standingsPerPage)) {
			part := ladder
			part.Rungs = rungs
			part.Above = i * standingsPerPage
			page := s.place(ladder.Title+" ladder", part.Above, len(rungs))
			page.Ladders = append(page.Ladders, part)
		}
	}
	for i, corrections := range slices.Collect(slices.Chunk(all.Corrections, standingsPerPage)) {
		s.place("Corrections", i*standingsPerPage, len(corrections)).Corrections = corrections
	}
	if s.pages == nil {
		s.place("", 0, 0)
	}
	return s
}

func (p printing) standings() {
	if !p.rankingsDue {
		return
	}
	p.rankingsDue = false
	s := cutStandings(p.rankings)
	for i, tables := range s.pages {
		p.page(firstOr(i, "site standings", "site more standings"), templates.Contents{Pager: pagerOf("standings", i, s.labels), Tables: tables})
	}
	p.setLength("standings", len(s.pages))
}
