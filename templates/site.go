package templates

import (
	"crypto/sha256"
	"errors"
	"fmt"
	html "html/template"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/engine"
)

// Files are parts of the archive site, by their paths within it.
type Files map[string][]byte

// Site is what the pages about the whole club are made from.
type Site struct {
	Club              string
	Running, Finished []Listing
	Players           []Profile
	Dice              []Fairness
	Tables

	// profiles and folders have the paths of players and games, by name.
	profiles, folders map[string]string
}

// Listing is a game as anyone may know it.
type Listing struct {
	Name, Rules, Title string
	// Club is set if the game was played at another.
	Club string
	// Folder holds its pages, and Record is the name of its record there.
	Folder, Record string
	Players        []Seated
	Status         engine.Status
	Started, Last  time.Time
	// Resumed lists the steps at which it took up a new seed.
	Resumed []int
	// Moved is true if it is now played at another host, and Anonymous while its Players have only roles.
	Moved     bool
	Anonymous bool `json:",omitempty"`
}

// Seated is a player in a game. A bot has no Name or Page.
type Seated struct {
	Role       engine.Role
	Name, Page string
	Won        bool
	Drew       bool `json:",omitempty"`
	// Unplayed is true if the role was out of the game when it began.
	Unplayed bool `json:",omitempty"`
	// Former are those who played it before, first first. From names the turn at which a player took over.
	Former []Seated `json:",omitempty"`
	From   string   `json:",omitempty"`
}

// Profile is one player's games.
type Profile struct {
	Name, Club, Page          string
	Won, Drawn, Lost, Playing int
	Games                     []Listing
}

// Fairness compares some dice of one kind with fair ones.
type Fairness struct {
	Sides, Rolled int
	// Mover, if set, limits the dice to those rolled in that role's steps.
	Mover          engine.Role
	Bars           []Bar
	Mean, FairMean float64
	// Chance is how often fair dice would be at least this uneven, by ChiSquare.
	// Neither means anything unless there are Enough dice.
	ChiSquare, Chance float64
	Enough            bool
}

// Bar counts the faces from First to Last.
type Bar struct {
	First, Last, Count int
	// Fair dice average Expected, and 19 times in 20 fall from Low to High.
	Expected  float64
	Low, High int
	// Scale is the count that would fill the chart.
	Scale int
}

// Percent places a count on the bar's chart.
func (b Bar) Percent(count int) string {
	return fmt.Sprintf("%.1f", 100*float64(count)/float64(b.Scale))
}

// Replay is what one game's pages are made from.
type Replay struct {
	Listing
	// Views tell the same steps, and the first is shown first. Public has the dice.
	Views  []Telling
	Public []Past
	Charts []Fairness
}

// Telling hands over a game's steps in order, as one reader knew them, so that they need not all be in memory.
type Telling func(visit func(Past) error) error

// Told is the Telling of steps that are in hand.
func Told(steps []Past) Telling {
	return func(visit func(Past) error) error {
		for _, past := range steps {
			if err := visit(past); err != nil {
				return err
			}
		}
		return nil
	}
}

// webPage is what the site's templates are given. Root leads from it to the top of the site.
type webPage struct {
	Club, Root string
	Site       Site
	Player     Profile
	Game       Replay
	Moments    []moment
	Games      []Listing
	Tournament Tournament
}

// Named is the page with a member of the club to show, who has a Page if they have played.
func (p webPage) Named(name string) webPage {
	p.Player = Profile{Name: name, Page: p.Site.profiles[name]}
	return p
}

// Called is the page with a game to show, which has a Folder if it is on the site.
func (p webPage) Called(name string) webPage {
	return p.About(Listing{Name: name, Folder: p.Site.folders[name]})
}

// Among is the page with a list of games to show.
func (p webPage) Among(games []Listing) webPage { p.Games = games; return p }

// About is the page with one game to show.
func (p webPage) About(game Listing) webPage { p.Game = Replay{Listing: game}; return p }

// moment is one step of a replay, with each view of it set as HTML.
type moment struct {
	Past
	Views []setView
}

type setView struct {
	Role engine.Role
	HTML html.HTML
}

// ClubPages makes the index, the pages of players and competitions, and what all pages share.
func (s *Set) ClubPages(site Site) (Files, error) {
	site.profiles = map[string]string{}
	site.folders = map[string]string{}
	for _, p := range site.Players {
		if p.Club == "" {
			site.profiles[p.Name] = p.Page
		}
	}
	for _, game := range slices.Concat(site.Running, site.Finished) {
		site.folders[game.Name] = game.Folder
	}
	return try(s, "", func(st *stationery) (Files, error) {
		files := Files{}
		var faults []error
		page := func(file, name string, p webPage) {
			p.Club = site.Club
			p.Site = site
			p.Root = strings.Repeat("../", strings.Count(file, "/"))
			text, err := st.set(name, p)
			files[file] = []byte(text)
			faults = append(faults, err)
		}
		page("index.html", "site index", webPage{})
		page("players.html", "site players", webPage{})
		page("dice.html", "site club dice", webPage{})
		page("standings.html", "site standings", webPage{})
		page("tournaments.html", "site tournaments", webPage{})
		for _, t := range site.Tournaments {
			page(t.Page(), "site tournament", webPage{Tournament: t})
		}
		for _, player := range site.Players {
			page(player.Page, "site player", webPage{Player: player})
		}
		for _, name := range []string{"site.css", "site.js"} {
			text, err := st.raw(name, site)
			files[name] = []byte(text)
			faults = append(faults, err)
		}
		// The letters' styles are only in the HTML templates, where they count as styles only inside their tag.
		for rules, game := range s.games {
			if rules == "" {
				continue
			}
			text, err := game.set("site report style", site)
			text = strings.TrimSuffix(strings.TrimPrefix(text, "<style>"), "</style>")
			files[rules+".css"] = []byte(text)
			faults = append(faults, err)
		}
		return files, errors.Join(faults...)
	})
}

// harmless are the kinds of file that a browser will not run as a part of the club's site.
var harmless = strings.Fields(".vlog .vsav .gmv .gam .zip .png .jpg .jpeg .gif .txt")

// sitePath keeps a player's name for a file out of its path.
func sitePath(file engine.File) string {
	extension := strings.ToLower(path.Ext(file.Name))
	if !slices.Contains(harmless, extension) {
		extension = ".bin"
	}
	return fmt.Sprintf("%.12x%s", file.SHA256[:], extension)
}

// FilePath is where the site has a file that was passed on in a game.
func (l Listing) FilePath(file engine.File) string { return l.Folder + "/" + sitePath(file) }

// GamePages makes a game's replay, its pictures and its page of dice. It links to each file that has any Data.
func (s *Set) GamePages(club string, game Replay) (Files, error) {
	return try(s, game.Rules, func(st *stationery) (Files, error) {
		files := Files{}
		page := webPage{Club: club, Game: game, Root: strings.Repeat("../", strings.Count(game.Folder, "/")+1)}
		for _, public := range game.Public {
			page.Moments = append(page.Moments, moment{Past: public})
		}
		// Named by its content, a picture can never be stale in a browser's cache.
		keepPicture := func(name string, png []byte) string {
			name = fmt.Sprintf("%.6x-%s", sha256.Sum256(png), name)
			files[game.Folder+"/"+name] = png
			return `"` + name + `" loading="lazy"`
		}
		for _, tell := range game.Views {
			step := 0
			err := tell(func(past Past) error {
				text, err := st.set("site view", past)
				if err != nil {
					return err
				}
				text, err = st.paint(text, past.Game.View, keepPicture)
				if err != nil {
					return err
				}
				m := &page.Moments[step]
				m.Views = append(m.Views, setView{past.Game.Role, html.HTML(text)}) // A template has escaped it.
				step++
				return nil
			})
			if err != nil {
				return nil, err
			}
		}
		replay, errReplay := st.set("site replay", page)
		dice, errDice := st.set("site game dice", page)
		files[game.Folder+"/index.html"], files[game.Folder+"/dice.html"] = []byte(replay), []byte(dice)
		return files, errors.Join(errReplay, errDice)
	})
}
