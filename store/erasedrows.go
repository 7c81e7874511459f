package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"time"
)

// rowOwners gives the member that each row of members and of addresses is about. Members.Put
// writes a member's addresses just before their record, so a deleted address is known by that.
func rowOwners(rows []Row) ([]Member, error) {
	members := make([]Member, len(rows))
	var following Member
	for i, r := range slices.Backward(rows) {
		switch bucket(r.Table) {
		case membersBucket:
			following = Member{}
			if r.Value == nil {
				continue // A past member was deleted.
			}
			if err := json.Unmarshal(r.Value, &following); err != nil {
				return nil, fmt.Errorf("reading a member in the logbook: %w", err)
			}
			members[i] = following
		case addressesBucket:
			members[i] = following
		}
	}
	return members, nil
}

// confirmationIn returns the pending confirmation that a row holds. Of one that was deleted, it has only the address.
func confirmationIn(r Row) (PendingConfirmation, error) {
	pending := PendingConfirmation{Address: firstPart(r.Key)}
	if r.Value == nil {
		return pending, nil
	}
	if err := json.Unmarshal(r.Value, &pending); err != nil {
		return pending, fmt.Errorf("reading a pending confirmation in the logbook: %w", err)
	}
	return pending, nil
}

// LearnAddresses notes the addresses that a line of the logbook shows erased members to have had or claimed.
func (e Erasure) LearnAddresses(line LogLine) error {
	members, err := rowOwners(line.Rows)
	if err != nil {
		return err
	}
	for i, r := range line.Rows {
		id := members[i].ID
		addresses := members[i].Addresses
		switch bucket(r.Table) {
		case addressesBucket:
			addresses = []string{firstPart(r.Key)}
		case confirmationsBucket:
			pending, err := confirmationIn(r)
			if err != nil {
				return err
			}
			// Anyone can claim another member's address, which does not make it theirs.
			if e.tx.Members().isStranger(pending.Address) {
				id = pending.Claimant
				addresses = []string{pending.Address}
			}
		}
		if id == 0 || !e.tx.Members().IsErased(id) {
			continue
		}
		for _, address := range addresses {
			if err := e.AddPastAddress(id, address, line.At); err != nil {
				return err
			}
		}
	}
	return nil
}

// RedactRows takes erased members out of a line's rows, and reports whether it changed any.
func (e Erasure) RedactRows(line *LogLine) (changed bool, err error) {
	members, err := rowOwners(line.Rows)
	if err != nil {
		return false, err
	}
	var kept []Row
	for i, r := range line.Rows {
		redacted, keep, err := e.redactRow(r, members[i], line.At)
		if err != nil {
			return false, err
		}
		if keep {
			kept = append(kept, redacted)
		}
		changed = changed || !keep || !bytes.Equal(redacted.Value, r.Value)
	}
	line.Rows = kept
	return changed, nil
}

func (e Erasure) redactRow(r Row, owner Member, at time.Time) (redacted Row, keep bool, err error) {
	switch bucket(r.Table) {
	case addressesBucket:
		return r, !e.tx.Members().IsErased(owner.ID), nil
	case membersBucket:
		// The row stays, since a seat in a later line needs its member.
		if owner.Membership != Erased && e.tx.Members().IsErased(owner.ID) {
			r.Value, err = json.Marshal(owner.erased())
		}
	case campaignMessagesBucket:
		r.Value, err = e.redactMessage(r.Value)
	case commentsBucket:
		keep, err = e.keepsComment(r.Value)
		return r, keep, err
	case deskBucket:
		keep, err = e.keepsDeskItem(r.Value)
		return r, keep, err
	case confirmationsBucket:
		return e.redactConfirmation(r, at)
	}
	return r, true, err
}

// redactConfirmation drops an erased member's pending confirmation, and blanks their address in another's, such as a master's ERASE.
func (e Erasure) redactConfirmation(r Row, at time.Time) (redacted Row, keep bool, err error) {
	pending, err := confirmationIn(r)
	if err != nil {
		return r, false, err
	}
	if e.IsErasedMail(pending.Address, at) || e.tx.Members().IsErased(pending.Claimant) {
		return r, false, nil
	}
	if ErasedMailFunc(e.IsErasedMail).Blank(pending.Lines, at) {
		r.Value, err = json.Marshal(pending)
	}
	return r, true, err
}
