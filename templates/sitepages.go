package templates

import (
	"strings"
)

// WebPage is what the site's templates are given. Each page uses only some fields.
type WebPage struct {
	// Root is the relative path from the page to the top of the site.
	Club, Root string
	Site       Site
	Game       Replay
	Moments    []Moment
	Contents
}

// Named returns the page with a member of the club to show, who has a Page if they have played.
func (p WebPage) Named(name string) WebPage {
	p.Player = Profile{Name: name, Page: ask(p.Site.lookup, func(l SiteLookup) string { return l.PlayerPage(name) })}
	return p
}

// Entered is Named for an entrant in the page's tournament. A team has no Page, even if a player has its name.
func (p WebPage) Entered(name string) WebPage {
	p = p.Named(name)
	if p.Tournament.Titles != nil {
		p.Player.Page = ""
	}
	return p
}

// Called returns the page with a game to show, which has a Folder if it is on the site.
func (p WebPage) Called(name string) WebPage {
	return p.About(Listing{Name: name, Folder: ask(p.Site.lookup, func(l SiteLookup) string { return l.GameFolder(name) })})
}

// Among returns the page with a list of games to show.
func (p WebPage) Among(games []Listing) WebPage {
	p.Games = games
	return p
}

// About returns the page with one game to show.
func (p WebPage) About(game Listing) WebPage {
	p.Game = Replay{Listing: game}
	return p
}

// ClubPage makes one of the pages about the whole club, given its path within the site and the name of its template.
func (s *Set) ClubPage(club string, lookup SiteLookup, path, template string, contents Contents) ([]byte, error) {
	contents.Player.lookup = lookup
	page := WebPage{Club: club, Root: strings.Repeat("../", strings.Count(path, "/")), Site: Site{Club: club, lookup: lookup}, Contents: contents}
	return withFallback(s, "", func(g *gameSet) ([]byte, error) {
		text, err := g.HTML(template, page)
		return []byte(text), err
	})
}

// sharedFiles are each made by the text template of that name.
var sharedFiles = []string{"site.css", "site.js", "lists.css", "find.js", "replay.css", "replay.js"}

// SharedFiles makes the styles and scripts that the pages share.
func (s *Set) SharedFiles(club string) (Files, error) {
	site := Site{Club: club}
	files := Files{}
	for _, name := range sharedFiles {
		text, err := withFallback(s, "", func(g *gameSet) (string, error) { return g.Text(name, site) })
		if err != nil {
			return nil, err
		}
		files[name] = []byte(text)
	}
	for rules := range s.games {
		if rules == "" {
			continue
		}
		style, err := withFallback(s, rules, func(g *gameSet) ([]byte, error) { return g.styleSheet(site) })
		if err != nil {
			return nil, err
		}
		files[rules+".css"] = style
	}
	return files, nil
}

// styleSheet returns the styles of a game's letters. They are in HTML templates,
// which treat them as CSS only inside a style tag, so that is taken off afterwards.
func (g *gameSet) styleSheet(site Site) ([]byte, error) {
	text, err := g.HTML("site report style", site)
	return []byte(strings.TrimSuffix(strings.TrimPrefix(text, "<style>"), "</style>")), err
}
