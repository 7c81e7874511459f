package moderator

import (
	"fmt"

	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/cmd/internal/moderator/triage"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// addNote puts one among the club's notes for the sender, which open the answer.
func (d *decision) addNote(note templates.Note) {
	d.tx.Club.Notes.Answer = append(d.tx.Club.Notes.Answer, note)
}

// answerSender addresses the answer to the seat whose letter this is, or else to its sender as a member or a stranger.
func (d *decision) answerSender() (*notify.Answer, error) {
	if d.letter.Refusal != nil {
		d.outcome.summary = "refused: " + string(d.letter.Refusal.Reason)
	}
	if d.game != nil {
		return d.answerSeat(d.game.Ref(d.seat.Role)), nil
	}
	answer := d.answerAddress()
	answer.Unproven = !d.proven() && !d.route.Guest || d.sender.Membership == store.Banned
	if !answer.Unproven {
		return answer, nil
	}
	allowed, err := d.spendAllowance()
	if err != nil || !allowed {
		return nil, err
	}
	return answer, nil
}

func (d *decision) answerSeat(seat store.SeatRef) *notify.Answer {
	return &notify.Answer{Letter: d.letter, Seat: seat, Thread: d.facts.Letter.Thread}
}

// answerAddress leaves out the older part of the thread, which could hold a key that this reader should not be handed back.
func (d *decision) answerAddress() *notify.Answer {
	return &notify.Answer{Letter: d.letter, Member: d.sender, Address: d.facts.Letter.From, Thread: d.facts.OwnID()}
}

// spendAllowance counts an answer to a letter that anyone could have written, and reports false if the day's allowance is spent.
func (d *decision) spendAllowance() (bool, error) {
	// At the built-in post office's page every sender has logged in, and mail costs nothing.
	if d.m.replaying || d.m.Practice && d.facts.Letter.FromPage() {
		return true, nil
	}
	allowed, err := d.tx.Store.Rates().AllowKeylessAnswer(d.tx.Now, d.facts.Letter.From, d.m.KeylessPerAddress, d.m.KeylessInAll)
	if err != nil {
		return false, fmt.Errorf("counting an answer to a letter without a key: %w", err)
	}
	if !allowed {
		d.outcome.summary += "; not sent, as the day's allowance is spent"
	}
	return allowed, nil
}

// answerUnproven answers a letter that anyone could have written. If its sender has a seat in a game that the route names, or has only
// one game, the answer carries that seat's key, and otherwise their own. It goes to the address on record, so a forger gains nothing.
func (d *decision) answerUnproven() (*notify.Answer, error) {
	d.outcome.summary = "answered without a key"
	if d.letter.Refusal != nil {
		d.outcome.summary = "refused: " + string(d.letter.Refusal.Reason)
	}
	allowed, err := d.spendAllowance()
	if err != nil || !allowed {
		return nil, err
	}
	seat, running, err := triage.LikelySeat(d.tx.Store, d.sender, d.route.Games)
	if err != nil {
		return nil, err
	}
	answer := d.answerAddress()
	if seat.Game != "" {
		if _, err := d.tx.Games.Load(seat.Game); err != nil {
			return nil, err
		}
		answer = d.answerSeat(seat)
	} else if d.letter.Refusal != nil {
		d.letter.Refusal.Games = running
	}
	answer.Unproven = true
	return answer, nil
}
