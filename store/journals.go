package store

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/induna/induna/engine"
)

// batch is some entries in a row, which are one record. It is stored under the number of its last.
type batch []engine.Entry

// EntriesPerBatch bounds one record, since a table's journal may have thousands of entries.
const EntriesPerBatch = 64

func entryKey(game string, seq int) []byte { return numbered(gameKey(game), uint64(seq)) }

// Journals stores each game's journal, which can only grow.
type Journals struct{ tx *Tx }

// Journals gives access to the journals.
func (tx *Tx) Journals() Journals { return Journals{tx} }

// Append adds the next entry to a game's journal. No entry can be replaced or skipped.
func (j Journals) Append(game string, entry engine.Entry) error {
	return j.appendBatch(game, batch{entry})
}

// AppendAll is Append for the entries of a journal that has been verified. They are stored in batches, as by Pack.
func (j Journals) AppendAll(game string, entries []engine.Entry) error {
	for b := range slices.Chunk(entries, EntriesPerBatch) {
		if err := j.appendBatch(game, b); err != nil {
			return err
		}
	}
	return nil
}

func (j Journals) appendBatch(game string, b batch) error {
	seq := b[0].Seq
	journals := j.tx.bucket(journalBucket)
	later, _ := journals.seek(entryKey(game, seq))
	replaces := bytes.HasPrefix(later, gameKey(game))
	skips := seq > 0 && !journals.has(entryKey(game, seq-1))
	if replaces || skips {
		return fmt.Errorf("entry %d is not the next in the journal of %s", seq, game)
	}
	return j.putBatch(game, b)
}

func (j Journals) putBatch(game string, b batch) error {
	return put(j.tx, journalBucket, entryKey(game, b[len(b)-1].Seq), b)
}

func (j Journals) batchEndingAt(game string, seq int) (batch, error) {
	b, err := get[batch](j.tx, journalBucket, entryKey(game, seq))
	if err != nil {
		return nil, fmt.Errorf("reading entry %d of %s: %w", seq, game, err)
	}
	return b, nil
}

// Entries returns a game's whole journal, in order.
func (j Journals) Entries(game string) ([]engine.Entry, error) {
	batches, err := scan[batch](j.tx, journalBucket, gameKey(game))
	if err != nil {
		return nil, err
	}
	return slices.Concat(batches...), nil
}

// Between returns a game's entries from one number up to, but not including, another.
func (j Journals) Between(game string, start, end int) ([]engine.Entry, error) {
	var found []engine.Entry
	for k, stored := range j.tx.bucket(journalBucket).from(entryKey(game, start)) {
		if len(found) >= end-start || !bytes.HasPrefix(k, gameKey(game)) {
			break
		}
		entries, err := decode[batch](j.tx, journalBucket, k, stored)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if entry.Seq >= start && entry.Seq < end {
				found = append(found, entry)
			}
		}
	}
	return found, nil
}

// NewestFirst yields a journal of a given length from its end.
func (j Journals) NewestFirst(game string, length int) iter.Seq2[engine.Entry, error] {
	return func(yield func(engine.Entry, error) bool) {
		for left := length; left > 0; {
			b, err := j.batchEndingAt(game, left-1)
			if err != nil {
				yield(engine.Entry{}, err)
				return
			}
			for _, entry := range slices.Backward(b) {
				if !yield(entry, nil) {
					return
				}
			}
			left -= len(b)
		}
	}
}

// Pack stores the last entries of a journal of a given length in batches, which take a third of the room. More can
// still be appended. It goes back only to the last batch, and never far, so its cost does not grow with the game.
func (j Journals) Pack(game string, length int) error {
	var loose []engine.Entry
	for seq := length - 1; seq >= 0 && len(loose) < 4*EntriesPerBatch; seq-- {
		b, err := j.batchEndingAt(game, seq)
		if err != nil {
			return err
		}
		if len(b) > 1 {
			break
		}
		loose = append(loose, b...)
	}
	slices.Reverse(loose)
	for _, entry := range loose {
		if err := j.tx.bucket(journalBucket).delete(entryKey(game, entry.Seq)); err != nil {
			return err
		}
	}
	for b := range slices.Chunk(loose, EntriesPerBatch) {
		if err := j.putBatch(game, b); err != nil {
			return err
		}
	}
	return nil
}

// Checkpoint is a running game as it stood after some entries. Its only use is to save replaying them.
type Checkpoint struct {
	Ledger engine.Ledger `json:"ledger"`
	State  []byte        `json:"-"`
}

func (c *Checkpoint) rawFields() []*[]byte { return []*[]byte{&c.State} }

// Checkpoints stores those of each game until it is over.
type Checkpoints struct{ tx *Tx }

// Checkpoints gives access to the checkpoints.
func (tx *Tx) Checkpoints() Checkpoints { return Checkpoints{tx} }

// Put stores a checkpoint under its number of entries.
func (cs Checkpoints) Put(game string, c Checkpoint) error {
	return put(cs.tx, checkpointsBucket, entryKey(game, c.Ledger.Entries), c)
}

// LastWithin returns a game's last checkpoint whose number of entries is from least to most, or ErrNotFound.
func (cs Checkpoints) LastWithin(game string, least, most int) (Checkpoint, error) {
	for entries := most; entries >= least; entries-- {
		c, err := get[Checkpoint](cs.tx, checkpointsBucket, entryKey(game, entries))
		if !errors.Is(err, ErrNotFound) {
			return c, err
		}
	}
	return Checkpoint{}, ErrNotFound
}

// DeleteAll deletes a game's checkpoints.
func (cs Checkpoints) DeleteAll(game string) error {
	return cs.tx.bucket(checkpointsBucket).deletePrefix(gameKey(game))
}
