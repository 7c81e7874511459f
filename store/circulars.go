package store

import (
	"encoding/json"
)

// Circular is one piece of news for more members than a transaction can write to.
type Circular struct {
	Number uint64 `json:"number"`
	// Notes are what it says, and To those who have yet to be written to.
	Notes json.RawMessage `json:"notes"`
	To    []MemberID      `json:"to"`
	Rank  Rank            `json:"rank"`
	// Cause is the member whose letter led to it, if any.
	Cause MemberID `json:"cause,omitempty"`
}

// Circulars stores the circulars that are under way. Like the outbox, they are not in the logbook.
type Circulars struct{ tx *Tx }

// Circulars gives access to the circulars.
func (tx *Tx) Circulars() Circulars { return Circulars{tx} }

// Add numbers a circular and stores it.
func (cs Circulars) Add(c Circular) (err error) {
	c.Number, err = cs.tx.bucket(circularsBucket).nextSequence()
	if err != nil {
		return err
	}
	c.Cause = cs.tx.Cause
	return cs.Put(c)
}

// Put stores what is left of a circular. With nobody left to write to, it is deleted.
func (cs Circulars) Put(c Circular) error {
	if len(c.To) == 0 {
		return cs.tx.bucket(circularsBucket).delete(numbered(nil, c.Number))
	}
	return put(cs.tx, circularsBucket, numbered(nil, c.Number), c)
}

// First returns the oldest circular, or ErrNotFound.
func (cs Circulars) First() (Circular, error) { return first[Circular](cs.tx, circularsBucket, nil) }
