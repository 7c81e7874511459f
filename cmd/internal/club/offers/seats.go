package offers

import (
	"time"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// OfferSeat looks for a seat's new holder: one member or, with no ID, anyone. Unless the seat is Vacant, play goes on meanwhile.
// The sponsor is the master who offers it, if one does.
func OfferSeat(tx *clubtx.Tx, g *gametx.Game, seat *store.Seat, to, sponsor store.MemberID) error {
	o := seatOffer(g, seat)
	o.Sponsor = sponsor
	if to != 0 {
		o.Invited = []store.MemberID{to}
	} else {
		o.Standing = g.CanReturn(seat.Role)
	}
	return publishSeat(tx, o, seat)
}

func seatOffer(g *gametx.Game, seat *store.Seat) store.Offer {
	o := store.Offer{GameSpec: g.Spec(), Seats: 1, Sides: store.ByChoice, Vacancy: new(g.Ref(seat.Role))}
	o.Rated = false
	return o
}

// publishSeat puts an offer of a seat in place of any other.
func publishSeat(tx *clubtx.Tx, o store.Offer, seat *store.Seat) error {
	wasVacant := !seat.Vacant.IsZero()
	if err := WithdrawSeat(tx, seat); err != nil {
		return err
	}
	number, err := Publish(tx, o)
	if err != nil {
		return err
	}
	seat.Vacancy = number
	if wasVacant {
		seat.Vacant = tx.Now.UTC()
	}
	return nil
}

// WithdrawSeat takes one off offer, if it is on it. Its game waits for it no longer.
func WithdrawSeat(tx *clubtx.Tx, seat *store.Seat) error {
	number := seat.Vacancy
	seat.Vacancy = 0
	seat.Vacant = time.Time{}
	if number == 0 {
		return nil
	}
	return Delete(tx, number)
}

// WithdrawSeats takes all of a game's off offer.
func WithdrawSeats(tx *clubtx.Tx, g *store.Game) error {
	for i := range g.Seats {
		if err := WithdrawSeat(tx, &g.Seats[i]); err != nil {
			return err
		}
	}
	return nil
}

// dropSeat tells a game that the offer of one of its seats has come to nothing.
func dropSeat(tx *clubtx.Tx, o store.Offer, why templates.Note) error {
	g, err := tx.Games.Load(o.Vacancy.Game)
	if err != nil {
		return err
	}
	seat := g.Seat(o.Vacancy.Role)
	if seat.Vacancy != o.Number {
		return nil
	}
	seat.Vacancy = 0
	tx.Announce(&g.Game, why)
	if seat.Vacant.IsZero() {
		return nil
	}
	// A game that is waiting for a player must go on looking.
	return OfferSeat(tx, g, seat, 0, 0)
}
