package matchmaking

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/ladder"
	"github.com/induna/induna/cmd/internal/club/offers"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// RunTimer starts the second game of a split match, or lets an offer lapse. The timer's name is the offer's number.
func RunTimer(tx *clubtx.Tx, name string) error {
	number, err := strconv.Atoi(name)
	if err != nil {
		return fmt.Errorf("reading which offer a timer is for: %w", err)
	}
	o, err := tx.Store.Offers().Get(number)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil
	case err != nil:
		return fmt.Errorf("reading offer %d: %w", number, err)
	case o.Standing && !o.Standby:
		return nil
	case o.FirstLeg != "":
		return startSecondLeg(tx, o)
	case o.Invited == nil && gameWaitsOn(tx, o):
		return nil // The game's own clock keeps the time.
	}

	// A challenge's time does not run until its letter has gone.
	if o.Unsent {
		o.Unsent, err = letterQueued(tx, o)
		if err != nil {
			return err
		}
	}
	if o.Unsent {
		o.Posted = tx.Now.UTC()
	}
	lapses, err := offers.Lapses(tx, o)
	if err != nil {
		return err
	}
	if lapses.After(tx.Now) {
		return offers.Keep(tx, o, lapses)
	}
	if o.Standby {
		return offers.OpenToAll(tx, o)
	}
	return endOffer(tx, o, templates.Note{Kind: templates.NoteOfferLapsed}, ladder.Ignored)
}

// gameWaitsOn reports whether an offer is of a seat without which a game cannot go on.
func gameWaitsOn(tx *clubtx.Tx, o store.Offer) bool {
	if o.Vacancy == nil {
		return false
	}
	g, err := tx.Store.Games().Get(o.Vacancy.Game)
	return err == nil && !g.Seat(o.Vacancy.Role).Vacant.IsZero()
}

// letterQueued reports whether the outbox still has a letter for someone invited, whose address has not been found to fail.
func letterQueued(tx *clubtx.Tx, o store.Offer) (bool, error) {
	queue, err := tx.Store.Outbox().All()
	if err != nil {
		return false, fmt.Errorf("reading the outbox: %w", err)
	}
	for _, q := range queue {
		toInvited := slices.ContainsFunc(o.Invited, func(id store.MemberID) bool { return tx.Member(id).Has(q.To) })
		if !toInvited || q.Since.After(o.Posted) {
			continue
		}
		fails, err := tx.MailFails(q.To)
		if err != nil {
			return false, err
		}
		if !fails {
			return true, nil
		}
	}
	return false, nil
}
