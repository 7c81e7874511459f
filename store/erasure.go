package store

import (
	"strings"
	"time"

	"github.com/induna/induna/mailer/message"
)

// pastAddress is one that a member had. Its key holds only a keyed digest of the
// address, so their mail can be found after an erasure has left none in clear.
type pastAddress struct {
	Member MemberID  `json:"member"`
	Until  time.Time `json:"until"`
}

func (e Erasure) addressDigest(address string) []byte {
	digest := e.tx.Sign("address " + strings.ToLower(address))
	return digest[:]
}

// Erasure knows the addresses that erased members had, and takes what is left of those members out of
// the mail's tables and the logbook's lines. Store.Compact then takes it out of the file's unused pages.
type Erasure struct{ tx *Tx }

// Erasure gives access to the work of erasing members.
func (tx *Tx) Erasure() Erasure { return Erasure{tx} }

// AddPastAddress records that a member had an address up to some time, unless a later one is known.
func (e Erasure) AddPastAddress(id MemberID, address string, until time.Time) error {
	k := append(e.addressDigest(address), id.key()...)
	known, err := optional(get[*pastAddress](e.tx, pastAddressesBucket, k))
	if err != nil {
		return err
	}
	if known != nil && !known.Until.Before(until) {
		return nil
	}
	return putRow(e.tx, pastAddressesBucket, k, pastAddress{Member: id, Until: until.UTC()})
}

// IsErasedMail reports whether what an address sent or was sent at some time is an
// erased member's. If the address is in use again, only its earlier mail is.
func (e Erasure) IsErasedMail(address string, at time.Time) bool {
	// A record that cannot be read fails the whole store.
	past, _ := scan[pastAddress](e.tx, pastAddressesBucket, e.addressDigest(address))
	for _, p := range past {
		if e.tx.Members().IsErased(p.Member) && (!at.After(p.Until) || !e.inUse(address)) {
			return true
		}
	}
	return false
}

// inUse reports whether an address is a member's, or has something to confirm.
func (e Erasure) inUse(address string) bool {
	return !e.tx.Members().isStranger(address) || e.tx.bucket(confirmationsBucket).hasPrefix(addressKey(address))
}

// UnindexAddresses takes erased members' addresses out of the index. A backup has them
// there, and a purged logbook no longer says that they were taken out.
func (e Erasure) UnindexAddresses(asOf time.Time) error {
	listed := map[string]MemberID{}
	err := each(e.tx, addressesBucket, nil, func(k []byte, id MemberID) error {
		if e.tx.Members().IsErased(id) {
			listed[firstPart(k)] = id
		}
		return nil
	})
	if err != nil {
		return err
	}
	for address, id := range listed {
		if err := e.AddPastAddress(id, address, asOf); err != nil {
			return err
		}
		if err := e.tx.bucket(addressesBucket).delete(addressKey(address)); err != nil {
			return err
		}
	}
	return nil
}

// ErasedMailFunc says which mail is an erased member's, as Erasure.IsErasedMail does.
// It is passed in because a backup does not know who was erased later, and must ask the live database.
type ErasedMailFunc func(address string, at time.Time) bool

// Blank takes erased members' addresses out of some lines that were written at a time, and reports whether there were any.
func (erased ErasedMailFunc) Blank(lines []string, at time.Time) (found bool) {
	for i, line := range lines {
		lines[i] = message.ReplaceAddresses(line, func(address string) string {
			if !erased(address, at) {
				return address
			}
			found = true
			return "[erased]"
		})
	}
	return found
}
