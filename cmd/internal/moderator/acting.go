package moderator

import (
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

func (r *reply) play() error {
	letter := r.letter(r.seat.Role)
	letter.Report = letter.Report || r.status
	letter.News = r.status
	letter.Help = r.help
	letter.Rules = r.rules
	letter.Topics = r.topics
	letter.History = r.history
	if r.history != nil {
		letter.Record = r.history.Turn == 0
	}
	letter.Receipt = &templates.Receipt{
		Trial: r.trial, Orders: r.orders.With(engine.Accepted), Wrong: r.wrong, Ignored: r.ignored, Said: r.said,
		Queries: r.orders.With(engine.Query), Decides: r.orders.Decides && !r.orders.Interim, Remarks: r.orders.Remarks,
	}
	for _, p := range r.press {
		letter.Receipt.Press = append(letter.Receipt.Press, templates.Press{To: p.to, Open: p.open, Grey: p.grey, Withheld: p.withheld, Lines: p.lines, Files: p.listed()})
	}
	letter.Receipt.Address = r.withholds()
	letter.Receipt.Asked = r.asked
	letter.Receipt.Foreseen = r.orders.Foreseen && !r.status
	entries := r.match.Entries
	grey := r.game.Grey.Written
	if !r.trial {
		if err := r.act(); err != nil {
			return err
		}
	}
	page, err := r.answer(r.seat, r.in.Thread)
	// A question is answered afresh each time, so only an act's answer is kept.
	r.in.outcome = "answered"
	if err != nil || r.match.Entries == entries && r.game.Grey.Written == grey {
		return err
	}
	r.in.outcome, r.in.delivery = "played", r.delivery()
	return r.tx.PutAnswer(r.ref(r.seat.Role), store.Answer{
		Letter: r.digest(), Subject: page.Subject, Text: page.Text, Draft: page.draft, Decision: r.seat.Decision, Step: r.match.Proof.Step,
	})
}

func (r *reply) do(act engine.Act) error {
	act.Role = r.seat.Role
	act.At = r.in.Received
	if act.Kind == engine.ActOrders && r.game.Status.Sealed {
		act.At = r.sealedAt(act.At)
	}
	return r.Apply(act)
}

// act does what the letter says: signed press, then any word on ending the game, then orders, and last grey press.
func (r *reply) act() error {
	if r.showsPlay() {
		if err := r.meeting.Playing(r.sitting, r.seat); err != nil {
			return err
		}
	}
	if err := r.keepLabelled(); err != nil {
		return err
	}
	signed := false
	for _, p := range r.press {
		if p.grey {
			continue
		}
		signed = true
		if err := r.relay(p); err != nil {
			return err
		}
	}
	step := r.match.Proof.Step
	if err := r.order(); err != nil {
		return err
	}
	seen := signed || r.said != "" || r.commands != nil || r.match.Proof.Step != step || r.ended
	// With one other seat, there is no doubt who wrote it.
	delay := seen && len(r.game.Seats) > 2
	for i, p := range r.press {
		if !p.grey {
			continue
		}
		r.letter(r.seat.Role).Receipt.Press[i].Delayed = delay
		if err := r.relayGrey(r.seat.Role, p, delay); err != nil {
			return err
		}
	}
	return r.dropHeldFiles()
}

// showsPlay reports whether the letter shows that its writer is taking part. Where the players keep the board, press may be a move.
func (r *reply) showsPlay() bool {
	inPlay := !r.game.Status.Over() && !r.match.Out(r.seat.Role) && !r.trial && r.recent
	if r.game.Status.Call > 0 {
		return inPlay && (r.orders.Decides || len(r.press)+len(r.unaddressed) > 0)
	}
	return inPlay && r.orders.Decides && !r.orders.OutOfTurn && r.game.Status.Lacks(r.seat.Role)
}

// order does the part of a letter that is for the game itself.
func (r *reply) order() error {
	role := r.seat.Role
	if r.said == engine.ActResign && r.meeting.StepDown(r.sitting, r.seat) {
		return nil
	}
	idle := r.said == "" || r.said == engine.ActOfferDraw && slices.Contains(r.match.Draw, role) ||
		r.said == engine.ActRefuseDraw && len(r.match.Draw) == 0
	if !idle {
		if err := r.say(); err != nil {
			return err
		}
		for _, other := range r.listeners(otherRoles(r.game, role)) {
			r.letter(other).Notices = append(r.letter(other).Notices, templates.Notice{Kind: r.said, Role: role})
		}
	}
	if r.said == engine.ActResign {
		return r.meeting.CarryOn(r.sitting, r.in.Received)
	}
	orders := r.orders.Orders()
	switch {
	case len(orders) == 0 || r.game.Status.Over():
		r.letter(role).Receipt.Orders = nil
		return nil
	case r.game.Status.Sealed:
		return r.seal(orders)
	case r.orders.Decides && !r.orders.Interim && r.game.Status.Awaits(role):
		if err := r.meeting.Moving(&r.game, r.seat, r.in.Received); err != nil {
			return err
		}
	}
	return r.do(engine.Act{Kind: engine.ActOrders, Lines: orders})
}

func (r *reply) say() error {
	if r.said == engine.ActResign {
		return r.meeting.Resign(r.sitting, r.seat, r.in.Received)
	}
	return r.do(engine.Act{Kind: r.said})
}

// relay journals signed press, and gathers it for its readers.
func (r *reply) relay(p press) error {
	kept := engine.Press{To: p.to, Open: p.open, Lines: p.lines, Files: p.files, Salt: r.game.Secret.Sign(fmt.Sprint("press ", r.match.Entries))}
	for _, to := range r.listeners(p.to) {
		r.deliver(to, templates.Press{From: r.seat.Role, To: p.to, Open: p.open, Lines: p.lines, Files: p.listed()})
	}
	if err := r.do(engine.Act{Kind: engine.ActPress, Press: kept.Digest()}); err != nil {
		return err
	}
	return r.keepPress(kept)
}

func (s *sitting) deliver(to engine.Role, p templates.Press) {
	letter := s.letter(to)
	letter.Press = append(letter.Press, p)
	s.game.Seat(to).Heard++
}

// seal lodges orders that can still be changed, and has the step taken if they were the last that it waited for.
func (r *reply) seal(orders []string) error {
	// The game has not seen the other wrong lines, and any of them may have been meant as an order.
	if r.orders.Decides && len(r.wrong) > len(r.orders.With(engine.Wrong)) {
		orders = append(orders, engine.NotReady)
	}
	lacked := r.game.Status.Lacks(r.seat.Role)
	if err := r.do(engine.Act{Kind: engine.ActOrders, Lines: orders}); err != nil || r.game.Status.Over() {
		return err
	}
	if lacked && !r.game.Status.Lacks(r.seat.Role) {
		if err := r.meeting.Moving(&r.game, r.seat, r.in.Received); err != nil {
			return err
		}
	}
	return club.RunIfRipe(r.sitting, r.in.Received)
}

// holdBack keeps a sealed step from being taken with orders that a refused letter was meant to change.
func (r *reply) holdBack(refusal *templates.Refusal) error {
	status := r.game.Status
	role := r.seat.Role
	if refusal.Reason != templates.WrongOrders || !status.Sealed || status.Awaits(role) || !r.orders.Decides || r.trial || !r.current {
		return nil
	}
	refusal.HeldBack = true
	return errors.Join(r.do(engine.Act{Kind: engine.ActOrders, Lines: []string{engine.NotReady}}), r.tx.ForgetAnswer(r.ref(role)))
}
