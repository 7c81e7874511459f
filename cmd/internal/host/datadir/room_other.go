//go:build !(linux || darwin || freebsd || windows)

package datadir

// Room knows nothing of this system's disks. A full one shows when a write fails.
func Room(string) (free int64, known bool) { return 0, false }
