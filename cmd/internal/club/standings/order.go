package standings

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/induna/induna/store"
)

// Results returns all that the ratings follow from, in the order in which they count. The club's own are in the order in
// which they came, and each rated old game goes among them by its date. Two entries for one person count as one.
func Results(tx *store.Tx) ([]store.Result, error) {
	own, err := tx.Results().After(0)
	if err != nil {
		return nil, fmt.Errorf("reading the results: %w", err)
	}
	old, err := oldResults(tx)
	if err != nil {
		return nil, err
	}
	var all []store.Result
	for _, result := range own {
		for len(old) > 0 && !old[0].At.After(result.At) {
			all = append(all, old[0])
			old = old[1:]
		}
		all = append(all, result)
	}
	return underOwnNumbers(tx, append(all, old...))
}

// oldResults are in order of date. Those of one day are in the order in which they were imported.
func oldResults(tx *store.Tx) ([]store.Result, error) {
	games, err := tx.OldGames().Rated()
	if err != nil {
		return nil, fmt.Errorf("reading the rated old games: %w", err)
	}
	slices.SortFunc(games, func(a, b store.OldGame) int { return cmp.Or(a.Last.Compare(b.Last), cmp.Compare(a.Number, b.Number)) })
	var results []store.Result
	for _, g := range games {
		result := store.Result{At: g.Last.UTC(), Pool: g.Spec().Pool(), Game: g.Name, Summary: g.Status.Result.Summary}
		for _, seat := range g.Seats {
			if seat.Holders == nil {
				continue
			}
			// As in the club's own games, only whoever began in a seat is rated for it.
			finish := store.Finish{Member: seat.Holders[0].Member, Role: seat.Role, Fate: seat.Fate, Rated: true}
			if len(seat.Holders) > 1 {
				finish.Fate = store.Left
			}
			result.Finishes = append(result.Finishes, finish)
		}
		results = append(results, result)
	}
	return results, nil
}

// underOwnNumbers puts the results of merged entries down to the members whom those stand for.
func underOwnNumbers(tx *store.Tx, results []store.Result) ([]store.Result, error) {
	into, err := tx.Members().Mergers()
	if err != nil {
		return nil, fmt.Errorf("reading which members have been merged: %w", err)
	}
	if len(into) == 0 {
		return results, nil
	}
	type place struct {
		pool   string
		member store.MemberID
	}
	// ratedAs has the entry under which each member was first rated in each pool.
	ratedAs := map[place]store.MemberID{}
	var kept []store.Result
	for _, result := range results {
		if brought := result.Brought; brought != nil {
			entry := brought.Member
			brought.Member = cmp.Or(into[entry], entry)
			p := place{pool: brought.Pool, member: brought.Member}
			ratedAs[p] = cmp.Or(ratedAs[p], entry)
			// A rating that one entry brought must not wipe out what the other had earned.
			if ratedAs[p] != entry {
				continue
			}
		}
		for i, f := range result.Finishes {
			result.Finishes[i].Member = cmp.Or(into[f.Member], f.Member)
			for _, pool := range []string{result.Pool, store.Overall} {
				if p := (place{pool: pool, member: result.Finishes[i].Member}); f.Rated && result.Number > 0 {
					ratedAs[p] = cmp.Or(ratedAs[p], f.Member)
				}
			}
		}
		kept = append(kept, result)
	}
	return kept, nil
}
