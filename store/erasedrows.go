package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"time"
)

// owners gives the member that each row of members and of addresses is about. PutMember
// writes a member's addresses just before their record, so a deleted address is known by that.
func owners(rows []Row) ([]Member, error) {
	members := make([]Member, len(rows))
	var following Member
	for i, r := range slices.Backward(rows) {
		switch bucket(r.Table) {
		case membersBucket:
			following = Member{}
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

// slipIn returns the one that a row holds. Of a deleted slip it has only the address.
func slipIn(r Row) (PendingConfirmation, error) {
	slip := PendingConfirmation{Address: firstPart(r.Key)}
	if r.Value == nil {
		return slip, nil
	}
	if err := json.Unmarshal(r.Value, &slip); err != nil {
		return slip, fmt.Errorf("reading a slip in the logbook: %w", err)
	}
	return slip, nil
}

// LearnAddresses notes those that a line of the logbook shows erased members to have had or claimed.
func (self Erasure) LearnAddresses(line LogLine) error {
	members, err := owners(line.Rows)
	if err != nil {
		return err
	}
	for i, r := range line.Rows {
		id := members[i].ID
		addresses := members[i].Addresses
		switch bucket(r.Table) {
		case addressesBucket:
			addresses = []string{firstPart(r.Key)}
		case slipsBucket:
			slip, err := slipIn(r)
			if err != nil {
				return err
			}
			// Anyone can claim another member's address.
			if self.tx.stranger(slip.Address) {
				id = slip.Claimant
				addresses = []string{slip.Address}
			}
		}
		if id == 0 || !self.tx.MembersTable().IsErased(id) {
			continue
		}
		for _, address := range addresses {
			if err := self.tx.Erasure().AddPastAddress(id, address, line.At); err != nil {
				return err
			}
		}
	}
	return nil
}

// RedactRows takes erased members out of a line's rows, and reports whether it changed any.
func (self Erasure) RedactRows(line *LogLine) (changed bool, err error) {
	members, err := owners(line.Rows)
	if err != nil {
		return false, err
	}
	var kept []Row
	for i, r := range line.Rows {
		redacted, keep, err := self.tx.redactRow(r, members[i], line.At)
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

func (tx *Tx) redactRow(r Row, owner Member, at time.Time) (redacted Row, keep bool, err error) {
	switch bucket(r.Table) {
	case addressesBucket:
		return r, !tx.MembersTable().IsErased(owner.ID), nil
	case membersBucket:
		// The row stays, since a seat in a later line needs its member.
		if owner.Membership != Erased && tx.MembersTable().IsErased(owner.ID) {
			r.Value, err = json.Marshal(Member{ID: owner.ID, Membership: Erased, Punctuality: owner.Punctuality})
		}
	case slipsBucket:
		return tx.redactSlip(r, at)
	}
	return r, true, err
}

// redactSlip drops an erased member's slip, and blanks their address in another's, such as a master's ERASE.
func (tx *Tx) redactSlip(r Row, at time.Time) (redacted Row, keep bool, err error) {
	slip, err := slipIn(r)
	if err != nil || tx.Erasure().IsErasedMail(slip.Address, at) || tx.MembersTable().IsErased(slip.Claimant) {
		return r, false, err
	}
	if ErasedMailFunc(tx.Erasure().IsErasedMail).Blank(slip.Lines, at) {
		r.Value, err = json.Marshal(slip)
	}
	return r, true, err
}
