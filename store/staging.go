package store

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/induna/induna/engine"
)

// Staging writes files in short transactions, ahead of the one that is to keep them, which then has only to
// name them. Close deletes those that were not kept, and so does Open after a crash. It is for one goroutine.
type Staging struct {
	store *Store
	added map[engine.Digest]bool
	// pending have yet to be written whole, and pendingBytes is their size.
	pending      []pendingFile
	pendingBytes int
	// keys are those of its stagedFile records.
	keys [][]byte
}

type pendingFile struct {
	sum  engine.Digest
	data []byte
	// extent is set once some of it has been written.
	extent  extent
	written int
}

// stagedFile is the record of a file that nobody holds yet.
type stagedFile struct {
	extent
	Whole bool `json:"whole,omitempty"`
}

// maxStagedAtOnce bounds one transaction, at about 2 MB.
const maxStagedAtOnce = 64 * pieceSize

func stagedPrefix(sum engine.Digest) []byte { return append(key("staged"), sum[:]...) }

// Stage begins a Staging.
func (s *Store) Stage() *Staging { return &Staging{store: s, added: map[engine.Digest]bool{}} }

// Add takes a file, whose Data the caller may then reuse. Small ones wait for Flush, to share a transaction.
func (st *Staging) Add(file engine.File) error {
	if file.Data == nil || st.added[file.SHA256] {
		return nil
	}
	st.added[file.SHA256] = true
	st.pendingBytes += len(file.Data)
	if st.pendingBytes < maxStagedAtOnce {
		st.pending = append(st.pending, pendingFile{sum: file.SHA256, data: bytes.Clone(file.Data)})
		return nil
	}
	st.pending = append(st.pending, pendingFile{sum: file.SHA256, data: file.Data})
	return st.Flush()
}

// Flush writes all that has been added. After an error, the Staging can only be closed.
func (st *Staging) Flush() error {
	for len(st.pending) > 0 {
		if err := st.store.Update(st.writeSome); err != nil {
			return fmt.Errorf("storing a file: %w", err)
		}
	}
	st.pending = nil
	st.pendingBytes = 0
	return nil
}

func (st *Staging) writeSome(tx *Tx) error {
	for room := maxStagedAtOnce; room >= pieceSize && len(st.pending) > 0; {
		file := &st.pending[0]
		stored, err := tx.Files().record(file.sum)
		if err != nil {
			return err
		}
		if stored.Holders != nil {
			st.pending = st.pending[1:]
			continue
		}
		size := min(len(file.data)-file.written, room-room%pieceSize)
		if err := st.writePart(tx, file, size); err != nil {
			return err
		}
		room -= size
		if file.written == len(file.data) {
			st.pending = st.pending[1:]
		}
	}
	return nil
}

func (st *Staging) writePart(tx *Tx, file *pendingFile, size int) (err error) {
	if file.written == 0 {
		file.extent, err = tx.Files().newExtent(len(file.data))
		if err != nil {
			return err
		}
		st.keys = append(st.keys, numbered(stagedPrefix(file.sum), file.extent.Number))
	}
	if err := tx.Files().writePieces(file.extent, file.written, file.data[file.written:][:size]); err != nil {
		return err
	}
	file.written += size
	record := stagedFile{extent: file.extent, Whole: file.written == len(file.data)}
	return put(tx, filesBucket, st.keys[len(st.keys)-1], record)
}

// Keep gives a game those of some files that were added and flushed. It needs none of their Data.
func (st *Staging) Keep(tx *Tx, game string, files []engine.File) error {
	return st.keepFor(tx, gameHolder(game), files)
}

// KeepForConfirmations gives the pending confirmations that a restore has brought back those of their files that were staged.
func (st *Staging) KeepForConfirmations(tx *Tx) error {
	all, err := tx.Confirmations().All()
	if err != nil {
		return err
	}
	for _, pending := range all {
		_, files := detach(pending.Files)
		if err := st.keepFor(tx, recordHolder(confirmationsBucket, pending.key()), files); err != nil {
			return err
		}
	}
	return nil
}

// KeepForBundles does the same for the blocks of bundles.
func (st *Staging) KeepForBundles(tx *Tx) error {
	return each(tx, bundlesBucket, key("block"), func(k []byte, b block) error {
		return st.keepFor(tx, recordHolder(bundlesBucket, k), []engine.File{{SHA256: b.SHA256}})
	})
}

func (st *Staging) keepFor(tx *Tx, h holder, files []engine.File) error {
	for _, file := range files {
		if !st.added[file.SHA256] {
			continue
		}
		if err := tx.Files().keep(h, file); err != nil {
			return err
		}
	}
	return nil
}

// Close deletes whatever was staged and not kept.
func (st *Staging) Close() error {
	var stillStaged [][]byte
	err := st.store.View(func(tx *Tx) error {
		for _, k := range st.keys {
			if tx.bucket(filesBucket).has(k) {
				stillStaged = append(stillStaged, k)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return st.store.deleteStaged(stillStaged)
}

// adoptStaged takes a whole staged file for keeping, or returns ErrNotFound.
func (f Files) adoptStaged(sum engine.Digest) (extent, error) {
	copies, err := scan[stagedFile](f.tx, filesBucket, stagedPrefix(sum))
	if err != nil {
		return extent{}, err
	}
	for _, staged := range copies {
		if staged.Whole {
			err := f.tx.bucket(filesBucket).delete(numbered(stagedPrefix(sum), staged.Number))
			return staged.extent, err
		}
	}
	return extent{}, ErrNotFound
}

// deleteAllStaged deletes what a crash or a backup caught between staging and keeping. No Staging may be open.
func (s *Store) deleteAllStaged() error {
	var keys [][]byte
	err := s.View(func(tx *Tx) error {
		keys = tx.bucket(filesBucket).keys(key("staged"))
		return nil
	})
	if err != nil {
		return err
	}
	return s.deleteStaged(keys)
}

func (s *Store) deleteStaged(keys [][]byte) error {
	if len(keys) == 0 {
		return nil
	}
	return s.Update(func(tx *Tx) error {
		for _, k := range keys {
			staged, err := get[stagedFile](tx, filesBucket, k)
			if errors.Is(err, ErrNotFound) {
				continue
			}
			if err != nil {
				return err
			}
			if err := tx.Files().deletePieces(staged.extent); err != nil {
				return err
			}
			if err := tx.bucket(filesBucket).delete(k); err != nil {
				return err
			}
		}
		return nil
	})
}
