package delivery

import (
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/authority"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Undeliverable marks an address that the server takes no mail for, and tells the master.
func (t Tracker) Undeliverable(to store.Addressee, reason string) error {
	return t.markFailing(store.FailingAddress{Reason: reason}, to)
}

// markFailing takes the reason from a new mark, and all else from any that the address has already.
func (t Tracker) markFailing(failure store.FailingAddress, to store.Addressee) error {
	const mostAlerts = 8
	// The last letter to an erased member must not bring their address back.
	if t.Tx.Erasure().IsErasedMail(to.To, t.Writer.Now) {
		return nil
	}
	mark, err := t.Tx.FailingAddresses().Get(to.To)
	first := errors.Is(err, store.ErrNotFound)
	if first {
		mark = store.FailingAddress{Address: to.To, Since: t.Writer.Now}
	} else if err != nil {
		return fmt.Errorf("reading an address's failures: %w", err)
	}
	mark.Reason = failure.Reason
	mark.Bounced = failure.Bounced
	if err := t.takeBackTerms(to.To); err != nil {
		return fmt.Errorf("taking back the terms of a lost letter: %w", err)
	}
	// No game waits on a letter about the club, so the master hears of those only once.
	if to.Game != "" || first {
		before := t.Tx.Outbox().LastID()
		if err := t.alertMaster(mark, to.Game); err != nil {
			return fmt.Errorf("telling the master of a failing address: %w", err)
		}
		if alert := t.Tx.Outbox().LastID(); alert != before {
			mark.Alerts = append(mark.Alerts[max(0, len(mark.Alerts)+1-mostAlerts):], alert)
		}
	}
	return t.Tx.FailingAddresses().Put(mark)
}

// takeBackTerms has the words that a member was last told of explained again, as that letter may be the one that failed.
func (t Tracker) takeBackTerms(address string) error {
	member, err := t.Tx.Members().ByAddress(address)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil || member.Vocabulary.Last == 0 {
		return err
	}
	member.Vocabulary = member.Vocabulary.WithoutLast()
	return t.Tx.Members().Put(&member)
}

// alertMaster tells the master, of a game if one is named, of a member's failing address, unless that was done today.
func (t Tracker) alertMaster(mark store.FailingAddress, game string) error {
	player, err := t.Tx.Members().ByAddress(mark.Address)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil || player.Membership != store.Active {
		return err
	}
	var g store.Game
	if t.Tx.Games().Has(game) {
		g, err = t.Tx.Games().Get(game)
		if err != nil {
			return err
		}
	}
	master, impartial, err := authority.RefereeOf(t.Club, g)
	if err != nil || master.Address() == "" || master.Has(mark.Address) {
		return err
	}
	firstToday, err := t.Tx.Rates().AllowAlert(t.Writer.Now, master.Address(), mark.Address)
	if err != nil || !firstToday {
		return err
	}

	alert := &templates.Alert{Name: player.PublicName(), Bounced: mark.Bounced, Since: mark.Since}
	sharedGame, err := authority.SharedGame(t.Club, master.ID, player.ID)
	if err != nil {
		return err
	}
	// To an opponent a master is a member like any other, and the server's words may quote the address.
	if impartial && sharedGame == "" {
		alert.Address = mark.Address
		alert.Reason = mark.Reason
	}
	alert.Seats, err = t.seatsUnder(master, player, g)
	if err != nil {
		return err
	}
	return t.Writer.ToMaster(t.Tx, master.Address(), templates.Letter{Alert: alert})
}

// seatsUnder lists a player's seats in the games that a master rules on, but for anonymous ones.
// The game whose letter failed is among them even if it is over.
func (t Tracker) seatsUnder(master, player store.Member, failed store.Game) ([]templates.Seat, error) {
	refs, err := t.Tx.Seats().HeldBy(player.ID)
	if err != nil {
		return nil, err
	}
	if seat := failed.SeatOf(player.ID); seat != nil && failed.Status.Over() {
		refs = slices.Insert(refs, 0, store.SeatRef{Game: failed.Name, Role: seat.Role})
	}
	var seats []templates.Seat
	for _, ref := range refs {
		g, err := t.Tx.Games().Get(ref.Game)
		if err != nil {
			return nil, err
		}
		referee, _, err := authority.RefereeOf(t.Club, g)
		if err != nil {
			return nil, err
		}
		if referee.Address() == master.Address() && !g.Masked() {
			seats = append(seats, templates.Seat{Game: g.Name, Role: ref.Role, Awaited: g.Status.Awaits(ref.Role)})
		}
	}
	return seats, nil
}

// HeardFrom takes a keyed letter as a sign that its address works again, and queues again what was parked for it.
func HeardFrom(tx *store.Tx, address string) error {
	parked, err := tx.Outbox().ParkedFor(address)
	if err != nil {
		return fmt.Errorf("reading the letters that are parked: %w", err)
	}
	for _, q := range parked {
		// One that was rejected for what it held would only be rejected again.
		mayPass := q.Fault == message.BadRecipient || q.Fault == message.Bounced && q.Bounces < store.MaxBounces
		if !mayPass {
			continue
		}
		if err := tx.Outbox().Retry(q); err != nil {
			return fmt.Errorf("queueing a parked letter again: %w", err)
		}
	}
	return tx.FailingAddresses().Delete(address)
}
