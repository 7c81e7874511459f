package store

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/mailer"
)

// MemberID numbers a member, from 1. It is never given to another.
type MemberID int

func (id MemberID) key() []byte { return numbered(nil, uint64(id)) }

// Membership is where a person stands with the club.
type Membership string

// An Applicant waits for a master. Of someone Erased, only the number is left.
const (
	Applicant Membership = "applicant"
	Active    Membership = "active"
	Stopped   Membership = "stopped"
	Banned    Membership = "banned"
	Erased    Membership = "erased"
)

// Member is a person. Games and results know them by ID alone.
type Member struct {
	ID         MemberID   `json:"id"`
	Membership Membership `json:"membership"`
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
	// Punctuality adds up that of their Results.
	Punctuality Punctuality `json:"punctuality,omitzero"`
}

// PublicName gives nothing of the address away.
func (m Member) PublicName() string { return cmp.Or(m.Name, fmt.Sprint("Player ", m.ID)) }

// Address is where their mail goes. It is empty once they are Erased.
func (m Member) Address() string { return cmp.Or(m.Addresses...) }

// Has reports whether an address is one of theirs.
func (m Member) Has(address string) bool {
	return slices.ContainsFunc(m.Addresses, func(own string) bool { return strings.EqualFold(own, address) })
}

// Span is the time from one moment up to another.
type Span struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
}

// Get returns one, or ErrNotFound.
func (self Members) Get(id MemberID) (Member, error) {
	return get[Member](self.tx, membersBucket, id.key())
}

// ByAddress returns the one with an address, or ErrNotFound.
func (self Members) ByAddress(address string) (Member, error) {
	id, err := get[MemberID](self.tx, addressesBucket, addressKey(address))
	if err != nil {
		return Member{}, err
	}
	return self.tx.MembersTable().Get(id)
}

// All returns them all, in order of ID.
func (self Members) All() ([]Member, error) { return scan[Member](self.tx, membersBucket, nil) }

// Put stores one, and gives a new one its ID.
func (self Members) Put(m *Member) error {
	old, err := optional(self.tx.MembersTable().Get(m.ID))
	if err != nil {
		return err
	}
	if err := self.tx.MembersTable().PutUnindexed(m); err != nil {
		return err
	}
	return self.tx.changeIndex(old.indexEntries(), m.indexEntries())
}

// PutUnindexed is PutMember for thousands at once. IndexMembers must follow in the same transaction.
func (self Members) PutUnindexed(m *Member) error {
	old, err := optional(self.tx.MembersTable().Get(m.ID))
	if m.ID == 0 && err == nil {
		var n int
		n, err = self.tx.count("members")
		m.ID = MemberID(n)
	}
	for _, address := range old.Addresses {
		if !m.Has(address) {
			err = errors.Join(err, self.tx.dropRow(addressesBucket, addressKey(address)))
		}
	}
	for _, address := range m.Addresses {
		if !old.Has(address) {
			err = errors.Join(err, putRow(self.tx, addressesBucket, addressKey(address), m.ID))
		}
	}
	return errors.Join(err, putRow(self.tx, membersBucket, m.ID.key(), m))
}

// Reindex brings the index up to date, given every member as they were when it last was.
func (self Members) Reindex(were []Member) error {
	before := indexEntries{}
	after := indexEntries{}
	for _, m := range were {
		maps.Copy(before, m.indexEntries())
	}
	if err := gatherEntries(self.tx, membersBucket, after, Member.indexEntries); err != nil {
		return err
	}
	return self.tx.changeIndex(before, after)
}

// Enrol returns the member with an address, who is made if there is none. A name, if one is given, replaces any earlier.
func (self Members) Enrol(address, name string) (Member, error) {
	m, err := self.tx.MembersTable().ByAddress(address)
	switch {
	case errors.Is(err, ErrNotFound):
		m = Member{Membership: Active, Addresses: []string{address}}
	case err != nil || name == "" || name == m.Name:
		return m, err
	}
	m.Name = name
	err = self.tx.MembersTable().Put(&m)
	return m, err
}

// PendingConfirmation is a letter, or a claim to an address, that waits to be confirmed by a reply.
type PendingConfirmation struct {
	// Address is the one that must reply, and Code tells the slip from its others.
	Address string `json:"address"`
	Code    string `json:"code"`
	// Received is when the letter came, which is when it counts from.
	Received time.Time `json:"received"`
	Lines    []string  `json:"lines,omitempty"`
	// Boxes are the set-up files that came with them.
	Boxes []mailer.Attachment `json:"boxes,omitempty"`
	// Files are those of a seat's letter that did not say who is to get them. It waits for that, and not to be confirmed.
	Files []mailer.Attachment `json:"files,omitempty"`
	// Seat is set if the lines are for a game, with the number of the key that it had then.
	Seat *KeyRef `json:"seat,omitempty"`
	// Decides is true if they are the orders that the game waits for. It then matters whether
	// the request to confirm has been Written, and when it was Sent.
	Decides bool      `json:"decides,omitempty"`
	Written bool      `json:"written,omitempty"`
	Sent    time.Time `json:"sent,omitzero"`
	// Sponsor is the master, if any, who made a claim for a member.
	Sponsor MemberID `json:"sponsor,omitempty"`
	// Claimant is the member who wants the address: in place of their first if Moving, or else as well.
	Claimant MemberID `json:"claimant,omitempty"`
	Moving   bool     `json:"moving,omitempty"`
	// Invited is true if a master asked for the registration in the lines.
	Invited bool `json:"invited,omitempty"`
}

func (s PendingConfirmation) key() []byte { return append(addressKey(s.Address), s.Code...) }

// Put keeps one.
func (self Confirmations) Put(s PendingConfirmation) error { return self.tx.putSlip(s) }

// Delete forgets one.
func (self Confirmations) Delete(s PendingConfirmation) error {
	return self.tx.dropRow(slipsBucket, s.key())
}

// For lists those that an address can confirm.
func (self Confirmations) For(address string) ([]PendingConfirmation, error) {
	return scan[PendingConfirmation](self.tx, slipsBucket, addressKey(address))
}

// All lists everyone's.
func (self Confirmations) All() ([]PendingConfirmation, error) {
	return scan[PendingConfirmation](self.tx, slipsBucket, nil)
}
