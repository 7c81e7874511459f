package moderator

import (
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// A letter that does not say who is to get its files is held whole, one to a seat. A reply that says so has it played.

func (r *reply) heldFilesCode() string {
	return "files " + strings.ToLower(r.game.Name) + " " + string(r.seat.Role)
}

// heldFiles returns the seat's held letter, or nil.
func (r *reply) heldFiles() (*store.PendingConfirmation, error) {
	if !r.about.Relays {
		return nil, nil
	}
	slips, err := r.tx.Confirmations(r.member.Address())
	i := slices.IndexFunc(slips, func(s store.PendingConfirmation) bool { return s.Code == r.heldFilesCode() })
	if i < 0 {
		return nil, err
	}
	held := &slips[i]
	// Only a letter with no files of its own can resume it.
	if len(r.in.Files) == 0 {
		held.Files, err = r.tx.FilesOf(*held)
	}
	return held, err
}

func (r *reply) holdFiles() error {
	return r.meeting.Keep(store.PendingConfirmation{
		Address: r.member.Address(), Code: r.heldFilesCode(), Received: r.in.Received.UTC(), Lines: r.typed, Files: r.files,
		Seat: &store.KeyRef{SeatRef: r.ref(r.seat.Role), Number: r.seat.Key},
	})
}

// withHeldFiles adds the held letter to one that has no files of its own, and says who is to get some.
func (r *reply) withHeldFiles(l mailer.Letter) mailer.Letter {
	if r.held == nil || len(l.Files) > 0 {
		return l
	}
	answer := r.readFor(l, r.seat.Role)
	repeats := r.repeatsHeld(answer)
	addresses := answer.sends != nil || slices.ContainsFunc(r.held.Files, answer.seals)
	// A new turn with SEND may be one whose own file was left off.
	r.resumed = addresses && (repeats || answer.onlyAddresses())
	if !r.resumed {
		return l
	}
	l.Files = r.held.Files
	// The held lines were written for a position that may have passed, and the reply may be the whole letter again.
	if r.held.Seat.Number == r.seat.Key && !repeats {
		l.Lines = slices.Concat(r.heldOrders(), []string{""}, l.Lines)
	}
	return l
}

// heldOrders returns the held letter's lines, without those that left its readers in doubt.
func (r *reply) heldOrders() []string {
	held := r.readFor(mailer.Letter{Lines: r.held.Lines}, r.seat.Role)
	doubtful := held.ignored
	for _, s := range held.sends {
		if s.bare {
			doubtful = append(doubtful, s.typed)
		}
	}
	return slices.DeleteFunc(slices.Clone(r.held.Lines), func(line string) bool { return slices.Contains(doubtful, strings.TrimSpace(line)) })
}

// onlyAddresses reports whether a letter has no press, and no order but seals.
func (r request) onlyAddresses() bool {
	// The lines that open and close a long seal are no part of its text.
	unsealed := func(line engine.Line) bool {
		return line.Verdict == engine.Accepted && line.Sealed == "" && !spelling.Mentions(line.Text, "SEAL")
	}
	return r.press == nil && !slices.ContainsFunc(r.orders.Lines, unsealed)
}

// repeatsHeld reports whether a reply gives any of the held letter's orders or press again.
func (r *reply) repeatsHeld(answer request) bool {
	held := r.readFor(mailer.Letter{Lines: r.held.Lines}, r.seat.Role)
	sameOrder := func(line engine.Line) bool {
		return slices.ContainsFunc(held.orders.Orders(), func(order string) bool { return strings.EqualFold(order, line.Text) })
	}
	samePress := func(p press) bool {
		return slices.ContainsFunc(held.press, func(other press) bool { return slices.Equal(other.lines, p.lines) })
	}
	return slices.ContainsFunc(answer.orders.Lines, sameOrder) || slices.ContainsFunc(answer.press, samePress)
}

// dropHeldFiles forgets the held letter once it, or one with files in its place, has been played.
func (r *reply) dropHeldFiles() error {
	if r.held == nil || len(r.files) == 0 {
		return nil
	}
	if r.resumed && r.held.Seat.Number != r.key && len(r.held.Lines) > 0 {
		receipt := r.letter(r.seat.Role).Receipt
		receipt.Remarks = append(receipt.Remarks, "Only the files of the letter that was waiting have been taken, since you have played another in between.")
	}
	return r.tx.DropConfirmation(*r.held)
}
