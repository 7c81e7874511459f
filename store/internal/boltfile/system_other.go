//go:build !linux

package boltfile

import "os"

func ownProgram() (string, error) { return os.Executable() }

// unmapPages leaves it to the system, which takes back a file's pages when it needs them.
func unmapPages(uintptr, int64) {}
