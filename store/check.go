package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	bolt "go.etcd.io/bbolt"

	"github.com/induna/induna/store/atomicfile"
	"github.com/induna/induna/store/internal/boltfile"
)

// maxCheckedOnOpening is the size up to which Open reads a whole file. A larger
// one is read whole by Check, and as each backup is made.
const maxCheckedOnOpening = 32 << 20

// CheckFile refuses a bbolt file that is empty, cut short or damaged in its
// structure, and never writes to it. A missing file passes. Left to itself, bbolt
// would start afresh in an empty file, and crash on the others.
func CheckFile(file string) error {
	info, err := os.Stat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case info.Size() > maxCheckedOnOpening:
		return checkStructure(file, boltfile.Quick)
	}
	return checkStructure(file, boltfile.Thorough)
}

func checkStructure(file string, depth boltfile.Depth) error {
	if info, err := os.Stat(file); err == nil && info.Size() == 0 {
		return &DamageError{File: file, Cause: "it is empty"}
	}
	if err := boltfile.Check(file, depth); err != nil {
		return nameFile("checking", file, err)
	}
	return nil
}

// Check reads every page and tries every checksum, while changes go on. bbolt can check
// only a file that nothing is writing to, so this needs room beside the database for a copy.
func (s *Store) Check() error { return s.withSnapshot(func(*Store) error { return nil }) }

// withSnapshot does some work on a temporary copy of the database, once all of that has been checked.
func (s *Store) withSnapshot(work func(snapshot *Store) error) error {
	draft, err := atomicfile.New(s.file, 0o600)
	if err != nil {
		return fmt.Errorf("copying the database: %w", err)
	}
	defer draft.Discard()
	return s.copyChecked(draft, func(snapshot *Store) error {
		if err := snapshot.checkRecords(); err != nil {
			return err
		}
		return work(snapshot)
	})
}

// copyChecked writes the database as it stands to a draft, checks that draft's structure, and
// then opens it for finish to use. Any damage that is found in the draft is the database's own.
func (s *Store) copyChecked(draft *atomicfile.Draft, finish func(copied *Store) error) error {
	if err := s.checkHeaders(); err != nil {
		return err
	}
	err := s.View(func(tx *Tx) error {
		if _, err := tx.tx.WriteTo(draft); err != nil {
			return fmt.Errorf("copying the database: %w", err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	err = withCheckedFile(draft.Name(), finish)
	if damage, ok := errors.AsType[*DamageError](err); ok {
		return s.fail(damage.Cause)
	}
	return err
}

// checkHeaders looks at the live file's own, since bbolt gives a copy new ones.
func (s *Store) checkHeaders() error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.View(func(tx *Tx) error { return boltfile.CheckHeaders(s.file, tx.tx) })
}

// withCheckedFile checks all of a file's structure, and then opens it for some work, without migrating it.
func withCheckedFile(file string, work func(*Store) error) error {
	if err := checkStructure(file, boltfile.Thorough); err != nil {
		return err
	}
	s, err := openFile(file, bolt.Options{})
	if err != nil {
		return err
	}
	err = work(s)
	return errors.Join(err, s.Close())
}

// A record's checksum shows that it has changed, but not that it has gone. A damaged page can
// lose records and still look sound to bbolt, so the database also keeps the total of all their checksums.

// totalBucket holds only the total. It is missing from a file of format 1.
const totalBucket bucket = "total"

var totalKey = key("checksums")

// putTotal starts a total, or replaces it. It must be the transaction's last change.
func putTotal(tx *Tx, total uint32) error {
	if _, err := tx.tx.CreateBucketIfNotExists([]byte(totalBucket)); err != nil {
		return fmt.Errorf("making the bucket %s: %w", totalBucket, err)
	}
	err := put(tx, totalBucket, totalKey, total)
	// The total does not include itself.
	tx.totalChange = 0
	return err
}

func storedTotal(tx *Tx) (uint32, error) {
	total, err := get[uint32](tx, totalBucket, totalKey)
	if errors.Is(err, ErrNotFound) {
		return 0, tx.store.fail("the total of its checksums is missing")
	}
	return total, err
}

// updateTotal ends every change.
func updateTotal(tx *Tx) error {
	if tx.totalChange == 0 || !tx.hasBucket(totalBucket) {
		return nil
	}
	total, err := storedTotal(tx)
	if err != nil {
		return err
	}
	return putTotal(tx, total+tx.totalChange)
}

// checkRecordsOnOpening checks those of a small file. A file of any size that has no total yet is checked and given one.
func (s *Store) checkRecordsOnOpening() error {
	var hasTotal bool
	err := s.View(func(tx *Tx) error {
		hasTotal = tx.hasBucket(totalBucket)
		return nil
	})
	switch {
	case err != nil:
		return err
	case !hasTotal:
		return s.startTotal()
	case s.db.Opened.Size() <= maxCheckedOnOpening:
		return s.checkRecords()
	}
	return nil
}

// startTotal is for a file that nothing else is using yet.
func (s *Store) startTotal() error {
	var total uint32
	err := s.View(func(tx *Tx) (err error) {
		total, err = addUpChecksums(tx)
		return err
	})
	if err != nil {
		return err
	}
	return s.Update(func(tx *Tx) error { return putTotal(tx, total) })
}

// checkRecords tries every record's checksum, and their total.
func (s *Store) checkRecords() error {
	return s.View(func(tx *Tx) error {
		found, err := addUpChecksums(tx)
		if err != nil || !tx.hasBucket(totalBucket) {
			return err
		}
		total, err := storedTotal(tx)
		if err != nil {
			return err
		}
		if found != total {
			return s.fail("a record is missing or out of date, since the checksums do not add up")
		}
		return nil
	})
}

// addUpChecksums tries each on the way.
func addUpChecksums(tx *Tx) (uint32, error) {
	var total uint32
	var firstBad string
	bad := 0
	for _, name := range buckets {
		for k, stored := range tx.bucket(name).withPrefix(nil) {
			_, ok := verify(name, k, stored)
			total += storedChecksum(stored)
			tx.noteRead(len(stored))
			if ok {
				continue
			}
			if bad == 0 {
				firstBad = describe(name, k)
			}
			bad++
		}
	}
	switch bad {
	case 0:
		return total, nil
	case 1:
		return 0, tx.store.fail(firstBad + " fails its checksum")
	}
	return 0, tx.store.fail(fmt.Sprintf("%s fails its checksum, and %d records do in all", firstBad, bad))
}
