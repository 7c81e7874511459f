package store

import (
	"time"

	"github.com/induna/induna/mailer/message"
)

// SentLetter is a letter that the server accepted, as the budget counts it.
type SentLetter struct {
	At time.Time `json:"at"`
	To string    `json:"to"`
	// These are as on its label.
	Game    string   `json:"game,omitempty"`
	Cause   MemberID `json:"cause,omitempty"`
	Rank    Rank     `json:"rank,omitempty"`
	Urgency Urgency  `json:"haste,omitempty"`
}

// Sent is the letter as the budget counts it, if it goes at some time.
func (q Queued) Sent(at time.Time) SentLetter {
	return SentLetter{At: at, To: q.To, Game: q.Game, Cause: q.Cause, Rank: q.Rank, Urgency: q.Urgency}
}

// Sent stores what is known of the letters that the server has accepted: the last day's
// count for the budget, and for some days the letters themselves, since they may still bounce.
type Sent struct{ tx *Tx }

// Sent gives access to the letters that have gone.
func (tx *Tx) Sent() Sent { return Sent{tx} }

// Add deletes a letter that has gone, and counts it against the day's budget.
func (s Sent) Add(q Queued, at time.Time) error {
	if err := s.tx.Outbox().Delete(q); err != nil {
		return err
	}
	return s.CountInBudget(q, at)
}

// AddAndKeep is Add for a letter that may have to go again. One that has bounced already stays parked.
func (s Sent) AddAndKeep(q Queued, at time.Time) error {
	if s.tx.Erasure().IsErasedMail(q.To, q.Since) {
		return s.Add(q, at)
	}
	if !s.tx.Outbox().Has(q) {
		return s.CountInBudget(q, at)
	}
	if err := s.tx.bucket(outboxBucket).delete(q.key()); err != nil {
		return err
	}
	q.Went = at.UTC()
	if err := put(s.tx, keptBucket, q.parkedKey(), q); err != nil {
		return err
	}
	return s.CountInBudget(q, at)
}

// CountInBudget counts a letter against the day's budget.
func (s Sent) CountInBudget(q Queued, at time.Time) error {
	if err := s.tx.bucket(sentBucket).deleteBefore(timeKey(at.Add(-24 * time.Hour))); err != nil {
		return err
	}
	return put(s.tx, sentBucket, numbered(timeKey(at), q.ID), q.Sent(at))
}

// Recent returns at least the last day's letters, oldest first.
func (s Sent) Recent() ([]SentLetter, error) { return scan[SentLetter](s.tx, sentBucket, nil) }

// LastTime returns when the server last accepted a letter, or the zero time.
func (s Sent) LastTime() (time.Time, error) {
	k, stored := s.tx.bucket(sentBucket).last()
	if k == nil {
		return time.Time{}, nil
	}
	sent, err := decode[SentLetter](s.tx, sentBucket, k, stored)
	return sent.At, err
}

// Kept returns the letters that have lately gone and not come back, by address.
func (s Sent) Kept() ([]Queued, error) { return scan[Queued](s.tx, keptBucket, nil) }

// KeptFor returns the kept letters to one address, oldest first.
func (s Sent) KeptFor(address string) ([]Queued, error) {
	return scan[Queued](s.tx, keptBucket, addressKey(address))
}

// DeleteKeptBefore deletes the kept letters that went before a time.
func (s Sent) DeleteKeptBefore(before time.Time) error {
	return s.tx.Outbox().deletePicked(keptBucket, func(q Queued) bool { return q.Went.Before(before) })
}

// Addressee is whom one of our letters was for, and about which game if any.
type Addressee struct {
	To   string `json:"to"`
	Game string `json:"game,omitempty"`
	// Letter is the ID of its label.
	Letter uint64 `json:"letter,omitempty"`
}

// PutPostmark lets a bounce be matched to its letter.
func (s Sent) PutPostmark(mark message.Postmark, to Addressee) error {
	return put(s.tx, postmarksBucket, key(string(mark)), to)
}

// Addressee looks up a recent letter by its postmark, or returns ErrNotFound.
func (s Sent) Addressee(mark message.Postmark) (Addressee, error) {
	return get[Addressee](s.tx, postmarksBucket, key(string(mark)))
}

// Find returns a letter that has gone, or that may have gone though its label still waits.
// It returns ErrNotFound if the letter is parked or has been deleted.
func (s Sent) Find(to Addressee) (Queued, error) {
	q := Queued{ID: to.Letter, To: to.To}
	if s.tx.Outbox().Has(q) {
		return get[Queued](s.tx, outboxBucket, q.key())
	}
	return get[Queued](s.tx, keptBucket, q.parkedKey())
}

// ParkBounced parks a letter that has come back. It counts as lost from when it went.
func (s Sent) ParkBounced(q Queued, reason string, now time.Time) error {
	if q.Bounces == 0 || message.ReasonPattern(reason) != q.ReasonPattern() {
		q.Stuck = q.Went
		q.Excused = ""
	}
	q.Tries++
	q.Bounces++
	q.Fault = message.Bounced
	q.Reason = reason
	q.Failed = now.UTC()
	q.NotBefore = time.Time{}
	q.AddressAtFault = false
	if err := s.tx.bucket(keptBucket).delete(q.parkedKey()); err != nil {
		return err
	}
	return s.tx.Outbox().Park(q)
}
