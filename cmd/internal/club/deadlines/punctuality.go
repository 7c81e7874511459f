package deadlines

import (
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/offers"
	"github.com/induna/induna/cmd/internal/club/seats"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// NoteActivity notes that a seat's holder has sent something for the game, even if it is not what the game waits for.
func NoteActivity(tx *clubtx.Tx, g *store.Game, seat *store.Seat) error {
	seat.Playing = true
	seat.MissedInARow = 0
	if seats.PlaysFreely(g, seat) && !seat.Vacant.IsZero() && !tx.HasLeft(seat.Member) {
		return reclaim(tx, g, seat)
	}
	return nil
}

// NoteOrders notes that a seat's holder is giving the orders that their game waits for, in a letter that came at some time.
func NoteOrders(tx *clubtx.Tx, g *store.Game, seat *store.Seat, received time.Time) error {
	seat.Playing = false
	seat.MissedInARow = 0
	times, err := clock.Of(tx.Store, *g, tx.Now)
	if err != nil {
		return err
	}
	switch {
	case seat.StandIn:
		seat.StandIn = false
	case !seat.Vacant.IsZero():
		return reclaim(tx, g, seat)
	case received.After(times.Deadline):
		seat.Punctuality.Late++
	default:
		seat.Punctuality.OnTime++
	}
	return nil
}

// NoteStandIn notes that the bot has given orders for a person.
func NoteStandIn(tx *clubtx.Tx, g *store.Game, seat *store.Seat) {
	seat.StandIn = false
	tx.Announce(g, templates.Note{Kind: templates.NoteStoodIn, Role: seat.Role, Number: missesLeft(seat)})
}

// reclaim takes a seat off offer, as its holder is back.
func reclaim(tx *clubtx.Tx, g *store.Game, seat *store.Seat) error {
	tx.Announce(g, templates.Note{Kind: templates.NoteReclaimed, Role: seat.Role})
	clock.Renew(g, tx.Now)
	return offers.WithdrawSeat(tx, seat)
}
