package daemon

import (
	"os"
	"runtime/debug"
)

// TuneCollector suits a daemon that keeps little, but now and then handles a very large letter.
// Garbage is collected less often than usual while the heap is small, and more often once it is not.
func TuneCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(90_000_000)
	}
}
