package templates

import (
	"crypto/sha256"
	"fmt"
	html "html/template"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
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

// Moment is one step of a replay, with each view of it as HTML.
type Moment struct {
	Past
	Views []RenderedView
}

// RenderedView is a step as one role knew it.
type RenderedView struct {
	Role engine.Role
	HTML html.HTML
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
	for _, name := range []string{"site.css", "site.js"} {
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

// GamePages makes a game's replay, its pictures and its page of dice. It links to each file that has any Data.
func (s *Set) GamePages(club string, game Replay) (Files, error) {
	return withFallback(s, game.Rules, func(g *gameSet) (Files, error) { return g.gamePages(club, game) })
}

func (g *gameSet) gamePages(club string, game Replay) (Files, error) {
	files := Files{}
	page := WebPage{Club: club, Game: game, Root: strings.Repeat("../", strings.Count(game.Folder, "/")+1)}
	for _, public := range game.Public {
		page.Moments = append(page.Moments, Moment{Past: public})
	}
	// A picture is named by its content, so that it can never be stale in a browser's cache.
	keepPicture := func(name string, png []byte) string {
		name = fmt.Sprintf("%.6x-%s", sha256.Sum256(png), name)
		files[game.Folder+"/"+name] = png
		return `"` + name + `" loading="lazy"`
	}
	for _, walk := range game.Views {
		step := 0
		err := walk(func(past Past) error {
			text, err := g.pastStep("site view", past, keepPicture)
			if err != nil {
				return err
			}
			moment := &page.Moments[step]
			moment.Views = append(moment.Views, RenderedView{Role: past.Game.Role, HTML: text})
			step++
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	for file, template := range map[string]string{"index.html": "site replay", "dice.html": "site game dice"} {
		text, err := g.HTML(template, page)
		if err != nil {
			return nil, err
		}
		files[game.Folder+"/"+file] = []byte(text)
	}
	return files, nil
}
