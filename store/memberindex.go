package store

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store/nameform"
)

// MemberList is a list of members that the index keeps.
type MemberList string

// The lists are in order of joining, but for MembersByName.
const (
	// AllMembers has all but those who are erased, merged or only past members.
	AllMembers MemberList = "roster"
	// ActiveMembers has the Active members, and MembersByName the same in order of their public names.
	ActiveMembers MemberList = "active"
	MembersByName MemberList = "directory"
	// AssistantMasters has the assistant masters.
	AssistantMasters MemberList = "assistants"
)

const nameIndex = "name"

// indexEntries all have keys that end with the member's number.
func (m Member) indexEntries() indexEntries {
	entries := indexEntries{}
	if m.Into != 0 {
		entries[string(append(mergedKey(m.Into), m.ID.key()...))] = m.ID
	}
	if m.ID == 0 || m.Membership == Erased || m.Membership == Merged {
		return entries
	}
	add := func(parts ...string) { entries[string(append(key(parts...), m.ID.key()...))] = m.ID }
	if m.Membership != Past {
		add(string(AllMembers))
	}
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

// Reindex brings the index up to date after PutUnindexed. It is given every member as they were before.
func (ms Members) Reindex(were []Member) error {
	before := indexEntries{}
	after := indexEntries{}
	for _, m := range were {
		maps.Copy(before, m.indexEntries())
	}
	if err := collectEntries(ms.tx, membersBucket, after, Member.indexEntries); err != nil {
		return err
	}
	return ms.tx.changeIndex(before, after)
}

// indexed yields the numbers that the keys under a prefix end with.
func (ms Members) indexed(prefix []byte) iter.Seq[MemberID] {
	return func(yield func(MemberID) bool) {
		for k := range ms.tx.bucket(indexBucket).withPrefix(prefix) {
			if !yield(MemberID(binary.BigEndian.Uint64(k[len(k)-8:]))) {
				return
			}
		}
	}
}

// IDs returns the numbers of those on a list, without reading their records.
func (ms Members) IDs(list MemberList) []MemberID {
	return slices.Collect(ms.indexed(key(string(list))))
}

func mergedKey(into MemberID) []byte { return append(key("merged into"), into.key()...) }

// MergedInto returns the numbers of the other entries that stand for a member.
func (ms Members) MergedInto(id MemberID) []MemberID {
	return slices.Collect(ms.indexed(mergedKey(id)))
}

// Mergers gives, for each entry that was merged, the member whom it stands for.
func (ms Members) Mergers() (map[MemberID]MemberID, error) {
	into := map[MemberID]MemberID{}
	for id := range ms.indexed(key("merged into")) {
		entry, err := ms.Get(id)
		if err != nil {
			return nil, err
		}
		into[id] = entry.Into
	}
	return into, nil
}

// IsActive reports whether a member is Active, without reading their record.
func (ms Members) IsActive(id MemberID) bool {
	return ms.tx.bucket(indexBucket).get(append(key(string(ActiveMembers)), id.key()...)) != nil
}

// List returns a part of a list, and the length of the whole.
func (ms Members) List(list MemberList, w Window) (members []Member, total int, err error) {
	ids, total, err := scanWindow[MemberID](ms.tx, indexBucket, key(string(list)), w)
	if err != nil {
		return nil, 0, err
	}
	for _, id := range ids {
		member, err := ms.Get(id)
		if err != nil {
			return nil, 0, fmt.Errorf("reading player %d: %w", id, err)
		}
		members = append(members, member)
	}
	return members, total, nil
}

// Named yields the members whose names can be written in some form, with those that it fits best first.
func (ms Members) Named(form string) iter.Seq[MemberID] {
	return ms.indexed(key(nameIndex, form))
}

// NamesNear lists the forms of members' names that a word could be a misspelling of. It walks
// the index as a tree, and leaves each branch whose first letters are already too far off.
func (ms Members) NamesNear(word string) []string {
	var forms []string
	matcher := nameform.NewMatcher(spelling.Fold(word))
	prefix := key(nameIndex)
	index := ms.tx.bucket(indexBucket)
	k, _ := index.seek(prefix)
	for bytes.HasPrefix(k, prefix) {
		form := firstPart(k[len(prefix):])
		near, deadEnd := matcher.Match(form)
		if near {
			forms = append(forms, form)
		}
		skipped := key(form)
		if deadEnd != "" {
			skipped = []byte(deadEnd)
		}
		k, _ = index.seek(pastPrefix(slices.Concat(prefix, skipped)))
	}
	return forms
}
