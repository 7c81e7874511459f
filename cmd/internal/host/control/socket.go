package control

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

const (
	socketName  = "induna.sock"
	serviceName = "Desk"
	// longestPath is what every system allows a socket's address.
	longestPath = 100
	// callTimeout allows for the backup of a large club.
	callTimeout = 10 * time.Minute
)

// atSocket opens the folder's socket, through a short link if its path is too
// long for an address.
func atSocket[T any](data string, open func(*net.UnixAddr) (*T, error)) (*T, error) {
	if len(filepath.Join(data, socketName)) > longestPath {
		target, err := filepath.Abs(data)
		if err != nil {
			return nil, err
		}
		// Only this user can enter the link's folder, and the socket itself stays in the club's.
		temp := os.TempDir()
		if len(temp) > longestPath-len("/induna0123456789/d/"+socketName) && runtime.GOOS != "windows" {
			temp = "/tmp"
		}
		short, err := os.MkdirTemp(temp, "induna")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(short) //nolint:errcheck // It holds only the link.
		data = filepath.Join(short, "d")
		if err := os.Symlink(target, data); err != nil {
			return nil, fmt.Errorf("the path %s is too long for a socket, so give the club a shorter one: %w", target, err)
		}
	}
	return open(&net.UnixAddr{Net: "unix", Name: filepath.Join(data, socketName)})
}
