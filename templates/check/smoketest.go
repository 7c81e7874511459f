package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/induna/induna/templates"
	"github.com/induna/induna/templates/internal/render"
)

const sampleClub = "Induna"

// writeBothForms writes a letter as plain text and as HTML.
func writeBothForms(set *templates.Set, l templates.Letter) error {
	l.Club = sampleClub
	if _, err := set.Write(l); err != nil {
		return err
	}
	_, err := set.Illustrate(l)
	return err
}

// writeGameLetters writes a report for every sample, and the other kinds of letter for a few.
func writeGameLetters(set *templates.Set, kits templates.Kits, samples []templates.Game) error {
	const every = 40
	for n, g := range samples {
		letters := []templates.Letter{{Report: true, News: true}}
		if n%every < 2 || g.Status.Over() {
			letters = append(letters, sampleLetters(g, kits[g.Rules].SampleQueries)...)
		}
		for _, l := range letters {
			l.Game = g
			if err := writeBothForms(set, l); err != nil {
				return err
			}
		}
	}
	return nil
}

// writeClubLetters writes every note and topic of help, and the letters that go to someone with no seat.
func writeClubLetters(set *templates.Set, sources []render.Source) error {
	for _, name := range commonTextTemplates(sources) {
		var l templates.Letter
		if kind, ok := strings.CutPrefix(name, render.NotePrefix); ok {
			l.Notes = []templates.Note{sampleNote(templates.NoteKind(kind))}
		} else if topic, ok := strings.CutPrefix(name, render.TopicPrefix); ok {
			l.Help = true
			l.Topics = []string{topic}
		} else {
			continue
		}
		if err := writeBothForms(set, l); err != nil {
			return err
		}
	}
	for _, l := range sampleLetters(templates.Game{}, nil) {
		needsGame := l.Receipt != nil || l.Press != nil || l.Rules
		if needsGame {
			continue
		}
		if _, err := set.Write(l); err != nil {
			return err
		}
	}
	return nil
}

// commonTextTemplates returns the names of the plain text templates that belong to no game, in order.
func commonTextTemplates(sources []render.Source) []string {
	var names []string
	for _, src := range sources {
		if src.Rules == "" && !src.IsHTML {
			names = slices.AppendSeq(names, maps.Keys(src.Trees))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// writeSite makes every kind of page, for the first finished sample of each game.
func writeSite(set *templates.Set, samples []templates.Game) error {
	charts := []templates.Fairness{
		{Sides: 6, Rolled: 60, Enough: true, Bars: []templates.Bar{{First: 1, Last: 1, Scale: 1}}},
		{Mover: "sample"},
	}
	site := sampleSite{dice: charts}
	done := map[string]bool{}
	for _, g := range samples {
		if !g.Status.Over() || done[g.Rules] {
			continue
		}
		done[g.Rules] = true
		players := []templates.Seated{{Role: g.Role, Name: "Anne", Page: "anne.html"}}
		listing := templates.Listing{Name: g.Name, Rules: g.Rules, Status: g.Status, Players: players}
		site.games = append(site.games, listing)
		if err := writeGamePages(set, listing, g, charts); err != nil {
			return err
		}
	}
	return writeClubPages(set, site)
}
