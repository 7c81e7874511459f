package moderator

import (
	"slices"

	"github.com/induna/induna/cmd/internal/moderator/confirm"
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/templates"
)

// decideCommands carries out a letter to the club, or holds its commands to be confirmed, or refuses them all.
func (d *decision) decideCommands() (*notify.Answer, error) {
	f := d.facts
	r := f.Club.Request
	if f.Confirmation.Verdict == confirm.LeftWaiting {
		d.addNote(templates.Note{Kind: templates.NoteStillWaiting})
	}
	trusted := d.proven() || d.route.Guest
	wrong := slices.Concat(r.Wrong, d.trial.Wrong)
	obeyed := false
	switch {
	case len(wrong) > 0:
		d.letter.Refusal = &templates.Refusal{Reason: templates.WrongCommands, Wrong: wrong, Typed: r.Restated()}
	case r.Trial:
		d.letter.Receipt = &templates.Receipt{Trial: true, ForClub: true, Ignored: r.Ignored}
	case d.trial.NeedsConfirmation, !trusted && !r.Public():
		return d.holdClubLetter()
	default:
		if err := d.obeyClubLetter(trusted); err != nil {
			return nil, err
		}
		obeyed = true
	}

	answer, err := d.answerSender()
	if err != nil || f.Confirmation.Verdict != confirm.Confirmed {
		return answer, err
	}
	// A stranger has no key of their own, so their answer has the one that they replied to.
	if d.sender.ID == 0 && answer != nil {
		answer.Pending = f.Confirmation.Pending
	}
	if d.sender.ID == 0 && !obeyed {
		return answer, nil // They can try again with it.
	}
	return answer, d.dropConfirmed()
}

func (d *decision) obeyClubLetter(trusted bool) error {
	c := d.facts.Club
	if err := d.obeyCommands(); err != nil {
		return err
	}
	d.outcome.summary = "obeyed"
	if trusted {
		d.outcome.delivery = c.Delivery
		d.outcome.settled = true
	}
	if d.letter.Receipt == nil && c.Request.Ignored != nil {
		d.letter.Receipt = &templates.Receipt{Ignored: c.Request.Ignored, ForClub: true}
	}
	return nil
}

// holdClubLetter holds a letter's commands in place of any that it confirmed.
func (d *decision) holdClubLetter() (*notify.Answer, error) {
	r := d.facts.Club.Request
	answer, err := d.holdCommands(r.Lines(), r.Ignored)
	if err != nil || d.sender.ID == 0 {
		return answer, err
	}
	return answer, d.dropConfirmed()
}

// unsubscribe obeys a letter from a mail program's button. Its command is wrong only if there is nothing left to stop.
func (d *decision) unsubscribe() error {
	d.outcome.summary = "a request to unsubscribe"
	d.outcome.settled = true
	if len(d.route.Commands) == 0 || !d.trial.passed() {
		return nil
	}
	return d.obeyCommands()
}
