package store

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/induna/induna/engine"
)

func TestGamesAgreedUnderFormat1KeepTheirScenario(t *testing.T) {
	file := filepath.Join(t.TempDir(), "db")
	s, err := Open(file, time.Time{})
	must(t, err)
	must(t, s.Update(func(tx *Tx) error {
		must(t, tx.Offers().Put(Offer{Number: 1, GameSpec: GameSpec{Rules: "zuluwar"}, Sides: ByBid}))
		must(t, tx.Offers().Put(Offer{Number: 2, GameSpec: GameSpec{Rules: "zuluwar", Scenario: "balanced"}}))
		must(t, tx.Offers().Put(Offer{Number: 3, GameSpec: GameSpec{Rules: "diplomacy"}}))
		must(t, tx.Offers().Put(Offer{Number: 4, GameSpec: GameSpec{Rules: "zuluwar"}, Vacancy: &SeatRef{Game: "g", Role: "zulu"}}))
		must(t, tx.Tournaments().Put(Tournament{Name: "Spring", GameSpec: GameSpec{Rules: "zuluwar"}}))
		return put(tx, clubBucket, key("format"), 1)
	}))
	must(t, s.Close())

	s, err = Open(file, time.Time{})
	must(t, err)
	defer func() { must(t, s.Close()) }()
	var scenarios []string
	must(t, s.View(func(tx *Tx) error {
		offers, err := tx.Offers().All()
		must(t, err)
		for _, offer := range offers {
			scenarios = append(scenarios, offer.Scenario)
		}
		tournament, err := tx.Tournaments().Get("Spring")
		scenarios = append(scenarios, tournament.Scenario)
		return err
	}))
	if want := []string{"1879", "balanced", "", "", "1879"}; !slices.Equal(scenarios, want) {
		t.Errorf("the scenarios are %q, want %q", scenarios, want)
	}
}

func TestFormat1sFilesAreMovedAndStillErasedFromItsCopy(t *testing.T) {
	database := filepath.Join(t.TempDir(), "db")
	old, err := openAs(database, founding, nil)
	must(t, err)
	files := []engine.File{noiseFile(100_000, 1), noiseFile(300, 2)}
	press := pressWith(files...)
	must(t, old.Update(func(tx *Tx) error {
		for _, file := range files {
			must(t, put(tx, pressBucket, format1FileKey("g", file.SHA256), blob{file.Data}))
		}
		must(t, tx.Press().Put("g", press.Light()))
		for _, name := range []bucket{filesBucket, piecesBucket, totalBucket} {
			must(t, tx.tx.DeleteBucket([]byte(name)))
		}
		return nil
	}))
	mustHave(t, old, "g", files[0])
	must(t, old.Close())

	s, err := Open(database, founding)
	must(t, err)
	defer s.Close()
	for _, file := range files {
		mustHave(t, s, "g", file)
	}
	must(t, s.View(func(tx *Tx) error {
		if left := tx.Files().ofFormat1(); left != nil {
			t.Errorf("%d files were not moved", len(left))
		}
		return nil
	}))
	kept := database + ".format-1"
	must(t, s.AmendCopy(kept, func(older *Store) error {
		return older.Update(func(tx *Tx) error { return tx.Press().Erase("g", press.Digest()) })
	}))
	if onDisk(t, kept, files[0]) {
		t.Error("the old database still has an erased file")
	}
}
