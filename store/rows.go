package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/engine"
)

// Row is one record of the club's own tables as it was written, for the logbook.
// Games are logged as the acts that changed them, and all else as rows.
type Row struct {
	Table string `json:"table"`
	Key   []byte `json:"key"`
	// Value is absent if the record was deleted.
	Value json.RawMessage `json:"value,omitempty"`
	// Files are those of a slip, which are kept apart from it.
	Files []engine.File `json:"files,omitempty"`
}

func putRow[T any](tx *Tx, name bucket, k []byte, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return tx.write(Row{Table: string(name), Key: k, Value: data})
}

func (tx *Tx) dropRow(name bucket, k []byte) error { return tx.write(Row{Table: string(name), Key: k}) }

func (tx *Tx) write(r Row) error {
	tx.rows = append(tx.rows, r)
	return tx.apply(r)
}

func (tx *Tx) apply(r Row) error {
	name := bucket(r.Table)
	switch {
	case !slices.Contains(buckets, name):
		return fmt.Errorf("the logbook has a table of %s, from a newer Induna", name)
	case r.Value == nil:
		return tx.drop(name, r.Key)
	case name == slipsBucket:
		if err := tx.attach(recordHolder(name, r.Key), r.Files); err != nil {
			return err
		}
	}
	return put(tx, name, r.Key, r.Value)
}

// count returns the next of a series of numbers, from 1.
func (tx *Tx) count(series string) (int, error) {
	n, err := optional(get[int](tx, clubBucket, key("count", series)))
	return n + 1, errors.Join(err, putRow(tx, clubBucket, key("count", series), n+1))
}

// AddRows tells the logbook of the rows that the transaction has written so far.
func (self Logbook) AddRows(now time.Time) error {
	rows := self.tx.rows
	self.tx.rows = nil
	if rows == nil {
		return nil
	}
	return self.tx.Logbook().Add(LogLine{At: now.UTC(), Rows: rows})
}

// ReplayRows writes the rows of those lines that a restored copy has not had. The lines must be in order.
func (self Backups) ReplayRows(lines []LogLine) error {
	had, err := optional(get[Place](self.tx, clubBucket, key("rows")))
	for _, line := range lines {
		if line.Compare(had) <= 0 {
			continue
		}
		for _, r := range line.Rows {
			err = errors.Join(err, self.tx.apply(r))
		}
		had = line.Place
	}
	if err != nil {
		return err
	}
	if err := self.tx.Reindex(); err != nil {
		return err
	}
	return put(self.tx, clubBucket, key("rows"), had)
}
