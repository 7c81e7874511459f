package store

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// MemberID numbers a member, from 1. It is never given to another.
type MemberID int

func (id MemberID) key() []byte { return numbered(nil, uint64(id)) }

// Membership is where a person stands with the club.
type Membership string

// An Applicant waits for a master. Of someone Erased, only the number is left. A Past member is known only from old
// games, and has no address. An entry that is Merged was a second one for some other member.
const (
	Applicant Membership = "applicant"
	Active    Membership = "active"
	Stopped   Membership = "stopped"
	Banned    Membership = "banned"
	Erased    Membership = "erased"
	Past      Membership = "past"
	Merged    Membership = "merged"
)

// Member is a person. Games and results know them by ID alone.
type Member struct {
	ID         MemberID   `json:"id"`
	Membership Membership `json:"membership"`
	// Into is the member whom a Merged entry stands for.
	Into MemberID `json:"into,omitempty"`
	// Name is for the public to read, and may be empty.
	Name string `json:"name,omitempty"`
	// Addresses may all write. Mail goes to the first.
	Addresses []string `json:"addresses,omitempty"`
	// Zone is an IANA name, or empty for the club's.
	Zone       string `json:"zone,omitempty"`
	TextOnly   bool   `json:"text_only,omitempty"`
	Newsletter bool   `json:"newsletter,omitempty"`
	Assistant  bool   `json:"assistant,omitempty"`
	// Unsubscribed is true once they have asked for no news, which stops announcements too.
	Unsubscribed bool `json:"unsubscribed,omitempty"`
	// Key numbers the key in their letters about the club. Epoch rises when every key of theirs is withdrawn.
	Key       int    `json:"key,omitempty"`
	Epoch     int    `json:"epoch,omitempty"`
	Vacations []Span `json:"vacations,omitempty"`
	// Preferences rank the roles of each game, by the name of its rules.
	Preferences map[string]Ranking `json:"preferences,omitempty"`
	// Lessons names the one that they have reached in each game, and Course is the game that they last had one in.
	Lessons    map[string]string `json:"lessons,omitempty"`
	Course     string            `json:"course,omitempty"`
	Vocabulary Vocabulary        `json:"vocabulary,omitzero"`
	// Punctuality is the sum over all their results.
	Punctuality Punctuality `json:"punctuality,omitzero"`
}

// PublicName is their name, or else their number. It gives nothing of the address away.
func (m Member) PublicName() string { return cmp.Or(m.Name, fmt.Sprint("Player ", m.ID)) }

// Address is where their mail goes. It is empty once they are Erased.
func (m Member) Address() string { return cmp.Or(m.Addresses...) }

// Has reports whether an address is one of theirs.
func (m Member) Has(address string) bool {
	return slices.ContainsFunc(m.Addresses, func(own string) bool { return strings.EqualFold(own, address) })
}

// erased returns all that is left of a member after an erasure.
func (m Member) erased() Member {
	return Member{ID: m.ID, Membership: Erased, Into: m.Into, Punctuality: m.Punctuality}
}

// Members stores the members, and finds them by number, address or name.
type Members struct{ tx *Tx }

// Members gives access to the members.
func (tx *Tx) Members() Members { return Members{tx} }

// Get returns a member, or ErrNotFound.
func (ms Members) Get(id MemberID) (Member, error) {
	return get[Member](ms.tx, membersBucket, id.key())
}

// Person is Get, but for an entry that was merged it returns the member whom that stands for.
func (ms Members) Person(id MemberID) (Member, error) {
	member, err := ms.Get(id)
	if err != nil || member.Into == 0 {
		return member, err
	}
	return ms.Get(member.Into)
}

// ByAddress returns the member who has an address, or ErrNotFound.
func (ms Members) ByAddress(address string) (Member, error) {
	id, err := get[MemberID](ms.tx, addressesBucket, addressKey(address))
	if err != nil {
		return Member{}, err
	}
	return ms.Get(id)
}

// All returns every member, in order of ID.
func (ms Members) All() ([]Member, error) { return scan[Member](ms.tx, membersBucket, nil) }

// IsErased reports whether a member has been erased.
func (ms Members) IsErased(id MemberID) bool {
	member, err := ms.Person(id)
	return err == nil && member.Membership == Erased
}

// Put stores a member, and gives a new one its ID.
func (ms Members) Put(m *Member) error {
	old, err := optional(ms.Get(m.ID))
	if err != nil {
		return err
	}
	if err := ms.PutUnindexed(m); err != nil {
		return err
	}
	return ms.tx.changeIndex(old.indexEntries(), m.indexEntries())
}

// PutUnindexed is Put for thousands at once. Reindex must follow in the same transaction.
func (ms Members) PutUnindexed(m *Member) error {
	old, err := optional(ms.Get(m.ID))
	if err != nil {
		return err
	}
	if m.ID == 0 {
		number, err := ms.tx.nextNumber("members")
		if err != nil {
			return err
		}
		m.ID = MemberID(number)
	}
	// The addresses go first, since that is how rowOwners knows whose they are.
	if err := ms.changeAddresses(old, *m); err != nil {
		return err
	}
	return putRow(ms.tx, membersBucket, m.ID.key(), m)
}

func (ms Members) changeAddresses(before, after Member) error {
	for _, address := range before.Addresses {
		if after.Has(address) {
			continue
		}
		if err := ms.tx.deleteRow(addressesBucket, addressKey(address)); err != nil {
			return err
		}
	}
	for _, address := range after.Addresses {
		if before.Has(address) {
			continue
		}
		if err := putRow(ms.tx, addressesBucket, addressKey(address), after.ID); err != nil {
			return err
		}
	}
	return nil
}

// Enrol returns the member with an address, who is made if there is none. A name, if one is given, replaces any earlier.
func (ms Members) Enrol(address, name string) (Member, error) {
	m, err := ms.ByAddress(address)
	switch {
	case errors.Is(err, ErrNotFound):
		m = Member{Membership: Active, Addresses: []string{address}}
	case err != nil || name == "" || name == m.Name:
		return m, err
	}
	m.Name = name
	err = ms.Put(&m)
	return m, err
}

// Erase leaves nothing of a member's record but their number and their punctuality.
func (ms Members) Erase(member Member, now time.Time) error {
	for _, address := range member.Addresses {
		if err := ms.tx.Erasure().AddPastAddress(member.ID, address, now); err != nil {
			return err
		}
	}
	return ms.Put(new(member.erased()))
}

// DeletePast deletes a Past member, whom nothing may name any more.
func (ms Members) DeletePast(member Member) error {
	if err := ms.tx.changeIndex(member.indexEntries(), nil); err != nil {
		return err
	}
	return ms.tx.deleteRow(membersBucket, member.ID.key())
}

// isStranger reports whether an address is no member's.
func (ms Members) isStranger(address string) bool {
	return !ms.tx.bucket(addressesBucket).has(addressKey(address))
}
