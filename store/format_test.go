package store

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestMigrationsRunInOrderAllOrNone(t *testing.T) {
	file := filepath.Join(t.TempDir(), "db")
	s, err := Open(file, founding)
	must(t, err)
	must(t, errors.Join(s.Update(func(tx *Tx) error { return tx.Games().Put(Game{Name: "g"}) }), s.Close()))
	rename := func(suffix string) migration {
		return func(tx *Tx) error {
			g, err := tx.Games().Get("g")
			g.Rules += suffix
			return errors.Join(err, tx.Games().Put(g))
		}
	}
	rules := func(file string, more ...migration) (string, error) {
		s, err := openAs(file, founding, slices.Concat(migrations, more))
		if err != nil {
			return "", err
		}
		defer s.Close()
		var g Game
		err = s.View(func(tx *Tx) (err error) { g, err = tx.Games().Get("g"); return err })
		return g.Rules, err
	}

	if _, err := rules(file, rename("a"), func(*Tx) error { return errors.New("oops") }); err == nil || !strings.Contains(err.Error(), "oops") {
		t.Errorf("a failing step gave %v", err)
	}
	if got, err := rules(file); got != "" || err != nil {
		t.Errorf("a failed upgrade left %q, %v", got, err)
	}
	for range 2 {
		if got, err := rules(file, rename("a"), rename("b")); got != "ab" || err != nil {
			t.Errorf("got %q, %v", got, err)
		}
	}
	if got, err := rules(file, rename("a"), rename("b"), rename("c")); got != "abc" || err != nil {
		t.Errorf("one more step gave %q, %v", got, err)
	}
	if _, err := rules(file); err == nil || !strings.Contains(err.Error(), "newer Induna") {
		t.Errorf("the older program got %v", err)
	}
	kept, _ := filepath.Glob(file + ".format-*")
	if got, err := rules(kept[0]); got != "" || err != nil || len(kept) != 2 {
		t.Errorf("of %v, the first has %q, %v", kept, got, err)
	}
}

func TestABackupIsWholeAndKnowsItIsACopy(t *testing.T) {
	s, file := open(t), filepath.Join(t.TempDir(), "copy")
	done := make(chan error)
	go func() {
		var err error
		for n := 0; n < 40 && err == nil; n++ {
			err = s.Update(func(tx *Tx) error {
				_, err := tx.MembersTable().Enrol(strings.Repeat("a", n)+"@club.test", "")
				return errors.Join(err, tx.Logbook().AddRows(founding))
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
			players, err := tx.MembersTable().All()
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
