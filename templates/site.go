package templates

import (
	"fmt"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates/internal/render"
)

// Files holds the contents of some files, by their paths within a folder.
type Files map[string][]byte

// Site is the whole club, for a template that wants more than its page's Contents. A page that lists
// all of anything grows with the club, and is made again at every change.
type Site struct {
	Club string
	// lookup is nil on the pages of a game.
	lookup SiteLookup
}

// SiteLookup answers a template's questions about the whole club.
type SiteLookup interface {
	PlayerPage(name string) string
	GameFolder(name string) string
	Games(inPlay bool) []Listing
	GamesOf(playerPage string) []Listing
	Players() []Profile
	Dice() []Fairness
	Tables() Tables
}

// ask returns a lookup's answer, or nothing if there is no lookup.
func ask[T any](lookup SiteLookup, question func(SiteLookup) T) (answer T) {
	if lookup == nil {
		return answer
	}
	return question(lookup)
}

// Running returns every game in play, with the latest first.
func (s Site) Running() []Listing {
	return ask(s.lookup, func(l SiteLookup) []Listing { return l.Games(true) })
}

// Finished returns every other game, with the latest first.
func (s Site) Finished() []Listing {
	return ask(s.lookup, func(l SiteLookup) []Listing { return l.Games(false) })
}

// Players returns everyone who has played, in order of name.
func (s Site) Players() []Profile {
	players := ask(s.lookup, SiteLookup.Players)
	for i := range players {
		players[i].lookup = s.lookup
	}
	return players
}

// Dice returns the charts of all the club's.
func (s Site) Dice() []Fairness { return ask(s.lookup, SiteLookup.Dice) }

// Tables returns all the club's competitions.
func (s Site) Tables() Tables { return ask(s.lookup, SiteLookup.Tables) }

// Standings returns every list of ratings, in full.
func (s Site) Standings() []Standings { return s.Tables().Standings }

// Ladders returns every ladder, in full.
func (s Site) Ladders() []Ladder { return s.Tables().Ladders }

// Tournaments returns them all, newest first.
func (s Site) Tournaments() []Tournament { return s.Tables().Tournaments }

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
	// Corrected is true if a master changed its result after it had ended.
	Corrected bool `json:",omitempty"`
	// Moved is true if it is now played at another host, and Anonymous while its Players have only roles.
	Moved     bool
	Anonymous bool `json:",omitempty"`
	// A Campaign has no Rules or Players here, but only a count of its Seats.
	Campaign bool `json:",omitempty"`
	Seats    int  `json:",omitempty"`
	// Scenario names the board or the scenario, if it is not the usual one.
	Scenario string `json:",omitempty"`
	// Event is what it was played for. If that is one of the club's own tournaments, EventPage has its path.
	Event, EventPage string `json:",omitempty"`
	// Source is set if it was imported, and completes the sentence "It was imported from". Started and Last may
	// then be zero, or have only their years right if YearOnly is true.
	Source   string `json:",omitempty"`
	YearOnly bool   `json:",omitempty"`
	// Openings has each role's first orders, in a game that has openings worth comparing.
	Openings map[engine.Role]string `json:",omitempty"`
}

// FilePath is where the site has a file that was passed on in a game.
func (l Listing) FilePath(file engine.File) string { return l.Folder + "/" + render.SitePath(file) }

// Seated is a player in a game. A bot has no Name or Page, and nor has the unknown player of an imported game.
type Seated struct {
	Role       engine.Role
	Name, Page string
	Won        bool
	Drew       bool `json:",omitempty"`
	// Unplayed is true of a referee, and of a role that was out of the game when it began.
	Unplayed bool `json:",omitempty"`
	// Former are those who played it before, earliest first. From names the turn at which a player took over.
	Former []Seated `json:",omitempty"`
	From   string   `json:",omitempty"`
}

// Profile is a player, and how their games have gone.
type Profile struct {
	Name, Club, Page          string
	Won, Drawn, Lost, Playing int
	lookup                    SiteLookup
}

// Games returns all of theirs, with the latest first. It costs what the lists of a Site do.
func (p Profile) Games() []Listing {
	return ask(p.lookup, func(l SiteLookup) []Listing { return l.GamesOf(p.Page) })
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
