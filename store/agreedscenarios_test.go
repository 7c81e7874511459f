package store

import (
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestGamesAgreedUnderFormat1KeepTheirScenario(t *testing.T) {
	file := filepath.Join(t.TempDir(), "db")
	s, err := Open(file, time.Time{})
	must(t, err)
	must(t, s.Update(func(tx *Tx) error {
		must(t, tx.OffersTable().Put(Offer{Number: 1, GameSpec: GameSpec{Rules: "zuluwar"}, Sides: ByBid}))
		must(t, tx.OffersTable().Put(Offer{Number: 2, GameSpec: GameSpec{Rules: "zuluwar", Scenario: "balanced"}}))
		must(t, tx.OffersTable().Put(Offer{Number: 3, GameSpec: GameSpec{Rules: "diplomacy"}}))
		must(t, tx.OffersTable().Put(Offer{Number: 4, GameSpec: GameSpec{Rules: "zuluwar"}, Vacancy: &SeatRef{Game: "g", Role: "zulu"}}))
		must(t, tx.TournamentsTable().Put(Tournament{Name: "Spring", GameSpec: GameSpec{Rules: "zuluwar"}}))
		return put(tx, clubBucket, key("format"), 1)
	}))
	must(t, s.Close())

	s, err = Open(file, time.Time{})
	must(t, err)
	defer func() { must(t, s.Close()) }()
	var scenarios []string
	must(t, s.View(func(tx *Tx) error {
		offers, err := tx.OffersTable().All()
		must(t, err)
		for _, offer := range offers {
			scenarios = append(scenarios, offer.Scenario)
		}
		tournament, err := tx.TournamentsTable().Get("Spring")
		scenarios = append(scenarios, tournament.Scenario)
		return err
	}))
	if want := []string{"1879", "balanced", "", "", "1879"}; !slices.Equal(scenarios, want) {
		t.Errorf("the scenarios are %q, want %q", scenarios, want)
	}
}
