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

// Member returns one, or ErrNotFound.
func (tx *Tx) Member(id MemberID) (Member, error) { return get[Member](tx, membersBucket, id.key()) }

// MemberAt returns the one with an address, or ErrNotFound.
func (tx *Tx) MemberAt(address string) (Member, error) {
	id, err := get[MemberID](tx, addressesBucket, addressKey(address))
	if err != nil {
		return Member{}, err
	}
	return tx.Member(id)
}

// Members returns them all, in order of ID.
func (tx *Tx) Members() ([]Member, error) { return scan[Member](tx, membersBucket, nil) }

// PutMember stores one, and gives a new one its ID.
func (tx *Tx) PutMember(m *Member) error {
	old, err := optional(tx.Member(m.ID))
	if err != nil {
		return err
	}
	if err := tx.PutMemberUnindexed(m); err != nil {
		return err
	}
	return tx.changeIndex(old.indexEntries(), m.indexEntries())
}

// PutMemberUnindexed is PutMember for thousands at once. IndexMembers must follow in the same transaction.
func (tx *Tx) PutMemberUnindexed(m *Member) error {
	old, err := optional(tx.Member(m.ID))
	if m.ID == 0 && err == nil {
		var n int
		n, err = tx.count("members")
		m.ID = MemberID(n)
	}
	for _, address := range old.Addresses {
		if !m.Has(address) {
			err = errors.Join(err, tx.dropRow(addressesBucket, addressKey(address)))
		}
	}
	for _, address := range m.Addresses {
		if !old.Has(address) {
			err = errors.Join(err, putRow(tx, addressesBucket, addressKey(address), m.ID))
		}
	}
	return errors.Join(err, putRow(tx, membersBucket, m.ID.key(), m))
}

// IndexMembers brings the index up to date, given every member as they were when it last was.
func (tx *Tx) IndexMembers(were []Member) error {
	before := indexEntries{}
	after := indexEntries{}
	for _, m := range were {
		maps.Copy(before, m.indexEntries())
	}
	if err := gatherEntries(tx, membersBucket, after, Member.indexEntries); err != nil {
		return err
	}
	return tx.changeIndex(before, after)
}

// Enrol returns the member with an address, who is made if there is none. A name, if one is given, replaces any earlier.
func (tx *Tx) Enrol(address, name string) (Member, error) {
	m, err := tx.MemberAt(address)
	switch {
	case errors.Is(err, ErrNotFound):
		m = Member{Membership: Active, Addresses: []string{address}}
	case err != nil || name == "" || name == m.Name:
		return m, err
	}
	m.Name = name
	err = tx.PutMember(&m)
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

// PutConfirmation keeps one.
func (tx *Tx) PutConfirmation(s PendingConfirmation) error { return tx.putSlip(s) }

// DropConfirmation forgets one.
func (tx *Tx) DropConfirmation(s PendingConfirmation) error { return tx.dropRow(slipsBucket, s.key()) }

// Confirmations lists those that an address can confirm.
func (tx *Tx) Confirmations(address string) ([]PendingConfirmation, error) {
	return scan[PendingConfirmation](tx, slipsBucket, addressKey(address))
}

// AllConfirmations lists everyone's.
func (tx *Tx) AllConfirmations() ([]PendingConfirmation, error) {
	return scan[PendingConfirmation](tx, slipsBucket, nil)
}
