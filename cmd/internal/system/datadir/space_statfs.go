//go:build linux || darwin || freebsd

package datadir

import "golang.org/x/sys/unix"

// FreeSpace returns the bytes that are free on a folder's disk, if the system will say.
func FreeSpace(folder string) (free int64, known bool) {
	var disk unix.Statfs_t
	// Some network file systems answer with zeros.
	if unix.Statfs(folder, &disk) != nil || disk.Blocks == 0 {
		return 0, false
	}
	return int64(disk.Bavail) * int64(disk.Bsize), true //nolint:unconvert // The types differ between systems.
}
