package gametx

import (
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// WithdrawKeys gives a seat a new reply key, and stops all its earlier ones from counting.
func (g *Game) WithdrawKeys(role engine.Role) error {
	if err := g.ReplaceExposedKey(role); err != nil {
		return err
	}
	return g.ForgetAnswer(role)
}

// ReplaceExposedKey is WithdrawKeys, but a letter that is sent again still gets its first answer.
func (g *Game) ReplaceExposedKey(role engine.Role) error {
	seat := g.Seat(role)
	seat.Floor = seat.Key + 1
	return g.issueKeysUpTo(seat, seat.Key+1)
}

// ForgetAnswer drops the answer that was kept in case a seat sends its last letter again.
func (g *Game) ForgetAnswer(role engine.Role) error {
	if err := g.games.tx.Answers().Delete(g.Ref(role)); err != nil {
		return fmt.Errorf("forgetting the last answer to %s: %w", role, err)
	}
	return nil
}

// issueKeysUpTo makes a later key the seat's current one. Those in between are stored too, so that they are known for old.
func (g *Game) issueKeysUpTo(seat *store.Seat, last int) error {
	g.emit(KeyIssued{Role: seat.Role})
	for seat.Key < last {
		seat.Key++
		if seat.Member == 0 {
			continue
		}
		ref := store.KeyRef{SeatRef: g.Ref(seat.Role), Number: seat.Key}
		if err := g.games.tx.Keys().Put(replykey.OfSeat(g.Game, *seat), ref); err != nil {
			return fmt.Errorf("storing a reply key for %s: %w", seat.Role, err)
		}
	}
	return nil
}

// HasNewKey reports whether a seat has been given one in this transaction.
func (g *Game) HasNewKey(role engine.Role) bool {
	return slices.ContainsFunc(g.Events, func(event Event) bool {
		issued, is := event.(KeyIssued)
		return is && issued.Role == role
	})
}
