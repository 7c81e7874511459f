package store

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/induna/induna/store/atomicfile"
)

// ErrOtherClub is returned for a file that is not a copy of this club's database.
var ErrOtherClub = errors.New("it is another club's")

// Backup writes a checked copy of the database while it is in use. The copy knows
// that it is one: see Backups.RestoredAsOf.
func (s *Store) Backup(file string, now time.Time) error {
	return s.copyTo(file, func(backup *Store) error {
		if err := backup.checkRecords(); err != nil {
			return err
		}
		return backup.Update(func(tx *Tx) error { return tx.Backups().markRestored(now) })
	})
}

// Copy writes a copy of the database that is just as the database is, for trying something out.
func (s *Store) Copy(file string) error { return s.copyTo(file, func(*Store) error { return nil }) }

// copyTo writes the database as it stands. The copy takes its name only once finish has passed it.
func (s *Store) copyTo(file string, finish func(copied *Store) error) error {
	draft, err := atomicfile.New(file, 0o600)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := s.copyChecked(draft, finish); err != nil {
		return err
	}
	return draft.Commit()
}

// ViewCopy reads a backup or an old database of this club's, which may be of an older format.
func (s *Store) ViewCopy(file string, read func(*Tx) error) error {
	if err := CheckFile(file); err != nil {
		return err
	}
	backup, err := openFile(file, bolt.Options{ReadOnly: true})
	if err != nil {
		return err
	}
	defer backup.Close() //nolint:errcheck // It was only read.
	if err := s.checkSameClub(backup); err != nil {
		return err
	}
	return backup.View(read)
}

func (s *Store) checkSameClub(backup *Store) error {
	if err := backup.View(backup.loadClub); err != nil {
		return err
	}
	if backup.club.Key != s.club.Key {
		return ErrOtherClub
	}
	return nil
}

// AmendCopy changes a backup or an old database of this club's, and compacts it so that nothing deleted
// is left in it. The work is done on a scratch copy, and the file is replaced only once all has succeeded.
func (s *Store) AmendCopy(file string, amend func(*Store) error) error {
	scratch, err := atomicfile.New(file, 0o600)
	if err != nil {
		return err
	}
	defer scratch.Discard()
	if err := copyFile(scratch, file); err != nil {
		return fmt.Errorf("copying %s: %w", file, err)
	}
	return withCheckedFile(scratch.Name(), func(backup *Store) error {
		if err := s.checkSameClub(backup); err != nil {
			return err
		}
		if err := backup.amend(amend); err != nil {
			return err
		}
		return backup.saveCompacted(file)
	})
}

func copyFile(to io.Writer, file string) error {
	from, err := os.Open(file)
	if err != nil {
		return err
	}
	defer from.Close() //nolint:errcheck // It was only read.
	_, err = io.Copy(to, from)
	return err
}

func (s *Store) amend(change func(*Store) error) error {
	// The format's number stays, so the program that made the file can still open it.
	if err := s.Update(addBuckets); err != nil {
		return err
	}
	if err := change(s); err != nil {
		return err
	}
	if err := s.deleteAllStaged(); err != nil {
		return err
	}
	return s.checkRecords()
}

func (s *Store) saveCompacted(file string) error {
	draft, err := atomicfile.New(file, 0o600)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := s.compactInto(draft.Name()); err != nil {
		return err
	}
	return draft.Commit()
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
