package catalogue

import (
	"cmp"
	"maps"
	"slices"

	"github.com/induna/induna/templates"
)

// Question is something that a template has asked of the catalogue, beyond its page's contents: where a player's
// page is, or a game's. The zero Question is about the whole club.
type Question struct{ player, game string }

// Answered returns the questions whose answers may have changed since it was last called. It must be called before Print.
func (c *Catalogue) Answered() []Question {
	questions := slices.Collect(maps.Keys(c.answered))
	c.answered = map[Question]bool{}
	if c.frontDue || c.rankingsDue || c.diceDue || len(c.tournaments.changed) > 0 {
		questions = append(questions, Question{})
	}
	return questions
}

// Inquiry answers a template's questions, and notes them, since its page must be made again when an answer changes.
type Inquiry struct {
	Catalogue *Catalogue
	Asked     map[Question]bool
}

// PlayerPage returns the path of a member's page, if they have one.
func (in Inquiry) PlayerPage(name string) string {
	if name == "" {
		return ""
	}
	in.Asked[Question{player: name}] = true
	if p := in.Catalogue.named[person{name: name}]; p != nil && p.hasGames() {
		return p.page
	}
	return ""
}

// GameFolder returns that of a game, if it is on the site.
func (in Inquiry) GameFolder(name string) string {
	if name == "" {
		return ""
	}
	in.Asked[Question{game: name}] = true
	return in.Catalogue.folders[name]
}

// Games returns all those in play, or all the others, with the latest first.
func (in Inquiry) Games(inPlay bool) []templates.Listing {
	in.Asked[Question{}] = true
	return latestFirst(slices.DeleteFunc(slices.Collect(maps.Values(in.Catalogue.games)), func(g *game) bool { return g.InPlay() != inPlay }))
}

// GamesOf returns all those of the player with some page, with the latest first.
func (in Inquiry) GamesOf(page string) []templates.Listing {
	in.Asked[Question{}] = true
	p := in.Catalogue.players.all[page]
	if p == nil {
		return nil
	}
	games := slices.Clone(p.past.items)
	for _, g := range p.running.items {
		games = append(games, in.Catalogue.games[g.Folder])
	}
	return latestFirst(games)
}

func latestFirst(games []*game) []templates.Listing {
	slices.SortFunc(games, func(a, b *game) int { return cmp.Or(b.Last.Compare(a.Last), cmp.Compare(a.sortKey, b.sortKey)) })
	return listings(games)
}

// Players returns them all, in order of name.
func (in Inquiry) Players() (profiles []templates.Profile) {
	in.Asked[Question{}] = true
	for _, p := range slices.SortedFunc(maps.Values(in.Catalogue.players.all), byName) {
		if p.hasGames() {
			profiles = append(profiles, p.profile())
		}
	}
	return profiles
}

// Dice returns the charts of all the club's.
func (in Inquiry) Dice() []templates.Fairness {
	in.Asked[Question{}] = true
	return in.Catalogue.dice
}

// Tables returns all the club's competitions.
func (in Inquiry) Tables() templates.Tables {
	in.Asked[Question{}] = true
	tables := in.Catalogue.rankings
	for _, line := range in.Catalogue.tournamentList.items {
		tables.Tournaments = append(tables.Tournaments, *in.Catalogue.tournaments.all[line.Page()].whole)
	}
	return tables
}
