package store

import (
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/mailer"
)

// Forgetter says whose mail is an erased member's, as Tx.Forgotten does. A backup must ask the live database.
type Forgetter func(address string, at time.Time) bool

// Blank takes erased members' addresses out of some lines that were written at a time, and reports whether there were any.
func (forgotten Forgetter) Blank(lines []string, at time.Time) (found bool) {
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

// DropLettersTo forgets the waiting letters to erased members.
func (tx *Tx) DropLettersTo(forgotten Forgetter) error {
	queue, err := tx.Outbox()
	if err != nil {
		return err
	}
	return tx.dequeueAll(queue, forgotten)
}

func (tx *Tx) dequeueAll(queue []Queued, forgotten Forgetter) error {
	for _, q := range queue {
		if !forgotten(q.To, q.Since) {
			continue
		}
		if err := tx.Dequeue(q); err != nil {
			return err
		}
	}
	return nil
}

// DropTracesOf forgets all that the mail's tables have of erased members, but for waiting letters to them.
func (tx *Tx) DropTracesOf(forgotten Forgetter) error {
	parked, err := tx.Parked()
	if err != nil {
		return err
	}
	if err := tx.dequeueAll(parked, forgotten); err != nil {
		return err
	}
	if err := tx.emptyKept(func(q Queued) bool { return forgotten(q.To, q.Since) }); err != nil {
		return err
	}
	if err := tx.dropSlipsOf(forgotten); err != nil {
		return err
	}
	if err := dropWhere(tx, heldBucket, nil, func(_ []byte, h Held) bool { return forgotten(h.From, h.Received) }); err != nil {
		return err
	}
	// The rest are not dated, so they stay if the address is in use again.
	gone := func(address string) bool { return !tx.inUse(address) && forgotten(address, time.Time{}) }
	if err := dropWhere(tx, sentBucket, nil, func(_ []byte, s Sending) bool { return gone(s.To) }); err != nil {
		return err
	}
	if err := dropWhere(tx, postmarksBucket, nil, func(_ []byte, a Addressee) bool { return gone(a.To) }); err != nil {
		return err
	}
	if err := dropWhere(tx, failingBucket, nil, func(_ []byte, f Failing) bool { return gone(f.Address) }); err != nil {
		return err
	}
	if err := dropWhere(tx, ratesBucket, nil, func(k []byte, _ Rate) bool { return gone(firstPart(k)) }); err != nil {
		return err
	}
	if err := dropWhere(tx, fingerprintsBucket, nil, func(k []byte, _ fingerprint) bool { return gone(firstPart(k)) }); err != nil {
		return err
	}
	return dropWhere(tx, talliesBucket, nil, func(k []byte, _ int) bool { return slices.ContainsFunc(strings.Split(string(k), "\x00"), gone) })
}

// dropSlipsOf also blanks their address in another's slip, such as a master's ERASE that a backup has yet to see confirmed.
func (tx *Tx) dropSlipsOf(forgotten Forgetter) error {
	slips, err := tx.AllConfirmations()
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
