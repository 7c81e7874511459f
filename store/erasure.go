package store

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"time"
)

// dropWhere deletes the records under a prefix that a test picks.
func dropWhere[T any](tx *Tx, name bucket, prefix []byte, pick func(k []byte, value T) bool) (err error) {
	var picked [][]byte
	if err := each(tx, name, prefix, prefix, func(k []byte, value T) error {
		if pick(k, value) {
			picked = append(picked, bytes.Clone(k))
		}
		return nil
	}); err != nil {
		return err
	}
	for _, k := range picked {
		err = errors.Join(err, tx.drop(name, k))
	}
	return err
}

// DeleteMailOf drops the letters to and from an address, and every other trace of it in the mail's tables.
func (self Erasure) DeleteMailOf(address string) error {
	queue, errQueue := self.tx.OutboxTable().All()
	parked, errParked := self.tx.OutboxTable().ParkedFor(address)
	slips, err := self.tx.ConfirmationsTable().For(address)
	for _, q := range slices.Concat(queue, parked) {
		if strings.EqualFold(q.To, address) {
			err = errors.Join(err, self.tx.OutboxTable().Delete(q))
		}
	}
	err = errors.Join(err, self.tx.dropKept(func(q Queued) bool { return strings.EqualFold(q.To, address) }))
	for _, slip := range slips {
		err = errors.Join(err, self.tx.ConfirmationsTable().Delete(slip))
	}
	return errors.Join(err, errQueue, errParked, self.tx.FailingAddresses().Delete(address), self.tx.Fingerprints().DeleteAll(address),
		self.tx.bucket(ratesBucket).Delete(addressKey(address)),
		dropWhere(self.tx, heldBucket, addressKey(address), func([]byte, HeldLetter) bool { return true }),
		dropWhere(self.tx, sentBucket, nil, func(_ []byte, s SentLetter) bool { return strings.EqualFold(s.To, address) }),
		dropWhere(self.tx, postmarksBucket, nil, func(_ []byte, a Addressee) bool { return strings.EqualFold(a.To, address) }),
		dropWhere(self.tx, talliesBucket, nil, func(k []byte, _ int) bool { return bytes.Contains(k, append([]byte{0}, addressKey(address)...)) }))
}

// DeleteNonMemberMail drops the traces of old mail to addresses that are no member's, such as the last letter to someone erased.
func (self Erasure) DeleteNonMemberMail(before time.Time) error {
	return errors.Join(
		self.tx.forgetFailures(func(address string, _ time.Time) bool { return self.tx.stranger(address) }),
		self.tx.emptyKept(func(q Queued) bool { return self.tx.stranger(q.To) }),
		self.tx.dropBefore(talliesBucket, key(before.UTC().Format(time.DateOnly))),
		dropWhere(self.tx, sentBucket, nil, func(_ []byte, s SentLetter) bool { return s.At.Before(before) }),
		dropWhere(self.tx, ratesBucket, nil, func(k []byte, _ Rate) bool { return self.tx.stranger(string(k[:len(k)-1])) }),
		dropWhere(self.tx, postmarksBucket, nil, func(_ []byte, a Addressee) bool { return self.tx.stranger(a.To) }))
}
