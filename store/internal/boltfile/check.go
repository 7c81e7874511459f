package boltfile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"os"
	"os/exec"
	"strings"

	bolt "go.etcd.io/bbolt"
)

// Depth is how much of a file is checked.
type Depth string

const (
	// Quick covers the file's length, its headers and its list of free pages, which are all that opening it reads.
	Quick Depth = "quick"
	// Thorough covers every page too.
	Thorough Depth = "thorough"
)

// Check returns Damage if a file's structure is unsound, and ErrLocked if it is open for writing.
func Check(path string, depth Depth) error {
	// The lock keeps writers out until the child process has finished.
	file, err := Open(path, bolt.Options{ReadOnly: true})
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	err = file.View(func(tx *bolt.Tx) error {
		if file.Opened.Size() < tx.Size() {
			return Damage(fmt.Sprintf("it is cut short, at %d of %d bytes", file.Opened.Size(), tx.Size()))
		}
		return CheckHeaders(path, tx)
	})
	if err != nil {
		return err
	}
	return checkInChild(path, depth)
}

// CheckHeaders tries the checksums of the two headers of a transaction's file. No change may be under way.
//
// If the newer header is damaged, bbolt uses the older, and so drops the last transaction without
// a word. It offers no way to ask, which is why this one piece of its format is known here.
func CheckHeaders(path string, tx *bolt.Tx) error {
	// A header is 56 bytes and their FNV-1a hash, 16 bytes into each of the first two pages.
	const (
		offset = 16
		size   = 56
	)
	raw, err := os.Open(path)
	if err != nil {
		return err
	}
	defer raw.Close() //nolint:errcheck // It was only read.
	for page := range 2 {
		header := make([]byte, size+8)
		if _, err := raw.ReadAt(header, int64(page*tx.DB().Info().PageSize+offset)); err != nil {
			return Damage("its header cannot be read: " + err.Error())
		}
		hash := fnv.New64a()
		hash.Write(header[:size])
		if hash.Sum64() != binary.NativeEndian.Uint64(header[size:]) {
			return Damage("one of its two headers fails its checksum, so its last change may be lost")
		}
	}
	return nil
}

// checkInChild runs this program again, as described in child.go. A child that could not
// be started, or that was killed, has shown nothing about the file, so that is not Damage.
func checkInChild(path string, depth Depth) error {
	program, err := ownProgram()
	if err != nil {
		return fmt.Errorf("finding the program that checks it: %w", err)
	}
	var output bytes.Buffer
	child := exec.Command(program)
	child.Stderr = &output
	child.Env = append(os.Environ(), fileVariable+"="+path, depthVariable+"="+string(depth), "GOTRACEBACK=single")
	finding, err := child.Output()
	switch child.ProcessState.ExitCode() {
	case exitSound:
		return nil
	case exitDamaged:
		return Damage(finding)
	case exitCrashed:
		if strings.Contains(output.String(), boltModule) {
			return unreadable
		}
	}
	reason, _, _ := strings.Cut(output.String(), "\n")
	return fmt.Errorf("the process that checks it did not finish: %s", cmp.Or(reason, fmt.Sprint(err)))
}
