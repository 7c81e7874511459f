package diplomacy

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"

	"github.com/pelletier/go-toml/v2"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/spelling"
)

// boards offers the moderator a choice of them.
type boards struct{}

func (boards) BuiltIn() (all []engine.BoardName) {
	for _, l := range board.Listings() {
		all = append(all, engine.BoardName{Name: l.Name, Title: l.Title, Spellings: l.Spellings()})
	}
	return all
}

// readBoard takes a board's file, or the name of a built-in one.
func readBoard(file []byte) (*board.Board, error) {
	const longestName = 60
	if len(file) > longestName || bytes.ContainsAny(file, "={\n") {
		return board.Read(file)
	}
	if b := board.BuiltIn(string(file)); b != nil {
		return b, nil
	}
	return nil, fmt.Errorf("%q is not a built-in board; they are %s", file, board.BuiltInNames())
}

// boardSetting finds what only a board's file has at its top. No position has a title.
var boardSetting = regexp.MustCompile(`(?m)^\W*(?:title\s*=|"centres_to_win")`)

// pinnedBoard finds the start of a board that a position holds.
var pinnedBoard = regexp.MustCompile(`(?m)^\s*board\s*=`)

func (boards) Open(boardFile, scenario []byte) (engine.Board, error) {
	if boardFile == nil && boardSetting.Match(scenario) && !pinnedBoard.Match(scenario) {
		boardFile = scenario
		scenario = nil
	}
	var s positionFile
	var b *board.Board
	var err error
	if boardFile != nil {
		b, err = readBoard(boardFile)
	}
	if err != nil {
		return engine.Board{}, err
	}
	if scenario != nil {
		b, s, err = positionOn(b, scenario)
	}
	if err != nil {
		return engine.Board{}, err
	}
	opened := describeBoard(b)
	opened.Opening = standard
	if b != board.Standard() {
		opened.Opening, err = toml.Marshal(positionFile{Board: string(b.Text())})
	}
	switch {
	case scenario == nil || err != nil:
		opened.Scenario = opened.Opening
	case b == board.Standard() && s.Board == "", s.Board == string(b.Text()):
		opened.Scenario = scenario
	default:
		s.Board = string(b.Text())
		opened.Scenario, err = toml.Marshal(s)
	}
	return opened, err
}

// positionOn checks a scenario, and returns the board that it is for.
func positionOn(b *board.Board, scenario []byte) (*board.Board, positionFile, error) {
	g, s, err := readScenario(scenario, b)
	if err != nil {
		return nil, s, err
	}
	if b != nil && s.Board != "" {
		return nil, s, errors.New("the scenario names a board of its own, so no other can be given")
	}
	return g.pos.board, s, nil
}

// describeBoard takes one that plays just as a built-in board does for that board, so that they share their ratings.
func describeBoard(b *board.Board) engine.Board {
	described := engine.Board{Title: b.Title, Roles: board.Roles(b.Powers)}
	fingerprint := b.Fingerprint()
	described.ID = spelling.Fold(b.Title) + "." + fingerprint
	if fingerprint == board.Standard().Fingerprint() {
		return engine.Board{Roles: described.Roles}
	}
	// The board with the same title is the likeliest, and spares reading the others.
	for _, l := range append([]board.Listing{{Name: b.Title}}, board.Listings()...) {
		if builtIn := board.BuiltIn(l.Name); builtIn != nil && builtIn.Fingerprint() == fingerprint {
			described.ID = board.NameOf(builtIn)
			described.Title = builtIn.Title
			described.BuiltIn = true
			break
		}
	}
	return described
}

// Opening returns a board's first position as one who sees everything knows it. The board is a file, or a built-in one's name.
func Opening(boardFile []byte) (*View, error) {
	b, err := readBoard(boardFile)
	if err != nil {
		return nil, err
	}
	g := positionFile{}.game(b, nil)
	g.version = version
	return g.Start().View(engine.Umpire).(*View), nil
}
