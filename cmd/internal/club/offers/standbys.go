package offers

import (
	"slices"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/standby"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// standbyLife is how long a seat is kept for the standbys.
const standbyLife = 2 * clock.Day

// OfferToStandbys looks for a new holder of a seat that has fallen empty. It asks the standbys first, if there are any, and otherwise everyone.
func OfferToStandbys(tx *clubtx.Tx, g *gametx.Game, seat *store.Seat) error {
	asked, err := standby.ToAsk(tx, &g.Game)
	if err != nil {
		return err
	}
	o := seatOffer(g, seat)
	o.Standing = g.CanReturn(seat.Role)
	o.Invited = asked
	o.Standby = asked != nil
	return publishSeat(tx, o, seat)
}

// PassOver takes one standby off an offer. Once none is left, it is open to all.
func PassOver(tx *clubtx.Tx, o store.Offer, id store.MemberID) error {
	o.Invited = slices.DeleteFunc(o.Invited, func(asked store.MemberID) bool { return asked == id })
	if id == tx.Sender.ID {
		tx.Answer(templates.Note{Kind: templates.NoteDeclined, Own: true, Number: o.Number, Name: tx.Catalog.Title(o.Pool())})
	}
	if len(o.Invited) == 0 {
		return OpenToAll(tx, o)
	}
	return tx.Store.Offers().Put(o)
}

// OpenToAll ends the standbys' first chance of a seat.
func OpenToAll(tx *clubtx.Tx, o store.Offer) error {
	o.Standby = false
	o.Invited = nil
	o.Unsent = false
	o.Posted = tx.Now.UTC()
	lapses, err := Lapses(tx, o)
	if err != nil {
		return err
	}
	return Keep(tx, o, lapses)
}
