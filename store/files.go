package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
)

// The club keeps one copy of each file that players pass on, however many games or letters have it. Its bytes
// are in piecesBucket, and filesBucket says under its SHA-256 where they are and who has it. It goes with its last holder.

// keptFile is a file's record.
type keptFile struct {
	extent
	Holders []holder `json:"holders"`
}

// holder is a game, or a letter that waits, for whose sake a file is kept.
type holder string

func gameHolder(game string) holder { return holder(gameKey("game " + game)) }

func keptKey(sum engine.Digest) []byte { return append(key("kept"), sum[:]...) }

// kept returns the zero record for a file that the club does not have.
func (tx *Tx) kept(sum engine.Digest) (keptFile, error) {
	// A wreck of format 1 is read as it is.
	if tx.tx.Bucket([]byte(filesBucket)) == nil {
		return keptFile{}, nil
	}
	return optional(get[keptFile](tx, filesBucket, keptKey(sum)))
}

// keepFile adds a holder to a file. If it is new and has not been staged, its Data is written now.
func (tx *Tx) keepFile(h holder, file engine.File) error {
	kept, err := tx.kept(file.SHA256)
	if err != nil || slices.Contains(kept.Holders, h) {
		return err
	}
	if kept.Holders == nil {
		kept.extent, err = tx.adoptStaged(file.SHA256)
	}
	if errors.Is(err, ErrNotFound) && file.Data != nil {
		kept.extent, err = tx.writeWhole(file.Data)
	}
	if err != nil {
		return fmt.Errorf("keeping the file %q: %w", file.Name, err)
	}
	kept.Holders = append(kept.Holders, h)
	return put(tx, filesBucket, keptKey(file.SHA256), kept)
}

// releaseFile takes a holder from a file, and deletes the file if that was its last.
func (tx *Tx) releaseFile(h holder, sum engine.Digest) error {
	kept, err := tx.kept(sum)
	if err != nil || !slices.Contains(kept.Holders, h) {
		return err
	}
	kept.Holders = slices.DeleteFunc(kept.Holders, func(other holder) bool { return other == h })
	if len(kept.Holders) > 0 {
		return put(tx, filesBucket, keptKey(sum), kept)
	}
	if err := tx.dropPieces(kept.extent); err != nil {
		return err
	}
	return tx.bucket(filesBucket).Delete(keptKey(sum))
}

// fileOf returns a file's bytes, or nil unless the holder has it. To know a digest is not enough to get another game's file.
func (tx *Tx) fileOf(h holder, sum engine.Digest) ([]byte, error) {
	kept, err := tx.kept(sum)
	if err != nil || !slices.Contains(kept.Holders, h) {
		return nil, err
	}
	return tx.readPieces(kept.extent)
}

// Has reports whether a game keeps one with these contents.
func (self Files) Has(game string, sum engine.Digest) bool {
	kept, _ := self.tx.kept(sum) // A damaged record fails the whole transaction.
	return slices.Contains(kept.Holders, gameHolder(game)) || self.tx.bucket(pressBucket).Get(format1FileKey(game, sum)) != nil
}

// Get returns the bytes of one of a game's files, or nil if it was erased or never came.
func (self Files) Get(game string, sum engine.Digest) ([]byte, error) {
	data, err := self.tx.fileOf(gameHolder(game), sum)
	if err != nil || data != nil {
		return data, err
	}
	old, err := optional(get[blob](self.tx, pressBucket, format1FileKey(game, sum)))
	return old.Data, err
}

// Load returns some of a game's with their data. One that was erased has none.
func (self Files) Load(game string, files []engine.File) ([]engine.File, error) {
	files = slices.Clone(files)
	for i, file := range files {
		data, err := self.tx.FilesTable().Get(game, file.SHA256)
		if err != nil {
			return nil, err
		}
		files[i].Data = data
	}
	return files, nil
}

// File is Tx.File in a transaction of its own, so that a reader of many files never has one open for long.
func (s *Store) File(game string, sum engine.Digest) (data []byte, err error) {
	err = s.View(func(tx *Tx) error {
		data, err = tx.FilesTable().Get(game, sum)
		return err
	})
	return data, err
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
	number, err := tx.bucket(piecesBucket).NextSequence()
	return extent{Number: number, Size: size}, err
}

func (tx *Tx) writeWhole(data []byte) (extent, error) {
	e, err := tx.newExtent(len(data))
	if err != nil {
		return e, err
	}
	return e, tx.writePieces(e, 0, data)
}

// writePieces stores a part of a file, from the start of one of its pieces.
func (tx *Tx) writePieces(e extent, offset int, data []byte) error {
	pieces := tx.bucket(piecesBucket)
	for piece := range slices.Chunk(data, pieceSize) {
		k := e.pieceKey(offset)
		sum := binary.BigEndian.AppendUint32(nil, checksum(piecesBucket, k, piece))
		if err := pieces.Put(k, bytes.Join([][]byte{piece, sum}, nil)); err != nil {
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
		piece, ok := whole(piecesBucket, k, pieces.Get(k))
		if !ok || len(piece) == 0 {
			return nil, tx.store.fail("a piece of a player's file is missing, or fails its checksum")
		}
		data = append(data, piece...)
		tx.noteRead(len(piece))
	}
	return data, nil
}

func (tx *Tx) dropPieces(e extent) error {
	pieces := tx.bucket(piecesBucket)
	for offset := 0; offset < e.Size; offset += pieceSize {
		if err := pieces.Delete(e.pieceKey(offset)); err != nil {
			return err
		}
		tx.noteRead(pieceSize)
	}
	return nil
}
