package store

import (
	"time"
)

// Ladder ranks the players of one game, with the top rung first.
type Ladder struct {
	// Rules names its pool: see GameSpec.Pool.
	Rules      string      `json:"rules"`
	Rungs      []Rung      `json:"rungs"`
	Challenges []Challenge `json:"bouts,omitempty"`
}

// Rung is a member's place on a ladder.
type Rung struct {
	Member MemberID `json:"member"`
	// Ignored counts the challenges in a row that they have not answered.
	Ignored int `json:"ignored,omitempty"`
	// Met is whom their last challenge was with, and Ended when.
	Met   MemberID  `json:"met,omitempty"`
	Ended time.Time `json:"ended,omitzero"`
}

// Challenge is one member's try for another's rung. It has a Game once its Offer has been accepted.
type Challenge struct {
	Challenger MemberID `json:"challenger"`
	Defender   MemberID `json:"defender"`
	Offer      int      `json:"offer"`
	Game       string   `json:"game,omitempty"`
}

// Ladders stores a ladder for each pool.
type Ladders struct{ tx *Tx }

// Ladders gives access to the ladders.
func (tx *Tx) Ladders() Ladders { return Ladders{tx} }

// Get returns a pool's ladder, which may be empty.
func (ls Ladders) Get(rules string) (Ladder, error) {
	l, err := optional(get[Ladder](ls.tx, laddersBucket, key(rules)))
	l.Rules = rules
	return l, err
}

// All returns every ladder that has had a member.
func (ls Ladders) All() ([]Ladder, error) { return scan[Ladder](ls.tx, laddersBucket, nil) }

// Put stores a ladder.
func (ls Ladders) Put(l Ladder) error { return putRow(ls.tx, laddersBucket, key(l.Rules), l) }
