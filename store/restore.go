package store

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"time"
)

var (
	restoredKey = key("restored")
	// replayedKey holds the position of the last line whose rows a copy has.
	replayedKey = key("rows")
)

// Backups stores what a database knows of backups: whether it is one, and how far it has caught up with the logbook.
type Backups struct{ tx *Tx }

// Backups gives access to what is known of backups.
func (tx *Tx) Backups() Backups { return Backups{tx} }

// RestoredAsOf returns the time as of which the database is a copy, or the zero time
// if it is none or has since caught up.
func (b Backups) RestoredAsOf() (time.Time, error) {
	return optional(get[time.Time](b.tx, clubBucket, restoredKey))
}

// markRestored notes that the database is a copy. An earlier mark stands.
func (b Backups) markRestored(asOf time.Time) error {
	earlier, err := b.RestoredAsOf()
	if err != nil || !earlier.IsZero() {
		return err
	}
	last, err := b.tx.Logbook().LastPosition()
	if err != nil {
		return err
	}
	if err := put(b.tx, clubBucket, replayedKey, last); err != nil {
		return err
	}
	return put(b.tx, clubBucket, restoredKey, asOf.UTC())
}

// MarkCopy marks a copy that Backup did not make, as of the last time that it is known to have been up to date.
func (s *Store) MarkCopy() error {
	return s.Update(func(tx *Tx) error {
		deleted, err := tx.Logbook().lastDeleted()
		if err != nil {
			return err
		}
		return tx.Backups().markRestored(cmp.Or(deleted.At, s.club.Founded))
	})
}

// CompareWith marks the database as a copy if a line from its logbook is one that
// it never wrote. That finds an old copy, however it was put in place.
func (s *Store) CompareWith(line LogLine) error {
	var wrote bool
	err := s.View(func(tx *Tx) (err error) {
		wrote, err = tx.Logbook().wrote(line)
		return err
	})
	if err != nil || wrote {
		return err
	}
	return s.MarkCopy()
}

// ReplayRows writes the rows of those lines that a restored copy has not had. The lines must be in order.
func (b Backups) ReplayRows(lines []LogLine) error {
	replayed, err := optional(get[Place](b.tx, clubBucket, replayedKey))
	if err != nil {
		return err
	}
	for _, line := range lines {
		if line.Compare(replayed) <= 0 {
			continue
		}
		for _, row := range line.Rows {
			if err := b.tx.applyRow(row); err != nil {
				return err
			}
		}
		replayed = line.Place
	}
	if err := b.tx.Reindex(); err != nil {
		return err
	}
	return put(b.tx, clubBucket, replayedKey, replayed)
}

// MarkCaughtUp takes away the mark of a copy, and logs a line so that the logbook ends in the present era.
func (b Backups) MarkCaughtUp(now time.Time) error {
	if err := b.tx.bucket(clubBucket).delete(restoredKey); err != nil {
		return err
	}
	return b.tx.Logbook().Add(LogLine{At: now.UTC()})
}

// LastByHand returns when the host last took a backup by hand, or the zero time.
func (b Backups) LastByHand() (time.Time, error) {
	return optional(get[time.Time](b.tx, clubBucket, key("backup by hand")))
}

// PutLastByHand records when the host took a backup by hand.
func (b Backups) PutLastByHand(made time.Time) error {
	return put(b.tx, clubBucket, key("backup by hand"), made.UTC())
}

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
func (o *LogbookOutline) Add(lines []LogLine) {
	for _, line := range lines {
		o.lines = append(o.lines, LogLine{Place: line.Place, At: line.At})
		for _, row := range line.Rows {
			var horizon time.Time
			isHorizon := row.Table == string(clubBucket) && bytes.Equal(row.Key, horizonKey)
			if isHorizon && json.Unmarshal(row.Value, &horizon) == nil && horizon.After(o.horizon) {
				o.horizon = horizon
			}
		}
	}
}

// FindGap compares a restored copy with the logbook. It returns nil if the logbook
// goes on from where the copy ends, or lacks only what was never pruned.
func (b Backups) FindGap(outline *LogbookOutline) (*Gap, error) {
	known, err := b.RestoredAsOf()
	if err != nil {
		return nil, err
	}
	last, err := optional(get[Place](b.tx, clubBucket, replayedKey))
	if err != nil {
		return nil, err
	}
	slices.SortFunc(outline.lines, func(x, y LogLine) int { return x.Compare(y.Place) })
	joined := false
	for _, line := range outline.lines {
		if line.Compare(last) <= 0 {
			joined = joined || line.Place == last
			continue
		}
		isNext := line.Era == last.Era && line.Number == last.Number+1
		// A restore starts an era at any number, so that follows on only from a line which is there.
		startsEra := line.Era > last.Era && joined
		follows := isNext || startsEra
		if !follows && known.Before(outline.horizon) {
			return &Gap{From: known, Until: outline.horizon}, nil
		}
		last = line.Place
		known = line.At
		joined = true
	}
	return nil, nil
}

// Gap returns the gap that was stored, or nil.
func (b Backups) Gap() (*Gap, error) { return optional(get[*Gap](b.tx, clubBucket, key("gap"))) }

// PutGap keeps a gap for as long as the copy is catching up, which may take several tries.
func (b Backups) PutGap(gap Gap) error { return put(b.tx, clubBucket, key("gap"), gap) }

// DeleteGap is for when the host has been told of the gap.
func (b Backups) DeleteGap() error { return b.tx.bucket(clubBucket).delete(key("gap")) }
