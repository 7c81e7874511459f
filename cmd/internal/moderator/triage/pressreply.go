package triage

import (
	"slices"

	"github.com/induna/induna/cmd/internal/moderator/confirm"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// readPlainReply notes any words that a letter seems to have for the author of the press that it answers.
func (id Identifier) readPlainReply(f *Facts) {
	s := f.Seat
	occasion, author := replykey.PressAnswered(s.Game.Game, f.Letter)
	if occasion == "" {
		return
	}
	if occasion == replykey.PressOffer && confirm.ReadPressAnswer(s.Request.Typed).Verdict != confirm.LeftWaiting {
		s.OfferGone = f.Confirmation.Pending == nil && !s.Request.NeedsSeat() && s.Request.Files == nil
		return
	}
	// What looks like a wrong order is likely to be one, if it answers a report.
	if occasion == replykey.PressInReport && !s.Request.Empty() {
		return
	}
	if press, ok := s.Request.PlainReply(id.requestSeat(s), author, f.Letter.Name); ok {
		s.PlainReply = &press
	}
}

// judgePress reads a reply to an offer to send some held words as press.
func (id Identifier) judgePress(in *Incoming, f *Facts, pending *store.PendingConfirmation) error {
	s := f.Seat
	typed := s.Request.Typed
	answer := confirm.ReadPressAnswer(typed)
	f.Confirmation = confirm.Reply{Verdict: answer.Verdict, Pending: pending}
	if answer.Verdict == confirm.Cancelled && !s.Request.Empty() {
		f.Confirmation.Verdict = confirm.Replaced
	}
	if answer.Verdict != confirm.Confirmed {
		return nil
	}
	if err := id.read(in, s, confirm.WithPress(*pending, f.Letter, answer)); err != nil {
		return err
	}
	r := &s.Request
	r.Typed = typed
	standsIn := len(r.Press) > 0 && slices.Equal(r.Press[0].Lines, []string{request.HeldWords})
	if standsIn {
		r.Press = slices.Clone(r.Press)
		r.Press[0] = r.Press[0].Saying(pending.Lines)
	}
	// The words are kept for as long as they may not have gone.
	if !standsIn || r.Trial || r.Wrong != nil && !goodOrdersStand(s) {
		f.Confirmation.Verdict = confirm.LeftWaiting
	}
	return nil
}

// pressOfferFor returns the offer to send a plain reply to press, or nil if the letter is to be dealt with as any other.
func pressOfferFor(s *Seat) *templates.Refusal {
	pressWouldGo := s.Recent && !s.OnHold()
	switch {
	case s.OfferGone:
		return &templates.Refusal{Reason: templates.NothingHeld}
	case s.PlainReply == nil || !pressWouldGo:
		return nil
	}
	offer := templates.Press{To: s.PlainReply.To, Grey: s.PlainReply.Grey, Lines: s.PlainReply.Lines}
	return &templates.Refusal{Reason: templates.UnsentPress, Wrong: s.Request.Wrong, Press: &offer}
}
