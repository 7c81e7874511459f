package store

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"iter"
	"slices"

	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store/nameform"
)

// MemberList is a list of members that the index keeps.
type MemberList string

// The rolls are in order of joining, but for the Directory.
const (
	// AllMembers has all who have not been erased.
	AllMembers MemberList = "roster"
	// ActiveMembers has the Active members, and Directory the same in order of their public names.
	ActiveMembers MemberList = "active"
	MembersByName MemberList = "directory"
	// AssistantMasters has the assistant masters.
	AssistantMasters MemberList = "assistants"
)

const nameIndex = "name"

// indexEntries all have keys that end with the member's number.
func (m Member) indexEntries() indexEntries {
	entries := indexEntries{}
	if m.ID == 0 || m.Membership == Erased {
		return entries
	}
	add := func(parts ...string) { entries[string(append(key(parts...), m.ID.key()...))] = m.ID }
	add(string(AllMembers))
	if m.Membership == Active {
		add(string(ActiveMembers))
		add(string(MembersByName), m.PublicName())
	}
	if m.Assistant {
		add(string(AssistantMasters))
	}
	for form, fit := range nameform.Forms(m.Name) {
		add(nameIndex, form, fmt.Sprint(int(nameform.InFull-fit)))
	}
	return entries
}

// indexedMembers yields the numbers that the keys under a prefix end with.
func (tx *Tx) indexedMembers(prefix []byte) iter.Seq[MemberID] {
	return func(yield func(MemberID) bool) {
		c := tx.bucket(indexBucket).Cursor()
		for k, _ := c.Seek(prefix); bytes.HasPrefix(k, prefix); k, _ = c.Next() {
			if !yield(MemberID(binary.BigEndian.Uint64(k[len(k)-8:]))) {
				return
			}
		}
	}
}

// IDs lists a roll's numbers, and reads no member.
func (self Members) IDs(roll MemberList) []MemberID {
	return slices.Collect(self.tx.indexedMembers(key(string(roll))))
}

// IsActive reports whether a member is, without reading them.
func (self Members) IsActive(id MemberID) bool {
	return self.tx.bucket(indexBucket).Get(append(key(string(ActiveMembers)), id.key()...)) != nil
}

// List returns a part of a roll, and the length of the whole.
func (self Members) List(roll MemberList, w Window) (members []Member, total int, err error) {
	ids, total, err := scanWindow[MemberID](self.tx, indexBucket, key(string(roll)), w)
	if err != nil {
		return nil, 0, err
	}
	for _, id := range ids {
		member, err := self.tx.MembersTable().Get(id)
		if err != nil {
			return nil, 0, fmt.Errorf("reading player %d: %w", id, err)
		}
		members = append(members, member)
	}
	return members, total, nil
}

// Named yields the members whose names have a form, those that it fits best first.
func (self Members) Named(form string) iter.Seq[MemberID] {
	return self.tx.indexedMembers(key(nameIndex, form))
}

// NamesNear lists the forms of members' names that a word could be a slip for. It walks
// the index as a tree, and leaves each branch whose first letters are already too far off.
func (self Members) NamesNear(word string) (forms []string) {
	gauge := nameform.NewGauge(spelling.Fold(word))
	prefix := key(nameIndex)
	c := self.tx.bucket(indexBucket).Cursor()
	k, _ := c.Seek(prefix)
	for bytes.HasPrefix(k, prefix) {
		form := firstPart(k[len(prefix):])
		near, hopeless := gauge.Measure(form)
		if near {
			forms = append(forms, form)
		}
		passed := key(form)
		if hopeless != "" {
			passed = []byte(hopeless)
		}
		// No name holds the byte 0xff, so this passes all that start in the same way.
		k, _ = c.Seek(slices.Concat(prefix, passed, []byte{0xff}))
	}
	return forms
}
