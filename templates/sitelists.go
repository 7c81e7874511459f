package templates

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
)

// Contents is what one of the club's pages shows. Each page uses only some fields.
type Contents struct {
	Pager Pager `json:",omitzero"`
	// Games is one page of a list: those of a Year, an Event or a Player, or else those in play.
	Games  []Listing `json:",omitempty"`
	Year   int       `json:",omitempty"`
	Event  string    `json:",omitempty"`
	Player Profile   `json:",omitzero"`
	// Leaders are those with the most wins in the Year or the Event.
	Leaders []PlayerOutcomes `json:",omitempty"`

	Front      *Front           `json:",omitempty"`
	Players    []Profile        `json:",omitempty"`
	Career     *Career          `json:",omitempty"`
	Honours    []Honour         `json:",omitempty"`
	Statistics []GameStatistics `json:",omitempty"`
	Openings   *SideOpenings    `json:",omitempty"`
	Dice       []Fairness       `json:",omitempty"`
	// Tables has one page of the standings, ladders and corrections.
	Tables      Tables           `json:",omitzero"`
	Tournaments []TournamentLine `json:",omitempty"`
	Tournament  Tournament       `json:",omitzero"`
	Part        *TournamentPart  `json:",omitempty"`
}

// Pager places a page in a list that may have several. Only the first knows of them all, so that a new page changes few others.
type Pager struct {
	// List is the path of the first page, without its ending.
	List   string
	Number int
	More   bool
	// Labels, on the first of several pages, has one for each. It is empty if the page's number says enough.
	Labels []string
}

// Page returns the path of one of the list's pages, given its number from 1.
func (p Pager) Page(number int) string {
	if number == 1 {
		return p.List + ".html"
	}
	// No game or tournament has this sign in its name.
	return fmt.Sprintf("%s~%d.html", p.List, number)
}

// Previous returns the path of the page before, if there is one.
func (p Pager) Previous() string {
	if p.Number <= 1 {
		return ""
	}
	return p.Page(p.Number - 1)
}

// Next returns the path of the page after, if there is one.
func (p Pager) Next() string {
	if !p.More {
		return ""
	}
	return p.Page(p.Number + 1)
}

// Front is the site's first page.
type Front struct {
	// Running and Finished have the newest few, and InPlay counts all that are running.
	Running, Finished []Listing
	InPlay            int
	// Years are newest first.
	Years []YearLink
	// Shards names the files in the folder "search", newest first.
	Shards []string
}

// YearLink leads to the games that ended in a year. Year 0 has those with no date.
type YearLink struct {
	Year, Games int
	Page        string
}

// Outcomes counts games by how they ended for one player or side.
type Outcomes struct{ Won, Drawn, Lost int }

// Played counts them all.
func (o Outcomes) Played() int { return o.Won + o.Drawn + o.Lost }

// Share gives one of the counts as a percentage of them all.
func (o Outcomes) Share(count int) string {
	return fmt.Sprintf("%.0f%%", 100*float64(count)/float64(max(1, o.Played())))
}

// PlayerOutcomes is a line of a table of players.
type PlayerOutcomes struct {
	Name, Page string
	Outcomes
}

// SideOutcomes is how one side has fared in one game. Its Role is empty if the side is not known.
type SideOutcomes struct {
	Title, Scenario string `json:",omitempty"`
	Role            engine.Role
	Outcomes
	// OpeningsPage is set if the side has openings.
	OpeningsPage string `json:",omitempty"`
}

// YearOutcomes is how a player fared in the games that ended in a year. Year 0 has those with no date.
type YearOutcomes struct {
	Year int
	Outcomes
}

// Career is what a player's page shows. Its longer lists are cut short, and the counts beside them are of the whole.
type Career struct {
	// Running have no Status, so that a move does not change the page. Recent are newest first.
	Running, Recent []Listing
	// GamesPage, if Recent lacks any, is the first page of all their Past games.
	GamesPage string
	Past      int

	Ratings     []RatingChart
	Years       []YearOutcomes
	Sides       []SideOutcomes
	SideCount   int
	Honours     []Honour
	HonourCount int
	// Opponents count as won the games in which the player did better, and as drawn those in which both did the same.
	Opponents     []PlayerOutcomes
	OpponentCount int
}

// Honour is a line of the honour roll.
type Honour struct {
	// Kind is "record" for the most wins of all, "ladder", "tournament", "award" for the best game of a Role in
	// a tournament, "event" for the most wins in one that was imported, or "year" for the most wins in that.
	Kind        string
	Title, Page string
	Year        int
	Role        engine.Role
	// Holders have a Page unless they are known only by name. There are none if an event had no clear leader.
	Holders []Profile
	Team    string
	Wins    int
}

// GameStatistics are the results of one game on one board or scenario.
type GameStatistics struct {
	Title, Scenario string
	Decided, Drawn  int
	// Sides has the most played, of SideCount.
	Sides     []SideOutcomes
	SideCount int
}

// Played counts the games that had a result.
func (s GameStatistics) Played() int { return s.Decided + s.Drawn }

// HasOpenings reports whether any of its Sides has a page of them.
func (s GameStatistics) HasOpenings() bool {
	return slices.ContainsFunc(s.Sides, func(side SideOutcomes) bool { return side.OpeningsPage != "" })
}

// SideOpenings are the first orders of one side, commonest first. Others counts the games that began with any of the Rarer ones.
type SideOpenings struct {
	Title, Scenario string
	Role            engine.Role
	Openings        []OpeningOutcomes
	Rarer           int
	Others          Outcomes
}

// OpeningOutcomes is how a side fared after one opening.
type OpeningOutcomes struct {
	Orders string
	Outcomes
}

// Lines returns the orders one by one.
func (o OpeningOutcomes) Lines() []string { return strings.Split(o.Orders, ", ") }

// TournamentLine is a tournament in their list. It has only the first line of its Table, and its Rounds have no boards.
type TournamentLine struct {
	Tournament
	Entrants int
}

// TournamentPart is as much of a tournament as one page shows.
type TournamentPart struct {
	// Entrants are those lines of the table that are shown, after Above others. Cross has the same, if there is a cross-table.
	Entrants []Entrant
	Above    int
	Cross    CrossTable
	// Rounds has them all, but with only the boards that are shown.
	Rounds [][]Board
}

// Place returns that of one of its Entrants, given that one's index among them.
func (p TournamentPart) Place(index int) int { return p.Above + index + 1 }

// Brackets returns those of a knockout, with only the boards that are shown.
func (p TournamentPart) Brackets() []Bracket { return Tournament{Rounds: p.Rounds}.Brackets() }

// Brought counts the games of a standing that were played at another club, and so are not among those won, drawn or lost.
func (s Standing) Brought() int { return max(0, s.Games-s.Won-s.Drawn-s.Lost) }

// AnyProvisional reports whether any of the standings has a provisional rating.
func (t Tables) AnyProvisional() bool {
	return t.anyStanding(func(s Standing) bool { return s.Provisional })
}

// AnyBrought reports whether any of the standings counts games from another club.
func (t Tables) AnyBrought() bool {
	return t.anyStanding(func(s Standing) bool { return s.Brought() > 0 })
}

func (t Tables) anyStanding(is func(Standing) bool) bool {
	return slices.ContainsFunc(t.Standings, func(list Standings) bool { return slices.ContainsFunc(list.Players, is) })
}
