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

// Files gives access to the games' files.
func (tx *Tx) Files() Files { return Files{tx} }

// Has reports whether a game keeps a file with these contents.
func (f Files) Has(game string, sum engine.Digest) bool {
	stored, _ := f.record(sum) // A damaged record fails the whole transaction.
	return slices.Contains(stored.Holders, gameHolder(game)) || f.tx.bucket(pressBucket).has(format1FileKey(game, sum))
}

// Get returns the bytes of one of a game's files, or nil if it was erased or never came.
func (f Files) Get(game string, sum engine.Digest) ([]byte, error) {
	data, err := f.readFor(gameHolder(game), sum)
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
		data, err = tx.Files().Get(game, sum)
		return err
	})
	return data, err
}

// record returns the zero record for a file that the club does not have.
func (f Files) record(sum engine.Digest) (storedFile, error) {
	// A damaged database of format 1 is salvaged without being upgraded.
	if !f.tx.hasBucket(filesBucket) {
		return storedFile{}, nil
	}
	return optional(get[storedFile](f.tx, filesBucket, storedFileKey(sum)))
}

// keep adds a holder to a file. If it is new and has not been staged, its Data is written now.
func (f Files) keep(h holder, file engine.File) error {
	stored, err := f.record(file.SHA256)
	if err != nil || slices.Contains(stored.Holders, h) {
		return err
	}
	if stored.Holders == nil {
		stored.extent, err = f.adoptStaged(file.SHA256)
	}
	if errors.Is(err, ErrNotFound) && file.Data != nil {
		stored.extent, err = f.writeWhole(file.Data)
	}
	if err != nil {
		return fmt.Errorf("keeping the file %q: %w", file.Name, err)
	}
	stored.Holders = append(stored.Holders, h)
	return put(f.tx, filesBucket, storedFileKey(file.SHA256), stored)
}

// release takes a holder from a file, and deletes the file if that was its last.
func (f Files) release(h holder, sum engine.Digest) error {
	stored, err := f.record(sum)
	if err != nil || !slices.Contains(stored.Holders, h) {
		return err
	}
	stored.Holders = slices.DeleteFunc(stored.Holders, func(other holder) bool { return other == h })
	if len(stored.Holders) > 0 {
		return put(f.tx, filesBucket, storedFileKey(sum), stored)
	}
	if err := f.deletePieces(stored.extent); err != nil {
		return err
	}
	return f.tx.bucket(filesBucket).delete(storedFileKey(sum))
}

// readFor returns a file's bytes, or nil unless the holder has it. To know a digest is not enough to get another game's file.
func (f Files) readFor(h holder, sum engine.Digest) ([]byte, error) {
	stored, err := f.record(sum)
	if err != nil || !slices.Contains(stored.Holders, h) {
		return nil, err
	}
	return f.readPieces(stored.extent)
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

func (f Files) newExtent(size int) (extent, error) {
	number, err := f.tx.bucket(piecesBucket).nextSequence()
	return extent{Number: number, Size: size}, err
}

func (f Files) writeWhole(data []byte) (extent, error) {
	e, err := f.newExtent(len(data))
	if err != nil {
		return e, err
	}
	err = f.writePieces(e, 0, data)
	return e, err
}

// writePieces stores a part of a file, from the start of one of its pieces.
func (f Files) writePieces(e extent, offset int, data []byte) error {
	pieces := f.tx.bucket(piecesBucket)
	for piece := range slices.Chunk(data, pieceSize) {
		withRoom := append(make([]byte, 0, len(piece)+crc32.Size), piece...)
		if err := pieces.put(e.pieceKey(offset), withRoom); err != nil {
			return err
		}
		offset += len(piece)
	}
	return nil
}

func (f Files) readPieces(e extent) ([]byte, error) {
	pieces := f.tx.bucket(piecesBucket)
	data := make([]byte, 0, e.Size)
	for len(data) < e.Size {
		k := e.pieceKey(len(data))
		piece, ok := verify(piecesBucket, k, pieces.get(k))
		if !ok || len(piece) == 0 {
			return nil, f.tx.store.fail("a piece of a player's file is missing, or fails its checksum")
		}
		data = append(data, piece...)
		f.tx.noteRead(len(piece))
	}
	return data, nil
}

func (f Files) deletePieces(e extent) error {
	pieces := f.tx.bucket(piecesBucket)
	for offset := 0; offset < e.Size; offset += pieceSize {
		if err := pieces.delete(e.pieceKey(offset)); err != nil {
			return err
		}
		f.tx.noteRead(pieceSize)
	}
	return nil
}
