package store

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/induna/induna/engine"
)

// A campaign's files are many and alike, so those that are made together are stored together. A bundle is their bytes
// end to end, cut into blocks, each of which is compressed. A file is found by its place in that stream.
//
// Each block is written in a short transaction with a line of its own for the logbook, so a turn of any size holds
// up no mail and fits in the mailbox. A bundle is loose until the transaction that records its files keeps it.

// blockBytes is enough for one report to be compressed against its neighbours, and little enough to read for just one.
const blockBytes = 1 << 20

// BundleID numbers a bundle, from 1.
type BundleID int

// BundledFile is a file in a bundle, or an empty folder.
type BundledFile struct {
	Name   string        `json:"name"`
	Size   int64         `json:"size,omitempty"`
	SHA256 engine.Digest `json:"sha256,omitzero"`
	Bundle BundleID      `json:"bundle,omitempty"`
	Offset int64         `json:"offset,omitempty"`

	Executable bool `json:"executable,omitempty"`
	Folder     bool `json:"folder,omitempty"`
}

// block is the record of one, whose bytes are among the club's Files.
type block struct {
	SHA256 engine.Digest `json:"sha256"`
}

func (id BundleID) blocksKey() []byte { return numbered(key("block"), uint64(id)) }
func (id BundleID) looseKey() []byte  { return numbered(key("loose"), uint64(id)) }

func (id BundleID) blockKey(index int64) []byte { return numbered(id.blocksKey(), uint64(index)) }

// blockCompressor fails only for options that it does not know.
var blockCompressor = sync.OnceValue(func() *zstd.Encoder {
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression), zstd.WithEncoderConcurrency(1),
		zstd.WithEncoderCRC(false), zstd.WithWindowSize(blockBytes))
	return encoder
})

// BundleWriter writes one bundle, with one block in memory at a time. It is for one goroutine.
type BundleWriter struct {
	store *Store
	now   time.Time
	id    BundleID
	// pending is the end of the stream, of which size bytes have been added.
	pending []byte
	size    int64
}

// NewBundle begins a loose one. The caller closes it, once it has been kept or is not wanted.
func (s *Store) NewBundle(now time.Time) (*BundleWriter, error) {
	w := &BundleWriter{store: s, now: now}
	err := w.update(func(tx *Tx) error {
		number, err := tx.nextNumber("bundles")
		if err != nil {
			return err
		}
		w.id = BundleID(number)
		s.openBundles.Store(w.id, true)
		return tx.Bundles().Drop(w.id)
	})
	if err != nil {
		s.openBundles.Delete(w.id)
		return nil, err
	}
	return w, nil
}

// ID is the bundle's.
func (w *BundleWriter) ID() BundleID { return w.id }

func (w *BundleWriter) update(change func(*Tx) error) error {
	err := w.store.Update(func(tx *Tx) error {
		if err := change(tx); err != nil {
			return err
		}
		return tx.Logbook().AddRows(w.now)
	})
	if err != nil {
		return fmt.Errorf("storing a campaign's files: %w", err)
	}
	return nil
}

// Add puts a file at the end of the bundle. It cannot be read before Finish.
func (w *BundleWriter) Add(name string, from io.Reader) (BundledFile, error) {
	if w.pending == nil {
		w.pending = make([]byte, 0, blockBytes)
	}
	file := BundledFile{Name: name, Bundle: w.id, Offset: w.size}
	sum := sha256.New()
	for {
		room := w.pending[len(w.pending):blockBytes]
		n, readErr := from.Read(room)
		sum.Write(room[:n])
		w.pending = w.pending[:len(w.pending)+n]
		w.size += int64(n)
		if len(w.pending) == blockBytes {
			if err := w.Finish(); err != nil {
				return BundledFile{}, err
			}
		}
		if errors.Is(readErr, io.EOF) {
			break
		}
		if readErr != nil {
			return BundledFile{}, fmt.Errorf("reading %s: %w", name, readErr)
		}
	}
	file.Size = w.size - file.Offset
	file.SHA256 = engine.Digest(sum.Sum(nil))
	return file, nil
}

// Finish writes the last block. Unless that was full, nothing more may be added.
func (w *BundleWriter) Finish() error {
	if len(w.pending) == 0 {
		return nil
	}
	data := blockCompressor().EncodeAll(w.pending, nil)
	w.pending = w.pending[:0]
	file := engine.File{Size: len(data), SHA256: sha256.Sum256(data), Data: data}
	value, err := json.Marshal(block{SHA256: file.SHA256})
	if err != nil {
		return err
	}
	row := Row{Table: string(bundlesBucket), Key: w.id.blockKey((w.size - 1) / blockBytes), Value: value, Files: []engine.File{file}}
	return w.update(func(tx *Tx) error { return tx.writeRow(row) })
}

// Close deletes the bundle if it is still loose. If that fails, DeleteLooseBundles does it later.
func (w *BundleWriter) Close() {
	w.store.openBundles.Delete(w.id)
	_ = w.store.deleteIfLoose(w.id, w.now)
}

// DeleteLooseBundles deletes those that were dropped, or that a crash caught unfinished. It must
// not be called on a restored copy that has yet to catch up, whose logbook may go on to keep them.
func (s *Store) DeleteLooseBundles(now time.Time) error {
	var loose []BundleID
	err := s.View(func(tx *Tx) (err error) {
		loose, err = scan[BundleID](tx, bundlesBucket, key("loose"))
		return err
	})
	if err != nil {
		return err
	}
	for _, id := range loose {
		if _, open := s.openBundles.Load(id); open {
			continue
		}
		if err := s.deleteIfLoose(id, now); err != nil {
			return err
		}
	}
	return nil
}

var errKept = errors.New("the bundle is not loose")

func (s *Store) deleteIfLoose(id BundleID, now time.Time) error {
	err := s.Update(func(tx *Tx) error {
		if !tx.bucket(bundlesBucket).has(id.looseKey()) {
			return errKept // To roll back costs no write.
		}
		for _, k := range append(tx.bucket(bundlesBucket).keys(id.blocksKey()), id.looseKey()) {
			if err := tx.deleteRow(bundlesBucket, k); err != nil {
				return err
			}
		}
		return tx.Logbook().AddRows(now)
	})
	if errors.Is(err, errKept) {
		return nil
	}
	return err
}

// Bundles says which bundles are wanted.
type Bundles struct{ tx *Tx }

// Bundles gives access to the bundles.
func (tx *Tx) Bundles() Bundles { return Bundles{tx} }

// Keep saves a bundle from being deleted.
func (b Bundles) Keep(id BundleID) error { return b.tx.deleteRow(bundlesBucket, id.looseKey()) }

// Drop makes a bundle loose again.
func (b Bundles) Drop(id BundleID) error { return putRow(b.tx, bundlesBucket, id.looseKey(), id) }
