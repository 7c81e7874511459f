package deadlines

import (
	"errors"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// confirmWait is how long a game waits for orders that came in time without a key, once their sender has been asked.
const confirmWait = 2 * clock.Day

// ConfirmationRequest asks for held orders to be confirmed.
func ConfirmationRequest(pending store.PendingConfirmation) templates.Note {
	return templates.Note{Kind: templates.NoteConfirmOrders, Game: pending.Seat.Game, Name: pending.Code, At: pending.Received, Lines: pending.Lines}
}

// mayHaveWritten reports whether orders that came in time from a seat's holder have yet to be read or confirmed.
func mayHaveWritten(tx *clubtx.Tx, g *gametx.Game, seat *store.Seat, final time.Time) (bool, error) {
	member := tx.Member(seat.Member)
	unread, err := hasUnreadLetter(tx, member, final)
	if err != nil || unread {
		return unread, err
	}
	all, err := tx.Store.Confirmations().For(member.Address())
	if err != nil {
		return false, err
	}
	key := store.KeyRef{SeatRef: g.Ref(seat.Role), Number: seat.Key}
	for _, pending := range all {
		if !pending.Decides || *pending.Seat != key || pending.Received.After(final) {
			continue
		}
		waits, err := awaitConfirmation(tx, pending, seat.Member)
		if err != nil || waits {
			return waits, err
		}
	}
	return false, nil
}

// hasUnreadLetter reports whether one that came in time is being held back, as its sender has written too fast.
func hasUnreadLetter(tx *clubtx.Tx, member store.Member, final time.Time) (bool, error) {
	for _, address := range member.Addresses {
		held, err := tx.Store.HeldLetters().First(address)
		if errors.Is(err, store.ErrNotFound) {
			continue
		}
		if err != nil {
			return false, err
		}
		if !held.Received.After(final) {
			return true, nil
		}
	}
	return false, nil
}

// awaitConfirmation reports whether a member still has time to confirm some orders. If they have not been asked to, it asks.
func awaitConfirmation(tx *clubtx.Tx, pending store.PendingConfirmation, id store.MemberID) (bool, error) {
	// The day's allowance of answers was spent when the orders came.
	if !pending.Written {
		pending.Written = true
		tx.TellAt(store.Report, ConfirmationRequest(pending), id)
		return true, tx.Store.Confirmations().Put(pending)
	}
	if pending.Sent.IsZero() {
		return true, nil
	}
	breaks, err := clock.Breaks(tx.Store, pending.Sent, tx.Now)
	if err != nil {
		return false, err
	}
	return clock.After(pending.Sent, confirmWait, breaks).After(tx.Now), nil
}
