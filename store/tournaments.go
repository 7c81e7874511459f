package store

import (
	"fmt"
	"slices"
	"time"
)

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

// Unfinished reports whether it is taking entries or being played.
func (t Tournament) Unfinished() bool { return t.Stage == Entering || t.Stage == Playing }

// EntryOf returns a member's place among the Entrants, or -1.
func (t Tournament) EntryOf(id MemberID) int {
	return slices.IndexFunc(t.Entrants, func(e Entrant) bool { return e.Member == id })
}

// Players lists the entrants who have not withdrawn.
func (t Tournament) Players() (ids []MemberID) {
	for _, e := range t.Entrants {
		if !e.Withdrawn {
			ids = append(ids, e.Member)
		}
	}
	return ids
}

// Plays reports whether a member has entered, and has not withdrawn.
func (t Tournament) Plays(id MemberID) bool { return slices.Contains(t.Players(), id) }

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

// Tournaments stores the tournaments, finished or not.
type Tournaments struct{ tx *Tx }

// Tournaments gives access to the tournaments.
func (tx *Tx) Tournaments() Tournaments { return Tournaments{tx} }

// Get returns a tournament, or ErrNotFound.
func (ts Tournaments) Get(name string) (Tournament, error) {
	return get[Tournament](ts.tx, tournamentsBucket, gameKey(name))
}

// All returns every tournament, in order of name.
func (ts Tournaments) All() ([]Tournament, error) {
	return scan[Tournament](ts.tx, tournamentsBucket, nil)
}

// Unfinished returns those that are taking entries or in play, in order of name.
func (ts Tournaments) Unfinished() ([]Tournament, error) {
	names, err := scan[string](ts.tx, indexBucket, key(unfinishedIndex))
	if err != nil {
		return nil, err
	}
	tournaments := make([]Tournament, len(names))
	for i, name := range names {
		tournaments[i], err = ts.Get(name)
		if err != nil {
			return nil, fmt.Errorf("reading the tournament %s: %w", name, err)
		}
	}
	return tournaments, nil
}

// Put stores a tournament.
func (ts Tournaments) Put(t Tournament) error {
	unfinished := Tournament{Name: t.Name, Stage: Playing}
	if err := ts.tx.changeIndex(unfinished.indexEntries(), t.indexEntries()); err != nil {
		return err
	}
	return putRow(ts.tx, tournamentsBucket, gameKey(t.Name), t)
}

const unfinishedIndex = "unfinished"

func (t Tournament) indexEntries() indexEntries {
	if t.Stage != Entering && t.Stage != Playing {
		return nil
	}
	return indexEntries{string(append(key(unfinishedIndex), gameKey(t.Name)...)): t.Name}
}
