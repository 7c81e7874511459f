package store

import (
	"bytes"
	"strings"
	"time"
)

// pastAddress is one that a member had. Its key holds only a keyed digest of the
// address, so their mail can be found after an erasure has left none in clear.
type pastAddress struct {
	Member MemberID  `json:"member"`
	Until  time.Time `json:"until"`
}

func (tx *Tx) addressDigest(address string) []byte {
	digest := tx.Sign("address " + strings.ToLower(address))
	return digest[:]
}

// AddPastAddress records that a member had an address up to some time, unless a later one is known.
func (self Erasure) AddPastAddress(id MemberID, address string, until time.Time) error {
	k := append(self.tx.addressDigest(address), id.key()...)
	known, err := optional(get[*pastAddress](self.tx, pastAddressesBucket, k))
	if err != nil || known != nil && !known.Until.Before(until) {
		return err
	}
	return putRow(self.tx, pastAddressesBucket, k, pastAddress{Member: id, Until: until.UTC()})
}

// IsErased reports whether a member has been.
func (self Members) IsErased(id MemberID) bool {
	member, err := self.tx.MembersTable().Get(id)
	return err == nil && member.Membership == Erased
}

// IsErasedMail reports whether what an address sent or was sent at some time is an
// erased member's. If the address is in use again, only its earlier mail is.
func (self Erasure) IsErasedMail(address string, at time.Time) bool {
	// A record that cannot be read fails the whole store.
	past, _ := scan[pastAddress](self.tx, pastAddressesBucket, self.tx.addressDigest(address))
	for _, p := range past {
		if self.tx.MembersTable().IsErased(p.Member) && (!at.After(p.Until) || !self.tx.inUse(address)) {
			return true
		}
	}
	return false
}

// inUse reports whether an address is a member's, or has something to confirm.
func (tx *Tx) inUse(address string) bool {
	slip, _ := tx.bucket(slipsBucket).Cursor().Seek(addressKey(address))
	return !tx.stranger(address) || bytes.HasPrefix(slip, addressKey(address))
}

// Erase leaves nothing of a member's record but their number and their punctuality.
func (self Members) Erase(member Member, now time.Time) error {
	for _, address := range member.Addresses {
		if err := self.tx.Erasure().AddPastAddress(member.ID, address, now); err != nil {
			return err
		}
	}
	return self.tx.MembersTable().Put(&Member{ID: member.ID, Membership: Erased, Punctuality: member.Punctuality})
}

// UnindexAddresses takes erased members' addresses out of the index. A backup has them
// there, and a purged logbook no longer says that they were taken out.
func (self Erasure) UnindexAddresses(asOf time.Time) error {
	listed := map[string]MemberID{}
	err := each(self.tx, addressesBucket, nil, nil, func(k []byte, id MemberID) error {
		if self.tx.MembersTable().IsErased(id) {
			listed[firstPart(k)] = id
		}
		return nil
	})
	if err != nil {
		return err
	}
	for address, id := range listed {
		if err := self.tx.Erasure().AddPastAddress(id, address, asOf); err != nil {
			return err
		}
		if err := self.tx.bucket(addressesBucket).Delete(addressKey(address)); err != nil {
			return err
		}
	}
	return nil
}

// firstPart undoes key.
func firstPart(k []byte) string {
	part, _, _ := bytes.Cut(k, []byte{0})
	return string(part)
}
