package boltfile

import "golang.org/x/sys/unix"

// ownProgram returns a path that works even after an upgrade has removed the running program's file.
func ownProgram() (string, error) { return "/proc/self/exe", nil }

// unmapPages drops a shared mapping's pages until they are next read. If it fails, they only stay resident.
func unmapPages(start uintptr, size int64) {
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, uintptr(size), unix.MADV_DONTNEED)
}
