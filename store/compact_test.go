package store

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store/internal/boltfile"
)

const erasedText = "I live at 12 Xanadu Road"

// storeAndErase leaves some text in the file's unused pages, and nowhere else.
func storeAndErase(t *testing.T, s *Store) {
	press := engine.Press{Lines: slices.Repeat([]string{erasedText}, 2000)}
	must(t, s.Update(func(tx *Tx) error { return tx.Press().Put("g", press) }))
	must(t, s.Update(func(tx *Tx) error { return tx.Press().Erase("g", press.Digest()) }))
	if !hasErasedText(t, s.file) {
		t.Fatal("the text went without a compaction")
	}
}

func hasErasedText(t *testing.T, file string) bool {
	data, err := os.ReadFile(file)
	must(t, err)
	return bytes.Contains(data, []byte(erasedText))
}

// queueLetter adds a numbered letter to the outbox, and deletes every other one again at the next call.
func queueLetter(s *Store) (id uint64, err error) {
	err = s.Update(func(tx *Tx) error {
		if err := tx.Outbox().Enqueue(QueuedMessage{}, "g", Report, nil); err != nil {
			return err
		}
		id = tx.Outbox().LastID()
		if id%2 == 1 {
			return nil
		}
		return tx.Outbox().Delete(Queued{ID: id - 1})
	})
	return id, err
}

// mustHaveLetters checks that the outbox is as queueLetter left it, after at least so many calls.
func mustHaveLetters(t *testing.T, s *Store, atLeast uint64) {
	t.Helper()
	must(t, s.View(func(tx *Tx) error {
		last := tx.Outbox().LastID()
		if last < atLeast {
			t.Errorf("the last letter is %d, though %d was committed", last, atLeast)
		}
		for id := uint64(1); id <= last; id++ {
			if want := id%2 == 0 || id == last; tx.Outbox().Has(Queued{ID: id}) != want {
				t.Errorf("letter %d of %d is wrongly there or missing", id, last)
			}
		}
		return nil
	}))
}

func TestCompactionLeavesNoErasedTextAndLosesNoChange(t *testing.T) {
	defer func(usual bool) { renamesOpenFiles = usual }(renamesOpenFiles)
	for _, renamesOpenFiles = range []bool{false, renamesOpenFiles} {
		s := open(t)
		storeAndErase(t, s)
		var compactErr error
		var done atomic.Bool
		go func() {
			defer done.Store(true)
			for n := 0; n < 5 && compactErr == nil; n++ {
				compactErr = s.Compact(t.Context())
			}
		}()
		var last uint64
		for !done.Load() {
			id, err := queueLetter(s)
			must(t, err)
			last = id
		}
		must(t, compactErr)
		mustHaveLetters(t, s, last)
		if hasErasedText(t, s.file) {
			t.Error("the erased text is still in the file")
		}
		if _, err := Open(s.file, founding); !errors.Is(err, ErrLocked) {
			t.Errorf("opening the new file a second time gave %v", err)
		}
		mustBeAlone(t, s.file)
	}
}

func mustBeAlone(t *testing.T, file string) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(file))
	must(t, err)
	if len(entries) != 1 {
		t.Errorf("the database's folder has %v", entries)
	}
}

// awaitCatchUp returns once a compaction has begun to note changes, and has taken a batch of them.
func awaitCatchUp(t *testing.T, s *Store) (lastLetter uint64) {
	noted := func() (count int, noting bool) {
		s.writing.Lock()
		defer s.writing.Unlock()
		return len(s.changed), s.changed != nil
	}
	for _, noting := noted(); !noting; _, noting = noted() {
		time.Sleep(time.Millisecond)
	}
	id, err := queueLetter(s)
	must(t, err)
	for count, _ := noted(); count > 0; count, _ = noted() {
		time.Sleep(time.Millisecond)
	}
	return id
}

func TestALongReadDelaysTheSwapAndNothingElse(t *testing.T) {
	if boltfile.MappingFor(0) == 0 {
		t.Skip("on this system a file that grows must wait for its readers")
	}
	s := open(t)
	storeAndErase(t, s)
	compacted := make(chan error, 1)
	var last uint64
	must(t, s.View(func(reader *Tx) error {
		go func() { compacted <- s.Compact(t.Context()) }()
		for range 3 {
			last = awaitCatchUp(t, s)
			mustHaveLetters(t, s, last)
		}
		if len(compacted) > 0 {
			t.Error("the file was swapped under a reader")
		}
		_, err := addUpChecksums(reader)
		return err
	}))
	must(t, <-compacted)
	mustHaveLetters(t, s, last)
}

func TestACancelledCompactionLeavesNothing(t *testing.T) {
	s := open(t)
	ctx, cancel := context.WithCancel(t.Context())
	must(t, s.View(func(*Tx) error {
		compacted := make(chan error)
		go func() { compacted <- s.Compact(ctx) }()
		awaitCatchUp(t, s)
		cancel()
		if err := <-compacted; !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		return nil
	}))
	mustBeAlone(t, s.file)
}

func TestCompactionFollowsALinkAndKeepsTheMode(t *testing.T) {
	behind := filepath.Join(t.TempDir(), "db")
	must(t, found(behind, founding, len(migrations)+1))
	must(t, os.Chmod(behind, 0o640))
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(behind, link); err != nil {
		t.Skipf("this system has no links: %v", err)
	}
	s, err := Open(link, founding)
	must(t, err)
	defer s.Close()
	storeAndErase(t, s)
	must(t, s.Compact(t.Context()))
	must(t, s.Check())
	info, err := os.Stat(behind)
	must(t, err)
	if hasErasedText(t, behind) || info.Mode() != 0o640 {
		t.Errorf("the file behind the link has the erased text, or the mode %v", info.Mode())
	}
}
