// Package history reads old games of Diplomacy from the files of the Judge, diplomacy/diplomacy and webDiplomacy.
//
// Find turns each kind of file into a [Game], which holds what the file says and judges nothing. Places are by their codes
// on the game's board. Games that are parts of one are put together by [Game.Join], in any order and with any repeats.
// Package diplomacy then replays a Game, and compares it with its own rules.
package history

import (
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
)

// Source is a kind of file.
type Source string

// Here is for a game that Induna moderated.
const (
	Judge        Source = "the Judge's letters"
	SavedGame    Source = "a saved game of diplomacy/diplomacy"
	WebDiplomacy Source = "webDiplomacy"
	Here         Source = "Induna"
)

// Game is all that is known of an old game, but for its players. docs/reference/old-games.md specifies its JSON.
type Game struct {
	Source Source `json:"source"`
	// Judge is the code of the one that ran it, if that is known.
	Judge string `json:"judge,omitempty"`
	// Board is the name of a built-in one, or the text of one's file. It is Guessed if the source did not name it.
	Board   string `json:"board"`
	Guessed bool   `json:"guessed,omitempty"`
	// First is the phase that the game began with, if the source says.
	First   board.Phase `json:"first,omitzero"`
	Started time.Time   `json:"started,omitzero"`
	// Phases are in order.
	Phases []Phase `json:"phases,omitempty"`
	// Years has the centres as they were owned at the end of each.
	Years  map[int]Year `json:"years,omitempty"`
	Ending *Ending      `json:"ending,omitempty"`
}

// ByPower lists something for each power.
type ByPower[T any] map[engine.Role][]T

// Phase is one that was played, or only the position before one.
type Phase struct {
	Phase board.Phase `json:"phase"`
	At    time.Time   `json:"at,omitzero"`
	// Before is the position before the orders, if the source gives it.
	Before *Position      `json:"before,omitempty"`
	Orders ByPower[Order] `json:"orders,omitempty"`
	Played bool           `json:"played,omitempty"`
	// Marked is true if every order that failed is marked so. Otherwise the outcome is the next phase's Before.
	Marked bool `json:"marked,omitempty"`
	// Listed is true if every unit has an order, so that the orders give the position.
	Listed bool `json:"listed,omitempty"`
	// Next is the phase that was played after it, if the source says.
	Next board.Phase `json:"next,omitzero"`
}

// Position has units such as "F stp/nc".
type Position struct {
	Units     ByPower[string] `json:"units"`
	Dislodged ByPower[string] `json:"dislodged,omitempty"`
}

// Year has the owners of the centres or, if those are not known, only how many each power had.
type Year struct {
	Owners ByPower[string]     `json:"owners,omitempty"`
	Counts map[engine.Role]int `json:"counts,omitempty"`
}

// Ending is how the source says that the game ended.
type Ending struct {
	How How `json:"how"`
	// Powers won it or shared the draw. With none, they are whoever led or survived.
	Powers []engine.Role `json:"powers,omitempty"`
	// Through is the last phase that was played, if the source says.
	Through board.Phase `json:"through,omitzero"`
	At      time.Time   `json:"at,omitzero"`
}

// How is a way for a game to end.
type How string

// A game that was Terminated has no result.
const (
	Won        How = "won"
	Conceded   How = "conceded"
	Drawn      How = "drawn"
	Terminated How = "terminated"
)

// Text is what one file, or one letter, says of a game.
type Text struct {
	Game
	// Key, Name, At, Players and Remarks are as in engine.Found.
	Key, Name string
	At        time.Time
	Players   []engine.OldPlayer
	Remarks   []string
}

// OwnersYear is the year at whose end the centres were last counted, as of the start of a phase.
func OwnersYear(p board.Phase) int { return (p + 1).Year() - 1 }

func (g *Game) setYear(number int, year Year) {
	if g.Years == nil {
		g.Years = map[int]Year{}
	}
	g.Years[number] = year
}

// Find reads the games in a text, on a board if one is given. It finds none in a text that is of no kind that it knows.
func Find(text string, given *board.Board) ([]Text, error) {
	switch {
	case looksLikeJSON(text):
		return readJSON(text, given)
	case isOrderHistory(text):
		return readOrderHistory(text, given)
	}
	return readJudge(text, given)
}
