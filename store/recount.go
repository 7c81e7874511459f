package store

import "slices"

// Counts says whether a rated finish counts as Won, Drew or Lost. That must agree with the rating, which
// compares it only with the other rated finishes: a substitute is not rated, and whoever left loses to all who stayed.
func (r Result) Counts(own Finish) Fate {
	var others []Fate
	for _, other := range r.Finishes {
		if other.Rated && other.Member != own.Member {
			others = append(others, other.Fate)
		}
	}
	switch {
	case len(others) > 0 && own.Fate > slices.Max(others):
		return Won
	case len(others) == 1 && own.Fate == others[0]:
		return Drew
	}
	return max(own.Fate, Lost)
}

// Count adds a game to those won, drawn or lost.
func (r *Rating) Count(fate Fate) {
	switch fate {
	case Won:
		r.Won++
	case Drew:
		r.Drawn++
	default:
		r.Lost++
	}
}

// Recount works out again how many games each rating has won, drawn and lost.
// Format 1 counted a loss for someone whose opponent left, if the substitute won.
func (self Ratings) Recount() error {
	results, err := self.tx.ResultsTable().After(0)
	if err != nil {
		return err
	}
	ratings, err := self.tx.RatingsTable().All()
	if err != nil {
		return err
	}
	counts := countResults(results)
	for _, stored := range ratings {
		counted := counts[string(stored.key())]
		mended := stored
		mended.Won = counted.Won
		mended.Drawn = counted.Drawn
		mended.Lost = counted.Lost
		if mended == stored {
			continue
		}
		if err := put(self.tx, ratingsBucket, mended.key(), mended); err != nil {
			return err
		}
	}
	return nil
}

// countResults returns the counts by the key of each rating.
func countResults(results []Result) map[string]Rating {
	counts := map[string]Rating{}
	for _, result := range results {
		if result.Brought != nil {
			counts[string(result.Brought.key())] = *result.Brought
		}
		for _, finish := range result.Rated() {
			for _, pool := range []string{result.Pool, Overall} {
				k := string(Rating{Pool: pool, Member: finish.Member}.key())
				rating := counts[k]
				rating.Count(result.Counts(finish))
				counts[k] = rating
			}
		}
	}
	return counts
}

// Rated lists the finishes that change ratings. It takes two.
func (r Result) Rated() []Finish {
	rated := slices.DeleteFunc(slices.Clone(r.Finishes), func(f Finish) bool { return !f.Rated })
	if len(rated) < 2 {
		return nil
	}
	return rated
}
