package store

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/induna/induna/engine"
)

// The club keeps one copy of each file that players pass on, however many games or letters have it. Its bytes
// are in piecesBucket, and filesBucket says under its SHA-256 where they are and who has it. It goes with its last holder.

// storedFile is a file's record.
type storedFile struct {
	extent
	Holders []holder `json:"holders"`
}

// holder is a game, or a letter that waits, for whose sake a file is kept.
type holder string

func gameHolder(game string) holder { return holder(gameKey("game " + game)) }

func storedFileKey(sum engine.Digest) []byte { return append(key("kept"), sum[:]...) }

// Files reads the files that came with games' press. Press.Put and Staging write them.
type Files struct{ tx *Tx }

// FilesTable gives access to the games' files.
func (tx *Tx) FilesTable() Files { return Files{tx} }

// Has reports whether a game keeps a file with these contents.
func (f Files) Has(game string, sum engine.Digest) bool {
	stored, _ := f.tx.storedFile(sum) // A damaged record fails the whole transaction.
	return slices.Contains(stored.Holders, gameHolder(game)) || f.tx.bucket(pressBucket).has(format1FileKey(game, sum))
}

// Get returns the bytes of one of a game's files, or nil if it was erased or never came.
func (f Files) Get(game string, sum engine.Digest) ([]byte, error) {
	data, err := f.tx.fileOf(gameHolder(game), sum)
	if err != nil || data != nil {
		return data, err
	}
	old, err := optional(get[blob](f.tx, pressBucket, format1FileKey(game, sum)))
	return old.Data, err
}

// Load returns some of a game's files with their Data. One that was erased has none.
func (f Files) Load(game string, files []engine.File) ([]engine.File, error) {
	files = slices.Clone(files)
	for i, file := range files {
		data, err := f.Get(game, file.SHA256)
		if err != nil {
			return nil, err
		}
		files[i].Data = data
	}
	return files, nil
}

// File is Files.Get in a transaction of its own, so that a reader of many files never has one open for long.
func (s *Store) File(game string, sum engine.Digest) (data []byte, err error) {
	err = s.View(func(tx *Tx) error {
		data, err = tx.FilesTable().Get(game, sum)
		return err
	})
	return data, err
}

// storedFile returns the zero record for a file that the club does not have.
func (tx *Tx) storedFile(sum engine.Digest) (storedFile, error) {
	// A damaged database of format 1 is salvaged without being upgraded.
	if !tx.hasBucket(filesBucket) {
		return storedFile{}, nil
	}
	return optional(get[storedFile](tx, filesBucket, storedFileKey(sum)))
}

// keepFile adds a holder to a file. If it is new and has not been staged, its Data is written now.
func (tx *Tx) keepFile(h holder, file engine.File) error {
	stored, err := tx.storedFile(file.SHA256)
	if err != nil || slices.Contains(stored.Holders, h) {
		return err
	}
	if stored.Holders == nil {
		stored.extent, err = tx.adoptStaged(file.SHA256)
	}
	if errors.Is(err, ErrNotFound) && file.Data != nil {
		stored.extent, err = tx.writeWhole(file.Data)
	}
	if err != nil {
		return fmt.Errorf("keeping the file %q: %w", file.Name, err)
	}
	stored.Holders = append(stored.Holders, h)
	return put(tx, filesBucket, storedFileKey(file.SHA256), stored)
}

// releaseFile takes a holder from a file, and deletes the file if that was its last.
func (tx *Tx) releaseFile(h holder, sum engine.Digest) error {
	stored, err := tx.storedFile(sum)
	if err != nil || !slices.Contains(stored.Holders, h) {
		return err
	}
	stored.Holders = slices.DeleteFunc(stored.Holders, func(other holder) bool { return other == h })
	if len(stored.Holders) > 0 {
		return put(tx, filesBucket, storedFileKey(sum), stored)
	}
	if err := tx.deletePieces(stored.extent); err != nil {
		return err
	}
	return tx.bucket(filesBucket).delete(storedFileKey(sum))
}

// fileOf returns a file's bytes, or nil unless the holder has it. To know a digest is not enough to get another game's file.
func (tx *Tx) fileOf(h holder, sum engine.Digest) ([]byte, error) {
	stored, err := tx.storedFile(sum)
	if err != nil || !slices.Contains(stored.Holders, h) {
		return nil, err
	}
	return tx.readPieces(stored.extent)
}

// extent is where a file's bytes are. Numbers only rise, so pieces are appended and no earlier file's pages are rewritten.
type extent struct {
	Number uint64 `json:"number"`
	Size   int    `json:"size"`
}

// pieceSize leaves room for bbolt's headers, a key and a checksum. A leaf holds two to four pieces, which then fill whole pages.
const pieceSize = 32<<10 - 40

func (e extent) pieceKey(offset int) []byte {
	return binary.BigEndian.AppendUint32(numbered(nil, e.Number), uint32(offset/pieceSize))
}

func (tx *Tx) newExtent(size int) (extent, error) {
	number, err := tx.bucket(piecesBucket).nextSequence()
	return extent{Number: number, Size: size}, err
}

func (tx *Tx) writeWhole(data []byte) (extent, error) {
	e, err := tx.newExtent(len(data))
	if err != nil {
		return e, err
	}
	err = tx.writePieces(e, 0, data)
	return e, err
}

// writePieces stores a part of a file, from the start of one of its pieces.
func (tx *Tx) writePieces(e extent, offset int, data []byte) error {
	pieces := tx.bucket(piecesBucket)
	for piece := range slices.Chunk(data, pieceSize) {
		withRoom := append(make([]byte, 0, len(piece)+crc32.Size), piece...)
		if err := pieces.put(e.pieceKey(offset), withRoom); err != nil {
			return err
		}
		offset += len(piece)
	}
	return nil
}

func (tx *Tx) readPieces(e extent) ([]byte, error) {
	pieces := tx.bucket(piecesBucket)
	data := make([]byte, 0, e.Size)
	for len(data) < e.Size {
		k := e.pieceKey(len(data))
		piece, ok := verify(piecesBucket, k, pieces.get(k))
		if !ok || len(piece) == 0 {
			return nil, tx.store.fail("a piece of a player's file is missing, or fails its checksum")
		}
		data = append(data, piece...)
		tx.noteRead(len(piece))
	}
	return data, nil
}

func (tx *Tx) deletePieces(e extent) error {
	pieces := tx.bucket(piecesBucket)
	for offset := 0; offset < e.Size; offset += pieceSize {
		if err := pieces.delete(e.pieceKey(offset)); err != nil {
			return err
		}
		tx.noteRead(pieceSize)
	}
	return nil
}
