package store

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/store/internal/boltfile"
)

func TestABackupIsWholeAndKnowsItIsACopy(t *testing.T) {
	s := open(t)
	file := filepath.Join(t.TempDir(), "copy")
	done := make(chan error)
	go func() {
		var err error
		for n := 0; n < 40 && err == nil; n++ {
			err = s.Update(func(tx *Tx) error {
				if _, err := tx.Members().Enrol(strings.Repeat("a", n)+"@club.test", ""); err != nil {
					return err
				}
				return tx.Logbook().AddRows(founding)
			})
		}
		done <- err
	}()
	for range 5 {
		must(t, s.Backup(file, founding.Add(time.Hour)))
		backup, err := Open(file, founding)
		must(t, err)
		must(t, backup.View(func(tx *Tx) error {
			asOf, _ := tx.Backups().RestoredAsOf()
			last, _ := tx.Logbook().LastPosition()
			players, err := tx.Members().All()
			if !asOf.Equal(founding.Add(time.Hour)) || uint64(len(players)) != last.Number {
				t.Errorf("the copy, as of %s, has %d players and %d lines", asOf, len(players), last.Number)
			}
			return err
		}))
		must(t, backup.Close())
	}
	must(t, <-done)
	must(t, s.View(func(tx *Tx) error {
		asOf, err := tx.Backups().RestoredAsOf()
		if !asOf.IsZero() {
			t.Error("the original was marked")
		}
		return err
	}))
}

func TestChangesGoOnDuringALongRead(t *testing.T) {
	if boltfile.MappingFor(0) == 0 {
		t.Skip("on this system a file that grows must wait for its readers")
	}
	s := open(t)
	first := pressWith(noiseFile(100_000, 0))
	must(t, s.Update(func(tx *Tx) error { return tx.Press().Put("g", first) }))
	// If the reader kept writers out, or the mapping had to grow, this would never end.
	must(t, s.View(func(reader *Tx) error {
		done := make(chan error)
		go func() {
			done <- s.Update(func(tx *Tx) error {
				if err := tx.Press().Erase("g", first.Digest()); err != nil {
					return err
				}
				return tx.Press().Put("g", pressWith(noiseFile(300_000, 1)))
			})
		}()
		must(t, <-done)
		_, err := addUpChecksums(reader)
		return err
	}))
}
