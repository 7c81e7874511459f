package moderator

import (
	"slices"

	"github.com/induna/induna/cmd/internal/club/deadlines"
	"github.com/induna/induna/cmd/internal/club/seats"
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// play answers a seat's questions and, unless its letter is only a trial, does what it says.
func (d *decision) play() (*notify.Answer, error) {
	r := d.facts.Seat.Request
	d.letter.Report = r.Status
	d.letter.News = r.Status
	d.letter.Help = r.Help
	d.letter.Rules = r.Rules
	d.letter.Topics = r.Topics
	d.letter.History = r.History
	d.letter.Record = r.History != nil && r.History.Turn == 0
	d.letter.Receipt = receiptFor(r)
	if r.Hint {
		d.addNote(templates.Note{Kind: templates.NoteQuestion, Name: "HINT", Question: &templates.Question{List: templates.HintQuestion}})
	}
	d.outcome.summary = "answered"
	if r.Trial {
		return d.answerSender()
	}

	entries := d.game.Match.Entries
	greyPress := d.game.Grey.Written
	if err := d.act(); err != nil {
		return nil, err
	}
	if d.game.Match.Entries != entries || d.game.Grey.Written != greyPress {
		d.acted = true
		d.outcome.summary = "played"
		d.outcome.delivery = d.facts.SeatDelivery()
	}
	return d.answerSender()
}

func receiptFor(r request.ForGame) *templates.Receipt {
	receipt := &templates.Receipt{
		Trial: r.Trial, Said: r.Said, Wrong: r.Wrong, Ignored: r.Ignored,
		Orders: r.Orders.With(engine.Accepted), Queries: r.Orders.With(engine.Query), Remarks: r.Orders.Remarks,
		Decides: r.Orders.Decides && !r.Orders.Interim, Foreseen: r.Orders.Foreseen && !r.Status,
		Address: r.WithholdsAddress(), Asked: r.Asked,
	}
	for _, p := range r.Press {
		shown := templates.Press{To: p.To, Open: p.Open, Grey: p.Grey, Withheld: p.Withheld, Lines: p.Lines, Files: p.Kept().Light().Files}
		receipt.Press = append(receipt.Press, shown)
	}
	return receipt
}

// act does what the letter says: signed press, then any word on ending the game, then orders, and last grey press.
func (d *decision) act() error {
	r := d.facts.Seat.Request
	g := d.game
	if err := d.noteActivity(); err != nil {
		return err
	}
	for _, labelled := range r.Labelled {
		if err := g.Press().KeepLabelled(d.seat.Role, labelled, d.facts.Received); err != nil {
			return err
		}
	}
	signed := false
	for _, p := range r.Press {
		if p.Grey {
			continue
		}
		signed = true
		if err := g.Press().Send(d.seat.Role, p.Kept(), d.facts.Received); err != nil {
			return err
		}
	}
	step := g.Match.Proof.Step
	if err := d.playOrders(); err != nil {
		return err
	}
	movedOn := g.Match.Proof.Step != step || g.JustEnded()
	othersSeeIt := signed || r.Said != "" || r.Commands != nil || movedOn
	// Grey press that came with something else would be known for the same seat's. With one other seat, it is anyway.
	if err := d.sendGreyPress(othersSeeIt && len(g.Seats) > 2); err != nil {
		return err
	}
	return d.dropHeldFiles()
}

func (d *decision) sendGreyPress(delay bool) error {
	for i, p := range d.facts.Seat.Request.Press {
		if !p.Grey {
			continue
		}
		d.letter.Receipt.Press[i].Delayed = delay
		if err := d.game.Press().SendGrey(d.seat.Role, p.Kept(), delay); err != nil {
			return err
		}
	}
	return nil
}

// noteActivity tells the club if the letter shows that its writer is taking part, even with orders that are wrong.
func (d *decision) noteActivity() error {
	s := d.facts.Seat
	r := s.Request
	g := d.game
	if g.Status.Over() || g.Match.Out(s.Role) || r.Trial || !s.Recent {
		return nil
	}
	active := r.Orders.Decides && !r.Orders.OutOfTurn && g.Status.Lacks(s.Role)
	// Where acts are free, press may be a move.
	if g.Shape() == engine.FreeActs {
		active = r.Orders.Decides || len(r.Press)+len(r.Unaddressed) > 0
	}
	if !active {
		return nil
	}
	return deadlines.NoteActivity(d.tx.Club, &g.Game, d.seat)
}

// playOrders does the part of a letter that is for the game itself.
func (d *decision) playOrders() error {
	r := d.facts.Seat.Request
	g := d.game
	if r.Said == engine.ActResign {
		return d.resign()
	}
	if err := d.declareDraw(r.Said); err != nil {
		return err
	}
	orders := r.Orders.Orders()
	if len(orders) == 0 || g.Status.Over() {
		d.letter.Receipt.Orders = nil
		return nil
	}
	if g.Shape() == engine.SealedOrders {
		return d.sealOrders(orders)
	}
	if r.Orders.Decides && !r.Orders.Interim && g.Status.Awaits(d.seat.Role) {
		if err := deadlines.NoteOrders(d.tx.Club, &g.Game, d.seat, d.facts.Received); err != nil {
			return err
		}
	}
	return d.applyOrders(orders)
}

// resign takes the seat out of the game or, where seats are filled again, gives it up to another.
func (d *decision) resign() error {
	if seats.StepDown(d.tx.Club, d.game, d.seat) {
		return nil
	}
	if err := seats.Resign(d.tx.Club, d.game, d.seat, d.facts.Received); err != nil {
		return err
	}
	d.game.Declare(d.seat.Role, engine.ActResign)
	return seats.CarryOn(d.tx.Club, d.game, d.facts.Received)
}

// declareDraw offers or refuses one, unless that would change nothing.
func (d *decision) declareDraw(said engine.ActKind) error {
	offers := d.game.Match.Draw
	offeredAlready := said == engine.ActOfferDraw && slices.Contains(offers, d.seat.Role)
	noneToRefuse := said == engine.ActRefuseDraw && len(offers) == 0
	if said == "" || offeredAlready || noneToRefuse {
		return nil
	}
	if err := seats.Apply(d.tx.Club, d.game, engine.Act{Kind: said, Role: d.seat.Role, At: d.facts.Received}); err != nil {
		return err
	}
	d.game.Declare(d.seat.Role, said)
	return nil
}

// sealOrders lodges orders that can still be changed, and has the step taken if they were the last that it waited for.
func (d *decision) sealOrders(orders []string) error {
	r := d.facts.Seat.Request
	g := d.game
	// The game has not seen the other wrong lines, and any of them may have been meant as an order.
	if r.Orders.Decides && len(r.Wrong) > len(r.Orders.With(engine.Wrong)) {
		orders = append(orders, engine.NotReady)
	}
	lacked := g.Status.Lacks(d.seat.Role)
	if err := d.applyOrders(orders); err != nil || g.Status.Over() {
		return err
	}
	if lacked && !g.Status.Lacks(d.seat.Role) {
		if err := deadlines.NoteOrders(d.tx.Club, &g.Game, d.seat, d.facts.Received); err != nil {
			return err
		}
	}
	return seats.RunIfReady(d.tx.Club, g, d.facts.Received)
}

func (d *decision) applyOrders(lines []string) error {
	act := engine.Act{Kind: engine.ActOrders, Role: d.seat.Role, At: d.facts.Received, Lines: lines}
	if d.game.Shape() == engine.SealedOrders {
		act.At = d.game.SealedAt(act.At)
	}
	return seats.Apply(d.tx.Club, d.game, act)
}
