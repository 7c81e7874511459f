package datadir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// ErrLocked is returned by Lock while another process has the folder.
var ErrLocked = errors.New("the folder is locked")

// Lock takes a club's folder for one daemon or restore, until unlock is called or the process ends.
func Lock(folder string) (unlock func(), err error) {
	// The file is never removed, or two processes could each lock a file of that name.
	lock := flock.New(filepath.Join(folder, "induna.lock"), flock.SetFlag(os.O_RDWR|os.O_CREATE))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("locking the club's folder: %w", err)
	}
	if !locked {
		return nil, ErrLocked
	}
	return func() { _ = lock.Unlock() }, nil // If that fails, the lock goes with the process.
}
