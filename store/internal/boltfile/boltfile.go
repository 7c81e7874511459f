// Package boltfile opens and checks bbolt files that may be damaged. It knows nothing of what they hold.
//
// bbolt trusts its file. On a damaged one it may panic, read outside its mapping, or follow a loop
// of pages until memory runs out. [Guard] turns the first two into errors, and is cheap enough for
// every transaction. Nothing can interrupt the third, so [Check] walks a file in a child process.
// Neither writes to the file.
package boltfile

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

// ErrLocked is returned while another process has the file.
var ErrLocked = errors.New("the database is in use by another process")

// Damage is an error that says what is wrong with a file, as in "it is empty".
type Damage string

func (d Damage) Error() string { return string(d) }

// NoHeader is the damage of a file that may never have been a database.
const NoHeader Damage = "it does not start like a database"

const unreadable Damage = "a part of it cannot be read"

func badPage(detail any) Damage {
	return Damage(fmt.Sprintf("a page is not what it should be (%.200s)", fmt.Sprint(detail)))
}

// File is an open bbolt file.
type File struct {
	*bolt.DB
	// Opened describes the file as it was once its lock had been taken.
	Opened fs.FileInfo
}

const lockWait = 100 * time.Millisecond

// Open opens a file and takes its lock, or returns ErrLocked. The file that it
// returns is always the one that has the name, even if that has just been replaced.
func Open(path string, options bolt.Options) (*File, error) {
	var handle *os.File
	options.Timeout = lockWait
	options.OpenFile = func(name string, flag int, mode fs.FileMode) (file *os.File, err error) {
		handle, err = os.OpenFile(name, flag, mode)
		return handle, err
	}
	db, err := bolt.Open(path, 0o600, &options)
	if err != nil {
		return nil, explain(err)
	}
	opened, err := statIfStillNamed(handle)
	if err != nil {
		_ = db.Close() // Nothing was written.
		return nil, err
	}
	return &File{DB: db, Opened: opened}, nil
}

func explain(openErr error) error {
	switch {
	case errors.Is(openErr, bolterrors.ErrTimeout):
		return ErrLocked
	case errors.Is(openErr, bolterrors.ErrInvalid),
		errors.Is(openErr, bolterrors.ErrChecksum),
		errors.Is(openErr, bolterrors.ErrVersionMismatch):
		return NoHeader
	case strings.Contains(openErr.Error(), "file size too small"):
		return Damage("it is cut short, and too small to be a database")
	}
	return openErr
}

// statIfStillNamed returns ErrLocked if another file has taken this one's name. A process
// that replaces its file lets go of the old one's lock, and whoever was waiting then gets it.
func statIfStillNamed(handle *os.File) (fs.FileInfo, error) {
	opened, err := handle.Stat()
	if err != nil {
		return nil, err
	}
	named, err := os.Stat(handle.Name())
	if err != nil {
		return nil, err
	}
	if !os.SameFile(opened, named) {
		return nil, ErrLocked
	}
	return opened, nil
}

// Guard runs a function that uses bbolt, and returns a memory fault or a panic of bbolt's
// as Damage. The function may also panic with Damage of its own. Any other panic is a bug, and goes on.
func Guard(run func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case Damage:
			err = cause
		case interface{ Addr() uintptr }:
			err = unreadable
		default:
			if !panickedInBolt() {
				panic(cause)
			}
			err = badPage(cause)
		}
	}()
	return run()
}

const boltModule = "go.etcd.io/bbolt"

// panickedInBolt finds the innermost function under a panic that is outside the standard library.
func panickedInBolt() bool {
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		frame, more := frames.Next()
		host, _, nested := strings.Cut(frame.Function, "/")
		inModule := nested && strings.Contains(host, ".")
		if inModule || !more {
			return strings.HasPrefix(frame.Function, boltModule)
		}
	}
}
