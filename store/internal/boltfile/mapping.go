package boltfile

import (
	"math"
	"runtime"
	"time"

	bolt "go.etcd.io/bbolt"
)

// MappingFor returns a size of mapping that leaves a file room to grow. When a file outgrows
// its mapping, the writer must wait for every reader, and a backup reads for seconds.
func MappingFor(fileSize int64) int {
	// On Windows the file would grow to that size, and 32 bits have no addresses to spare.
	if runtime.GOOS == "windows" || math.MaxInt == math.MaxInt32 {
		return 0
	}
	return int(2*fileSize + 512<<20)
}

// GrowthFor returns how much spare room a file should get when it must grow. bbolt
// goes by the size of the mapping, and so would give even the smallest club 16 MB.
func GrowthFor(fileSize int64) int { return int(min(max(fileSize/32, 32<<10), 16<<20)) }

// Release takes the pages that have been read out of the process's resident memory, where they would otherwise
// stay for good. They remain in the system's cache. It needs a transaction, which keeps the mapping from moving.
func Release(tx *bolt.Tx) { unmapPages(tx.DB().Info().Data, tx.Size()) }

// ReleaseRegularly calls Release until stop is called. It is for when bbolt itself reads the whole file.
func (f *File) ReleaseRegularly() (stop func()) {
	stopped := make(chan struct{})
	go func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(5 * time.Millisecond):
				// Whatever is wrong with the file, its reader will report it.
				_ = Guard(f.release)
			}
		}
	}()
	return func() { close(stopped) }
}

func (f *File) release() error {
	return f.View(func(tx *bolt.Tx) error {
		Release(tx)
		return nil
	})
}
