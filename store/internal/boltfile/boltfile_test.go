package boltfile

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "db")
	file, err := Open(path, bolt.Options{})
	must(t, err)
	must(t, file.Close())
	return path
}

func TestAFileThatWasReplacedWhileItsLockWasAwaitedIsNotUsed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("on this system an open file cannot be replaced")
	}
	path := newFile(t)
	waiting, err := os.Open(path)
	must(t, err)
	defer waiting.Close()
	_, err = statIfStillNamed(waiting)
	must(t, err)
	must(t, os.Rename(newFile(t), path))
	if _, err := statIfStillNamed(waiting); !errors.Is(err, ErrLocked) {
		t.Errorf("got %v", err)
	}
}

func TestAChildThatCannotDoItsWorkReportsNoDamage(t *testing.T) {
	must(t, Check(newFile(t), Thorough))
	err := checkInChild(filepath.Join(t.TempDir(), "missing"), Thorough)
	if _, damaged := errors.AsType[Damage](err); damaged || err == nil || !strings.Contains(err.Error(), "missing") {
		t.Errorf("got %v", err)
	}
}

func TestACheckThatWouldUseUpMemoryIsStopped(t *testing.T) {
	path := newFile(t)
	data, err := os.ReadFile(path)
	must(t, err)
	// In a new file the list of free pages is page 2. This says that it runs on for two billion more.
	binary.NativeEndian.PutUint32(data[2*os.Getpagesize()+12:], 1<<31)
	must(t, os.WriteFile(path, data, 0o600))
	err = Check(path, Thorough)
	if _, damaged := errors.AsType[Damage](err); !damaged || !strings.Contains(err.Error(), "past the end") {
		t.Errorf("got %v", err)
	}
}
