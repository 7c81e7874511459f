package store

import (
	"time"
)

// Overall is the pool of all games.
const Overall = ""

// Rating is a member's strength in one pool, on the Glicko scale, as of their last game.
type Rating struct {
	Pool       string    `json:"pool"`
	Member     MemberID  `json:"member"`
	Value      float64   `json:"value"`
	Deviation  float64   `json:"deviation"`
	Volatility float64   `json:"volatility"`
	At         time.Time `json:"at"`
	// Games includes those played at another club, which the other counts do not.
	Games int `json:"games"`
	Won   int `json:"won,omitempty"`
	Drawn int `json:"drawn,omitempty"`
	Lost  int `json:"lost,omitempty"`
}

func (r Rating) key() []byte { return append(key(r.Pool), r.Member.key()...) }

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

// Ratings stores each member's rating in each pool, and the pools' titles.
type Ratings struct{ tx *Tx }

// Ratings gives access to the ratings.
func (tx *Tx) Ratings() Ratings { return Ratings{tx} }

// Get returns a member's rating in a pool, or ErrNotFound.
func (rs Ratings) Get(pool string, id MemberID) (Rating, error) {
	return get[Rating](rs.tx, ratingsBucket, Rating{Pool: pool, Member: id}.key())
}

// All returns every rating, by pool and then by member.
func (rs Ratings) All() ([]Rating, error) { return scan[Rating](rs.tx, ratingsBucket, nil) }

// Put stores a rating.
func (rs Ratings) Put(r Rating) error { return putRow(rs.tx, ratingsBucket, r.key(), r) }

// Delete deletes a rating.
func (rs Ratings) Delete(r Rating) error { return rs.tx.deleteRow(ratingsBucket, r.key()) }

// PoolTitle returns how the title of a pool was first spelt, or ErrNotFound.
func (rs Ratings) PoolTitle(pool string) (string, error) {
	return get[string](rs.tx, clubBucket, key("title", pool))
}

// AddPoolTitle notes a game's title as its pool's, unless the pool has one already.
func (rs Ratings) AddPoolTitle(spec GameSpec) error {
	k := key("title", spec.Pool())
	if spec.Title == "" || rs.tx.bucket(clubBucket).has(k) {
		return nil
	}
	return putRow(rs.tx, clubBucket, k, spec.Title)
}

// Recount works out again how many games each rating has won, drawn and lost.
// Format 1 counted a loss for someone whose opponent left, if the substitute won.
func (rs Ratings) Recount() error {
	results, err := rs.tx.Results().After(0)
	if err != nil {
		return err
	}
	ratings, err := rs.All()
	if err != nil {
		return err
	}
	counts := countResults(results)
	for _, stored := range ratings {
		counted := counts[string(stored.key())]
		corrected := stored
		corrected.Won = counted.Won
		corrected.Drawn = counted.Drawn
		corrected.Lost = counted.Lost
		if corrected == stored {
			continue
		}
		if err := put(rs.tx, ratingsBucket, corrected.key(), corrected); err != nil {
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
