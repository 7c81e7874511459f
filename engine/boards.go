package engine

import (
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// Boards is for rules that can be played on more than one. Each board has roles and ratings of its own.
type Boards interface {
	// BuiltIn names the boards that need no file.
	BuiltIn() []BoardName
	// Open checks a board, which is a file or a built-in one's Name, and a scenario that is to be played on it.
	// Without a scenario, the game starts as the board says. Without a board, the scenario may name one, or be one.
	Open(board, scenario []byte) (Board, error)
}

// BoardName is what a built-in board is called. Its Spellings are folded.
type BoardName struct {
	Name, Title string
	Spellings   []string
}

// Is reports whether some words name the board.
func (b BoardName) Is(typed string) bool {
	return strings.EqualFold(typed, b.Name) || slices.Contains(b.Spellings, spelling.Fold(typed))
}

// Board is one that has been checked.
type Board struct {
	// ID is the same for boards that share their ratings. It and the Title are empty for the usual board.
	ID, Title string
	// BuiltIn is true if the ID is a built-in board's Name.
	BuiltIn bool
	Roles   []Role
	// Scenario holds the whole board, so that a game which pins it needs nothing else. Opening is the same, but starts as the board says.
	Scenario, Opening []byte
}

// BoardOf returns the one that a scenario is for. It is empty if the rules have no choice of boards, or the scenario is wrong.
func (a About) BoardOf(scenario []byte) (b Board) {
	if a.Boards != nil {
		b, _ = a.Boards.Open(nil, scenario) // Open reports any mistake.
	}
	return b
}

// FullTitle is what a game is called, given any title that its box or its board has.
func (a About) FullTitle(own string) string {
	switch {
	case own == "":
		return a.Title
	case a.Boards != nil:
		return a.Title + " (" + own + ")"
	}
	return own
}
