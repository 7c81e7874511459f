package oldgames

import (
	"encoding/json"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Arrival is what some files say of one game.
type Arrival struct {
	// Where names the file, and any line, for messages.
	Where string
	// Name is what it should be called. It is Invented if no file gave one, and Chosen if the host did.
	Name             string
	Invented, Chosen bool
	Key              string

	// A game with a History has Rules. A Campaign has a Title and Files. Any other has only the words that name its Game.
	Rules    string
	History  json.RawMessage `json:",omitempty"`
	Campaign bool
	Title    string
	Files    []store.OldFile
	Game     string

	// OldFacts has no Seats, since who the Sides were is yet to be found.
	store.OldFacts
	Sides []Side
	// Remarks say what was left out.
	Remarks []string
}

// Side is a seat as a file gives it. Its Fate matters only in a game with no history.
type Side struct {
	Role    engine.Role
	Players []engine.OldPlayer
	Fate    store.Fate
}

// Verdict is what became of an Arrival.
type Verdict string

// A game that the club had is Extended if anything was new, and otherwise Known.
const (
	Added    Verdict = "added"
	Extended Verdict = "extended"
	Known    Verdict = "known"
	Refused  Verdict = "refused"
)

// Outcome tells the host what became of an Arrival.
type Outcome struct {
	Verdict     Verdict
	Where, Name string
	// Story describes the game as it now stands or, if it was Refused, says why.
	Story   string
	Remarks []string
	// NewPeople are the past members that it brought, and Tied the present members who were found in it.
	NewPeople, Tied []string
}
