// Package backups keeps a folder of copies of the database, and thins out the old ones.
package backups

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/induna/induna/store"
	"github.com/induna/induna/store/atomicfile"
)

// Plan says where a club keeps its backups, how often it makes one, and how many it keeps.
type Plan struct {
	Folder string
	Every  time.Duration
	// Keep is how many of the newest are kept, and Months for how many months one
	// more is. With a Keep of 0, none is made.
	Keep, Months int
}

const layout = "induna-2006-01-02-150405.db"

// File is where the backup made at a time is.
func (p Plan) File(made time.Time) string { return filepath.Join(p.Folder, made.UTC().Format(layout)) }

// Made lists when each backup in the folder was made, oldest first. Files with other names are not ours.
func (p Plan) Made() ([]time.Time, error) {
	entries, err := os.ReadDir(p.Folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var times []time.Time
	for _, entry := range entries {
		if made, err := time.Parse(layout, entry.Name()); err == nil {
			times = append(times, made)
		}
	}
	return times, nil
}

// Round makes a backup if one is due, and then deletes those that the plan no longer keeps.
// It returns the file, if it made one, and when the next is due.
func (p Plan) Round(db *store.Store, now time.Time) (file string, next time.Time, err error) {
	made, err := p.Made()
	if err != nil {
		return "", time.Time{}, err
	}
	// One dated ahead by a wrong clock must neither put off the next nor outlast it.
	made = slices.DeleteFunc(made, func(t time.Time) bool { return t.After(now) })
	if n := len(made); n > 0 && now.Sub(made[n-1]) < p.Every {
		return "", made[n-1].Add(p.Every), nil
	}
	if err := atomicfile.MkdirAll(p.Folder, 0o700); err != nil {
		return "", time.Time{}, err
	}
	if err := db.Backup(p.File(now), now); err != nil {
		return "", time.Time{}, err
	}
	made = slices.Compact(append(made, now.UTC().Truncate(time.Second)))
	var failures []error
	for _, old := range p.surplus(made, now) {
		failures = append(failures, os.Remove(p.File(old)))
	}
	return p.File(now), now.Add(p.Every), errors.Join(failures...)
}

// surplus lists the backups to delete, which are all but the newest few and the first of each recent month.
func (p Plan) surplus(made []time.Time, now time.Time) (surplus []time.Time) {
	month := func(t time.Time) int { return 12*t.UTC().Year() + int(t.UTC().Month()) }
	for i, t := range made[:max(0, len(made)-p.Keep)] {
		firstOfMonth := i == 0 || month(made[i-1]) != month(t)
		if !firstOfMonth || month(now)-month(t) >= p.Months {
			surplus = append(surplus, t)
		}
	}
	return surplus
}

// Oldest is as far back as the backups that the plan keeps would go, if none were ever missed.
func (p Plan) Oldest(now time.Time) time.Time {
	// Hundreds of years of them would overflow a Duration.
	const longest = 200 * 365 * 24 * time.Hour
	oldest := now.Add(-time.Duration(min(float64(p.Keep)*float64(p.Every), float64(longest))))
	if p.Keep == 0 || p.Months == 0 {
		return oldest
	}
	year, month, _ := now.UTC().Date()
	monthly := time.Date(year, month-time.Month(p.Months-1), 1, 0, 0, 0, 0, time.UTC)
	if monthly.Before(oldest) {
		return monthly
	}
	return oldest
}
