package engine

import (
	"fmt"
	"iter"
	"time"
)

// Historian is for rules whose old games can be brought in from the files of other moderators and sites.
type Historian interface {
	// Find reads the games that a text tells of. It finds none in a text of a kind that it does not know.
	// A board, as Boards takes one, overrides any that the text names. A mistake in the text is a *LineError.
	Find(text string, board []byte) ([]Found, error)
	// Restore is the reverse of History.Save.
	Restore(saved []byte) (History, error)
	// Follow returns the history of a game that was played here, from one reader's view of each step.
	Follow(setup Setup, views iter.Seq[View], result *Result) (History, error)
}

// History is an old game, or as much of one as some files give. It holds no name or address of any person.
// What it records stands, even where the rules would have judged otherwise.
type History interface {
	// Join returns the two together. It reports false if they cannot be of one game.
	Join(History) (History, bool)
	// Outline replays the game, and says what a list of games needs to know.
	Outline() (Outline, error)
	// Steps replays the game.
	Steps(visit func(OldStep) error) error
	// Scenario is the position from which an unfinished game can be played on.
	Scenario() ([]byte, error)
	// Export writes the game in the form that is usual for its hobby, under a name.
	Export(name string) ([]byte, error)
	Save() ([]byte, error)
}

// Found is what one text says of one old game.
type Found struct {
	// Key is the same for all texts about the game, and perhaps for other games too. Name is what the text calls it.
	Key, Name string
	// At is when the text was written, if it says.
	At      time.Time
	History History
	Players []OldPlayer
	// Remarks say what was left out.
	Remarks []string
}

// OldPlayer is someone who played a role in an old game. Either the name or the address may be missing.
type OldPlayer struct {
	Role    Role   `json:"role"`
	Name    string `json:"name,omitempty"`
	Address string `json:"address,omitempty"`
	// From names the turn at which they took over from another.
	From string `json:"from,omitempty"`
}

// Outline is an old game as a whole.
type Outline struct {
	// Source completes the sentence "It was imported from".
	Source string
	Board  Board
	// Status has no result if the game is unfinished.
	Status        Status
	Started, Last time.Time
	// Played counts the steps whose orders are known, and Disputed those that the rules would have judged otherwise.
	Played, Disputed int
	// Gaps counts the stretches of the game that are missing.
	Gaps int
}

// OldStep is one step of an old game.
type OldStep struct {
	Title string
	At    time.Time
	// View has the position afterwards. If that is not known it is nil, and Lines have the orders.
	View  View
	Lines []string
	// Played is false if the step is only a position.
	Played bool
	// Remarks are sentences about what is missing before the step, and what the rules would have judged otherwise in it.
	Remarks []string
}

// LineError is a mistake at some line of a text.
type LineError struct {
	// Line counts from 1.
	Line  int
	Cause error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Cause) }

func (e *LineError) Unwrap() error { return e.Cause }
