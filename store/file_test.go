package store

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestADamagedFileIsNamedAndLeftAlone(t *testing.T) {
	s := open(t)
	must(t, s.Update(func(tx *Tx) error { return tx.AddGame(Game{Name: "g"}) }))
	whole, err := os.ReadFile(s.db.Path())
	must(t, err)
	var used int64
	must(t, s.View(func(tx *Tx) error { used = tx.tx.Size(); return nil }))

	page := os.Getpagesize()
	for _, c := range []struct {
		content []byte
		want    string
	}{
		{nil, "is empty"},
		{[]byte("hello\n"), "does not start like a database"},
		{make([]byte, used), "does not start like a database"},
		{whole[:page], "too small"},
		{whole[:2*page], "is cut short"},
		{whole[:used-1], "is cut short"},
	} {
		file := filepath.Join(t.TempDir(), "db")
		must(t, os.WriteFile(file, c.content, 0o600))
		if _, err := Open(file, founding); err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), file) {
			t.Errorf("%d bytes: got %v, want %q", len(c.content), err, c.want)
		}
		if after, err := os.ReadFile(file); err != nil || !bytes.Equal(after, c.content) {
			t.Errorf("%d bytes: the file was changed (%v)", len(c.content), err)
		}
	}

	// What follows the last page is only room to grow.
	file := filepath.Join(t.TempDir(), "db")
	must(t, os.WriteFile(file, whole[:used], 0o600))
	must(t, CheckFile(file))
}

func TestProcessesMayRaceToFoundAClub(t *testing.T) {
	const racers = 4
	for range 10 {
		file, results := filepath.Join(t.TempDir(), "db"), make(chan error)
		for range racers {
			go func() {
				s, err := Open(file, time.Now())
				for errors.Is(err, ErrLocked) {
					s, err = Open(file, time.Now())
				}
				if err == nil {
					err = s.Close()
				}
				results <- err
			}()
		}
		for range racers {
			if err := <-results; err != nil {
				t.Error(err)
			}
		}
	}
}
