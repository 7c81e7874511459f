package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/induna/induna/store/internal/boltfile"
)

// DamageError says that a file is not as it was written. The file is left alone.
type DamageError struct{ File, Cause string }

// These are kinds of *DamageError, for errors.Is. They suggest that the file was never a club's database.
var (
	ErrNoHeader = errors.New(string(boltfile.NoHeader))
	ErrNoClub   = errors.New("it has no format number, as a club's database would")
)

func (d *DamageError) Error() string { return d.File + " is damaged: " + d.Cause }

// Is reports whether the damage is of a kind.
func (d *DamageError) Is(kind error) bool {
	return (kind == ErrNoHeader || kind == ErrNoClub) && d.Cause == kind.Error()
}

// nameFile says which file an error from boltfile is about.
func nameFile(doing, file string, err error) error {
	if damage, ok := errors.AsType[boltfile.Damage](err); ok {
		return &DamageError{File: file, Cause: string(damage)}
	}
	return fmt.Errorf("%s %s: %w", doing, file, err)
}

// Failed is closed once damage has been met. Every transaction after that fails.
func (s *Store) Failed() <-chan struct{} { return s.failed }

// Damage returns the *DamageError that closed Failed, if any has.
func (s *Store) Damage() error {
	select {
	case <-s.failed:
		return s.damage
	default:
		return nil
	}
}

// fail records that the file is damaged, and returns the error that says so.
func (s *Store) fail(cause string) error {
	err := &DamageError{File: s.file, Cause: cause}
	if s.salvaging {
		return err
	}
	s.failOnce.Do(func() {
		s.damage = err
		close(s.failed)
	})
	return err
}

// guard runs some work on the file, unless that is known to be damaged, or has been
// cut or replaced. It fails the store if the work meets a damaged page.
func (s *Store) guard(work func() error) error {
	if err := s.Damage(); err != nil {
		return err
	}
	if err := s.checkStillInPlace(); err != nil {
		return err
	}
	err := boltfile.Guard(work)
	if damage, ok := errors.AsType[boltfile.Damage](err); ok {
		return s.fail(string(damage))
	}
	return err
}

func (s *Store) checkStillInPlace() error {
	now, err := os.Stat(s.file)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil // The open file may still be sound, and using it will tell.
	case err != nil || !os.SameFile(now, s.db.Opened):
		return s.fail("it was removed or replaced while in use")
	case now.Size() < s.db.Opened.Size():
		return s.fail(fmt.Sprintf("it was cut to %d bytes while in use", now.Size()))
	}
	return nil
}
