//go:build unix

package datadir

import (
	"errors"
	"io/fs"
	"os"
	"sync"

	"golang.org/x/sys/unix"
)

// TryLock locks a file until it is closed, and reports false if another has it.
func TryLock(f *os.File) (bool, error) {
	err := unix.Flock(int(f.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	if errors.Is(err, unix.EWOULDBLOCK) || errors.Is(err, unix.EINTR) {
		return false, nil
	}
	return err == nil, err
}

func exposureOf(path string) (exposure, error) {
	info, err := os.Stat(path)
	if err != nil {
		return closed, err
	}
	switch mode := info.Mode(); {
	case mode&0o002 != 0 && mode&fs.ModeSticky != 0:
		return common, nil
	case mode&0o002 != 0:
		return writable, nil
	case mode&0o077 != 0:
		return readable, nil
	}
	return closed, nil
}

func shut(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	return os.Chmod(path, info.Mode()&^0o077)
}

var umask sync.Mutex

// Privately runs something that makes a file and cannot be given a mode, such as a socket.
func Privately(create func()) {
	umask.Lock()
	defer umask.Unlock()
	defer unix.Umask(unix.Umask(0o077))
	create()
}
