package standings

import (
	"fmt"
	"maps"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Correct puts a game's result in place of the one that it had, and works out every rating again.
// It tells those of the game's players whose ratings have changed. It does nothing for a game that was never scored here.
func Correct(tx *clubtx.Tx, corrected store.Result) error {
	all, err := tx.Store.Results().After(0)
	if err != nil {
		return fmt.Errorf("reading the results: %w", err)
	}
	i := slices.IndexFunc(all, func(r store.Result) bool { return r.Game == corrected.Game })
	if i < 0 {
		return nil
	}
	corrected.Number = all[i].Number
	corrected.At = all[i].At
	pools := []string{corrected.Pool, store.Overall}
	before := map[store.MemberID][]templates.RatingChange{}
	for _, f := range slices.Concat(all[i].Rated(), corrected.Rated()) {
		before[f.Member] = nil
		for _, pool := range pools {
			change := templates.RatingChange{Title: tx.Catalog.Title(pool), Before: Shown(tx, Rating(tx, pool, f.Member))}
			before[f.Member] = append(before[f.Member], change)
		}
	}
	if err := replaceAndRecompute(tx, corrected); err != nil {
		return err
	}
	for _, id := range slices.Sorted(maps.Keys(before)) {
		changes := before[id]
		for i, pool := range pools {
			changes[i].After = Shown(tx, Rating(tx, pool, id))
		}
		if changes[0].After.Value != changes[0].Before.Value && !tx.HasLeft(id) {
			tx.Tell(templates.Note{Kind: templates.NoteRated, Game: corrected.Game, Changes: changes, Number: tx.Policy.Established}, id)
		}
	}
	return nil
}

func replaceAndRecompute(tx *clubtx.Tx, results ...store.Result) error {
	for _, result := range results {
		if err := tx.Store.Results().Replace(result); err != nil {
			return fmt.Errorf("storing a corrected result: %w", err)
		}
	}
	return Recompute(tx.Store)
}

// CorrectBrought changes the rating that a member brought from another club in one of some pools, and
// works out every rating again. It returns that rating as it was. An overall one that was copied from it follows it.
func CorrectBrought(tx *clubtx.Tx, member store.Member, meant func(pool string) bool, value float64) (store.Rating, error) {
	all, err := tx.Store.Results().After(0)
	if err != nil {
		return store.Rating{}, fmt.Errorf("reading the results: %w", err)
	}
	brought := map[string]store.Result{}
	for _, r := range all {
		if r.Brought != nil && (r.Brought.Member == member.ID || tx.Member(r.Brought.Member).Into == member.ID) {
			brought[r.Pool] = r
		}
	}
	pools := slices.DeleteFunc(slices.Sorted(maps.Keys(brought)), func(pool string) bool { return !meant(pool) })
	if len(pools) > 1 && pools[0] == store.Overall {
		pools = pools[1:]
	}
	if len(pools) == 0 {
		return store.Rating{}, command.Wrong("%s came with no such rating. One that was earned here changes only if a result is corrected.", member.PublicName())
	}
	if len(pools) > 1 {
		return store.Rating{}, command.Wrong("%s came with ratings in several games, so name one after their name.", member.PublicName())
	}
	result := brought[pools[0]]
	old := *result.Brought
	changed := []store.Result{result}
	if overall := brought[store.Overall]; overall.Number == result.Number+1 && overall.Brought.Value == old.Value {
		changed = append(changed, overall)
	}
	for _, r := range changed {
		r.Brought.Value = value
	}
	return old, replaceAndRecompute(tx, changed...)
}

// Corrections lists all that masters have made, newest first.
func Corrections(tx *clubtx.Tx) (shown []templates.Correction, err error) {
	all, err := tx.Store.Corrections().All()
	if err != nil {
		return nil, fmt.Errorf("reading the corrections: %w", err)
	}
	for _, c := range slices.Backward(all) {
		shown = append(shown, templates.Correction{
			At: c.At.In(tx.Policy.Zone), Kind: string(c.Kind), Master: tx.NameOf(c.Master), Title: tx.Catalog.Title(c.Pool),
			Game: c.Game, Summary: c.Summary, Member: tx.NameOf(c.Member), From: c.From, To: c.To,
		})
	}
	return shown, nil
}
