//go:build unix

package atomicfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sys/unix"
)

// SyncFolder puts a folder's names on disk. It is needed after a file is first made in any other way than by this package.
func SyncFolder(dir string) error {
	folder, err := os.Open(dir)
	// A drop box can be written but not opened, and a folder that has gone has no names to keep.
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("syncing a folder: %w", err)
	}
	defer folder.Close() //nolint:errcheck // It was opened for reading.
	err = folder.Sync()
	// Some network file systems cannot sync a folder.
	if err == nil || errors.Is(err, unix.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	return fmt.Errorf("syncing a folder: %w", err)
}

// folderLock is a lock on a folder itself, so it needs no file in it.
func folderLock(dir string) *flock.Flock { return flock.New(dir, flock.SetFlag(os.O_RDONLY)) }

// lockShared does without the lock if it cannot have it. It waits out a sweep, which
// takes the lock for an instant, but not another program, as in "flock DIR induna backup".
func lockShared(dir string) (release func()) {
	ctx, cancel := context.WithTimeout(context.Background(), 250*time.Millisecond)
	defer cancel()
	lock := folderLock(dir)
	_, _ = lock.TryRLockContext(ctx, 5*time.Millisecond)
	return func() { _ = lock.Close() }
}

func isUnheld(dir string) bool {
	lock := folderLock(dir)
	defer lock.Close() //nolint:errcheck // The lock was only tried.
	locked, err := lock.TryLock()
	return err == nil && locked
}
