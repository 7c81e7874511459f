//go:build unix

package datadir

import (
	"io/fs"
	"os"
	"sync"

	"golang.org/x/sys/unix"
)

func exposureOf(path string) (exposure, error) {
	info, err := os.Stat(path)
	if err != nil {
		return private, err
	}
	switch mode := info.Mode(); {
	case mode&0o002 != 0 && mode&fs.ModeSticky != 0:
		return public, nil
	case mode&0o002 != 0:
		return writable, nil
	case mode&0o077 != 0:
		return readable, nil
	}
	return private, nil
}

func makePrivate(path string) error {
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
