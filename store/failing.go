package store

import (
	"time"

	"github.com/induna/induna/mailer/message"
)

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

// FailingAddresses stores the marks on addresses that mail does not reach.
type FailingAddresses struct{ tx *Tx }

// FailingAddresses gives access to the failing addresses.
func (tx *Tx) FailingAddresses() FailingAddresses { return FailingAddresses{tx} }

// Get returns the mark on an address, or ErrNotFound.
func (fa FailingAddresses) Get(address string) (FailingAddress, error) {
	return get[FailingAddress](fa.tx, failingBucket, addressKey(address))
}

// All returns the marks in order of address.
func (fa FailingAddresses) All() ([]FailingAddress, error) {
	return scan[FailingAddress](fa.tx, failingBucket, nil)
}

// Put adds or replaces a mark.
func (fa FailingAddresses) Put(f FailingAddress) error {
	return put(fa.tx, failingBucket, addressKey(f.Address), f)
}

// Delete takes any mark off an address.
func (fa FailingAddresses) Delete(address string) error {
	return fa.tx.bucket(failingBucket).delete(addressKey(address))
}

// FailsAlike reports whether an address is marked for a kind of failure.
func (fa FailingAddresses) FailsAlike(address, pattern string) bool {
	mark, err := fa.Get(address)
	return err == nil && message.ReasonPattern(mark.Reason) == pattern
}

// IsProven reports whether an address has a mark that is Proven.
func (fa FailingAddresses) IsProven(address string) bool {
	mark, err := fa.Get(address)
	return err == nil && mark.Proven
}

// MarkProven makes any mark on an address Proven.
func (fa FailingAddresses) MarkProven(address string, bounced bool) error {
	mark, err := optional(fa.Get(address))
	if err != nil || mark.Address == "" {
		return err
	}
	mark.Proven = true
	mark.Bounced = bounced
	return fa.Put(mark)
}

// Retract takes off an address any mark for a kind of failure, and withdraws the letters that tell of it.
func (fa FailingAddresses) Retract(address, pattern string) error {
	mark, err := optional(fa.Get(address))
	if err != nil || mark.Address == "" || message.ReasonPattern(mark.Reason) != pattern {
		return err
	}
	for _, id := range mark.Alerts {
		if err := fa.tx.Outbox().withdraw(id); err != nil {
			return err
		}
	}
	return fa.Delete(address)
}

// DeleteExpired deletes old postmarks, and what is kept about old failures to reach
// people who are not members. Most of those are the forged senders of spam.
func (fa FailingAddresses) DeleteExpired(before time.Time) error {
	if err := fa.deletePicked(func(_ string, since time.Time) bool { return since.Before(before) }); err != nil {
		return err
	}
	return fa.tx.bucket(postmarksBucket).deleteBefore([]byte(message.FirstPostmark(before)))
}

// deletePicked deletes the parked letters and the marks that a test picks. It spares
// members' marks, and any letter that a game may be waiting for and that has never gone.
func (fa FailingAddresses) deletePicked(pick func(address string, since time.Time) bool) error {
	err := fa.tx.Outbox().deletePicked(parkedBucket, func(q Queued) bool {
		expendable := q.Rank >= Courtesy || q.Fault == message.Bounced
		return expendable && pick(q.To, q.Since)
	})
	if err != nil {
		return err
	}
	return deleteWhere(fa.tx, failingBucket, nil, func(_ []byte, mark FailingAddress) bool {
		return fa.tx.Members().isStranger(mark.Address) && pick(mark.Address, mark.Since)
	})
}
