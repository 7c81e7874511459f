package store

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/induna/induna/store/atomicfile"
)

// copyTo writes the database as it stands. The copy takes its name only once finish has passed it.
func (s *Store) copyTo(file string, finish func(file string) error) error {
	draft, err := atomicfile.New(file, 0o600)
	if err != nil {
		return err
	}
	defer draft.Discard()
	err = s.View(func(tx *Tx) error {
		_, err := tx.tx.WriteTo(draft)
		return err
	})
	if err != nil {
		return err
	}
	err = finish(draft.Name())
	if damage, ok := errors.AsType[*DamageError](err); ok {
		return s.fail(damage.Cause)
	}
	if err != nil {
		return err
	}
	return draft.Commit()
}

// Backup writes a checked copy of the database while it is in use. The copy knows
// that it is one: see Restored.
func (s *Store) Backup(file string, now time.Time) error {
	return s.copyTo(file, func(file string) error {
		if err := CheckFile(file); err != nil {
			return err
		}
		backup, err := openFile(file, bolt.Options{})
		if err != nil {
			return err
		}
		if err = backup.Check(); err == nil {
			err = backup.Update(func(tx *Tx) error { return tx.markRestored(now) })
		}
		return errors.Join(err, backup.Close())
	})
}

// RestoredAsOf returns the time as of which the database is a copy, or the zero time
// if it is none or has since caught up.
func (self Backups) RestoredAsOf() (time.Time, error) {
	return optional(get[time.Time](self.tx, clubBucket, key("restored")))
}

// markRestored notes that the database is a copy. An earlier mark stands.
func (tx *Tx) markRestored(asOf time.Time) error {
	if earlier, err := tx.Backups().RestoredAsOf(); err != nil || !earlier.IsZero() {
		return err
	}
	last, err := tx.Logbook().LastPosition()
	return errors.Join(err, put(tx, clubBucket, key("rows"), last), put(tx, clubBucket, key("restored"), asOf.UTC()))
}

// MarkCopy marks a copy that Backup did not make, as of the last time that it is known to have been whole.
func (s *Store) MarkCopy() error {
	return s.Update(func(tx *Tx) error {
		forgotten, err := tx.forgotten()
		return errors.Join(err, tx.markRestored(cmp.Or(forgotten.At, s.club.Founded)))
	})
}

// MarkCaughtUp takes away the mark of a copy, and logs a line so that the logbook ends in the present era.
func (self Backups) MarkCaughtUp(now time.Time) error {
	return errors.Join(self.tx.bucket(clubBucket).Delete(key("restored")), self.tx.Logbook().Add(LogLine{At: now.UTC()}))
}

// Replace puts one database in the place of another, which need not exist or be
// whole, and which is kept under the name aside. It returns ErrLocked if that is in use.
func Replace(file, with, aside string) error {
	if err := CheckFile(file); errors.Is(err, ErrLocked) {
		return err
	}
	if _, err := os.Stat(file); err == nil {
		if err := atomicfile.KeepAs(file, aside); err != nil {
			return fmt.Errorf("putting the old database aside: %w", err)
		}
	}
	return atomicfile.Rename(with, file)
}
