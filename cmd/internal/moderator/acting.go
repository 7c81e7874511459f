package moderator

import (
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

func (r *reply) play() error {
	letter := r.letter(r.seat.Role)
	letter.Report, letter.News, letter.Help, letter.Rules = letter.Report || r.status, r.status, r.help, r.rules
	letter.Topics = r.topics
	if letter.History = r.history; r.history != nil {
		letter.Record = r.history.Turn == 0
	}
	letter.Receipt = &templates.Receipt{
		Trial: r.trial, Orders: r.orders.With(engine.Accepted), Wrong: r.wrong, Ignored: r.ignored, Said: r.said,
		Queries: r.orders.With(engine.Query), Decides: r.orders.Decides && !r.orders.Interim, Remarks: r.orders.Remarks,
	}
	for _, p := range r.press {
		letter.Receipt.Press = append(letter.Receipt.Press, templates.Press{To: p.to, Open: p.open, Grey: p.grey, Withheld: p.withheld, Lines: p.lines, Files: p.listed()})
	}
	letter.Receipt.Address = slices.ContainsFunc(r.orders.With(engine.Accepted), func(line engine.Line) bool { return mailer.HasAddress(line.Text) })
	entries := r.match.Entries
	if !r.trial {
		if err := r.act(); err != nil {
			return err
		}
	}
	page, err := r.answer(r.seat, r.in.Thread)
	// A question is answered afresh each time, so only an act's answer is kept.
	if r.in.outcome = "answered"; err != nil || r.match.Entries == entries {
		return err
	}
	r.in.outcome, r.in.delivery = "played", r.delivery()
	return r.tx.PutAnswer(r.ref(r.seat.Role), store.Answer{
		Letter: r.digest(), Subject: page.Subject, Text: page.Text, Draft: page.draft, Decision: r.seat.Decision, Step: r.match.Proof.Step,
	})
}

func (r *reply) do(act engine.Act) error {
	act.Role, act.At = r.seat.Role, r.in.Received
	return r.Apply(act)
}

// act does what the letter says: press, then any word on ending the game, then orders.
func (r *reply) act() error {
	role := r.seat.Role
	for _, p := range r.press {
		if err := r.relay(p); err != nil {
			return err
		}
	}
	if r.said == engine.ActResign && r.meeting.StepDown(r.sitting, r.seat) {
		return nil
	}
	idle := r.said == "" || r.said == engine.ActOfferDraw && slices.Contains(r.match.Draw, role) ||
		r.said == engine.ActRefuseDraw && len(r.match.Draw) == 0
	if !idle {
		if err := r.do(engine.Act{Kind: r.said}); err != nil {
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

// relay keeps grey press under no role, and tells each reader nothing of who else got it: the one left out would be its author.
func (r *reply) relay(p press) error {
	kept := engine.Press{To: p.to, Open: p.open, Lines: p.lines, Files: p.files, Salt: r.game.Secret.Sign(fmt.Sprint("press ", r.match.Entries))}
	act, shown := engine.Act{Kind: engine.ActPress, Role: r.seat.Role, At: r.in.Received}, templates.Press{From: r.seat.Role, To: p.to, Open: p.open, Lines: p.lines, Files: p.listed()}
	if p.grey {
		// Its own time would match that of any orders in the same letter.
		act.At = r.match.At
		kept.Author, act.Role, shown = r.seat.Role, engine.Public, templates.Press{Grey: true, Open: p.open, Lines: p.lines}
	}
	if p.grey && p.open {
		kept.To = r.match.Roles
	}
	for _, to := range r.listeners(p.to) {
		r.letter(to).Press = append(r.letter(to).Press, shown)
		r.game.Seat(to).Heard++
	}
	act.Press = kept.Digest()
	return errors.Join(r.Apply(act), r.keepPress(kept))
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
	status, role := r.game.Status, r.seat.Role
	if refusal.Reason != templates.WrongOrders || !status.Sealed || status.Awaits(role) || !r.orders.Decides || r.trial || !r.current {
		return nil
	}
	refusal.HeldBack = true
	return errors.Join(r.do(engine.Act{Kind: engine.ActOrders, Lines: []string{engine.NotReady}}), r.tx.ForgetAnswer(r.ref(role)))
}
