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

type club struct {
	Founded time.Time `json:"founded"`
	// Key seals the logbook, and the members' keys derive from it.
	Key engine.Digest `json:"key"`
}

// found makes a new club's database.
func found(file string, now time.Time, format int) error {
	// Mail servers keep time to the second.
	c := club{Founded: now.UTC().Truncate(time.Second)}
	rand.Read(c.Key[:])
	return create(file, func(tx *Tx) error {
		for _, name := range buckets {
			if _, err := tx.tx.CreateBucket([]byte(name)); err != nil {
				return err
			}
		}
		if err := put(tx, clubBucket, key("format"), format); err != nil {
			return err
		}
		return put(tx, clubBucket, key("club"), c)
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

func (s *Store) migrate(steps []migration) error {
	var format int
	err := s.View(func(tx *Tx) (err error) {
		if tx.tx.Bucket([]byte(clubBucket)) != nil {
			format, err = optional(get[int](tx, clubBucket, key("format")))
		}
		return err
	})
	switch newest := len(steps) + 1; {
	case err != nil || format == newest:
		return err
	case format < 1:
		return s.fail(ErrNoClub.Error())
	case format > newest:
		return fmt.Errorf("%s has format %d, from a newer Induna; this one reads up to format %d, so upgrade it", s.file, format, newest)
	}
	// The older program can go on with the copy.
	kept := fmt.Sprintf("%s.format-%d", s.file, format)
	if err := s.copyTo(kept, CheckFile); err != nil {
		return fmt.Errorf("keeping a copy of %s before upgrading it: %w", s.file, err)
	}
	return s.Update(func(tx *Tx) error {
		for n, step := range steps[format-1:] {
			if err := step(tx); err != nil {
				return fmt.Errorf("upgrading %s from format %d, which it is left as: step %d: %w", s.file, format, n+1, err)
			}
		}
		// The indexes follow from the games, so they are made afresh whichever format lacked them.
		if err := tx.indexAllHealth(); err != nil {
			return fmt.Errorf("upgrading %s from format %d, which it is left as: indexing the games: %w", s.file, format, err)
		}
		if err := put(tx, clubBucket, movingKey, true); err != nil {
			return err
		}
		return put(tx, clubBucket, key("format"), len(steps)+1)
	})
}

func (s *Store) load(tx *Tx) (err error) {
	s.club, err = get[club](tx, clubBucket, key("club"))
	if errors.Is(err, ErrNotFound) {
		err = s.fail("the club's own record is missing")
	}
	return err
}
