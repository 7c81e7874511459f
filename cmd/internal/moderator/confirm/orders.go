package confirm

import (
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// FindOrders returns the held orders that a seat's letter was asked to confirm, or nil.
func FindOrders(tx *store.Tx, holder store.Member, seat store.SeatRef, l message.Letter) (*store.PendingConfirmation, error) {
	answered := l.Subject + " " + l.AnsweredID()
	return find(tx, holder.Address(), func(pending store.PendingConfirmation) bool {
		return pending.Seat != nil && pending.Seat.SeatRef == seat && strings.Contains(answered, pending.Code)
	})
}

// JudgeOrders says what a seat's letter does to its held orders, if it has any.
func JudgeOrders(pending *store.PendingConfirmation, l message.Letter, r request.ForGame) Reply {
	if pending == nil || l.Fault != nil {
		return Reply{}
	}
	assent := r.Assent()
	blank := len(r.Typed) == 0 && r.Wrong == nil
	verdict := Replaced
	switch {
	case assent == command.No && r.Empty():
		verdict = Cancelled
	case assent == command.Yes && !r.Orders.Decides, blank:
		verdict = Confirmed
	case r.Empty():
		verdict = Unclear
	case !r.Orders.Decides || r.Trial || len(r.Wrong) > 0:
		verdict = LeftWaiting
	}
	return Reply{Verdict: verdict, Pending: pending}
}

// WithOrders returns the letter to read in place of a reply that confirms: the held lines, and then whatever else the reply has.
func WithOrders(pending store.PendingConfirmation, l message.Letter, typed []string) message.Letter {
	rest := slices.DeleteFunc(slices.Clone(typed), func(line string) bool {
		return command.AssentOf(strings.Trim(line, " *_")) == command.Yes
	})
	l.Lines = slices.Concat(pending.Lines, []string{""}, rest)
	l.Boxes = slices.Concat(l.Boxes, pending.Boxes)
	return l
}

// DropUnasked forgets any earlier orders for the same decision whose sender has not been asked about them.
func DropUnasked(tx *store.Tx, newest store.PendingConfirmation) error {
	waiting, err := tx.Confirmations().For(newest.Address)
	if err != nil {
		return err
	}
	for _, older := range waiting {
		if !older.Decides || older.Written || *older.Seat != *newest.Seat {
			continue
		}
		if err := tx.Confirmations().Delete(older); err != nil {
			return err
		}
	}
	return nil
}
