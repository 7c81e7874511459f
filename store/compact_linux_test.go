package store

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

// limitFileSize makes every write beyond a size fail, as it would on a full disk.
func limitFileSize(t *testing.T, size uint64) (lift func()) {
	var usual unix.Rlimit
	must(t, unix.Getrlimit(unix.RLIMIT_FSIZE, &usual))
	must(t, unix.Setrlimit(unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: usual.Max}))
	return func() { must(t, unix.Setrlimit(unix.RLIMIT_FSIZE, &usual)) }
}

func TestAFullDiskLeavesAllAsItWas(t *testing.T) {
	s := open(t)
	file := noiseFile(20*pieceSize, 1)
	must(t, s.Update(func(tx *Tx) error { return tx.Press().Put("g", pressWith(file)) }))
	storeAndErase(t, s)
	before, err := os.ReadFile(s.file)
	must(t, err)
	makeNewFile := func(context.Context) error { return s.compactInto(filepath.Join(t.TempDir(), "new")) }
	for stage, compact := range map[string]func(context.Context) error{"the snapshot": s.Compact, "the new file": makeNewFile} {
		lift := limitFileSize(t, 10*pieceSize)
		err := compact(t.Context())
		lift()
		if err == nil || s.Damage() != nil {
			t.Errorf("with no room for %s, the error is %v and the damage %v", stage, err, s.Damage())
		}
		after, err := os.ReadFile(s.file)
		must(t, err)
		if !bytes.Equal(before, after) {
			t.Errorf("with no room for %s, the database was changed", stage)
		}
		mustBeAlone(t, s.file)
	}
	must(t, s.Compact(t.Context()))
	mustHave(t, s, "g", file)
	if hasErasedText(t, s.file) {
		t.Error("the next try left the erased text")
	}
}
