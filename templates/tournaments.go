package templates

import (
	"strings"
	"time"

	"github.com/induna/induna/engine"
)

// Tournament is a tournament as anyone may know it, with its table and rounds.
type Tournament struct {
	Name string
	// Format is "swiss", "round-robin", "knockout" or "double-knockout", and Stage "entering", "playing", "finished" or "cancelled".
	Format, Stage string
	Bill
	// Roles are those of each board's First and Second, or of its Seats.
	Roles  []engine.Role
	Starts time.Time
	// Open is true while it takes entries, which one for many does until its last round.
	Open bool `json:",omitempty"`
	// Length is the number of rounds, or 0 if that depends on the entry.
	Length int
	// DoubleFrom, if set, is the number of places left in a double knockout when it turns double.
	DoubleFrom int `json:",omitempty"`
	// Seats is the number at each board, if that is three or more. Counting and Awards are then its own too.
	Seats int `json:",omitempty"`
	Counting
	Awards []Award `json:",omitempty"`
	// Titles are set if its entrants are teams, which play those games.
	Titles []string `json:",omitempty"`
	// Unwon is true if it has finished with no winner. Otherwise that is the first in the Table.
	Unwon  bool `json:",omitempty"`
	Table  []Entrant
	Rounds [][]Board
}

// Page returns the tournament's path within the archive site.
func (t Tournament) Page() string { return "tournaments/" + strings.ToLower(t.Name) + ".html" }

// Eliminates reports whether it is a knockout of either kind.
func (t Tournament) Eliminates() bool { return strings.HasSuffix(t.Format, "knockout") }

// Counting is how the rounds of a tournament for many are filled and added up.
type Counting struct {
	// Best is how many rounds count, or 0 for all. HalfOfNext adds half of the next best.
	Best       int  `json:",omitempty"`
	HalfOfNext bool `json:",omitempty"`
	TopBoard   bool `json:",omitempty"`
	DoublePlay bool `json:",omitempty"`
}

// Entrant is one line of a tournament's table.
type Entrant struct {
	Name                              string
	Points, Buchholz, SonnebornBerger float64
	Wins, Survived                    int
	Withdrawn                         bool
	// Players and GamePoints are a team's.
	Players    []string `json:",omitempty"`
	GamePoints float64  `json:",omitempty"`
}

// Board is one pairing. A bye has no Second, and a walkover no Game.
type Board struct {
	First, Second string
	// FirstPlace and SecondPlace are theirs in the table, from 1.
	FirstPlace, SecondPlace int `json:",omitempty"`
	// Replays is a drawn game that Game is to settle.
	Game, Replays string
	// Outcome is "first", "second", "drawn", "none" or "scored", once there is one.
	Outcome string
	// Through is who goes on from a knockout board, if the Outcome does not say. They are the better seed,
	// unless a match's tie was broken by its games, or the result was corrected after they had gone on.
	Through              string
	TieBroken, Corrected bool `json:",omitempty"`
	// Bracket is "winners", "losers", "final" or "decider", in a double knockout.
	Bracket string `json:",omitempty"`
	// Match is set for two teams, once they have been asked for their vetoes.
	Match *Match `json:",omitempty"`
	// A board for Many has Seats, unless it is anonymous and still in play. The Top one decides the title.
	Many, Top bool        `json:",omitempty"`
	Seats     []BoardSeat `json:",omitempty"`
}

// BoardSeat is one player's part in a game for many. They score nothing if they Left before its end.
type BoardSeat struct {
	Name    string `json:",omitempty"`
	Place   int    `json:",omitempty"`
	Role    engine.Role
	Score   float64 `json:",omitempty"`
	Centres int     `json:",omitempty"`
	Left    bool    `json:",omitempty"`
}

// Award is the best game that anyone had in a role.
type Award struct {
	BoardSeat
	Game string
}

// Match is the games between two teams. It has none, and shows no Vetoes, until both have struck out a title or their time is up.
type Match struct {
	Vetoes                    []string
	Games                     []MatchGame
	FirstPoints, SecondPoints float64
}

// MatchGame is one game of a Match. Its Outcome is as a Board's.
type MatchGame struct{ Title, First, Second, Game, Outcome string }
