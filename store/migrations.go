package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store/atomicfile"
)

// club is the record that tells one club's database from another's.
type club struct {
	Founded time.Time `json:"founded"`
	// Key seals the logbook, and the members' keys derive from it.
	Key engine.Digest `json:"key"`
}

// migration turns one format into the next.
type migration func(*Tx) error

// migrations starts with the one from format 1, so the present format is one more
// than their number. Add one for each new bucket, and for any other change that an
// older program would misread or undo. The record "format" itself never changes.
var migrations = []migration{fromFormat1}

func fromFormat1(tx *Tx) error {
	if err := addBuckets(tx); err != nil {
		return err
	}
	if err := nameAgreedScenarios(tx); err != nil {
		return err
	}
	if err := tx.Reindex(); err != nil {
		return err
	}
	return tx.Ratings().Recount()
}

// addBuckets makes any that the file lacks.
func addBuckets(tx *Tx) error {
	for _, name := range buckets {
		if _, err := tx.tx.CreateBucketIfNotExists([]byte(name)); err != nil {
			return fmt.Errorf("making the bucket %s: %w", name, err)
		}
	}
	return nil
}

// found makes a new club's database.
func found(file string, now time.Time, format int) error {
	// Mail servers keep time to the second.
	c := club{Founded: now.UTC().Truncate(time.Second)}
	rand.Read(c.Key[:])
	return create(file, func(tx *Tx) error {
		if err := addBuckets(tx); err != nil {
			return err
		}
		if err := put(tx, clubBucket, key("format"), format); err != nil {
			return err
		}
		if err := put(tx, clubBucket, key("club"), c); err != nil {
			return err
		}
		return putTotal(tx, tx.totalChange)
	})
}

// CreateBlank makes a bbolt file with no buckets, unless the file exists. Left to
// itself, bbolt makes one in place, where a kill would leave it empty or cut short.
func CreateBlank(file string) error {
	if _, err := os.Stat(file); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return create(file, func(*Tx) error { return nil })
}

// create makes a bbolt file whole or not at all. If another process makes it first, that one stands.
func create(file string, fill func(*Tx) error) error {
	draft, err := atomicfile.New(file, 0o600)
	if err != nil {
		return err
	}
	defer draft.Discard()
	s, err := openFile(draft.Name(), bolt.Options{})
	if err != nil {
		return err
	}
	err = s.Update(fill)
	if err := errors.Join(err, s.Close()); err != nil {
		return err
	}
	if err := draft.CommitNew(); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

func (s *Store) loadClub(tx *Tx) (err error) {
	s.club, err = get[club](tx, clubBucket, key("club"))
	if errors.Is(err, ErrNotFound) {
		return s.fail("the club's own record is missing")
	}
	return err
}

// migrate runs the steps that a file has not had, all or none, once it has put a copy beside it.
func (s *Store) migrate(steps []migration) error {
	format, err := s.format()
	if err != nil {
		return err
	}
	newest := len(steps) + 1
	switch {
	case format == newest:
		return nil
	case format < 1:
		return s.fail(ErrNoClub.Error())
	case format > newest:
		return fmt.Errorf("%s has format %d, from a newer Induna; this one reads up to format %d, so upgrade it", s.file, format, newest)
	}
	// The older program can go on with the copy.
	kept := fmt.Sprintf("%s.format-%d", s.file, format)
	if err := s.Copy(kept); err != nil {
		return fmt.Errorf("keeping a copy of %s before upgrading it: %w", s.file, err)
	}
	return s.Update(func(tx *Tx) error {
		if err := upgrade(tx, steps[format-1:], newest); err != nil {
			return fmt.Errorf("upgrading %s from format %d, which it is left as: %w", s.file, format, err)
		}
		return nil
	})
}

// format returns 0 for a file that has no format number.
func (s *Store) format() (format int, err error) {
	err = s.View(func(tx *Tx) error {
		if tx.hasBucket(clubBucket) {
			format, err = optional(get[int](tx, clubBucket, key("format")))
		}
		return err
	})
	return format, err
}

func upgrade(tx *Tx, steps []migration, newest int) error {
	for n, step := range steps {
		if err := step(tx); err != nil {
			return fmt.Errorf("step %d: %w", n+1, err)
		}
	}
	// The indexes follow from the games, so they are made afresh whichever format lacked them.
	if err := tx.Games().indexAllStates(); err != nil {
		return fmt.Errorf("indexing the games: %w", err)
	}
	if err := put(tx, clubBucket, movingKey, true); err != nil {
		return err
	}
	return put(tx, clubBucket, key("format"), newest)
}
