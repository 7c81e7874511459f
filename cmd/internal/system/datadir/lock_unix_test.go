//go:build unix

package datadir

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func TestOnlyOneLockIsHeldAtATime(t *testing.T) {
	dir := t.TempDir()
	release, err := Lock(dir)
	must(t, err)
	if _, err := Lock(dir); !errors.Is(err, ErrLocked) {
		t.Errorf("a second lock: %v", err)
	}
	release()
	release, err = Lock(dir)
	must(t, err)
	release()
}

// Earlier versions call flock(2) on the same file themselves.
func TestADaemonOfAnEarlierVersionIsKeptOutAndKeepsOut(t *testing.T) {
	dir := t.TempDir()
	earlier, err := os.Create(filepath.Join(dir, "induna.lock"))
	must(t, err)
	defer earlier.Close()
	tryLock := func() error { return unix.Flock(int(earlier.Fd()), unix.LOCK_EX|unix.LOCK_NB) }
	unlock, err := Lock(dir)
	must(t, err)
	if err := tryLock(); !errors.Is(err, unix.EWOULDBLOCK) {
		t.Errorf("the earlier version's lock gave %v", err)
	}
	unlock()
	must(t, tryLock())
	if _, err := Lock(dir); !errors.Is(err, ErrLocked) {
		t.Errorf("this version's lock gave %v", err)
	}
}
