package store

import "time"

// Event is what a game is played for, if anything.
type Event struct {
	Kind EventKind `json:"kind"`
	// Name is the tournament's or, in a split match, the other game's.
	Name string `json:"name,omitempty"`
}

// EventKind is a sort of Event.
type EventKind string

// The kinds of event.
const (
	PracticeGame   EventKind = "practice"
	MatchGame      EventKind = "match"
	LadderGame     EventKind = "ladder"
	TournamentGame EventKind = "tournament"
)

// Ladder is one game's, with the top rung first.
type Ladder struct {
	// Rules is its pool.
	Rules string      `json:"rules"`
	Rungs []Rung      `json:"rungs"`
	Bouts []Challenge `json:"bouts,omitempty"`
}

// Rung is a member's place on a ladder.
type Rung struct {
	Member MemberID `json:"member"`
	// Ignored counts the challenges in a row that they have not answered.
	Ignored int `json:"ignored,omitempty"`
	// Met is whom their last bout was with, and Ended when.
	Met   MemberID  `json:"met,omitempty"`
	Ended time.Time `json:"ended,omitzero"`
}

// Challenge is a challenge. It has a Game once its Offer has been accepted.
type Challenge struct {
	Challenger MemberID `json:"challenger"`
	Defender   MemberID `json:"defender"`
	Offer      int      `json:"offer"`
	Game       string   `json:"game,omitempty"`
}

// Get returns that of some rules, which may be empty.
func (self Ladders) Get(rules string) (Ladder, error) {
	l, err := optional(get[Ladder](self.tx, laddersBucket, key(rules)))
	l.Rules = rules
	return l, err
}

// All returns every one that has had a member.
func (self Ladders) All() ([]Ladder, error) { return scan[Ladder](self.tx, laddersBucket, nil) }

// Put stores one.
func (self Ladders) Put(l Ladder) error { return putRow(self.tx, laddersBucket, key(l.Rules), l) }

// Format is a way to pair a tournament.
type Format string

// The formats.
const (
	Swiss      Format = "swiss"
	RoundRobin Format = "round-robin"
	Knockout   Format = "knockout"
)

// Stage is how far a tournament has got.
type Stage string

// The stages.
const (
	Entering  Stage = "entering"
	Playing   Stage = "playing"
	Finished  Stage = "finished"
	Cancelled Stage = "cancelled"
)

// Tournament is rounds of two-player games. Names are compared without regard to case.
type Tournament struct {
	Name   string `json:"name"`
	Format Format `json:"format"`
	GameSpec
	Floor  int       `json:"floor,omitempty"`
	Stage  Stage     `json:"stage"`
	Starts time.Time `json:"starts"`
	// Length is the number of rounds. Until play begins it is 0, unless one was asked for.
	Length int `json:"length,omitempty"`
	// Entrants are in order of seeding once play has begun.
	Entrants []Entrant `json:"entrants,omitempty"`
	Rounds   [][]Board `json:"rounds,omitempty"`
}

// Entrant is a player in a tournament.
type Entrant struct {
	Member    MemberID `json:"member"`
	Withdrawn bool     `json:"withdrawn,omitempty"`
}

// Board is one pairing. First takes the rules' first role. A bye has no Second.
type Board struct {
	First  MemberID `json:"first"`
	Second MemberID `json:"second,omitempty"`
	// Game is empty for a bye or walkover, and until it starts.
	Game    string  `json:"game,omitempty"`
	Outcome Outcome `json:"outcome,omitempty"`
	// Replays names the drawn game that this one is to settle, in which the sides were the other way.
	Replays string `json:"replays,omitempty"`
}

// Outcome is how a board ended. It is empty until then.
type Outcome string

// NoResult scores for neither player.
const (
	FirstWon  Outcome = "first"
	SecondWon Outcome = "second"
	Drawn     Outcome = "drawn"
	NoResult  Outcome = "none"
)

// Get returns one, or ErrNotFound.
func (self Tournaments) Get(name string) (Tournament, error) {
	return get[Tournament](self.tx, tournamentsBucket, gameKey(name))
}

// All returns them all, in order of name.
func (self Tournaments) All() ([]Tournament, error) {
	return scan[Tournament](self.tx, tournamentsBucket, nil)
}

// Put stores one.
func (self Tournaments) Put(t Tournament) error {
	if err := self.tx.changeIndex(Tournament{Name: t.Name, Stage: Playing}.indexEntries(), t.indexEntries()); err != nil {
		return err
	}
	return putRow(self.tx, tournamentsBucket, gameKey(t.Name), t)
}
