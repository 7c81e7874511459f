package store

import (
	"slices"
	"time"

	"github.com/induna/induna/engine"
)

// Board is one game or match of a tournament's round. It is for two, unless it has Seats.
type Board struct {
	// First takes the rules' first role. A bye, or a round that is sat out, has no Second.
	First  MemberID `json:"first"`
	Second MemberID `json:"second,omitempty"`
	// Game is empty for a bye, a walkover or a Match, and until it starts.
	Game    string  `json:"game,omitempty"`
	Outcome Outcome `json:"outcome,omitempty"`
	// Replays names the drawn game that this one is to settle, in which the sides were the other way.
	Replays string `json:"replays,omitempty"`
	// Through, if set, goes on in a knockout whatever the Outcome. They won a tie-break, or had gone on before it was corrected.
	Through MemberID `json:"through,omitempty"`
	// Bracket is the part of a double knockout that the board is in.
	Bracket Bracket `json:"bracket,omitempty"`
	// Match is set if First and Second stand for teams that are to play.
	Match *TeamMatch `json:"match,omitempty"`
	// Seats are those of a board for three or more, which has no First or Second. Its winner takes the title if it is the Top one.
	Seats []BoardSeat `json:"seats,omitempty"`
	Top   bool        `json:"top,omitempty"`
}

// Played reports whether any game was begun for the board.
func (b Board) Played() bool {
	return b.Game != "" || b.Match != nil && slices.ContainsFunc(b.Match.Games, func(g TeamGame) bool { return g.Game != "" })
}

// Outcome is how a board ended. It is empty until then.
type Outcome string

// NoResult scores for nobody. A board for three or more is Scored.
const (
	FirstWon  Outcome = "first"
	SecondWon Outcome = "second"
	Drawn     Outcome = "drawn"
	NoResult  Outcome = "none"
	Scored    Outcome = "scored"
)

// Bracket is a part of a double knockout.
type Bracket string

// The winners of the two brackets meet in the GrandFinal. If that is the first loss for one of them, they meet again in a Decider.
const (
	Winners    Bracket = "winners"
	Losers     Bracket = "losers"
	GrandFinal Bracket = "final"
	Decider    Bracket = "decider"
)

// BoardSeat is an entrant's place at a board for three or more.
type BoardSeat struct {
	Member MemberID    `json:"member"`
	Role   engine.Role `json:"role"`
	// Score and Centres are set once the board is Scored. Both are 0 if the entrant Left before the end.
	Score   float64 `json:"score,omitempty"`
	Centres int     `json:"centres,omitempty"`
	Left    bool    `json:"left,omitempty"`
}

// TeamSize is the number of players in a team, and so of the games in a match.
const TeamSize = 4

// TeamMatch is the games between two teams.
type TeamMatch struct {
	// Vetoes has the pool of the title that each team has struck out, if it has. They must come by VetoBy.
	Vetoes [2]string `json:"vetoes"`
	VetoBy time.Time `json:"veto_by"`
	// Games are chosen once the vetoes are in.
	Games []TeamGame `json:"games,omitempty"`
}

// TeamGame is one game of a TeamMatch.
type TeamGame struct {
	// Title is a place among the tournament's Titles.
	Title int `json:"title"`
	// First and Second are the players from the board's First and Second teams. A team that is short has none.
	First   MemberID `json:"first,omitempty"`
	Second  MemberID `json:"second,omitempty"`
	Game    string   `json:"game,omitempty"`
	Outcome Outcome  `json:"outcome,omitempty"`
}

// Points adds up the games for each team, with a half for a draw.
func (m TeamMatch) Points() (first, second float64) {
	for _, g := range m.Games {
		switch g.Outcome {
		case FirstWon:
			first++
		case SecondWon:
			second++
		case Drawn:
			first += 0.5
			second += 0.5
		default:
		}
	}
	return first, second
}
