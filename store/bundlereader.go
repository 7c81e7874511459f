package store

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"

	"github.com/induna/induna/engine"
)

// BundleReader reads files from bundles. It remembers its last block, so it is quickest on files in the order in which they
// were added. It is for one goroutine, outside any transaction.
type BundleReader struct {
	store *Store
	// key is that of the block whose bytes are in data.
	key  []byte
	data []byte
}

// ReadBundles returns a new BundleReader.
func (s *Store) ReadBundles() *BundleReader { return &BundleReader{store: s} }

// Copy writes a file. It fails, perhaps after writing some, unless the file is whole and matches its digest.
func (r *BundleReader) Copy(to io.Writer, file BundledFile) error {
	sum := sha256.New()
	end := file.Offset + file.Size
	for at := file.Offset; at < end; {
		if err := r.load(file.Bundle.blockKey(at / blockBytes)); err != nil {
			return fmt.Errorf("reading the stored file %s: %w", file.Name, err)
		}
		start := at % blockBytes
		if start >= int64(len(r.data)) {
			return fmt.Errorf("the stored file %s is cut short", file.Name)
		}
		part := r.data[start:min(int64(len(r.data)), start+end-at)]
		sum.Write(part)
		if _, err := to.Write(part); err != nil {
			return err
		}
		at += int64(len(part))
	}
	if engine.Digest(sum.Sum(nil)) != file.SHA256 {
		return fmt.Errorf("the stored file %s does not match its digest", file.Name)
	}
	return nil
}

// Bytes returns a whole file.
func (r *BundleReader) Bytes(file BundledFile) ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, file.Size))
	err := r.Copy(data, file)
	return data.Bytes(), err
}

func (r *BundleReader) load(k []byte) error {
	if bytes.Equal(k, r.key) {
		return nil
	}
	r.key = nil
	var compressed []byte
	err := r.store.View(func(tx *Tx) error {
		stored, err := get[block](tx, bundlesBucket, k)
		if err != nil {
			return err
		}
		compressed, err = tx.Files().readFor(recordHolder(bundlesBucket, k), stored.SHA256)
		return err
	})
	if err != nil {
		return err
	}
	r.data, err = decompressor().DecodeAll(compressed, r.data[:0])
	if err != nil {
		return err
	}
	r.key = k
	return nil
}
