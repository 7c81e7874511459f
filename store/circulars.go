package store

import "encoding/json"

// Circular is one piece of news for more members than a transaction can write to. Like the outbox, it is not in the logbook.
type Circular struct {
	Number uint64 `json:"number"`
	// Notes are what it says, and To those who have yet to be written to.
	Notes json.RawMessage `json:"notes"`
	To    []MemberID      `json:"to"`
	Rank  Rank            `json:"rank"`
	// Cause is the member whose letter led to it, if any.
	Cause MemberID `json:"cause,omitempty"`
}

// Add numbers one and keeps it.
func (self Circulars) Add(c Circular) (err error) {
	c.Number, err = self.tx.bucket(circularsBucket).NextSequence()
	if err != nil {
		return err
	}
	c.Cause = self.tx.Cause
	return self.tx.Circulars().Put(c)
}

// Put stores what is left of one. With nobody left to write to, it is forgotten.
func (self Circulars) Put(c Circular) error {
	if len(c.To) == 0 {
		return self.tx.bucket(circularsBucket).Delete(numbered(nil, c.Number))
	}
	return put(self.tx, circularsBucket, numbered(nil, c.Number), c)
}

// First returns the oldest, or ErrNotFound.
func (self Circulars) First() (Circular, error) {
	k, stored := self.tx.bucket(circularsBucket).Cursor().First()
	if k == nil {
		return Circular{}, ErrNotFound
	}
	return decode[Circular](self.tx, circularsBucket, k, stored)
}
