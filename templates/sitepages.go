package templates

import (
	"slices"
	"strings"
)

// WebPage is what the site's templates are given. Each page uses only some fields.
type WebPage struct {
	// Root is the relative path from the page to the top of the site.
	Club, Root string
	Site       Site
	Player     Profile
	Game       Replay
	Moments    []Moment
	Games      []Listing
	Tournament Tournament
}

// Named returns the page with a member of the club to show, who has a Page if they have played.
func (p WebPage) Named(name string) WebPage {
	p.Player = Profile{Name: name, Page: p.Site.profiles[name]}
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
	return p.About(Listing{Name: name, Folder: p.Site.folders[name]})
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

// ClubPages makes the index, the pages of players and competitions, and the styles and script that all pages share.
func (s *Set) ClubPages(site Site) (Files, error) {
	site.profiles = map[string]string{}
	for _, p := range site.Players {
		if p.Club == "" {
			site.profiles[p.Name] = p.Page
		}
	}
	site.folders = map[string]string{}
	for _, game := range slices.Concat(site.Running, site.Finished) {
		site.folders[game.Name] = game.Folder
	}
	files, err := withFallback(s, "", func(g *gameSet) (Files, error) { return g.clubPages(site) })
	if err != nil {
		return nil, err
	}
	for rules := range s.games {
		if rules == "" {
			continue
		}
		files[rules+".css"], err = withFallback(s, rules, func(g *gameSet) ([]byte, error) { return g.styleSheet(site) })
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (g *gameSet) clubPages(site Site) (Files, error) {
	type job struct {
		file, template string
		page           WebPage
	}
	jobs := []job{
		{file: "index.html", template: "site index"},
		{file: "players.html", template: "site players"},
		{file: "dice.html", template: "site club dice"},
		{file: "standings.html", template: "site standings"},
		{file: "tournaments.html", template: "site tournaments"},
	}
	for _, t := range site.Tournaments {
		jobs = append(jobs, job{file: t.Page(), template: "site tournament", page: WebPage{Tournament: t}})
	}
	for _, player := range site.Players {
		jobs = append(jobs, job{file: player.Page, template: "site player", page: WebPage{Player: player}})
	}
	files := Files{}
	for _, j := range jobs {
		j.page.Club = site.Club
		j.page.Site = site
		j.page.Root = strings.Repeat("../", strings.Count(j.file, "/"))
		text, err := g.HTML(j.template, j.page)
		if err != nil {
			return nil, err
		}
		files[j.file] = []byte(text)
	}
	for _, name := range []string{"site.css", "site.js", "replay.css", "replay.js"} {
		text, err := g.Text(name, site)
		if err != nil {
			return nil, err
		}
		files[name] = []byte(text)
	}
	return files, nil
}

// styleSheet returns the styles of a game's letters. They are in HTML templates,
// which treat them as CSS only inside a style tag, so that is taken off afterwards.
func (g *gameSet) styleSheet(site Site) ([]byte, error) {
	text, err := g.HTML("site report style", site)
	return []byte(strings.TrimSuffix(strings.TrimPrefix(text, "<style>"), "</style>")), err
}
