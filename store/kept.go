package store

import (
	"time"

	"github.com/induna/induna/mailer"
)

// A letter that the server has accepted may still come back, so it is kept for some days.

// AddAndKeep is MarkSent for a letter that may have to go again. One that has bounced already stays parked.
func (self Sent) AddAndKeep(q Queued, at time.Time) error {
	if self.tx.Erasure().IsErasedMail(q.To, q.Since) {
		return self.tx.Sent().Add(q, at)
	}
	if !self.tx.OutboxTable().Has(q) {
		return self.tx.Sent().CountInBudget(q, at)
	}
	if err := self.tx.bucket(outboxBucket).Delete(q.key()); err != nil {
		return err
	}
	q.Went = at.UTC()
	if err := put(self.tx, keptBucket, q.parkedKey(), q); err != nil {
		return err
	}
	return self.tx.Sent().CountInBudget(q, at)
}

// Kept returns the letters that have lately gone and not come back, by address.
func (self Sent) Kept() ([]Queued, error) { return scan[Queued](self.tx, keptBucket, nil) }

// KeptFor returns those to one address, oldest first.
func (self Sent) KeptFor(address string) ([]Queued, error) {
	return scan[Queued](self.tx, keptBucket, addressKey(address))
}

// Find returns a letter that has gone, or that may have while its label still waits. It is ErrNotFound if the letter is parked or forgotten.
func (self Sent) Find(to Addressee) (Queued, error) {
	q := Queued{ID: to.Letter, To: to.To}
	if self.tx.OutboxTable().Has(q) {
		return get[Queued](self.tx, outboxBucket, q.key())
	}
	return get[Queued](self.tx, keptBucket, q.parkedKey())
}

// ParkBounced parks a letter that has come back. It counts as lost from when it went.
func (self Sent) ParkBounced(q Queued, reason string, now time.Time) error {
	if q.Bounces == 0 || mailer.Likeness(reason) != q.Likeness() {
		q.Stuck = q.Went
		q.Excused = ""
	}
	q.Tries++
	q.Bounces++
	q.Fault = mailer.Bounced
	q.Reason = reason
	q.Failed = now.UTC()
	q.NotBefore = time.Time{}
	q.Convicted = false
	if err := self.tx.bucket(keptBucket).Delete(q.parkedKey()); err != nil {
		return err
	}
	return self.tx.OutboxTable().Park(q)
}

// withdraw sees that a letter is not sent, or not sent again. If it has gone, its bounce will still be known.
func (tx *Tx) withdraw(id uint64) error {
	q := Queued{ID: id}
	parcel, err := optional(tx.OutboxTable().Message(q))
	if err != nil {
		return err
	}
	q.To = parcel.Letter.To
	if tx.bucket(keptBucket).Get(q.parkedKey()) != nil {
		return tx.dropParcel(q)
	}
	return tx.OutboxTable().Delete(q)
}

// DeleteKeptBefore drops the letters that went before a time.
func (self Sent) DeleteKeptBefore(before time.Time) error {
	return self.tx.dropKept(func(q Queued) bool { return q.Went.Before(before) })
}

func (tx *Tx) dropKept(pick func(Queued) bool) error {
	kept, err := tx.Sent().Kept()
	if err != nil {
		return err
	}
	for _, q := range kept {
		if !pick(q) {
			continue
		}
		if err := tx.OutboxTable().Delete(q); err != nil {
			return err
		}
	}
	return nil
}

// emptyKept is for an erasure. Any letter may name or quote the member, so those to others keep only their labels.
func (tx *Tx) emptyKept(gone func(Queued) bool) error {
	if err := tx.dropKept(gone); err != nil {
		return err
	}
	kept, err := tx.Sent().Kept()
	if err != nil {
		return err
	}
	for _, q := range kept {
		if err := tx.dropParcel(q); err != nil {
			return err
		}
	}
	return nil
}
