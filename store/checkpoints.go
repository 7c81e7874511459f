package store

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/induna/induna/engine"
)

const checkpointsBucket bucket = "checkpoints"

// Checkpoint is a running game as it stood after some entries. It only saves replaying those.
type Checkpoint struct {
	Ledger engine.Ledger `json:"ledger"`
	State  []byte        `json:"-"`
}

func (c *Checkpoint) annexes() []*[]byte { return []*[]byte{&c.State} }

// Put keeps one until its game is over.
func (self Checkpoints) Put(game string, c Checkpoint) error {
	return put(self.tx, checkpointsBucket, entryKey(game, c.Ledger.Entries), c)
}

// LastWithin returns a game's last that was made after a number of entries from least to most, or ErrNotFound.
func (self Checkpoints) LastWithin(game string, least, most int) (Checkpoint, error) {
	for entries := most; entries >= least; entries-- {
		c, err := get[Checkpoint](self.tx, checkpointsBucket, entryKey(game, entries))
		if !errors.Is(err, ErrNotFound) {
			return c, err
		}
	}
	return Checkpoint{}, ErrNotFound
}

// DeleteAll deletes all of a game's.
func (self Checkpoints) DeleteAll(game string) error {
	prefix := gameKey(game)
	c := self.tx.bucket(checkpointsBucket).Cursor()
	for k, _ := c.Seek(prefix); bytes.HasPrefix(k, prefix); k, _ = c.Seek(prefix) {
		if err := c.Delete(); err != nil {
			return fmt.Errorf("forgetting a checkpoint: %w", err)
		}
	}
	return nil
}

// NewestFirst reads a game's journal, of so many entries, from its end.
func (self Journals) NewestFirst(game string, entries int) iter.Seq2[engine.Entry, error] {
	return func(yield func(engine.Entry, error) bool) {
		for left := entries; left > 0; {
			r, err := self.tx.runEndingAt(game, left-1)
			if err != nil {
				yield(engine.Entry{}, err)
				return
			}
			for _, entry := range slices.Backward(r) {
				if !yield(entry, nil) {
					return
				}
			}
			left -= len(r)
		}
	}
}

func (tx *Tx) runEndingAt(game string, seq int) (run, error) {
	r, err := get[run](tx, journalBucket, entryKey(game, seq))
	if err != nil {
		return nil, fmt.Errorf("reading entry %d of %s: %w", seq, game, err)
	}
	return r, nil
}

// Between returns a game's from one number up to, but not with, another.
func (self Journals) Between(game string, first, end int) ([]engine.Entry, error) {
	var found []engine.Entry
	c := self.tx.bucket(journalBucket).Cursor()
	for k, stored := c.Seek(entryKey(game, first)); len(found) < end-first && bytes.HasPrefix(k, gameKey(game)); k, stored = c.Next() {
		entries, err := decode[run](self.tx, journalBucket, k, stored)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if entry.Seq >= first && entry.Seq < end {
				found = append(found, entry)
			}
		}
	}
	return found, nil
}
