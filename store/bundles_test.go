package store

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"
)

func TestBundlesGiveBackTheirFilesUntilTheyAreDropped(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	now := time.Now()
	db, err := Open(filepath.Join(t.TempDir(), "db"), now)
	must(err)
	defer db.Close()

	w, err := db.NewBundle(now)
	must(err)
	written := map[BundledFile][]byte{}
	for i, size := range []int{0, 1, blockBytes - 1, 0, 2*blockBytes + 7, 10} {
		data := make([]byte, size)
		_, _ = rand.NewChaCha8([32]byte{byte(i)}).Read(data)
		file, err := w.Add(fmt.Sprint(i), bytes.NewReader(data))
		must(err)
		written[file] = data
	}
	must(w.Finish())
	must(db.DeleteLooseBundles(now)) // It is loose, but still open.
	must(db.Update(func(tx *Tx) error { return tx.Bundles().Keep(w.ID()) }))
	w.Close()
	for file, want := range written {
		if got, err := db.ReadBundles().Bytes(file); err != nil || !bytes.Equal(got, want) {
			t.Errorf("file %s came back changed: %v", file.Name, err)
		}
		file.Size++
		if _, err := db.ReadBundles().Bytes(file); err == nil {
			t.Errorf("file %s passed with a byte too many", file.Name)
		}
	}

	must(db.Update(func(tx *Tx) error { return tx.Bundles().Drop(w.ID()) }))
	must(db.DeleteLooseBundles(now))
	for file := range written {
		if _, err := db.ReadBundles().Bytes(file); err == nil && file.Size > 0 {
			t.Errorf("file %s is still there", file.Name)
		}
	}
	must(db.Check())
}
