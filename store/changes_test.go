package store

import (
	"errors"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestAFeedHasWhatWasCommittedWhileItWasOpen(t *testing.T) {
	s, err := Open(filepath.Join(t.TempDir(), "db"), time.Now())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	comment := func(game string, outcome error) {
		err := s.Update(func(tx *Tx) error { return errors.Join(tx.Comments().Put(Comment{Game: game}), outcome) })
		if !errors.Is(err, outcome) {
			t.Fatal(err)
		}
	}
	comment("before", nil)
	feed := s.OpenFeed()
	comment("undone", ErrNotFound)
	comment("Kept", nil)
	err = s.Update(func(tx *Tx) error {
		return errors.Join(
			tx.Members().Put(&Member{}), tx.Results().Add(Result{}), tx.Ratings().Put(Rating{Member: 1}), tx.Corrections().Add(Correction{}),
			tx.Tournaments().Put(Tournament{Name: "Cup"}), tx.OldGames().Put(OldGame{Name: "old", ContinuedAs: "Sequel"}),
		)
	})
	want := Changes{
		Games: map[string]bool{"kept": true, "old": true, "sequel": true}, Tournaments: map[string]bool{"cup": true},
		Members: map[MemberID]bool{1: true}, Results: map[int]bool{1: true}, OldGames: true, Ratings: true, Rankings: true,
	}
	if diff := cmp.Diff(want, feed.Take()); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
	feed.Close()
	comment("after", nil)
	if diff := cmp.Diff(*newChanges(), feed.Take()); diff != "" {
		t.Error(diff)
	}
}
