package clubtx

import (
	"errors"
	"fmt"

	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/store"
)

// Member returns one whom a stored record names. A damaged one has already failed the transaction.
func (tx *Tx) Member(id store.MemberID) store.Member {
	member, _ := tx.Store.Members().Get(id)
	member.ID = id
	return member
}

// NameOf is a member's published name. It is empty for a bot.
func (tx *Tx) NameOf(id store.MemberID) string {
	if id == 0 {
		return ""
	}
	member := tx.Member(id)
	if member.Into != 0 {
		member = tx.Member(member.Into)
	}
	return member.PublicName()
}

// SaveMember stores one, who may be the sender.
func (tx *Tx) SaveMember(member store.Member) error {
	if member.ID == tx.Sender.ID {
		tx.Sender.Member = member
	}
	if err := tx.Store.Members().Put(&member); err != nil {
		return fmt.Errorf("storing player %d: %w", member.ID, err)
	}
	return nil
}

// MailFails reports whether an address has been found not to take mail.
func (tx *Tx) MailFails(address string) (bool, error) {
	_, err := tx.Store.FailingAddresses().Get(address)
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("finding whether mail reaches an address: %w", err)
	}
	return true, nil
}

// HeldSeat is a seat with the game that it is in.
type HeldSeat struct {
	Game *gametx.Game
	*store.Seat
}

// SeatsOf loads each running game that a member sits in, and returns their seats.
func (tx *Tx) SeatsOf(id store.MemberID) ([]HeldSeat, error) {
	refs, err := tx.Store.Seats().HeldBy(id)
	if err != nil {
		return nil, fmt.Errorf("finding the seats of player %d: %w", id, err)
	}
	var held []HeldSeat
	for _, ref := range refs {
		g, err := tx.Games.Load(ref.Game)
		if err != nil {
			return nil, err
		}
		if seat := g.Seat(ref.Role); seat.Member == id {
			held = append(held, HeldSeat{Game: g, Seat: seat})
		}
	}
	return held, nil
}

// Seated lists the members who hold a game's seats that are still in play. A bot is there as 0.
func Seated(g *store.Game) (ids []store.MemberID) {
	for _, role := range g.Ledger.Playing() {
		ids = append(ids, g.Seat(role).Member)
	}
	return ids
}

// HasLeft reports whether someone who held a seat is a member no longer.
func (tx *Tx) HasLeft(id store.MemberID) bool { return tx.Member(id).Membership != store.Active }
