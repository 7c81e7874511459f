package store

import (
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/engine"
)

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
	// Standby is true while it is kept for the Invited, who are standbys. The first to accept has it.
	Standby bool `json:"standby,omitempty"`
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
	// Team numbers the one that they chose, if any, from 1.
	Team int `json:"team,omitempty"`
	// Prefers, if it is set, stands in for the member's usual preference.
	Prefers Ranking `json:"prefers,omitempty"`
}

func offerKey(number int) []byte { return numbered(nil, uint64(number)) }

// Offers stores the open offers.
type Offers struct{ tx *Tx }

// Offers gives access to the offers.
func (tx *Tx) Offers() Offers { return Offers{tx} }

// Get returns an offer, or ErrNotFound.
func (of Offers) Get(number int) (Offer, error) {
	return get[Offer](of.tx, offersBucket, offerKey(number))
}

// All returns every offer, oldest first.
func (of Offers) All() ([]Offer, error) { return scan[Offer](of.tx, offersBucket, nil) }

// Involving returns the offers that a member has made, taken or been invited to, oldest first.
func (of Offers) Involving(id MemberID) ([]Offer, error) {
	numbers, err := scan[int](of.tx, indexBucket, involvedKey(id))
	if err != nil {
		return nil, err
	}
	offers := make([]Offer, len(numbers))
	for i, number := range numbers {
		offers[i], err = of.Get(number)
		if err != nil {
			return nil, fmt.Errorf("reading offer %d: %w", number, err)
		}
	}
	return offers, nil
}

// NextNumber returns a number that no offer has had.
func (of Offers) NextNumber() (int, error) { return of.tx.nextNumber("offers") }

// NextPracticeNumber returns a number that no practice game has had.
func (of Offers) NextPracticeNumber() (int, error) { return of.tx.nextNumber("practice") }

// Put stores an offer.
func (of Offers) Put(o Offer) error {
	if err := of.reindex(o); err != nil {
		return err
	}
	return putRow(of.tx, offersBucket, offerKey(o.Number), o)
}

// Delete deletes an offer.
func (of Offers) Delete(number int) error {
	if err := of.reindex(Offer{Number: number}); err != nil {
		return err
	}
	return of.tx.deleteRow(offersBucket, offerKey(number))
}

func (of Offers) reindex(o Offer) error {
	old, err := optional(of.Get(o.Number))
	if err != nil {
		return err
	}
	return of.tx.changeIndex(old.indexEntries(), o.indexEntries())
}

func involvedKey(id MemberID) []byte { return append(key("offers"), id.key()...) }

func (o Offer) indexEntries() indexEntries {
	members := slices.Clone(o.Invited)
	for _, t := range o.Takers {
		members = append(members, t.Member)
	}
	entries := indexEntries{}
	for _, id := range members {
		entries[string(append(involvedKey(id), offerKey(o.Number)...))] = o.Number
	}
	return entries
}
