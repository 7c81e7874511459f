package boltfile

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"time"

	bolt "go.etcd.io/bbolt"
)

// A program that is started with these variables set checks that file and exits, and never reaches its main.
const (
	fileVariable  = "INDUNA_INTERNAL_CHECK_FILE"
	depthVariable = "INDUNA_INTERNAL_CHECK_DEPTH"
)

// These are the child's exit codes. None is 0, so another program cannot pass a file by accident.
const (
	exitFailed = 1
	// exitCrashed is the Go runtime's code for a fatal error.
	exitCrashed = 2
	exitSound   = 10
	// exitDamaged comes with the finding on standard output.
	exitDamaged = 11
)

// The child starts here, and not in main, so that every program and test that opens a database can check one.
func init() {
	if path := os.Getenv(fileVariable); path != "" {
		exit(Guard(func() error { return walk(path, Depth(os.Getenv(depthVariable))) }))
	}
}

func exit(err error) {
	if damage, ok := errors.AsType[Damage](err); ok {
		fmt.Print(damage)
		os.Exit(exitDamaged)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitFailed)
	}
	os.Exit(exitSound)
}

// walk leaves the file open, since bbolt's check may still be reading it when the process exits.
func walk(path string, depth Depth) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	go limitMemory(info.Size())
	file, err := Open(path, bolt.Options{ReadOnly: true, PreLoadFreelist: true})
	if err != nil || depth == Quick {
		return err
	}
	tx, err := file.Begin(false)
	if err != nil {
		return err
	}
	file.ReleaseRegularly()
	if finding := <-tx.Check(); finding != nil {
		return badPage(finding)
	}
	return walkBucket(tx.Cursor().Bucket())
}

// walkBucket looks up every key, because bbolt's check passes over the small buckets that have no page of their own.
func walkBucket(bucket *bolt.Bucket) error {
	finder := bucket.Cursor()
	return bucket.ForEach(func(key, value []byte) error {
		if found, _ := finder.Seek(key); !bytes.Equal(found, key) {
			return badPage("its keys are out of order")
		}
		if value != nil {
			return nil
		}
		if inner := bucket.Bucket(key); inner != nil {
			return walkBucket(inner)
		}
		return nil
	})
}

// limitMemory ends the process once it has far more memory than a sound file could need.
// That is also the limit on time, since each of bbolt's ways to loop takes more at every turn.
func limitMemory(fileSize int64) {
	limit := uint64(64<<20 + fileSize/8)
	debug.SetGCPercent(100)
	var stats runtime.MemStats
	for range time.Tick(20 * time.Millisecond) {
		runtime.ReadMemStats(&stats)
		if stats.HeapAlloc+stats.StackInuse > limit {
			exit(badPage("it leads round in a loop, or past the end of the file"))
		}
	}
}
