package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"strings"
	"time"

	"github.com/induna/induna/store/internal/boltfile"
)

// key ends each part with a zero, so that a key's first parts are a prefix of no other's.
func key(parts ...string) []byte {
	var k []byte
	for _, part := range parts {
		k = append(append(k, part...), 0)
	}
	return k
}

// firstPart returns the first of the parts that a key was made from.
func firstPart(k []byte) string {
	part, _, _ := bytes.Cut(k, []byte{0})
	return string(part)
}

// numbered appends a number to a prefix, so that the keys sort in order of number.
func numbered(prefix []byte, n uint64) []byte { return binary.BigEndian.AppendUint64(prefix, n) }

func timeKey(at time.Time) []byte { return numbered(nil, uint64(at.UnixNano())) }

// addressKey is the same for an address in any letter case.
func addressKey(address string) []byte { return key(strings.ToLower(address)) }

// gameKey is the same for a game's name in any letter case.
func gameKey(name string, more ...string) []byte {
	return key(append([]string{strings.ToLower(name)}, more...)...)
}

// describe names a record for an error message, without showing a key that may be a secret.
func describe(name bucket, k []byte) string {
	if name.isKeyedByGame() {
		return fmt.Sprintf("a record of the game %.40q, in %s,", firstPart(k), name)
	}
	return fmt.Sprintf("a record in %s", name)
}

// put stores a record. The logbook is not told: see putRow.
func put[T any](tx *Tx, name bucket, k []byte, value T) error {
	data, err := marshal(&value)
	if err != nil {
		return fmt.Errorf("%s cannot be encoded: %w", describe(name, k), err)
	}
	if name.isCompressed() {
		data = compress(data)
	}
	return tx.bucket(name).put(k, data)
}

// get returns a record, or ErrNotFound.
func get[T any](tx *Tx, name bucket, k []byte) (T, error) {
	stored := tx.bucket(name).get(k)
	if stored == nil {
		return *new(T), ErrNotFound
	}
	return decode[T](tx, name, k, stored)
}

// optional turns ErrNotFound into the zero value.
func optional[T any](value T, err error) (T, error) {
	if errors.Is(err, ErrNotFound) {
		return value, nil
	}
	return value, err
}

// decode turns stored bytes into a record. It fails the whole store if they do not match their checksum.
func decode[T any](tx *Tx, name bucket, k, stored []byte) (value T, err error) {
	defer tx.noteRead(len(stored))
	data, ok := verify(name, k, stored)
	if !ok {
		return value, tx.store.fail(describe(name, k) + " fails its checksum")
	}
	if name.isCompressed() {
		data, err = decompress(data)
	}
	if err == nil {
		err = unmarshal(data, &value)
	}
	if err != nil {
		return value, fmt.Errorf("%s cannot be read: %w", describe(name, k), err)
	}
	return value, nil
}

// each calls a function for the records whose keys have a prefix, in order of key, until it returns an error.
func each[T any](tx *Tx, name bucket, prefix []byte, do func(k []byte, value T) error) error {
	for k, stored := range tx.bucket(name).withPrefix(prefix) {
		value, err := decode[T](tx, name, k, stored)
		if err != nil {
			return err
		}
		if err := do(k, value); err != nil {
			return err
		}
	}
	return nil
}

// scan returns every record whose key has a prefix, in order of key.
func scan[T any](tx *Tx, name bucket, prefix []byte) ([]T, error) {
	return decodeAll[T](tx, name, tx.bucket(name).withPrefix(prefix))
}

// scanFrom returns every record from a key on.
func scanFrom[T any](tx *Tx, name bucket, first []byte) ([]T, error) {
	return decodeAll[T](tx, name, tx.bucket(name).from(first))
}

func decodeAll[T any](tx *Tx, name bucket, records iter.Seq2[[]byte, []byte]) ([]T, error) {
	var values []T
	for k, stored := range records {
		value, err := decode[T](tx, name, k, stored)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

// firstFew returns the first records whose keys have a prefix, up to a limit.
func firstFew[T any](tx *Tx, name bucket, prefix []byte, limit int) ([]T, error) {
	var values []T
	for k, stored := range tx.bucket(name).withPrefix(prefix) {
		if len(values) >= limit {
			break
		}
		value, err := decode[T](tx, name, k, stored)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

// first returns the first record whose key has a prefix, or ErrNotFound.
func first[T any](tx *Tx, name bucket, prefix []byte) (T, error) {
	for k, stored := range tx.bucket(name).withPrefix(prefix) {
		return decode[T](tx, name, k, stored)
	}
	return *new(T), ErrNotFound
}

// deleteWhere deletes those records under a prefix that a test picks. The logbook is not told.
func deleteWhere[T any](tx *Tx, name bucket, prefix []byte, pick func(k []byte, value T) bool) error {
	var picked [][]byte
	err := each(tx, name, prefix, func(k []byte, value T) error {
		if pick(k, value) {
			picked = append(picked, bytes.Clone(k))
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, k := range picked {
		if err := tx.deleteWithFiles(name, k); err != nil {
			return err
		}
	}
	return nil
}

const (
	// maxResident is how much may be read before the file's pages are released from the process's memory.
	maxResident = 8 << 20
	// minRead is what a small record counts for, since the system maps the pages around it too.
	minRead = 16 << 10
)

// noteRead counts a value that has been read. Without it, an export of large files would keep all of them resident.
func (tx *Tx) noteRead(size int) {
	s := tx.store
	if s.bytesRead.Add(int64(max(size, minRead))) < maxResident {
		return
	}
	s.bytesRead.Store(0)
	boltfile.Release(tx.tx)
}
