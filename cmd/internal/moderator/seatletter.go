package moderator

import (
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator/confirm"
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/cmd/internal/moderator/triage"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// decideForSeat repeats an answer, refuses a seat's letter or plays it.
func (d *decision) decideForSeat() (*notify.Answer, error) {
	if reply := d.facts.Confirmation; reply.Verdict == confirm.Confirmed && reply.Pending.PressTo == "" {
		d.letter.Notes = []templates.Note{{Kind: templates.NoteConfirmed, At: reply.Pending.Received}}
	}
	if err := d.dropConfirmed(); err != nil {
		return nil, err
	}
	switch {
	case d.route.Action == triage.Repeat:
		return d.repeat()
	case d.route.Action == triage.Refuse:
		return d.refuse()
	case len(d.route.Commands) > 0:
		return d.playWithCommands()
	}
	return d.play()
}

// repeat gives the first answer again. That must not pass for the present position if the game has since moved on.
func (d *decision) repeat() (*notify.Answer, error) {
	s := d.facts.Seat
	first := s.FirstAnswer
	d.outcome.summary = "repeated"
	unnamed := s.Request.UnnamedIn(first.Text)
	movedOn := first.Decision != d.seat.Decision || first.Step != d.game.Match.Proof.Step
	moreToSay := unnamed != nil || d.game.Events != nil || d.tx.Club.Notes.Answer != nil
	if !movedOn && !moreToSay {
		answer := d.answerSeat(s.Ref())
		answer.Again = first
		return answer, nil
	}
	d.letter.Repeat = first.Text
	if unnamed != nil {
		d.letter.Receipt = &templates.Receipt{Ignored: unnamed}
	}
	return d.answerSender()
}

// keepAnswer stores the answer to an act, in case the letter comes again. A question is answered afresh each time.
func (d *decision) keepAnswer(worded notify.Worded) error {
	s := d.facts.Seat
	answer := store.Answer{
		Letter: s.RepeatDigest(d.game), Subject: worded.Subject, Text: worded.Text, Draft: worded.Draft,
		Decision: d.seat.Decision, Step: d.game.Match.Proof.Step,
	}
	if err := d.tx.Store.Answers().Put(s.Ref(), answer); err != nil {
		return fmt.Errorf("keeping the answer: %w", err)
	}
	return nil
}

// refuse answers a letter of which nothing is played.
func (d *decision) refuse() (*notify.Answer, error) {
	var err error
	switch d.letter.Refusal.Reason {
	case templates.WrongOrders:
		err = d.refuseWrongOrders()
	case templates.UnaddressedFiles:
		err = d.refuseFiles()
	case templates.UnsentPress:
		err = d.holdPress()
	}
	if err != nil {
		return nil, err
	}
	return d.answerSender()
}

func (d *decision) refuseFiles() error {
	if err := d.noteActivity(); err != nil {
		return err
	}
	return d.holdFiles()
}

// refuseWrongOrders also keeps a sealed step from being taken with the orders that the letter was meant to change.
func (d *decision) refuseWrongOrders() error {
	if err := d.noteActivity(); err != nil {
		return err
	}
	s := d.facts.Seat
	ready := d.game.Shape() == engine.SealedOrders && !d.game.Status.Awaits(s.Role)
	meantToChange := s.Request.Orders.Decides && !s.Request.Trial && s.Current
	if !ready || !meantToChange {
		return nil
	}
	d.letter.Refusal.HeldBack = true
	if err := d.applyOrders([]string{engine.NotReady}); err != nil {
		return err
	}
	return d.game.ForgetAnswer(s.Role)
}

// playWithCommands does the club's commands first, so that no refusal can depend on the dice.
func (d *decision) playWithCommands() (*notify.Answer, error) {
	r := d.facts.Seat.Request
	wrong := d.trial.Wrong
	if wrong == nil && d.trial.NeedsConfirmation && r.NeedsSeat() {
		note := "This letter has a command that must be confirmed, so send that in a letter with no orders or press."
		wrong = []engine.Line{{Text: r.Commands[0].Typed, Note: note}}
	}
	switch {
	case wrong != nil:
		d.letter.Refusal = &templates.Refusal{Reason: templates.WrongOrders, Wrong: wrong, Typed: r.Restated()}
		return d.refuse()
	case r.Trial:
		return d.play()
	case d.trial.NeedsConfirmation:
		return d.holdCommands(command.Reading{Commands: r.Commands}.Lines(), r.Ignored)
	}

	if err := d.obeyCommands(); err != nil {
		return nil, err
	}
	d.outcome.delivery = d.facts.SeatDelivery()
	if d.answeredByOtherGame() {
		d.outcome.summary = "obeyed"
		return d.answerAddress(), nil
	}
	return d.play()
}

// answeredByOtherGame reports whether the letter had only commands, which have brought its sender a letter
// about another game and none about this one. That letter, such as a first report, is then answer enough.
func (d *decision) answeredByOtherGame() bool {
	r := d.facts.Seat.Request
	asksOfGame := r.NeedsSeat() || r.Help || r.Rules
	toldOfGame := d.letter.NewKey || d.letter.Notes != nil || notify.Reaches(d.game, d.sender.ID)
	if asksOfGame || toldOfGame {
		return false
	}
	return slices.ContainsFunc(d.tx.Games.Loaded(), func(g *gametx.Game) bool { return notify.Reaches(g, d.sender.ID) })
}
