package store

import (
	"crypto/sha256"
	"testing"

	"github.com/induna/induna/engine"
)

func TestAFileStaysUntilAllWhoSentItAreErased(t *testing.T) {
	data := []byte("the same map")
	file := engine.File{Name: "map.png", Size: len(data), SHA256: sha256.Sum256(data), Data: data}
	annes := engine.Press{Files: []engine.File{file}, Salt: engine.Digest{1}}
	bobs := engine.Press{Files: []engine.File{file}, Salt: engine.Digest{2}}
	must(t, open(t).Update(func(tx *Tx) error {
		must(t, tx.PressTable().Put("g", annes))
		must(t, tx.PressTable().Put("g", bobs))
		must(t, tx.PressTable().Erase("g", bobs.Digest()))
		if !tx.FilesTable().Has("g", file.SHA256) {
			t.Error("Anne's file went with Bob's")
		}
		must(t, tx.PressTable().Erase("g", annes.Digest()))
		if tx.FilesTable().Has("g", file.SHA256) {
			t.Error("the file outlived both")
		}
		return nil
	}))
}
