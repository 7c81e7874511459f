package store

import (
	"errors"
	"time"

	"github.com/induna/induna/mailer"
)

// Addressee is whom one of our letters was for, and about which game if any.
type Addressee struct {
	To   string `json:"to"`
	Game string `json:"game,omitempty"`
	// Letter is the ID of its label.
	Letter uint64 `json:"letter,omitempty"`
}

// PutPostmark lets a bounce be matched to its letter.
func (self Sent) PutPostmark(mark mailer.Postmark, to Addressee) error {
	return put(self.tx, postmarksBucket, key(string(mark)), to)
}

// LastID is the ID of the newest letter.
func (self Outbox) LastID() uint64 { return self.tx.bucket(outboxBucket).Sequence() }

// Addressee looks up a recent letter by its postmark, or returns ErrNotFound.
func (self Sent) Addressee(mark mailer.Postmark) (Addressee, error) {
	return get[Addressee](self.tx, postmarksBucket, key(string(mark)))
}

// FailingAddress is the mark on an address that mail does not reach.
type FailingAddress struct {
	Address string    `json:"address"`
	Since   time.Time `json:"since"`
	Reason  string    `json:"reason"`
	// Bounced is true if a letter was accepted and came back, so another's acceptance proves nothing.
	Bounced bool `json:"bounced"`
	// Proven is true once it has failed for so long that later letters get no benefit of the doubt.
	Proven bool `json:"proven,omitempty"`
	// Alerts are the last few letters that told a master of it.
	Alerts []uint64 `json:"alerts,omitempty"`
}

// Get returns the mark on an address, or ErrNotFound.
func (self FailingAddresses) Get(address string) (FailingAddress, error) {
	return get[FailingAddress](self.tx, failingBucket, addressKey(address))
}

// All returns the marks in order of address.
func (self FailingAddresses) All() ([]FailingAddress, error) {
	return scan[FailingAddress](self.tx, failingBucket, nil)
}

// Put adds or replaces a mark.
func (self FailingAddresses) Put(f FailingAddress) error {
	return put(self.tx, failingBucket, addressKey(f.Address), f)
}

// Delete takes any mark off an address.
func (self FailingAddresses) Delete(address string) error {
	return self.tx.bucket(failingBucket).Delete(addressKey(address))
}

// FailsAlike reports whether an address is marked for a kind of failure.
func (self FailingAddresses) FailsAlike(address, likeness string) bool {
	mark, err := self.tx.FailingAddresses().Get(address)
	return err == nil && mailer.Likeness(mark.Reason) == likeness
}

// IsProven reports whether an address has a mark that is Proven.
func (self FailingAddresses) IsProven(address string) bool {
	mark, err := self.tx.FailingAddresses().Get(address)
	return err == nil && mark.Proven
}

// MarkProven makes any mark on an address Proven.
func (self FailingAddresses) MarkProven(address string, bounced bool) error {
	mark, err := optional(self.tx.FailingAddresses().Get(address))
	if err != nil || mark.Address == "" {
		return err
	}
	mark.Proven = true
	mark.Bounced = bounced
	return self.tx.FailingAddresses().Put(mark)
}

// Retract takes off an address any mark for a kind of failure, and withdraws the letters that tell of it.
func (self FailingAddresses) Retract(address, likeness string) error {
	mark, err := optional(self.tx.FailingAddresses().Get(address))
	if err != nil || mark.Address == "" || mailer.Likeness(mark.Reason) != likeness {
		return err
	}
	for _, id := range mark.Alerts {
		if err := self.tx.withdraw(id); err != nil {
			return err
		}
	}
	return self.tx.FailingAddresses().Delete(address)
}

// DeleteExpired drops old postmarks, and what is kept about old failures to
// reach people who are not members. Most of those are the forged senders of spam.
func (self FailingAddresses) DeleteExpired(before time.Time) error {
	return errors.Join(
		self.tx.forgetFailures(func(_ string, since time.Time) bool { return since.Before(before) }),
		self.tx.dropBefore(postmarksBucket, []byte(mailer.FirstPostmark(before))))
}

// forgetFailures drops the picked among the parked letters that have bounced or that no game waits for, and among strangers' marks.
func (tx *Tx) forgetFailures(pick func(address string, since time.Time) bool) error {
	parked, errParked := tx.OutboxTable().Parked()
	marks, err := tx.FailingAddresses().All()
	for _, q := range parked {
		if (q.Rank >= Courtesy || q.Fault == mailer.Bounced) && pick(q.To, q.Since) {
			err = errors.Join(err, tx.OutboxTable().Delete(q))
		}
	}
	for _, f := range marks {
		if tx.stranger(f.Address) && pick(f.Address, f.Since) {
			err = errors.Join(err, tx.FailingAddresses().Delete(f.Address))
		}
	}
	return errors.Join(errParked, err)
}

func (tx *Tx) stranger(address string) bool {
	return tx.bucket(addressesBucket).Get(addressKey(address)) == nil
}
