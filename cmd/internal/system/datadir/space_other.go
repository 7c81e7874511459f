//go:build !(linux || darwin || freebsd || windows)

package datadir

// FreeSpace knows nothing of this system's disks. A full one shows when a write fails.
func FreeSpace(string) (free int64, known bool) { return 0, false }
