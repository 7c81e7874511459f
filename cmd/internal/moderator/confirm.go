package moderator

import (
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// slip finds the held orders that a letter was asked to confirm. Only the code of the
// request will do, or a forger could put other orders in place of those that were shown.
func (r *reply) slip() (*store.PendingConfirmation, error) {
	answered := r.in.Subject + " " + r.in.AnsweredID()
	slips, err := r.tx.Confirmations(r.member.Address())
	for _, slip := range slips {
		if slip.Seat != nil && slip.Seat.SeatRef == r.ref(r.seat.Role) && strings.Contains(answered, slip.Code) {
			return &slip, nil
		}
	}
	return nil, err
}

func (r *reply) assent() club.Assent {
	return club.Read(r.typed, "", func(string) bool { return false }).Assent
}

// confirm reads the letter, with any orders that it confirms. It reports whether the letter has been answered.
func (r *reply) confirm() (done bool, err error) {
	slip, err := r.slip()
	r.read()
	if slip == nil || r.in.Letter.Fault != nil {
		return false, err
	}
	assent := r.assent()
	letter := r.letter(r.seat.Role)
	switch {
	case assent == club.No && r.empty():
		r.in.outcome = "cancelled"
		letter.Notes = []templates.Note{{Kind: templates.NoteCancelled}}
		if err = r.tx.DropConfirmation(*slip); err == nil {
			_, err = r.answer(r.seat, r.in.Thread)
		}
		return true, err
	case assent == club.Yes && !r.orders.Decides || len(r.typed) == 0 && r.wrong == nil:
		// The orders were written for the position as it was then, and count from when they came.
		rest := slices.DeleteFunc(r.typed, func(line string) bool { return club.AssentOf(strings.Trim(line, " *_")) == club.Yes })
		r.in.Lines = slices.Concat(slip.Lines, []string{""}, rest)
		r.in.Received = slip.Received
		r.key = min(r.key, slip.Seat.Number)
		r.in.Boxes = append(r.in.Boxes, slip.Boxes...)
		letter.Notes = []templates.Note{{Kind: templates.NoteConfirmed, At: slip.Received}}
		r.read()
	case r.empty():
		letter.Refusal = &templates.Refusal{Reason: templates.Unconfirmed}
		r.in.outcome = "refused: " + string(letter.Refusal.Reason)
		if stopped, err := r.stopLoop(letter.Refusal, false); stopped || err != nil {
			return true, err
		}
		return true, r.askToConfirm(r.seat, *slip, r.in.Thread)
	case !r.orders.Decides || r.trial || len(r.wrong) > 0:
		return false, nil // A question leaves the orders waiting.
	}
	return false, r.tx.DropConfirmation(*slip)
}
