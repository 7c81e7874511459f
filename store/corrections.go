package store

import "time"

// Correction is a master's change to what the club's results had given. Corrections are published.
type Correction struct {
	At   time.Time      `json:"at"`
	Kind CorrectionKind `json:"kind"`
	// Master made it, unless the host did.
	Master MemberID `json:"master,omitempty"`
	Pool   string   `json:"pool,omitempty"`
	// Game and Summary are those of a result.
	Game    string `json:"game,omitempty"`
	Summary string `json:"summary,omitempty"`
	// Member, From and To are those of a rating.
	Member MemberID `json:"member,omitempty"`
	From   int      `json:"from,omitempty"`
	To     int      `json:"to,omitempty"`
}

// CorrectionKind is what a Correction is of.
type CorrectionKind string

// These can be corrected.
const (
	OfResult CorrectionKind = "result"
	OfRating CorrectionKind = "rating"
	OfLadder CorrectionKind = "ladder"
)

// Corrections stores them all, for good.
type Corrections struct{ tx *Tx }

// Corrections gives access to the masters' corrections.
func (tx *Tx) Corrections() Corrections { return Corrections{tx} }

// Add keeps one.
func (cs Corrections) Add(c Correction) error {
	number, err := cs.tx.nextNumber("corrections")
	if err != nil {
		return err
	}
	return putRow(cs.tx, clubBucket, numbered(key("correction"), uint64(number)), c)
}

// All returns them, oldest first.
func (cs Corrections) All() ([]Correction, error) {
	return scan[Correction](cs.tx, clubBucket, key("correction"))
}
