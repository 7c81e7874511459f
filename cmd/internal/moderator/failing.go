package moderator

import (
	"errors"
	"slices"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Undeliverable marks an address that the server takes no mail for, and tells the master.
func (m *Moderator) Undeliverable(tx *store.Tx, to store.Addressee, reason string) error {
	return m.markFailing(tx, to, reason, false)
}

func (m *Moderator) markFailing(tx *store.Tx, to store.Addressee, reason string, bounced bool) error {
	// The last letter to an erased member must not bring their address back.
	if tx.Forgotten(to.To, m.Now()) {
		return nil
	}
	mark, err := tx.Failing(to.To)
	first := errors.Is(err, store.ErrNotFound)
	if first {
		mark = store.Failing{Address: to.To, Since: m.Now()}
	} else if err != nil {
		return err
	}
	mark.Reason = reason
	mark.Bounced = bounced
	// No game waits on a letter about the club, so the master hears of those only once.
	if to.Game != "" || first {
		const mostAlerts = 8
		before := tx.LastQueued()
		if err := m.alert(tx, mark, to.Game); err != nil {
			return err
		}
		if alert := tx.LastQueued(); alert != before {
			mark.Alerts = append(mark.Alerts[max(0, len(mark.Alerts)+1-mostAlerts):], alert)
		}
	}
	return tx.MarkFailing(mark)
}

// alert tells the master, of a game if one is named, of a member's failing address, unless that was done today.
func (m *Moderator) alert(tx *store.Tx, mark store.Failing, game string) error {
	player, err := tx.MemberAt(mark.Address)
	if errors.Is(err, store.ErrNotFound) || err == nil && player.Membership != store.Active {
		return nil
	}
	var g store.Game
	if err == nil && game != "" {
		g, err = tx.Game(game)
	}
	meeting := m.convene(tx).meeting
	master, impartial, errMaster := meeting.Referee(g)
	if err = errors.Join(err, errMaster); err != nil || master.Address() == "" || master.Has(mark.Address) {
		return err
	}
	if first, err := tx.FirstAlert(m.Now(), master.Address(), mark.Address); !first || err != nil {
		return err
	}
	alert := &templates.Alert{Name: player.PublicName(), Bounced: mark.Bounced, Since: mark.Since}
	// To an opponent a master is a member like any other, and the server's words may quote the address.
	shared, err := meeting.Rivals(master.ID, player.ID)
	if impartial && shared == "" {
		alert.Address = mark.Address
		alert.Reason = mark.Reason
	}
	seats, errSeats := tx.SeatsOf(player.ID)
	if seat := g.SeatOf(player.ID); seat != nil && g.Status.Over() {
		seats = slices.Insert(seats, 0, store.SeatRef{Game: g.Name, Role: seat.Role})
	}
	for _, seat := range seats {
		other, errGame := tx.Game(seat.Game)
		referee, _, errReferee := meeting.Referee(other)
		err = errors.Join(err, errGame, errReferee)
		if referee.Address() == master.Address() && !other.Masked() {
			alert.Seats = append(alert.Seats, templates.Seat{Game: other.Name, Role: seat.Role, Awaited: other.Status.Awaits(seat.Role)})
		}
	}
	if err = errors.Join(err, errSeats); err != nil {
		return err
	}
	return m.tellMaster(tx, master.Address(), templates.Letter{Alert: alert})
}

// heardFrom takes a keyed letter as a sign that its address works again.
func heardFrom(tx *store.Tx, address string) error {
	parked, err := tx.ParkedFor(address)
	for _, q := range parked {
		// One that was rejected for what it held would only be rejected again.
		if q.Fault == mailer.BadRecipient || q.Fault == mailer.Bounced && q.Bounces < store.MostBounces {
			err = errors.Join(err, tx.Revive(q))
		}
	}
	return errors.Join(err, tx.ClearFailing(address))
}
