package moderator

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/deadlines"
	"github.com/induna/induna/cmd/internal/club/members"
	"github.com/induna/induna/cmd/internal/moderator/confirm"
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/cmd/internal/moderator/triage"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// holdCommands keeps some commands until their sender has seen them and replied.
func (d *decision) holdCommands(lines, ignored []string) (*notify.Answer, error) {
	pending := d.newPending(lines)
	ask, err := d.hold(pending)
	if err != nil || !ask {
		return nil, err
	}
	question := templates.Note{Kind: templates.NoteConfirm, At: pending.Received, Lines: lines}
	d.letter = templates.Letter{Notes: append([]templates.Note{question}, d.trial.Warnings...)}
	// A stranger's address may be forged, and is sent none of the forger's words.
	if ignored != nil && d.sender.ID != 0 {
		d.letter.Receipt = &templates.Receipt{Ignored: ignored, ForClub: true}
	}
	answer := d.answerAddress()
	answer.Pending = &pending
	answer.Unproven = !d.proven() && !d.route.Guest
	return answer, nil
}

// holdOrders keeps a letter that is for a game but has none of its keys, until the seat's holder has seen it and replied.
func (d *decision) holdOrders() (*notify.Answer, error) {
	s := d.facts.Seat
	r := s.Request
	g, err := d.tx.Games.Reload(s.Game)
	if err != nil {
		return nil, err
	}
	pending := d.newPending(r.Typed)
	pending.Seat = &store.KeyRef{SeatRef: s.Ref(), Number: g.Seat(s.Role).Key}
	pending.Decides = r.Orders.Decides && !r.Trial
	if r.Trial {
		pending.Lines = slices.Concat(pending.Lines, []string{"", "CHECK"})
	}
	ask, err := d.hold(pending)
	if err != nil || !ask {
		return nil, err
	}
	d.letter = templates.Letter{Notes: []templates.Note{deadlines.ConfirmationRequest(pending)}}
	if r.Unread.Named != nil {
		d.letter.Receipt = &templates.Receipt{Ignored: r.Unread.Named}
	}
	answer := d.answerSeat(s.Ref())
	answer.Unproven = true
	return answer, nil
}

// holdFiles keeps a letter that does not say who is to get its files. Its refusal asks.
func (d *decision) holdFiles() error {
	s := d.facts.Seat
	key := store.KeyRef{SeatRef: s.Ref(), Number: d.seat.Key}
	return d.tx.Club.KeepConfirmation(confirm.NewFiles(s.Holder, key, d.facts.Received, s.Request))
}

// holdPress keeps a plain reply to press. Its refusal offers to send it.
func (d *decision) holdPress() error {
	refusal := d.letter.Refusal
	if refusal.Wrong != nil {
		if err := d.refuseWrongOrders(); err != nil {
			return err
		}
	}
	pending := d.newPending(refusal.Press.Lines)
	pending.Seat = &store.KeyRef{SeatRef: d.facts.Seat.Ref(), Number: d.seat.Key}
	pending.PressTo = refusal.Press.To[0]
	refusal.Ref = pending.Code
	return d.tx.Club.KeepConfirmation(pending)
}

func (d *decision) newPending(lines []string) store.PendingConfirmation {
	f := d.facts
	l := f.Letter
	switch {
	case f.Key.ForSeat() || d.route.Action == triage.HoldOrders:
		l.Boxes = f.Seat.Boxes
	case l.Boxes == nil && f.Confirmation.Verdict == confirm.Confirmed:
		l.Boxes = f.Confirmation.Pending.Boxes
	}
	return confirm.New(d.tx.Store, cmp.Or(d.sender.Address(), l.From), l, f.ID, f.Received, lines)
}

// hold stores a letter's lines, and reports whether their sender is to be asked. A letter gets one request, however often it comes.
func (d *decision) hold(pending store.PendingConfirmation) (ask bool, err error) {
	already, err := confirm.IsHeld(d.tx.Store, pending)
	if err != nil || already {
		d.outcome.summary = "a second copy of a letter that is held"
		return false, err
	}
	d.outcome.summary = "held until it is confirmed"
	d.outcome.settled = true
	// The request must be the answer's first note.
	d.tx.Club.Notes.Answer = nil

	ask = true
	if !d.proven() && !d.route.Guest {
		ask, err = d.spendAllowance()
		if err != nil {
			return false, err
		}
	}
	if !ask && !pending.Decides {
		return false, nil
	}
	// Orders are never dropped for want of an allowance. Their game will ask before it gives up on them, of the newest alone.
	if !ask {
		if err := confirm.DropUnasked(d.tx.Store, pending); err != nil {
			return false, fmt.Errorf("dropping earlier orders that were held: %w", err)
		}
	}
	pending.Written = ask && !d.m.replaying
	return ask, d.tx.Club.KeepConfirmation(pending)
}

// askAgain answers a reply that says neither yes nor no.
func (d *decision) askAgain() (*notify.Answer, error) {
	pending := d.facts.Confirmation.Pending
	if pending.Seat != nil {
		d.letter.Notes = []templates.Note{deadlines.ConfirmationRequest(*pending)}
	}
	answer, err := d.answerSender()
	if answer != nil && pending.Seat == nil {
		answer.Pending = pending
	}
	return answer, err
}

func (d *decision) cancel() (*notify.Answer, error) {
	d.outcome.summary = "cancelled"
	d.letter.Notes = []templates.Note{{Kind: templates.NoteCancelled}}
	if err := d.dropConfirmed(); err != nil {
		return nil, err
	}
	return d.answerSender()
}

// grantAddress gives a member the address that has confirmed their claim. They are then the sender.
func (d *decision) grantAddress() (*notify.Answer, error) {
	d.outcome.summary = "confirmed"
	if err := members.GrantAddress(d.tx.Club, *d.facts.Confirmation.Pending); err != nil {
		return nil, err
	}
	if sender := d.tx.Club.Sender; sender.ID != 0 {
		d.sender = sender.Member
	}
	if err := d.dropConfirmed(); err != nil {
		return nil, err
	}
	return d.answerSender()
}

// dropConfirmed forgets the held letter that this one settles, if there is one.
func (d *decision) dropConfirmed() error {
	reply := d.facts.Confirmation
	if !reply.Settles() {
		return nil
	}
	if err := d.tx.Store.Confirmations().Delete(*reply.Pending); err != nil {
		return fmt.Errorf("dropping a letter that was held: %w", err)
	}
	return nil
}

// dropHeldFiles forgets the letter whose files were waiting, once it has been played, or one with files in its place.
func (d *decision) dropHeldFiles() error {
	s := d.facts.Seat
	held := s.Files.Pending
	if held == nil || len(s.Request.Files) == 0 {
		return nil
	}
	if s.Files.Verdict == confirm.Confirmed && held.Seat.Number != s.Key && len(held.Lines) > 0 {
		receipt := d.letter.Receipt
		receipt.Remarks = append(receipt.Remarks, "Only the files of the letter that was waiting have been taken, "+
			"since you have played another in between.")
	}
	return d.tx.Store.Confirmations().Delete(*held)
}
