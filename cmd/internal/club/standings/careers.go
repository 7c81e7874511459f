package standings

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/rating"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Careers has every rating that each member has had. It is worked out from the results, and is not stored.
type Careers struct {
	pools map[store.MemberID]map[string]*career
	// last is the result that was counted last, and number that of the newest of the club's own.
	last   store.Result
	number int
}

// career is one member's in one pool.
type career struct {
	present        store.Rating
	ratings, years []int
}

// ReadCareers goes through all the results.
func ReadCareers(tx *clubtx.Tx) (*Careers, error) {
	results, err := Results(tx.Store)
	if err != nil {
		return nil, err
	}
	c := &Careers{pools: map[store.MemberID]map[string]*career{}, number: tx.Store.Results().LastNumber()}
	for _, result := range results {
		c.count(tx, result)
	}
	return c, nil
}

func (c *Careers) count(tx *clubtx.Tx, result store.Result) {
	year := result.At.In(tx.Policy.Zone).Year()
	if result.At.IsZero() {
		year = 0
	}
	for _, r := range rating.After(result, c.present) {
		if c.pools[r.Member] == nil {
			c.pools[r.Member] = map[string]*career{}
		}
		own := cmp.Or(c.pools[r.Member][r.Pool], &career{})
		own.present = r
		own.ratings = append(own.ratings, int(math.Round(r.Value)))
		own.years = append(own.years, year)
		c.pools[r.Member][r.Pool] = own
	}
	c.last = result
}

func (c *Careers) present(pool string, id store.MemberID) store.Rating {
	if own := c.pools[id][pool]; own != nil {
		return own.present
	}
	return rating.New(pool, id)
}

// Counted reports whether one of the club's own results has been counted, given its number.
func (c *Careers) Counted(number int) bool { return number <= c.number }

// CatchUp counts the results that have come since, and returns the careers that they changed.
// It reports false if one of them does not simply follow the rest. The careers must then be read again.
func (c *Careers) CatchUp(tx *clubtx.Tx) (changed []templates.RatedCareer, ok bool, err error) {
	results, err := tx.Store.Results().After(c.number)
	if err != nil {
		return nil, false, fmt.Errorf("reading the newest results: %w", err)
	}
	rated := map[store.MemberID]bool{}
	for _, result := range results {
		merged := slices.ContainsFunc(result.Finishes, func(f store.Finish) bool { return tx.Member(f.Member).Into != 0 })
		beforeOldGame := c.last.Number == 0 && c.last.At.After(result.At)
		if merged || beforeOldGame || result.Brought != nil {
			return nil, false, nil
		}
		c.count(tx, result)
		c.number = result.Number
		for _, f := range result.Rated() {
			rated[f.Member] = true
		}
	}
	return c.shown(tx, slices.Sorted(maps.Keys(rated))), true, nil
}

// All returns everyone's, in order of number.
func (c *Careers) All(tx *clubtx.Tx) []templates.RatedCareer {
	return c.shown(tx, slices.Sorted(maps.Keys(c.pools)))
}

func (c *Careers) shown(tx *clubtx.Tx, ids []store.MemberID) (all []templates.RatedCareer) {
	titles := map[string]string{}
	for _, id := range ids {
		shown := templates.RatedCareer{Number: int(id), Name: tx.NameOf(id)}
		for _, pool := range slices.Sorted(maps.Keys(c.pools[id])) {
			if _, known := titles[pool]; !known {
				titles[pool] = tx.Catalog.Title(pool)
			}
			own := c.pools[id][pool]
			shown.Pools = append(shown.Pools, templates.RatingHistory{
				Title: titles[pool], Provisional: Shown(tx, own.present).Provisional,
				Ratings: slices.Clip(own.ratings), Years: slices.Clip(own.years),
			})
		}
		all = append(all, shown)
	}
	return all
}
