package store

import (
	"encoding/binary"
	"errors"
	"time"

	"github.com/induna/induna/engine"
)

// Result is a finished game as ratings see it, or else a rating brought from
// another club. Results are only added to, and every Rating follows from them.
type Result struct {
	Number int       `json:"number"`
	At     time.Time `json:"at"`
	// Pool is the list that it counts in, beside the Overall one.
	Pool     string   `json:"pool"`
	Game     string   `json:"game,omitempty"`
	Summary  string   `json:"summary,omitempty"`
	Finishes []Finish `json:"finishes,omitempty"`
	Brought  *Rating  `json:"brought,omitempty"`
}

// Overall is the pool of all games.
const Overall = ""

// Finish is how one person fared in a game.
type Finish struct {
	Member      MemberID    `json:"member"`
	Role        engine.Role `json:"role"`
	Fate        Fate        `json:"fate"`
	Rated       bool        `json:"rated,omitempty"`
	Punctuality Punctuality `json:"punctuality,omitzero"`
}

// Fate ranks the ways to finish. Of two players, the one with the higher beat the other.
type Fate int

// Left is for a seat that was given up, and so counts below any that was played out.
const (
	Left Fate = iota
	Lost
	Drew
	Won
)

// Punctuality counts a person's turns by when their orders came, and the seats that they abandoned.
type Punctuality struct {
	OnTime    int `json:"on_time,omitempty"`
	Late      int `json:"late,omitempty"`
	Missed    int `json:"missed,omitempty"`
	Abandoned int `json:"abandoned,omitempty"`
}

// Plus adds two counts.
func (p Punctuality) Plus(q Punctuality) Punctuality {
	return Punctuality{p.OnTime + q.OnTime, p.Late + q.Late, p.Missed + q.Missed, p.Abandoned + q.Abandoned}
}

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

// Add numbers a result and keeps it.
func (self Results) Add(r Result) (err error) {
	r.Number, err = self.tx.count("results")
	if err != nil {
		return err
	}
	return putRow(self.tx, resultsBucket, numbered(nil, uint64(r.Number)), r)
}

// After lists, in order, those after a number.
func (self Results) After(after int) ([]Result, error) {
	return scanFrom[Result](self.tx, resultsBucket, numbered(nil, uint64(after+1)))
}

// LastNumber returns the number of the newest, or 0.
func (self Results) LastNumber() int {
	k, _ := self.tx.bucket(resultsBucket).Cursor().Last()
	if k == nil {
		return 0
	}
	return int(binary.BigEndian.Uint64(k))
}

// Get returns a member's in a pool, or ErrNotFound.
func (self Ratings) Get(pool string, id MemberID) (Rating, error) {
	return get[Rating](self.tx, ratingsBucket, Rating{Pool: pool, Member: id}.key())
}

// All returns them all, by pool and member.
func (self Ratings) All() ([]Rating, error) { return scan[Rating](self.tx, ratingsBucket, nil) }

// Put stores one.
func (self Ratings) Put(r Rating) error { return putRow(self.tx, ratingsBucket, r.key(), r) }

// Delete forgets one.
func (self Ratings) Delete(r Rating) error { return self.tx.dropRow(ratingsBucket, r.key()) }

// PoolTitle returns how the title of a pool was first spelt, or ErrNotFound.
func (self Ratings) PoolTitle(pool string) (string, error) {
	return get[string](self.tx, clubBucket, key("title", pool))
}

// AddPoolTitle notes a bill's, unless its pool has one.
func (self Ratings) AddPoolTitle(b GameSpec) error {
	if _, err := self.tx.RatingsTable().PoolTitle(b.Pool()); b.Title == "" || !errors.Is(err, ErrNotFound) {
		return nil // A damaged record has already failed the transaction.
	}
	return putRow(self.tx, clubBucket, key("title", b.Pool()), b.Title)
}

// NewsletterIssue is the standings as they were last closed.
type NewsletterIssue struct {
	At time.Time `json:"at"`
	// Result is the number of the last one before it.
	Result int `json:"result"`
	// Ranks has each pool's members, best first.
	Ranks map[string][]MemberID `json:"ranks"`
}

// LastIssue returns the last, which is empty if there has been none.
func (self Newsletter) LastIssue() (NewsletterIssue, error) {
	return optional(get[NewsletterIssue](self.tx, clubBucket, key("edition")))
}

// PutIssue replaces it.
func (self Newsletter) PutIssue(e NewsletterIssue) error {
	return putRow(self.tx, clubBucket, key("edition"), e)
}
