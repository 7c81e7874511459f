package store

import (
	"bytes"
	"encoding/json"
	"slices"
	"time"
)

// Gap is a time after a backup of which nothing is known any more, since its logbook and letters have been pruned.
type Gap struct {
	From  time.Time `json:"from"`
	Until time.Time `json:"until"`
}

// LogbookOutline is what FindGap needs of a logbook's lines, which may come in any order and more than once.
type LogbookOutline struct {
	lines   []LogLine
	horizon time.Time
}

// Add takes note of some lines.
func (t *LogbookOutline) Add(lines []LogLine) {
	for _, line := range lines {
		t.lines = append(t.lines, LogLine{Place: line.Place, At: line.At})
		for _, row := range line.Rows {
			var horizon time.Time
			isHorizon := row.Table == string(clubBucket) && bytes.Equal(row.Key, horizonKey)
			if isHorizon && json.Unmarshal(row.Value, &horizon) == nil && horizon.After(t.horizon) {
				t.horizon = horizon
			}
		}
	}
}

// FindGap compares a restored copy with the logbook. It returns nil if that
// goes on from where the copy ends, or lacks only what was never pruned.
func (self Backups) FindGap(t *LogbookOutline) (*Gap, error) {
	known, err := self.tx.Backups().RestoredAsOf()
	if err != nil {
		return nil, err
	}
	last, err := optional(get[Place](self.tx, clubBucket, key("rows")))
	if err != nil {
		return nil, err
	}
	slices.SortFunc(t.lines, func(a, b LogLine) int { return a.Compare(b.Place) })
	joined := false
	for _, line := range t.lines {
		if line.Compare(last) <= 0 {
			joined = joined || line.Place == last
			continue
		}
		// A restore starts an era at any number, so that follows on only from a line which is there.
		follows := line.Era == last.Era && line.Number == last.Number+1 || line.Era > last.Era && joined
		if !follows && known.Before(t.horizon) {
			return &Gap{From: known, Until: t.horizon}, nil
		}
		last = line.Place
		known = line.At
		joined = true
	}
	return nil, nil
}

// Gap returns what PutGap was given, or nil.
func (self Backups) Gap() (*Gap, error) { return optional(get[*Gap](self.tx, clubBucket, key("gap"))) }

// PutGap keeps one for as long as the copy is catching up, which may take several tries.
func (self Backups) PutGap(gap Gap) error { return put(self.tx, clubBucket, key("gap"), gap) }

// DeleteGap is for when the host has been told of it.
func (self Backups) DeleteGap() error { return self.tx.bucket(clubBucket).Delete(key("gap")) }
