// Package standings keeps the club's results and the ratings that follow from them, and ranks the members.
//
// The results are the record. Every rating can be worked out again from them, by the arithmetic in package rating.
package standings

import (
	"cmp"
	"fmt"
	"math"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/rating"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// usualIssue is the time between issues of the standings in a club with no newsletter.
const usualIssue = 30 * clock.Day

// Rating is a member's in a pool. A damaged one has already failed the transaction.
func Rating(tx *clubtx.Tx, pool string, id store.MemberID) store.Rating {
	if r, err := tx.Store.Ratings().Get(pool, id); err == nil {
		return r
	}
	return rating.New(pool, id)
}

// Shown is a rating as templates take it.
func Shown(tx *clubtx.Tx, r store.Rating) templates.Rating {
	return templates.Rating{
		Value: int(math.Round(r.Value)), Deviation: int(math.Round(r.Deviation)), Provisional: r.Games < tx.Policy.Established,
		Games: r.Games, Won: r.Won, Drawn: r.Drawn, Lost: r.Lost,
	}
}

// CheckFloor refuses a sender whose rating in a pool is too low.
func CheckFloor(tx *clubtx.Tx, pool string, floor int) error {
	own := Shown(tx, Rating(tx, pool, tx.Sender.ID)).Value
	if own < floor {
		return command.Wrong("That is for players rated %d or more in %s, and your rating is %d.", floor, tx.Catalog.Title(pool), own)
	}
	return nil
}

// Record keeps a result, and tells those whose ratings it changes.
func Record(tx *clubtx.Tx, result store.Result) error {
	if err := tx.Store.Results().Add(result); err != nil {
		return fmt.Errorf("storing a result: %w", err)
	}
	if err := ScheduleIssue(tx); err != nil {
		return err
	}
	present := func(pool string, id store.MemberID) store.Rating { return Rating(tx, pool, id) }
	changes := map[store.MemberID][]templates.RatingChange{}
	for _, r := range rating.After(result, present) {
		change := templates.RatingChange{Title: tx.Catalog.Title(r.Pool), Before: Shown(tx, present(r.Pool, r.Member)), After: Shown(tx, r)}
		changes[r.Member] = append(changes[r.Member], change)
		if err := tx.Store.Ratings().Put(r); err != nil {
			return fmt.Errorf("storing the rating of player %d: %w", r.Member, err)
		}
	}
	for _, f := range result.Finishes {
		if changes[f.Member] != nil {
			tx.Tell(templates.Note{Kind: templates.NoteRated, Game: result.Game, Changes: changes[f.Member], Number: tx.Policy.Established}, f.Member)
		}
	}
	return nil
}

// ScheduleIssue sees that the next issue of the standings is due, and no later than the club's settings say.
func ScheduleIssue(tx *clubtx.Tx) error {
	due := tx.Now.Add(cmp.Or(tx.Policy.Newsletter, usualIssue))
	timer, err := tx.Store.Timers().Get(store.NewsletterTimer, "")
	if err != nil {
		return fmt.Errorf("reading when the next issue is due: %w", err)
	}
	if !timer.At.IsZero() && !timer.At.After(due) {
		return nil
	}
	return tx.Store.Timers().Set(store.Timer{At: due, Kind: store.NewsletterTimer})
}

// storedAndDue returns the ratings as they are stored, and as the results give them.
func storedAndDue(tx *store.Tx) (stored, due []store.Rating, err error) {
	results, err := Results(tx)
	if err != nil {
		return nil, nil, err
	}
	stored, err = tx.Ratings().All()
	if err != nil {
		return nil, nil, fmt.Errorf("reading the ratings: %w", err)
	}
	return stored, rating.Recompute(results), nil
}

// CheckRatings reports the first rating that does not follow from the results.
func CheckRatings(tx *store.Tx) error {
	stored, due, err := storedAndDue(tx)
	if err != nil {
		return err
	}
	wrong := func(r store.Rating) error {
		return fmt.Errorf("the rating of player %d does not follow from the results; to mend it, run: `induna standings --recompute`", r.Member)
	}
	for i, r := range due {
		if i >= len(stored) || !rating.Same(r, stored[i]) {
			return wrong(r)
		}
	}
	if len(stored) > len(due) {
		return wrong(stored[len(due)])
	}
	return nil
}

// Recompute replaces every rating with what the results give.
func Recompute(tx *store.Tx) error {
	stored, due, err := storedAndDue(tx)
	if err != nil {
		return err
	}
	// Only those that change are written, since the logbook has each.
	type key struct {
		pool   string
		member store.MemberID
	}
	unexplained := map[key]store.Rating{}
	for _, r := range stored {
		unexplained[key{r.Pool, r.Member}] = r
	}
	for _, r := range due {
		old := unexplained[key{r.Pool, r.Member}]
		delete(unexplained, key{r.Pool, r.Member})
		if old == r {
			continue
		}
		if err := tx.Ratings().Put(r); err != nil {
			return fmt.Errorf("storing the rating of player %d: %w", r.Member, err)
		}
	}
	for _, r := range unexplained {
		if err := tx.Ratings().Delete(r); err != nil {
			return fmt.Errorf("deleting the rating of player %d: %w", r.Member, err)
		}
	}
	return nil
}
