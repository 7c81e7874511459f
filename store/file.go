package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
	lockWait = 100 * time.Millisecond
	// foundingWait covers another process that has made the file but not yet written to it.
	foundingWait = time.Second
)

// CheckFile refuses a bbolt file that is empty, cut short or something else
// altogether, and never writes to it. A missing file passes. Left to itself,
// bbolt would start afresh in an empty file, and crash on a short one.
func CheckFile(file string) error {
	info, err := os.Stat(file)
	for giveUp := time.Now().Add(foundingWait); err == nil && info.Size() == 0; info, err = os.Stat(file) {
		if time.Now().After(giveUp) {
			return damaged(file, "it is empty")
		}
		time.Sleep(foundingWait / 50)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}

	db, err := openFile(file, bolt.Options{ReadOnly: true})
	if err != nil {
		return err
	}
	err = db.View(func(tx *bolt.Tx) error {
		// Measured again under the lock, since a writer may have grown it.
		info, err := os.Stat(file)
		if err == nil && info.Size() < tx.Size() {
			return damaged(file, fmt.Sprintf("it is cut short, at %d of %d bytes", info.Size(), tx.Size()))
		}
		return err
	})
	return errors.Join(err, db.Close())
}

// openFile names the file in every error.
func openFile(file string, options bolt.Options) (*bolt.DB, error) {
	options.Timeout = lockWait
	db, err := bolt.Open(file, 0o600, &options)
	switch {
	case err == nil:
		return db, nil
	case errors.Is(err, bolterrors.ErrInvalid), errors.Is(err, bolterrors.ErrChecksum):
		return nil, damaged(file, "it does not start like a database")
	case errors.Is(err, bolterrors.ErrTimeout):
		err = ErrLocked
	}
	return nil, fmt.Errorf("opening %s: %w", file, err)
}

func damaged(file, cause string) error {
	return fmt.Errorf("%s is damaged: %s; restore it from a backup, or move it away to start afresh", file, cause)
}
