// Package offers keeps Opponents Wanted: the offers of a new game, and of a seat in a running one.
//
// It numbers, stores, shows and drops them, and sets each one's timer. The commands that make and take offers are in package matchmaking.
package offers

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// An offer lapses after postLife, or after challengeLife if it waits for someone by name.
const postLife, challengeLife = 30 * clock.Day, 7 * clock.Day

// Poster is who made an offer. It is 0 for that of a seat.
func Poster(o store.Offer) store.MemberID {
	if len(o.Takers) == 0 {
		return 0
	}
	return o.Takers[0].Member
}

// HasTaker reports whether a member has taken a seat in an offer.
func HasTaker(o store.Offer, id store.MemberID) bool {
	return slices.ContainsFunc(o.Takers, func(t store.Taker) bool { return t.Member == id })
}

// concerned lists those who have taken a seat, and then those who are invited.
func concerned(o store.Offer) (ids []store.MemberID) {
	for _, t := range o.Takers {
		ids = append(ids, t.Member)
	}
	return append(ids, o.Invited...)
}

// OpenSeats counts those that are neither taken nor kept for someone.
func OpenSeats(o store.Offer) int { return o.Seats - len(o.Takers) - len(o.Invited) }

// Publish numbers and stores a new offer, and tells whoever made it and whoever it is for.
func Publish(tx *clubtx.Tx, o store.Offer) (number int, err error) {
	o.Number, err = tx.Store.Offers().NextNumber()
	if err != nil {
		return 0, fmt.Errorf("numbering an offer: %w", err)
	}
	o.Posted = tx.Now.UTC()
	o.Unsent = len(o.Invited) > 0
	shown, err := Shown(tx, o)
	if err != nil {
		return 0, err
	}
	note := templates.Note{Kind: templates.NotePosted, Who: tx.NameOf(Poster(o)), Offers: []templates.Offer{shown}}
	tx.Tell(note, Poster(o))

	note.Kind = templates.NoteChallenged
	if o.Standby {
		note.Kind = templates.NoteStandbyAsked
	}
	if len(o.Invited) == 1 {
		shown.Invited = nil
		note.Offers = []templates.Offer{shown}
	}
	tx.Tell(note, o.Invited...)
	return o.Number, Keep(tx, o, shown.Until)
}

// Keep stores an offer, to be looked at again at some time or, if its letter may not have gone, soon.
func Keep(tx *clubtx.Tx, o store.Offer, next time.Time) error {
	if o.Unsent {
		next = tx.Now.Add(time.Hour)
	}
	return KeepUntil(tx, o, next)
}

// KeepUntil stores an offer, to be looked at again at some time.
func KeepUntil(tx *clubtx.Tx, o store.Offer, next time.Time) error {
	if err := tx.Store.Offers().Put(o); err != nil {
		return fmt.Errorf("storing offer %d: %w", o.Number, err)
	}
	return setTimer(tx, o.Number, next)
}

func setTimer(tx *clubtx.Tx, number int, at time.Time) error {
	return tx.Store.Timers().Set(store.Timer{At: at, Kind: store.OfferTimer, Name: strconv.Itoa(number)})
}

// Lapses is when an offer runs out, or zero if it never does. Those invited lose no time to a vacation or an outage.
func Lapses(tx *clubtx.Tx, o store.Offer) (time.Time, error) {
	if o.Standby {
		outages, err := clock.Breaks(tx.Store, o.Posted, tx.Now)
		return clock.After(o.Posted, standbyLife, outages), err
	}
	if o.Standing {
		return time.Time{}, nil
	}
	life := postLife
	if len(o.Invited) > 0 {
		life = challengeLife
	} else if o.Vacancy != nil {
		life = clock.VacancyWait
	}
	breaks, err := clock.Breaks(tx.Store, o.Posted, tx.Now, o.Invited...)
	if err != nil {
		return time.Time{}, err
	}
	return clock.After(o.Posted, life, breaks), nil
}

// Delete forgets an offer, and tells nobody.
func Delete(tx *clubtx.Tx, number int) error {
	if err := tx.Store.Offers().Delete(number); err != nil {
		return fmt.Errorf("deleting offer %d: %w", number, err)
	}
	return setTimer(tx, number, time.Time{})
}

// Drop forgets an offer that came to nothing, and tells those concerned why.
func Drop(tx *clubtx.Tx, o store.Offer, why templates.Note) error {
	why.Number = o.Number
	why.Name = tx.Catalog.Title(o.Pool())
	isChallenge := func(n templates.Note) bool {
		return n.Kind == templates.NoteChallenged && n.Offers[0].Number == o.Number
	}
	for _, id := range concerned(o) {
		// Someone who was challenged in this same letter need hear of neither.
		if tx.Notes.Retract(id, isChallenge) {
			continue
		}
		why.Own = id == tx.Sender.ID && why.Who == tx.NameOf(id)
		tx.Tell(why, id)
	}
	if err := Delete(tx, o.Number); err != nil {
		return err
	}
	if o.Vacancy == nil {
		return nil
	}
	return dropSeat(tx, o, why)
}
