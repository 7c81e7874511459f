package daemon

import (
	"os"
	"runtime"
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

// leastThreads is enough for the workers that read large letters and write long answers to be busy, with one to
// spare.
const leastThreads = 8

// shareProcessors leaves it to the system to share a small machine's few processors. Go would let each
// long job run for 10 ms at a time, and an ordinary letter would wait that long at each of its many steps.
func shareProcessors() {
	if os.Getenv("GOMAXPROCS") == "" && runtime.GOMAXPROCS(0) < leastThreads {
		runtime.GOMAXPROCS(leastThreads)
	}
}
