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
	// Moves numbers its last LadderMove.
	Moves int `json:"moves,omitempty"`
}

// LadderMove is one thing that did or could have changed a ladder's order. Only one group of its fields is set.
type LadderMove struct {
	Number int `json:"number"`
	// Order is the whole order, as it was first found or as a master set it.
	Order  []MemberID `json:"order,omitempty"`
	Joined MemberID   `json:"joined,omitempty"`
	Left   MemberID   `json:"left,omitempty"`
	// These are of a challenge, which had a Game unless it was conceded.
	Challenger MemberID `json:"challenger,omitempty"`
	Defender   MemberID `json:"defender,omitempty"`
	Game       string   `json:"game,omitempty"`
	Won        bool     `json:"won,omitempty"`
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

// PutMove stores a move on a pool's ladder, in place of any with its number.
func (ls Ladders) PutMove(pool string, m LadderMove) error {
	return putRow(ls.tx, clubBucket, numbered(key("ladder move", pool), uint64(m.Number)), m)
}

// Moves returns all those of a pool's ladder, in order.
func (ls Ladders) Moves(pool string) ([]LadderMove, error) {
	return scan[LadderMove](ls.tx, clubBucket, key("ladder move", pool))
}
