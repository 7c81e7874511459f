package store

import "fmt"

// nameAgreedScenarios is a part of the migration from format 1, when Zulu War with no
// scenario named meant 1879. Bids, split matches and tournaments that were agreed on that
// footing keep it, since another scenario would change what a side is worth.
func nameAgreedScenarios(tx *Tx) error {
	offers, err := tx.OffersTable().All()
	if err != nil {
		return fmt.Errorf("reading the offers: %w", err)
	}
	for _, offer := range offers {
		// A vacant seat is in a game that has pinned its scenario already.
		if offer.Vacancy != nil || !meant1879(offer.GameSpec) {
			continue
		}
		offer.Scenario = "1879"
		if err := put(tx, offersBucket, offerKey(offer.Number), offer); err != nil {
			return fmt.Errorf("naming the scenario of offer %d: %w", offer.Number, err)
		}
	}
	tournaments, err := tx.TournamentsTable().All()
	if err != nil {
		return fmt.Errorf("reading the tournaments: %w", err)
	}
	for _, tournament := range tournaments {
		if !meant1879(tournament.GameSpec) {
			continue
		}
		tournament.Scenario = "1879"
		if err := put(tx, tournamentsBucket, gameKey(tournament.Name), tournament); err != nil {
			return fmt.Errorf("naming the scenario of the tournament %s: %w", tournament.Name, err)
		}
	}
	return nil
}

func meant1879(b GameSpec) bool { return b.Rules == "zuluwar" && b.Scenario == "" }
