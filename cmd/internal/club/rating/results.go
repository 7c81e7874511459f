package rating

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/induna/induna/store"
)

// period is the idle time over which a rating grows as uncertain as in one of Glickman's periods.
const period = 30 * 24 * time.Hour

// New is the rating of someone with no results.
func New(pool string, id store.MemberID) store.Rating {
	return store.Rating{Pool: pool, Member: id, Value: startValue, Deviation: StartDeviation, Volatility: startVolatility}
}

// aged is a rating at a later time, with no games between.
func aged(r store.Rating, now time.Time) store.Rating {
	if idle := now.Sub(r.At); !r.At.IsZero() && idle > 0 {
		drift := scale * r.Volatility
		r.Deviation = min(StartDeviation, math.Sqrt(r.Deviation*r.Deviation+drift*drift*float64(idle)/float64(period)))
	}
	return r
}

// Lookup gives a member's rating in a pool, or a New one.
type Lookup func(pool string, id store.MemberID) store.Rating

// After returns the ratings that a result changes. Each game is a rating period of its own.
func After(result store.Result, current Lookup) (changed []store.Rating) {
	if result.Brought != nil {
		return []store.Rating{*result.Brought}
	}
	rated := result.Rated()
	for _, pool := range []string{result.Pool, store.Overall} {
		for _, own := range rated {
			var encounters []encounter
			opponents := len(slices.DeleteFunc(slices.Clone(rated), func(other store.Finish) bool { return !own.Opposes(other) }))
			for _, other := range rated {
				if !own.Opposes(other) {
					continue
				}
				encounters = append(encounters, encounter{
					opponent: aged(current(pool, other.Member), result.At),
					score:    share(result, own, other),
					// A game of many counts for as much as a game of two.
					weight: 1 / float64(opponents),
				})
			}
			r := update(aged(current(pool, own.Member), result.At), encounters)
			r.Games++
			r.At = result.At
			r.Count(result.Counts(own))
			changed = append(changed, r)
		}
	}
	return changed
}

// share is how much of their encounter one player has won from another, from 0 to 1.
func share(result store.Result, own, other store.Finish) float64 {
	if total := own.Score + other.Score; result.ByScore && total > 0 {
		return own.Score / total
	}
	return float64(1+cmp.Compare(own.Fate, other.Fate)) / 2
}

// Recompute works out every rating from the results alone, in order of pool and member.
func Recompute(results []store.Result) []store.Rating {
	type key struct {
		pool   string
		member store.MemberID
	}
	ratings := map[key]store.Rating{}
	current := func(pool string, id store.MemberID) store.Rating {
		return cmp.Or(ratings[key{pool: pool, member: id}], New(pool, id))
	}
	for _, result := range results {
		for _, r := range After(result, current) {
			ratings[key{pool: r.Pool, member: r.Member}] = r
		}
	}
	return slices.SortedFunc(maps.Values(ratings), func(a, b store.Rating) int {
		return cmp.Or(cmp.Compare(a.Pool, b.Pool), cmp.Compare(a.Member, b.Member))
	})
}

// Same reports whether two ratings agree but for their last digits, in which one processor's arithmetic may differ
// from another's.
func Same(a, b store.Rating) bool {
	near := math.Abs(a.Value-b.Value)+math.Abs(a.Deviation-b.Deviation)+math.Abs(a.Volatility-b.Volatility) < 1e-3 && a.At.Equal(b.At)
	a.Value = b.Value
	a.Deviation = b.Deviation
	a.Volatility = b.Volatility
	a.At = b.At
	return near && a == b
}

// abandonment is how many missed turns a seat given up counts as.
const abandonment = 5

// Reliability is the percentage of turns played on time, with those in the grace
// period counting half. It is not known until there has been a turn.
func Reliability(p store.Punctuality) (percent int, known bool) {
	turns := p.OnTime + p.Late + p.Missed + abandonment*p.Abandoned
	if turns == 0 {
		return 0, false
	}
	return (100*p.OnTime + 50*p.Late) / turns, true
}
