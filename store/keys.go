package store

import (
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
)

// KeyRef says which seat a reply key belongs to, and which it is in that seat's series.
type KeyRef struct {
	SeatRef
	Number int `json:"number"`
}

// Keys stores the reply keys that have been issued to seats.
type Keys struct{ tx *Tx }

// Keys gives access to the reply keys.
func (tx *Tx) Keys() Keys { return Keys{tx} }

// Put records a key as issued. Old keys stay, so that a stale reply can be told from a stranger's.
func (ks Keys) Put(k message.Key, ref KeyRef) error { return put(ks.tx, keysBucket, []byte(k), ref) }

// Get looks a key up, or returns ErrNotFound.
func (ks Keys) Get(k message.Key) (KeyRef, error) {
	return get[KeyRef](ks.tx, keysBucket, []byte(k))
}

// Answer is what a seat was told about its last letter that changed anything.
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

func (a *Answer) rawFields() []*[]byte { return []*[]byte{&a.Draft} }

// Answers stores each seat's last answer, so that a repeated letter can be given the same one.
type Answers struct{ tx *Tx }

// Answers gives access to the seats' last answers.
func (tx *Tx) Answers() Answers { return Answers{tx} }

// Put replaces a seat's last answer.
func (a Answers) Put(seat SeatRef, answer Answer) error {
	return put(a.tx, answersBucket, seat.key(), answer)
}

// Get returns a seat's last answer, or ErrNotFound.
func (a Answers) Get(seat SeatRef) (Answer, error) {
	return get[Answer](a.tx, answersBucket, seat.key())
}

// Delete leaves a seat with no last answer.
func (a Answers) Delete(seat SeatRef) error {
	return a.tx.bucket(answersBucket).delete(seat.key())
}
