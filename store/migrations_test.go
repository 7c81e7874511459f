package store

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestMigrationsRunInOrderAllOrNone(t *testing.T) {
	file := filepath.Join(t.TempDir(), "db")
	s, err := Open(file, founding)
	must(t, err)
	must(t, s.Update(func(tx *Tx) error { return tx.Games().Put(Game{Name: "g"}) }))
	must(t, s.Close())
	rename := func(suffix string) migration {
		return func(tx *Tx) error {
			g, err := tx.Games().Get("g")
			must(t, err)
			g.Rules += suffix
			return tx.Games().Put(g)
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

	failing := func(*Tx) error { return errors.New("oops") }
	if _, err := rules(file, rename("a"), failing); err == nil || !strings.Contains(err.Error(), "oops") {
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
