package store

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
)

// run is some entries in a row. It is stored under the number of its last.
type run []engine.Entry

// EntriesPerBatch bounds one record, since a table's journal may have thousands of entries.
const EntriesPerBatch = 64

func entryKey(game string, seq int) []byte { return numbered(gameKey(game), uint64(seq)) }

func (tx *Tx) putRun(game string, r run) error {
	return put(tx, journalBucket, entryKey(game, r[len(r)-1].Seq), r)
}

// Append adds the next entry to a game's journal. No entry can be replaced or skipped.
func (self Journals) Append(game string, entry engine.Entry) error {
	return self.tx.appendRun(game, run{entry})
}

// AppendAll is Append for the entries of a journal that has been verified. They are stored together, as by Bind.
func (self Journals) AppendAll(game string, entries []engine.Entry) error {
	for r := range slices.Chunk(entries, EntriesPerBatch) {
		if err := self.tx.appendRun(game, r); err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) appendRun(game string, r run) error {
	entry := r[0]
	journals := tx.bucket(journalBucket)
	later, _ := journals.Cursor().Seek(entryKey(game, entry.Seq))
	if bytes.HasPrefix(later, gameKey(game)) || entry.Seq > 0 && journals.Get(entryKey(game, entry.Seq-1)) == nil {
		return fmt.Errorf("entry %d is not the next in the journal of %s", entry.Seq, game)
	}
	return tx.putRun(game, r)
}

// Entries returns a game's entries in order.
func (self Journals) Entries(game string) ([]engine.Entry, error) {
	runs, err := scan[run](self.tx, journalBucket, gameKey(game))
	return slices.Concat(runs...), err
}

// Pack stores the last few of a game's so many entries together, in a third of the room. More can still be appended.
// It goes back only to those that are bound already, and never far, so its cost does not grow with the game.
func (self Journals) Pack(game string, entries int) error {
	var loose []engine.Entry
	journals := self.tx.bucket(journalBucket)
	for seq := entries - 1; seq >= 0 && len(loose) < 4*EntriesPerBatch; seq-- {
		r, err := self.tx.runEndingAt(game, seq)
		if err != nil {
			return err
		}
		if len(r) > 1 {
			break
		}
		loose = append(loose, r...)
	}
	slices.Reverse(loose)
	for _, entry := range loose {
		if err := journals.Delete(entryKey(game, entry.Seq)); err != nil {
			return fmt.Errorf("binding the journal of %s: %w", game, err)
		}
	}
	for r := range slices.Chunk(loose, EntriesPerBatch) {
		if err := self.tx.putRun(game, r); err != nil {
			return err
		}
	}
	return nil
}

// Put keeps press beside the journal, under its entry's digest, where it can
// be withheld or erased without breaking the chain. The files whose Data it has are kept apart.
func (self Press) Put(game string, press engine.Press) error {
	for _, file := range press.Files {
		if file.Data == nil {
			continue
		}
		if err := self.tx.keepFile(gameHolder(game), file); err != nil {
			return err
		}
	}
	return put(self.tx, pressBucket, gameKey(game, press.Digest().String()), press.Light())
}

// Erase forgets what PutPress kept. A file stays for as long as other press has it too.
func (self Press) Erase(game string, digests ...engine.Digest) error {
	unlisted := map[engine.Digest]bool{}
	for _, digest := range digests {
		press, err := optional(self.tx.PressTable().Get(game, digest))
		if err != nil {
			return err
		}
		for _, file := range press.Files {
			unlisted[file.SHA256] = true
		}
		if err := self.tx.bucket(pressBucket).Delete(gameKey(game, digest.String())); err != nil {
			return err
		}
	}
	if len(unlisted) == 0 {
		return nil
	}
	remaining, err := self.tx.PressTable().All(game)
	if err != nil {
		return err
	}
	for _, press := range remaining {
		for _, file := range press.Files {
			delete(unlisted, file.SHA256)
		}
	}
	for sum := range unlisted {
		if err := self.tx.releaseFile(gameHolder(game), sum); err != nil {
			return err
		}
		if err := self.tx.bucket(pressBucket).Delete(format1FileKey(game, sum)); err != nil {
			return err
		}
	}
	return nil
}

// Has reports whether a game still keeps some press.
func (self Press) Has(game string, digest engine.Digest) bool {
	return self.tx.bucket(pressBucket).Get(gameKey(game, digest.String())) != nil
}

// Get returns what PutPress kept, without its files' data, or ErrNotFound.
func (self Press) Get(game string, digest engine.Digest) (engine.Press, error) {
	return get[engine.Press](self.tx, pressBucket, gameKey(game, digest.String()))
}
