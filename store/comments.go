package store

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/engine"
)

// Comment is a master's commentary on a step of a game, or a player's statement after its end.
type Comment struct {
	Game string `json:"game"`
	// A Statement has the Role that its author played, and no Step.
	Step      int         `json:"step,omitempty"`
	Statement bool        `json:"statement,omitempty"`
	Role      engine.Role `json:"role,omitempty"`
	// Title names the step of an old game, whose number changes if earlier ones are imported.
	Title string `json:"title,omitempty"`
	// Author is 0 for the host.
	Author MemberID  `json:"author,omitempty"`
	At     time.Time `json:"at"`
	Lines  []string  `json:"lines"`
}

// key gives each author one statement for each role, and one comment for each step.
func (c Comment) key() []byte {
	subject := fmt.Sprintf("step %06d", c.Step)
	if c.Statement {
		subject = "statement " + string(c.Role)
	}
	return append(gameKey(c.Game, subject), c.Author.key()...)
}

// Comments stores the comments on games of every kind.
type Comments struct{ tx *Tx }

// Comments gives access to the comments.
func (tx *Tx) Comments() Comments { return Comments{tx} }

// Put stores one, in place of any that its author had made on the same thing.
func (cs Comments) Put(c Comment) error { return putRow(cs.tx, commentsBucket, c.key(), c) }

// Has reports whether a comment's author has made one on the same thing.
func (cs Comments) Has(c Comment) bool { return cs.tx.bucket(commentsBucket).has(c.key()) }

// Delete deletes what a comment's author wrote on the same thing.
func (cs Comments) Delete(c Comment) error { return cs.tx.deleteRow(commentsBucket, c.key()) }

// On returns a game's, oldest first.
func (cs Comments) On(game string) ([]Comment, error) {
	all, err := scan[Comment](cs.tx, commentsBucket, gameKey(game))
	slices.SortStableFunc(all, func(a, b Comment) int { return a.At.Compare(b.At) })
	return all, err
}

// DeleteOn deletes all of a game's.
func (cs Comments) DeleteOn(game string) error {
	return deleteRows(cs.tx, commentsBucket, cs.tx.bucket(commentsBucket).keys(gameKey(game)))
}

// EraseBy deletes all that a member wrote. The logbook is not told, since a purge takes them out of it.
func (cs Comments) EraseBy(id MemberID) error {
	if !cs.tx.hasBucket(commentsBucket) {
		return nil // This is a backup in an older format.
	}
	return deleteWhere(cs.tx, commentsBucket, nil, func(_ []byte, c Comment) bool { return c.Author == id })
}

// keepsComment reports whether a row of the logbook can stay. One with no value is a deletion.
func (e Erasure) keepsComment(value []byte) (bool, error) {
	if value == nil {
		return true, nil
	}
	var c Comment
	if err := json.Unmarshal(value, &c); err != nil {
		return false, fmt.Errorf("reading a comment in the logbook: %w", err)
	}
	return !e.tx.Members().IsErased(c.Author), nil
}
