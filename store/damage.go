package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const lockWait = 100 * time.Millisecond

// DamageError says that a file is not as it was written. The file is left alone.
type DamageError struct{ File, Cause string }

// These are kinds of *DamageError, for errors.Is. In a file that is only said to be a club's, they suggest that it is none.
var (
	ErrNoHeader = errors.New("it does not start like a database")
	ErrNoClub   = errors.New("it has no format number, as a club's database would")
)

// Is reports whether the damage is of a kind.
func (d *DamageError) Is(kind error) bool {
	return (kind == ErrNoHeader || kind == ErrNoClub) && d.Cause == kind.Error()
}

func (d *DamageError) Error() string { return d.File + " is damaged: " + d.Cause }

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

func (s *Store) fail(cause string) error {
	err := &DamageError{s.file, cause}
	if !s.salvaging {
		s.failOnce.Do(func() { s.damage = err; close(s.failed) })
	}
	return err
}

// guard runs a transaction, unless the file has been cut or replaced. It turns
// bbolt's answers to a bad page, a panic or a memory fault, into an error.
func (s *Store) guard(run func() error) (err error) {
	if err := s.Damage(); err != nil {
		return err
	}
	switch now, err := os.Stat(s.file); {
	case errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(now, s.opened):
		return s.fail("it was removed or replaced while in use")
	case err == nil && now.Size() < s.opened.Size():
		return s.fail(fmt.Sprintf("it was cut to %d bytes while in use", now.Size()))
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *DamageError:
			err = cause
		case interface{ Addr() uintptr }:
			err = s.fail("a part of it cannot be read")
		default:
			if !panickedInBolt() {
				panic(cause)
			}
			err = s.fail(fmt.Sprintf("a page is not what it should be (%v)", cause))
		}
	}()
	return run()
}

// panickedInBolt looks at the first caller, under a panic, that is not Go's own.
func panickedInBolt() bool {
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		frame, more := frames.Next()
		if host, _, nested := strings.Cut(frame.Function, "/"); !more || nested && strings.Contains(host, ".") {
			return strings.HasPrefix(frame.Function, "go.etcd.io/bbolt")
		}
	}
}

// CheckFile refuses a bbolt file that is empty, cut short or damaged in its
// structure, and never writes to it. A missing file passes. Left to itself, bbolt
// would start afresh in an empty file, and crash on the others.
func CheckFile(file string) error {
	switch info, err := os.Stat(file); {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err == nil && info.Size() == 0:
		return &DamageError{file, "it is empty"}
	}
	s, err := openFile(file, bolt.Options{ReadOnly: true})
	if err != nil {
		return err
	}
	return errors.Join(s.checkPages(s.opened.Size() <= mostCheckedOnOpening), s.Close())
}

// openFile names the file in every error.
func openFile(file string, options bolt.Options) (*Store, error) {
	options.Timeout = lockWait
	db, err := bolt.Open(file, 0o600, &options)
	switch {
	case errors.Is(err, bolterrors.ErrInvalid), errors.Is(err, bolterrors.ErrChecksum), errors.Is(err, bolterrors.ErrVersionMismatch):
		return nil, &DamageError{file, ErrNoHeader.Error()}
	case err != nil && strings.Contains(err.Error(), "too small"):
		return nil, &DamageError{file, "it is cut short, and too small to be a database"}
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, fmt.Errorf("opening %s: %w", file, ErrLocked)
	case err != nil:
		return nil, fmt.Errorf("opening %s: %w", file, err)
	}
	// Measured under the lock, since a writer may have grown it.
	info, err := os.Stat(file)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &Store{db: db, file: file, opened: info, failed: make(chan struct{})}, nil
}

// Check reads every page and tries every checksum. Changes go on meanwhile.
func (s *Store) Check() error {
	_, err := s.survey((*Tx).checkValues)
	return err
}

// survey checks every page as of one moment, then lets read see the same moment, and returns the pages that were free.
// Writers wait only while the headers are read. From then on, an open reader keeps them off the pages in use.
func (s *Store) survey(read func(*Tx) error) (free []uint64, err error) {
	var file *os.File
	err = s.guard(func() (err error) {
		file, err = os.Open(s.file)
		return err
	})
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	var pages *survey
	var reader *bolt.Tx
	err = s.withoutWriters(func() (err error) {
		pages = s.newSurvey(file)
		if err := pages.readHead(); err != nil {
			return s.fail(err.Error())
		}
		reader, err = s.db.Begin(false)
		return err
	})
	if err != nil {
		return nil, err
	}
	defer reader.Rollback() //nolint:errcheck // It only read.
	return pages.freed, s.guard(func() error {
		if err := pages.readTree(); err != nil {
			return s.fail(err.Error())
		}
		return read(&Tx{tx: reader, store: s})
	})
}

// withoutWriters does some brief work while no change is under way.
func (s *Store) withoutWriters(work func() error) error {
	return s.guard(func() error {
		tx, err := s.db.Begin(true)
		if err != nil {
			return err
		}
		defer tx.Rollback() //nolint:errcheck // Nothing was changed.
		return work()
	})
}

func (tx *Tx) checkValues() error {
	first := ""
	count := 0
	for _, name := range buckets {
		c := tx.bucket(name).Cursor()
		for k, stored := c.First(); k != nil; k, stored = c.Next() {
			_, ok := whole(name, k, stored)
			tx.noteRead(len(stored))
			if ok {
				continue
			}
			count++
			if count == 1 {
				first = describe(name, k)
			}
		}
	}
	switch count {
	case 0:
		return nil
	case 1:
		return tx.store.fail(first + " fails its checksum")
	}
	return tx.store.fail(fmt.Sprintf("%s fails its checksum, and %d records do in all", first, count))
}
