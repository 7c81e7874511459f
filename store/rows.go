package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
)

// Row is one record of the club's own tables as it was written, for the logbook.
// Games are logged as the acts that changed them, and all else as rows.
type Row struct {
	Table string `json:"table"`
	Key   []byte `json:"key"`
	// Value is absent if the record was deleted.
	Value json.RawMessage `json:"value,omitempty"`
	// Files are those of a pending confirmation, or the bytes of a bundle's block, which are kept apart from the record.
	Files []engine.File `json:"files,omitempty"`
}

// putRow is put for a record that the logbook must be told of.
func putRow[T any](tx *Tx, name bucket, k []byte, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("%s cannot be encoded: %w", describe(name, k), err)
	}
	return tx.writeRow(Row{Table: string(name), Key: k, Value: data})
}

// deleteRow deletes a record that the logbook must be told of.
func (tx *Tx) deleteRow(name bucket, k []byte) error {
	return tx.writeRow(Row{Table: string(name), Key: k})
}

func (tx *Tx) writeRow(r Row) error {
	tx.rows = append(tx.rows, r)
	return tx.applyRow(r)
}

func (tx *Tx) applyRow(r Row) error {
	name := bucket(r.Table)
	switch {
	case !slices.Contains(buckets, name):
		return fmt.Errorf("the logbook has a table of %s, from a newer Induna", name)
	case r.Value == nil:
		return tx.deleteWithFiles(name, r.Key)
	case name.holdsFiles():
		if err := tx.Files().attach(recordHolder(name, r.Key), r.Files); err != nil {
			return err
		}
	}
	return put(tx, name, r.Key, r.Value)
}

// repeatRows gives the logbook again those records under a prefix that a test picks.
func repeatRows[T any](tx *Tx, name bucket, prefix []byte, pick func(T) bool) error {
	return each(tx, name, prefix, func(k []byte, value T) error {
		if !pick(value) {
			return nil
		}
		data, err := json.Marshal(value)
		if err != nil {
			return fmt.Errorf("repeating a record of %s: %w", name, err)
		}
		tx.rows = append(tx.rows, Row{Table: string(name), Key: bytes.Clone(k), Value: data})
		return nil
	})
}

// nextNumber returns the next of a series of numbers, from 1.
func (tx *Tx) nextNumber(series string) (int, error) {
	k := key("count", series)
	last, err := optional(get[int](tx, clubBucket, k))
	if err != nil {
		return 0, err
	}
	if err := putRow(tx, clubBucket, k, last+1); err != nil {
		return 0, err
	}
	return last + 1, nil
}

func deleteRows(tx *Tx, name bucket, keys [][]byte) error {
	for _, k := range keys {
		if err := tx.deleteRow(name, k); err != nil {
			return err
		}
	}
	return nil
}
