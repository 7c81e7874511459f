package templates

import (
	"strings"
	"time"

	"github.com/induna/induna/engine"
)

// Tables are the club's competitions, as anyone may know them.
type Tables struct {
	Standings   []Standings  `json:",omitempty"`
	Ladders     []Ladder     `json:",omitempty"`
	Tournaments []Tournament `json:",omitempty"`
}

// Standings rank the players of one game or, with no Title, of all. Users' scripts rely on its JSON form.
type Standings struct {
	Rules   string     `json:"rules,omitempty"`
	Title   string     `json:"title,omitempty"`
	Players []Standing `json:"players"`
}

// Standing is one line of the standings. A provisional rating has no Rank, and a newcomer no Previous one.
type Standing struct {
	Rank     int    `json:"rank,omitempty"`
	Previous int    `json:"previous_rank,omitempty"`
	Name     string `json:"name"`
	Rating
	// Reliability is a percentage, or nil if it is not yet known.
	Reliability *int `json:"reliability,omitempty"`
}

// Ladder is one game's ladder, with the top rung first.
type Ladder struct {
	Rules, Title string
	Terms        Terms
	Rungs        []Rung
	// Above counts the rungs that are on earlier pages.
	Above int `json:",omitempty"`
}

// Rung returns the number of one of its Rungs, given that one's place among them.
func (l Ladder) Rung(index int) int { return l.Above + index + 1 }

// Rung is a place on a ladder. Against is whom its holder is in a challenge with, if anyone.
type Rung struct{ Name, Against, Game string }

// Tournament is a tournament as anyone may know it, with its table and rounds.
type Tournament struct {
	Name string
	// Format is "swiss", "round-robin" or "knockout", and Stage "entering", "playing", "finished" or "cancelled".
	Format, Stage string
	Bill
	// Roles are those of each board's First and Second.
	Roles  []engine.Role
	Starts time.Time
	// Length is the number of rounds, or 0 if that depends on the entry.
	Length int
	// Unwon is true if it has finished with no winner. Otherwise that is the first in the Table.
	Unwon  bool `json:",omitempty"`
	Table  []Entrant
	Rounds [][]Board
}

// Page returns the tournament's path within the archive site.
func (t Tournament) Page() string { return "tournaments/" + strings.ToLower(t.Name) + ".html" }

// Entrant is one line of a tournament's table.
type Entrant struct {
	Name                              string
	Points, Buchholz, SonnebornBerger float64
	Wins, Survived                    int
	Withdrawn                         bool
}

// Board is one pairing. A bye has no Second, and a walkover no Game.
type Board struct {
	First, Second string
	// Replays is a drawn game that Game is to settle.
	Game, Replays string
	// Outcome is "first", "second", "drawn" or "none", once there is one.
	Outcome string
	// Through is who goes on from a knockout board that nobody won.
	Through string
}
