package store

import (
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
)

// SeenMark is the mark left by a letter that has been dealt with.
type SeenMark struct {
	At     time.Time     `json:"at"`
	Folder mailer.Folder `json:"folder"`
}

// Get returns the mark for a letter's content hash, or ErrNotFound.
func (self SeenLetters) Get(letter engine.Digest) (SeenMark, error) {
	return get[SeenMark](self.tx, seenBucket, letter[:])
}

// Put belongs in the same transaction as all that the letter did.
func (self SeenLetters) Put(letter engine.Digest, seen SeenMark) error {
	return put(self.tx, seenBucket, letter[:], seen)
}

// KeyRef says whose a key is, and which in that seat's series.
type KeyRef struct {
	SeatRef
	Number int `json:"number"`
}

// Put records a key as issued. Old keys stay, so that a stale reply can be told from a stranger's.
func (self Keys) Put(k mailer.Key, ref KeyRef) error { return put(self.tx, keysBucket, []byte(k), ref) }

// Get looks a key up, or returns ErrNotFound.
func (self Keys) Get(k mailer.Key) (KeyRef, error) {
	return get[KeyRef](self.tx, keysBucket, []byte(k))
}

// Answer is what a seat was told about the last letter of its that changed anything.
type Answer struct {
	// Letter is a digest of that letter's key and orders.
	Letter  engine.Digest `json:"letter"`
	Subject string        `json:"subject"`
	Text    string        `json:"text"`
	// Draft is the Letter of a Draft.
	Draft []byte `json:"-"`
	// Decision and Step are where the seat and its game stood once it had been answered.
	Decision int `json:"decision"`
	Step     int `json:"step"`
}

func (a *Answer) annexes() []*[]byte { return []*[]byte{&a.Draft} }

// Put replaces a seat's last answer.
func (self Answers) Put(seat SeatRef, answer Answer) error {
	return put(self.tx, answersBucket, seat.key(), answer)
}

// Get returns a seat's last answer, or ErrNotFound.
func (self Answers) Get(seat SeatRef) (Answer, error) {
	return get[Answer](self.tx, answersBucket, seat.key())
}

// Delete leaves a seat with no last answer.
func (self Answers) Delete(seat SeatRef) error {
	return self.tx.bucket(answersBucket).Delete(seat.key())
}
