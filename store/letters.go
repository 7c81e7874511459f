package store

import (
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
)

// Seen is the mark left by a letter that has been dealt with.
type Seen struct {
	At     time.Time     `json:"at"`
	Folder mailer.Folder `json:"folder"`
}

// Seen returns the mark for a letter's content hash, or ErrNotFound.
func (tx *Tx) Seen(letter engine.Digest) (Seen, error) { return get[Seen](tx, seenBucket, letter[:]) }

// MarkSeen belongs in the same transaction as all that the letter did.
func (tx *Tx) MarkSeen(letter engine.Digest, seen Seen) error {
	return put(tx, seenBucket, letter[:], seen)
}

// KeyRef says whose a key is, and which in that seat's series.
type KeyRef struct {
	SeatRef
	Number int `json:"number"`
}

// PutKey records a key as issued. Old keys stay, so that a stale reply can be told from a stranger's.
func (tx *Tx) PutKey(k mailer.Key, ref KeyRef) error { return put(tx, keysBucket, []byte(k), ref) }

// Key looks a key up, or returns ErrNotFound.
func (tx *Tx) Key(k mailer.Key) (KeyRef, error) { return get[KeyRef](tx, keysBucket, []byte(k)) }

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

// PutAnswer replaces a seat's last answer.
func (tx *Tx) PutAnswer(seat SeatRef, answer Answer) error {
	return put(tx, answersBucket, seat.key(), answer)
}

// Answer returns a seat's last answer, or ErrNotFound.
func (tx *Tx) Answer(seat SeatRef) (Answer, error) { return get[Answer](tx, answersBucket, seat.key()) }

// ForgetAnswer leaves a seat with no last answer.
func (tx *Tx) ForgetAnswer(seat SeatRef) error { return tx.bucket(answersBucket).Delete(seat.key()) }
