package store

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/induna/induna/engine"
)

// DeskItem is something that needs a master, and waits for their next daily letter.
type DeskItem struct {
	Kind DeskKind  `json:"kind"`
	At   time.Time `json:"at"`
	// Game, Role and Member say what it is about, as far as its kind needs.
	Game   string      `json:"game,omitempty"`
	Role   engine.Role `json:"role,omitempty"`
	Member MemberID    `json:"member,omitempty"`
	// Number and Lines are an appeal's.
	Number int      `json:"number,omitempty"`
	Lines  []string `json:"lines,omitempty"`
}

// DeskKind is a sort of DeskItem.
type DeskKind string

// The kinds of item, which sort in the order in which a letter has them.
const (
	Appeal     DeskKind = "appeal"
	EmptySeat  DeskKind = "empty seat"
	LatePlayer DeskKind = "late player"
	LeftClub   DeskKind = "left the club"
)

// key is the same for two items that would say the same thing.
func (item DeskItem) key() []byte {
	about := key(string(item.Kind), strings.ToLower(item.Game), string(item.Role))
	return numbered(append(about, item.Member.key()...), uint64(item.Number))
}

// Desk stores what the masters have yet to be told, and when each was last written to.
type Desk struct{ tx *Tx }

// Desk gives access to the masters' desk.
func (tx *Tx) Desk() Desk { return Desk{tx} }

// All returns the items that wait, by their kinds.
func (d Desk) All() ([]DeskItem, error) { return scan[DeskItem](d.tx, deskBucket, nil) }

// Add stores an item, in place of any like it. It numbers an appeal.
func (d Desk) Add(item DeskItem) (err error) {
	if item.Kind == Appeal {
		item.Number, err = d.tx.nextNumber("appeals")
		if err != nil {
			return err
		}
	}
	return putRow(d.tx, deskBucket, item.key(), item)
}

// Delete forgets an item.
func (d Desk) Delete(item DeskItem) error { return d.tx.deleteRow(deskBucket, item.key()) }

// EraseAppeals forgets those of a member that are still waiting.
func (d Desk) EraseAppeals(author MemberID) error {
	if !d.tx.hasBucket(deskBucket) {
		return nil // It is a backup in format 1.
	}
	return deleteWhere(d.tx, deskBucket, key(string(Appeal)), func(_ []byte, item DeskItem) bool { return item.Member == author })
}

func lastLetterKey(master MemberID) []byte { return append(key("desk letter"), master.key()...) }

// LastLetter returns when a master last had a daily letter, or the zero time.
func (d Desk) LastLetter(master MemberID) (time.Time, error) {
	return optional(get[time.Time](d.tx, clubBucket, lastLetterKey(master)))
}

// PutLastLetter notes that a master has been written to.
func (d Desk) PutLastLetter(master MemberID, at time.Time) error {
	return putRow(d.tx, clubBucket, lastLetterKey(master), at)
}

// keepsDeskItem reports false for a row of the logbook that has an erased member's appeal.
func (e Erasure) keepsDeskItem(value json.RawMessage) (bool, error) {
	if value == nil {
		return true, nil
	}
	var item DeskItem
	if err := json.Unmarshal(value, &item); err != nil {
		return false, fmt.Errorf("reading an item for a master in the logbook: %w", err)
	}
	return item.Kind != Appeal || !e.tx.Members().IsErased(item.Member), nil
}
