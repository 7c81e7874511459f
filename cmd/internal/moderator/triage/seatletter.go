package triage

import (
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator/confirm"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// identifySeatLetter reads a letter that has a seat's key.
func (id Identifier) identifySeatLetter(in *Incoming, f *Facts) (err error) {
	f.Seat, err = id.findSeat(f.Key.Seat.SeatRef)
	if err != nil || !f.Proven() {
		return err
	}
	s := f.Seat
	f.Letter, err = id.letterFor(in, s)
	if err != nil {
		return err
	}
	if err := id.checkRate(f); err != nil || f.OverRate {
		return err
	}
	s.Overtaken = replykey.Overtaken(s.Game.Game, f.Key.Seat, f.Letter)
	s.Key = f.Key.Seat.Number
	if err := id.read(in, s, f.Letter); err != nil {
		return err
	}

	pending, err := confirm.FindOrders(id.Tx, s.Holder, s.Ref(), f.Letter)
	if err != nil {
		return err
	}
	judge := id.judgeOrders
	if pending != nil && pending.PressTo != "" {
		judge = id.judgePress
	}
	if err := judge(in, f, pending); err != nil {
		return err
	}
	id.readPlainReply(f)

	if err := id.dateKey(s); err != nil {
		return err
	}
	s.SecondCopy = id.wasObeyed(f.Letter, f.SeatDelivery())
	return id.findFirstAnswer(s)
}

// judgeOrders reads a reply to a request to confirm some orders, if the letter is one.
func (id Identifier) judgeOrders(in *Incoming, f *Facts, pending *store.PendingConfirmation) error {
	s := f.Seat
	f.Confirmation = confirm.JudgeOrders(pending, f.Letter, s.Request)
	if f.Confirmation.Verdict != confirm.Confirmed {
		return nil
	}
	// The orders were written for the position as it was then, and count from when they came.
	f.Received = pending.Received
	s.Key = min(s.Key, pending.Seat.Number)
	return id.read(in, s, confirm.WithOrders(*pending, f.Letter, s.Request.Typed))
}

func (id Identifier) findSeat(ref store.SeatRef) (*Seat, error) {
	g, seat, err := id.Games.LoadSeat(ref)
	if err != nil {
		return nil, err
	}
	holder, err := gametx.Holder(id.Tx, *seat)
	if err != nil {
		return nil, err
	}
	return &Seat{Game: g, Role: seat.Role, Holder: holder}, nil
}

// letterFor returns a letter from a seat's holder as their game reads it.
func (id Identifier) letterFor(in *Incoming, s *Seat) (message.Letter, error) {
	l := in.Letter
	if s.Game.About.Relays {
		l = in.WithFiles(id.Limits)
	}
	if err := id.recall(&l, s.Holder, s.Game.Name); err != nil {
		return message.Letter{}, err
	}
	return l, nil
}

// read fills in what a letter asks of its seat, with any held files whose readers it names.
func (id Identifier) read(in *Incoming, s *Seat, l message.Letter) error {
	if s.Game.About.Relays {
		pending, err := confirm.FindFiles(id.Tx, s.Holder, s.Ref(), l)
		if err != nil {
			return err
		}
		s.Files, l = confirm.JudgeFiles(pending, l, id.requestSeat(s), s.Game.Seat(s.Role).Key)
	}
	s.Request = id.requestOf(in, s, l)
	s.Boxes = l.Boxes
	return nil
}

func (id Identifier) requestSeat(s *Seat) request.Seat {
	hasFile := func(digest engine.Digest) bool { return id.Tx.Files().Has(s.Game.Name, digest) }
	return request.SeatIn(s.Game, s.Role, id.Limits, hasFile)
}

// dateKey works out whether the letter's key is current or recent.
func (id Identifier) dateKey(s *Seat) error {
	if s.KeysWithdrawn() {
		return nil
	}
	seat := s.Game.Seat(s.Role)
	lastSent := seat.Key
	// Where acts are free each brings a new key, in a receipt that may be kept back. A reply to the newest letter must still count.
	if s.Key < lastSent && s.Game.Shape() == engine.FreeActs {
		queue, err := id.Tx.Outbox().All()
		if err != nil {
			return fmt.Errorf("looking for receipts that are kept back: %w", err)
		}
		for _, q := range slices.Backward(queue) {
			forSeat := q.Game == s.Game.Name && q.Role == s.Role
			if forSeat && q.NewKey == lastSent && q.Urgency == store.SendWithNext {
				lastSent--
			}
		}
	}
	s.Current = s.Key == seat.Key || s.Key == lastSent && s.Key >= seat.Floor
	s.Recent = s.Current || s.Key >= max(seat.Key-1, seat.Floor)
	return nil
}

func (id Identifier) findFirstAnswer(s *Seat) error {
	if s.OnHold() || s.KeysWithdrawn() {
		return nil
	}
	last, err := id.Tx.Answers().Get(s.Ref())
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("reading the last answer to the seat: %w", err)
	}
	if last.Letter == s.RepeatDigest(s.Game) {
		s.FirstAnswer = &last
	}
	return nil
}
