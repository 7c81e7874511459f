package store

import (
	"slices"
	"strings"
	"time"
)

// DeleteWaitingLetters deletes the letters that wait to go to erased members.
func (e Erasure) DeleteWaitingLetters(erased ErasedMailFunc) error {
	return e.tx.Outbox().deletePicked(outboxBucket, erased.covers)
}

func (erased ErasedMailFunc) covers(q Queued) bool { return erased(q.To, q.Since) }

// DeleteMailTraces deletes all that the mail's tables have of erased members, but for the letters that wait to go to them.
func (e Erasure) DeleteMailTraces(erased ErasedMailFunc) error {
	if err := e.tx.Outbox().deletePicked(parkedBucket, erased.covers); err != nil {
		return err
	}
	if err := e.emptyKept(erased.covers); err != nil {
		return err
	}
	if err := e.deleteConfirmations(erased); err != nil {
		return err
	}
	err := deleteWhere(e.tx, heldBucket, nil, func(_ []byte, h HeldLetter) bool { return erased(h.From, h.Received) })
	if err != nil {
		return err
	}
	// The rest are not dated, so they stay if the address is in use again.
	return e.deleteCounts(func(address string) bool { return !e.inUse(address) && erased(address, time.Time{}) })
}

// deleteCounts deletes the budget's entries, the postmarks, marks, rates, fingerprints and tallies of the addresses that a test picks.
func (e Erasure) deleteCounts(pick func(address string) bool) error {
	tx := e.tx
	if err := deleteWhere(tx, sentBucket, nil, func(_ []byte, s SentLetter) bool { return pick(s.To) }); err != nil {
		return err
	}
	if err := deleteWhere(tx, postmarksBucket, nil, func(_ []byte, a Addressee) bool { return pick(a.To) }); err != nil {
		return err
	}
	// These have the address in their keys, so no record need be read.
	for _, name := range []bucket{failingBucket, ratesBucket, fingerprintsBucket} {
		spared := func(k []byte) bool { return !pick(firstPart(k)) }
		if err := tx.bucket(name).deleteKeys(slices.DeleteFunc(tx.bucket(name).keys(nil), spared)); err != nil {
			return err
		}
	}
	return deleteWhere(tx, talliesBucket, nil, func(k []byte, _ int) bool {
		return slices.ContainsFunc(strings.Split(string(k), "\x00"), pick)
	})
}

// deleteConfirmations deletes erased members' own. It also blanks their address
// in anyone else's, such as a master's ERASE that a backup has yet to see confirmed.
func (e Erasure) deleteConfirmations(erased ErasedMailFunc) error {
	all, err := e.tx.Confirmations().All()
	if err != nil {
		return err
	}
	for _, pending := range all {
		switch {
		case erased(pending.Address, pending.Received):
			err = e.tx.deleteWithFiles(confirmationsBucket, pending.key())
		case erased.Blank(pending.Lines, pending.Received):
			err = put(e.tx, confirmationsBucket, pending.key(), pending)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// emptyKept deletes the kept letters that a test picks. Any other may name or quote an erased member, so it keeps only its label.
func (e Erasure) emptyKept(pick func(Queued) bool) error {
	if err := e.tx.Outbox().deletePicked(keptBucket, pick); err != nil {
		return err
	}
	kept, err := e.tx.Sent().Kept()
	if err != nil {
		return err
	}
	for _, q := range kept {
		if err := e.tx.Outbox().deleteMessage(q); err != nil {
			return err
		}
	}
	return nil
}

// DeleteMailOf deletes the letters to and from an address, and every other trace of it in the mail's tables.
func (e Erasure) DeleteMailOf(address string) error {
	isTheirs := func(other string) bool { return strings.EqualFold(other, address) }
	for _, name := range []bucket{outboxBucket, parkedBucket, keptBucket} {
		if err := e.tx.Outbox().deletePicked(name, func(q Queued) bool { return isTheirs(q.To) }); err != nil {
			return err
		}
	}
	confirmations, err := e.tx.Confirmations().For(address)
	if err != nil {
		return err
	}
	for _, pending := range confirmations {
		if err := e.tx.Confirmations().Delete(pending); err != nil {
			return err
		}
	}
	if err := deleteWhere(e.tx, heldBucket, addressKey(address), func([]byte, HeldLetter) bool { return true }); err != nil {
		return err
	}
	return e.deleteCounts(isTheirs)
}

// DeleteNonMemberMail deletes the traces of mail to addresses that are no member's, such as the last
// letter to someone erased. The tallies and the budget's entries from before a time go too, whoever's they are.
func (e Erasure) DeleteNonMemberMail(before time.Time) error {
	tx := e.tx
	isStranger := tx.Members().isStranger
	if err := tx.FailingAddresses().deletePicked(func(address string, _ time.Time) bool { return isStranger(address) }); err != nil {
		return err
	}
	if err := e.emptyKept(func(q Queued) bool { return isStranger(q.To) }); err != nil {
		return err
	}
	if err := tx.bucket(talliesBucket).deleteBefore(key(dayName(before))); err != nil {
		return err
	}
	if err := tx.bucket(sentBucket).deleteBefore(timeKey(before)); err != nil {
		return err
	}
	if err := deleteWhere(tx, ratesBucket, nil, func(k []byte, _ Rate) bool { return isStranger(firstPart(k)) }); err != nil {
		return err
	}
	return deleteWhere(tx, postmarksBucket, nil, func(_ []byte, a Addressee) bool { return isStranger(a.To) })
}
