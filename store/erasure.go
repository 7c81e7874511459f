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

// ForgetMail drops the letters to and from an address, and every other trace of it in the mail's tables.
func (tx *Tx) ForgetMail(address string) error {
	queue, errQueue := tx.Outbox()
	parked, errParked := tx.ParkedFor(address)
	slips, err := tx.Confirmations(address)
	for _, q := range slices.Concat(queue, parked) {
		if strings.EqualFold(q.To, address) {
			err = errors.Join(err, tx.Dequeue(q))
		}
	}
	err = errors.Join(err, tx.dropKept(func(q Queued) bool { return strings.EqualFold(q.To, address) }))
	for _, slip := range slips {
		err = errors.Join(err, tx.DropConfirmation(slip))
	}
	return errors.Join(err, errQueue, errParked, tx.ClearFailing(address), tx.ForgetCorrespondence(address),
		tx.bucket(ratesBucket).Delete(addressKey(address)),
		dropWhere(tx, heldBucket, addressKey(address), func([]byte, Held) bool { return true }),
		dropWhere(tx, sentBucket, nil, func(_ []byte, s Sending) bool { return strings.EqualFold(s.To, address) }),
		dropWhere(tx, postmarksBucket, nil, func(_ []byte, a Addressee) bool { return strings.EqualFold(a.To, address) }),
		dropWhere(tx, talliesBucket, nil, func(k []byte, _ int) bool { return bytes.Contains(k, append([]byte{0}, addressKey(address)...)) }))
}

// ForgetNonMembers drops the traces of old mail to addresses that are no member's, such as the last letter to someone erased.
func (tx *Tx) ForgetNonMembers(before time.Time) error {
	return errors.Join(
		tx.forgetFailures(func(address string, _ time.Time) bool { return tx.stranger(address) }),
		tx.emptyKept(func(q Queued) bool { return tx.stranger(q.To) }),
		tx.dropBefore(talliesBucket, key(before.UTC().Format(time.DateOnly))),
		dropWhere(tx, sentBucket, nil, func(_ []byte, s Sending) bool { return s.At.Before(before) }),
		dropWhere(tx, ratesBucket, nil, func(k []byte, _ Rate) bool { return tx.stranger(string(k[:len(k)-1])) }),
		dropWhere(tx, postmarksBucket, nil, func(_ []byte, a Addressee) bool { return tx.stranger(a.To) }))
}
