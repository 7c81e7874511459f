package store

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/induna/induna/store/atomicfile"
	"github.com/induna/induna/store/internal/boltfile"
)

// bbolt leaves what is deleted in its file, until the page happens to be used again. To be rid of it, Compact:
//
//  1. starts to note which records are changed;
//  2. takes a snapshot of the file, and checks it, so that damage is reported and not copied;
//  3. has bbolt copy every record from the snapshot to a new file;
//  4. copies from the database the records that have changed, until few are left;
//  5. at a moment when no transaction is open, copies those few and renames the new file over the old.
//
// Only the last step keeps anything waiting. Up to the rename, the old file has every change and the new one is a
// draft, and by then the new one has every change on disk. So a kill or a full disk at any point loses nothing.

const (
	// compactionBytes and catchUpRecords bound the new file's transactions, and so what a letter's commit may queue behind.
	compactionBytes = 4 << 20
	catchUpRecords  = 128
	// swapRetry is the pause between looks for a moment with no reader.
	swapRetry = 20 * time.Millisecond
)

// renamesOpenFiles is false where a file must be closed before it can be renamed or replaced.
var renamesOpenFiles = runtime.GOOS != "windows"

// Compact replaces the database's file with one that has no trace of anything deleted before the call. It needs
// room for two more copies, and waits for any long read to end, so it must not be called within a transaction.
func (s *Store) Compact(ctx context.Context) error {
	s.compacting.Lock()
	defer s.compacting.Unlock()
	if err := s.compact(ctx); err != nil {
		return fmt.Errorf("compacting the database: %w", err)
	}
	return nil
}

func (s *Store) compact(ctx context.Context) error {
	// If the database's name is a link, it is the file behind it that must go.
	target, err := filepath.EvalSymlinks(s.file)
	if err != nil {
		return err
	}
	draft, err := atomicfile.New(target, 0o600)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := draft.Close(); err != nil {
		return err
	}
	s.takeChanged()
	defer s.stopNotingChanges()
	err = s.withSnapshot(func(snapshot *Store) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return snapshot.compactInto(draft.Name())
	})
	if err != nil {
		return err
	}
	fresh, err := boltfile.Open(draft.Name(), liveOptions(s.db.Opened.Size()))
	if err != nil {
		return fmt.Errorf("opening the new file: %w", err)
	}
	fresh.AllocSize = boltfile.GrowthFor(fresh.Opened.Size())
	c := &compaction{store: s, target: target, draft: draft.Name(), spare: fresh}
	err = c.catchUpAndSwap(ctx)
	return errors.Join(err, c.spare.Close())
}

// compactInto copies every record to an empty file. Nothing may write to the store meanwhile:
// bolt.Compact still uses the source's pages after its read has ended, when a writer could reuse them.
func (s *Store) compactInto(file string) error {
	size := s.db.Opened.Size()
	fresh, err := boltfile.Open(file, liveOptions(size))
	if err != nil {
		return fmt.Errorf("making the new file: %w", err)
	}
	fresh.AllocSize = boltfile.GrowthFor(size)
	err = s.use(func() error {
		defer s.db.ReleaseRegularly()()
		defer fresh.ReleaseRegularly()()
		return bolt.Compact(fresh.DB, s.db.DB, compactionBytes)
	})
	if err := errors.Join(err, fresh.Close()); err != nil {
		return fmt.Errorf("copying to the new file: %w", err)
	}
	return nil
}

// recordID names a record that has been written or deleted.
type recordID struct {
	bucket bucket
	key    string
}

func (r recordID) compare(other recordID) int {
	if r.bucket != other.bucket {
		return strings.Compare(string(r.bucket), string(other.bucket))
	}
	return strings.Compare(r.key, other.key)
}

// takeChanged returns the records that have changed since it was last called, and has later changes noted.
func (s *Store) takeChanged() map[recordID]bool {
	s.writing.Lock()
	defer s.writing.Unlock()
	changed := s.changed
	s.changed = map[recordID]bool{}
	return changed
}

func (s *Store) stopNotingChanges() {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.changed = nil
}

// compaction is a new file on its way to taking the database's place.
type compaction struct {
	store         *Store
	target, draft string
	// spare is whichever file the store is not using: the new one before the swap, and the old one after it.
	spare *boltfile.File
}

func (c *compaction) catchUpAndSwap(ctx context.Context) error {
	for ctx.Err() == nil {
		changed := c.store.takeChanged()
		if err := c.store.use(func() error { return c.copyChanged(changed) }); err != nil {
			return err
		}
		swapped, err := c.swapIfIdle()
		if swapped || err != nil {
			return err
		}
		time.Sleep(swapRetry)
	}
	return ctx.Err()
}

// copyChanged gives the new file some records as they now stand in the old.
func (c *compaction) copyChanged(changed map[recordID]bool) error {
	return c.store.db.View(func(from *bolt.Tx) error {
		records := slices.SortedFunc(maps.Keys(changed), recordID.compare)
		for batch := range slices.Chunk(records, catchUpRecords) {
			if err := c.spare.Update(func(to *bolt.Tx) error { return copyRecords(to, from, batch) }); err != nil {
				return fmt.Errorf("copying recent changes to the new file: %w", err)
			}
		}
		return nil
	})
}

// copyRecords copies each record, or its absence, and its bucket's sequence. An empty key stands for the sequence alone.
func copyRecords(to, from *bolt.Tx, records []recordID) error {
	for _, record := range records {
		source := from.Bucket([]byte(record.bucket))
		copied := to.Bucket([]byte(record.bucket))
		if err := copied.SetSequence(source.Sequence()); err != nil {
			return err
		}
		if record.key == "" {
			continue
		}
		k := []byte(record.key)
		var err error
		if value := source.Get(k); value != nil {
			err = copied.Put(k, value)
		} else {
			err = copied.Delete(k)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// swapIfIdle does the last step, unless there is still much to copy or a read is under way.
func (c *compaction) swapIfIdle() (swapped bool, err error) {
	s := c.store
	s.writing.Lock()
	defer s.writing.Unlock()
	if len(s.changed) > catchUpRecords || !s.inUse.TryLock() {
		return false, nil
	}
	defer s.inUse.Unlock()
	if err := s.guard(func() error { return c.copyChanged(s.changed) }); err != nil {
		return false, err
	}
	if err := os.Chmod(c.draft, s.db.Opened.Mode().Perm()); err != nil {
		return false, err
	}
	// Either way the folder is synced, since nothing may be committed to a file whose name might not survive a power cut.
	if renamesOpenFiles {
		err = c.swapOpen()
	} else {
		err = c.swapClosed()
	}
	return err == nil, err
}

// swapOpen holds the locks of both files throughout, so no other process can come between.
func (c *compaction) swapOpen() error {
	fresh, err := os.Stat(c.draft)
	if err != nil {
		return err
	}
	if err := atomicfile.Rename(c.draft, c.target); err != nil {
		// The rename itself may have been done, and only the sync have failed.
		if named, statErr := os.Stat(c.target); statErr == nil && os.SameFile(named, fresh) {
			c.useSpare(fresh)
		}
		return err
	}
	c.useSpare(fresh)
	return nil
}

func (c *compaction) useSpare(info os.FileInfo) {
	c.spare.Opened = info
	c.store.db, c.spare = c.spare, c.store.db
}

// swapClosed closes both files, and opens whichever then has the database's name. Both are whole, so
// if another process takes the file in between, nothing is lost, though this store can do no more.
func (c *compaction) swapClosed() error {
	s := c.store
	if err := c.spare.Close(); err != nil {
		return err
	}
	swapErr := s.db.Close()
	if swapErr == nil {
		swapErr = atomicfile.Rename(c.draft, c.target)
	}
	db, err := boltfile.Open(s.file, liveOptions(s.db.Opened.Size()))
	if err != nil {
		return s.fail(fmt.Sprintf("it cannot be opened again (%v)", err))
	}
	s.db = db
	return swapErr
}
