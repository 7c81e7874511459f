package store

import (
	"slices"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// Terms are what players agree to before a game starts.
type Terms struct {
	// Pace is the time allowed for each step, and Grace how much more passes before a player is Late.
	Pace  time.Duration `json:"pace"`
	Grace time.Duration `json:"grace"`
	Late  LatePolicy    `json:"late"`
	Rated bool          `json:"rated,omitempty"`
	Manners
}

// Manners are how a game's players may talk, and whether they are named.
type Manners struct {
	Press PressRule `json:"press,omitempty"`
	// PublicPress allows press only to all.
	PublicPress bool `json:"public_press,omitempty"`
	// Anonymous hides who plays each role until the game is over.
	Anonymous bool `json:"anonymous,omitempty"`
}

// PressRule is whether press is signed.
type PressRule string

// White press is signed with its role, and Grey is not. Mixed press is white unless its author asks.
const (
	White   PressRule = ""
	Grey    PressRule = "grey"
	Mixed   PressRule = "mixed"
	NoPress PressRule = "none"
)

// Ranking is roles, best first, with those that tie together.
type Ranking [][]engine.Role

// Rank counts the roles that are preferred to one. Those left out tie for last.
func (r Ranking) Rank(role engine.Role) (rank int) {
	for _, tie := range r {
		if slices.Contains(tie, role) {
			break
		}
		rank += len(tie)
	}
	return rank
}

// LatePolicy is what is done when orders do not come.
type LatePolicy string

// The outcomes that can be agreed.
const (
	DefaultOrders LatePolicy = "default"
	StandIn       LatePolicy = "bot"
	Replacement   LatePolicy = "replace"
	Forfeit       LatePolicy = "forfeit"
)

// LatePolicies lists them.
func LatePolicies() []LatePolicy { return []LatePolicy{DefaultOrders, StandIn, Replacement, Forfeit} }

// GameSpec is a game that has yet to be played.
type GameSpec struct {
	Rules string `json:"rules"`
	// Scenario names one of the rules' variants, or is empty for their own.
	Scenario string `json:"scenario,omitempty"`
	// Until is the last year, if one was agreed.
	Until int `json:"until,omitempty"`
	// Title is the game's own, if it has one, and Box a scenario that a member brought.
	Title string `json:"title,omitempty"`
	Box   string `json:"box,omitempty"`
	Terms
}

// Pool names the ratings and the ladder that the game is for: its rules and, after a colon, any title, however that is spelt.
func (b GameSpec) Pool() string {
	if b.Title == "" {
		return b.Rules
	}
	return b.Rules + ":" + spelling.Fold(b.Title)
}

// Sides is how an offer's players get their roles.
type Sides string

// A SplitMatch is two games, with one on each side.
const (
	ByChoice   Sides = "choice"
	ByLot      Sides = "lot"
	ByBid      Sides = "bid"
	SplitMatch Sides = "split"
)

// Offer is a game that wants players.
type Offer struct {
	Number int `json:"number"`
	GameSpec
	// Posted is when its time began to run. That moves on while the letter to those invited is Unsent.
	Posted time.Time `json:"posted"`
	Unsent bool      `json:"unsent,omitempty"`
	// Seats counts the players needed, and Floor is the least rating that they may have.
	Seats int   `json:"seats"`
	Floor int   `json:"floor,omitempty"`
	Sides Sides `json:"sides"`
	// Takers start with whoever posted it. A seat is kept for each of the Invited.
	Takers  []Taker    `json:"takers,omitempty"`
	Invited []MemberID `json:"invited,omitempty"`
	// Ladder is true of a challenge for a rung.
	Ladder bool `json:"ladder,omitempty"`
	// Vacancy is set if what is offered is a seat in a running game.
	Vacancy *SeatRef `json:"vacancy,omitempty"`
	// Standing is true if nobody plays that seat, so that the offer never lapses.
	Standing bool `json:"standing,omitempty"`
	// Sponsor is the master, if any, who offered that seat.
	Sponsor MemberID `json:"sponsor,omitempty"`
	// FirstLeg names a split match's first game, while the second has yet to start.
	FirstLeg string `json:"first_leg,omitempty"`
}

// Taker is someone who has agreed to an offer.
type Taker struct {
	Member MemberID `json:"member"`
	// Role, if any, is the one that they chose, or made a sealed Bid for.
	Role engine.Role `json:"role,omitempty"`
	Bid  int         `json:"bid,omitempty"`
	// Prefers, if it is set, stands in for the member's usual preference.
	Prefers Ranking `json:"prefers,omitempty"`
}

func offerKey(number int) []byte { return numbered(nil, uint64(number)) }

// Get returns one, or ErrNotFound.
func (self Offers) Get(number int) (Offer, error) {
	return get[Offer](self.tx, offersBucket, offerKey(number))
}

// All returns them all, oldest first.
func (self Offers) All() ([]Offer, error) { return scan[Offer](self.tx, offersBucket, nil) }

// NextNumber returns a number that no offer has had.
func (self Offers) NextNumber() (int, error) { return self.tx.count("offers") }

// NextPracticeNumber returns a number that no practice game has had.
func (self Offers) NextPracticeNumber() (int, error) { return self.tx.count("practice") }

// Put stores one.
func (self Offers) Put(o Offer) error {
	if err := self.tx.reindexOffer(o); err != nil {
		return err
	}
	return putRow(self.tx, offersBucket, offerKey(o.Number), o)
}

// Delete forgets one.
func (self Offers) Delete(number int) error {
	if err := self.tx.reindexOffer(Offer{Number: number}); err != nil {
		return err
	}
	return self.tx.dropRow(offersBucket, offerKey(number))
}

func (tx *Tx) reindexOffer(o Offer) error {
	old, err := optional(tx.OffersTable().Get(o.Number))
	if err != nil {
		return err
	}
	return tx.changeIndex(old.indexEntries(), o.indexEntries())
}
