package store

import (
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/mailer"
)

// ErasedMailFunc says whose mail is an erased member's, as Tx.Forgotten does. A backup must ask the live database.
type ErasedMailFunc func(address string, at time.Time) bool

// Blank takes erased members' addresses out of some lines that were written at a time, and reports whether there were any.
func (forgotten ErasedMailFunc) Blank(lines []string, at time.Time) (found bool) {
	for i, line := range lines {
		lines[i] = mailer.ReplaceAddresses(line, func(address string) string {
			if !forgotten(address, at) {
				return address
			}
			found = true
			return "[erased]"
		})
	}
	return found
}

// DeleteWaitingLetters forgets the waiting letters to erased members.
func (self Erasure) DeleteWaitingLetters(forgotten ErasedMailFunc) error {
	queue, err := self.tx.OutboxTable().All()
	if err != nil {
		return err
	}
	return self.tx.dequeueAll(queue, forgotten)
}

func (tx *Tx) dequeueAll(queue []Queued, forgotten ErasedMailFunc) error {
	for _, q := range queue {
		if !forgotten(q.To, q.Since) {
			continue
		}
		if err := tx.OutboxTable().Delete(q); err != nil {
			return err
		}
	}
	return nil
}

// DeleteMailTraces forgets all that the mail's tables have of erased members, but for waiting letters to them.
func (self Erasure) DeleteMailTraces(forgotten ErasedMailFunc) error {
	parked, err := self.tx.OutboxTable().Parked()
	if err != nil {
		return err
	}
	if err := self.tx.dequeueAll(parked, forgotten); err != nil {
		return err
	}
	if err := self.tx.emptyKept(func(q Queued) bool { return forgotten(q.To, q.Since) }); err != nil {
		return err
	}
	if err := self.tx.dropSlipsOf(forgotten); err != nil {
		return err
	}
	if err := dropWhere(self.tx, heldBucket, nil, func(_ []byte, h HeldLetter) bool { return forgotten(h.From, h.Received) }); err != nil {
		return err
	}
	// The rest are not dated, so they stay if the address is in use again.
	gone := func(address string) bool { return !self.tx.inUse(address) && forgotten(address, time.Time{}) }
	if err := dropWhere(self.tx, sentBucket, nil, func(_ []byte, s SentLetter) bool { return gone(s.To) }); err != nil {
		return err
	}
	if err := dropWhere(self.tx, postmarksBucket, nil, func(_ []byte, a Addressee) bool { return gone(a.To) }); err != nil {
		return err
	}
	if err := dropWhere(self.tx, failingBucket, nil, func(_ []byte, f FailingAddress) bool { return gone(f.Address) }); err != nil {
		return err
	}
	if err := dropWhere(self.tx, ratesBucket, nil, func(k []byte, _ Rate) bool { return gone(firstPart(k)) }); err != nil {
		return err
	}
	if err := dropWhere(self.tx, fingerprintsBucket, nil, func(k []byte, _ fingerprint) bool { return gone(firstPart(k)) }); err != nil {
		return err
	}
	return dropWhere(self.tx, talliesBucket, nil, func(k []byte, _ int) bool { return slices.ContainsFunc(strings.Split(string(k), "\x00"), gone) })
}

// dropSlipsOf also blanks their address in another's slip, such as a master's ERASE that a backup has yet to see confirmed.
func (tx *Tx) dropSlipsOf(forgotten ErasedMailFunc) error {
	slips, err := tx.ConfirmationsTable().All()
	if err != nil {
		return err
	}
	for _, slip := range slips {
		switch {
		case forgotten(slip.Address, slip.Received):
			err = tx.drop(slipsBucket, slip.key())
		case forgotten.Blank(slip.Lines, slip.Received):
			err = put(tx, slipsBucket, slip.key(), slip)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
