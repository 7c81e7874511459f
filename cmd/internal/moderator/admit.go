package moderator

import (
	"fmt"

	"github.com/induna/induna/cmd/internal/club/authority"
	"github.com/induna/induna/cmd/internal/moderator/delivery"
	"github.com/induna/induna/cmd/internal/moderator/mailloop"
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/cmd/internal/moderator/ratelimit"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/cmd/internal/moderator/triage"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// proven reports whether the letter is being dealt with as its key's holder's.
func (d *decision) proven() bool {
	return d.facts.Proven() && d.route.Action != triage.AskForCampaignKey && d.facts.Unsubscribe == nil && !d.facts.Evidence.Conclusive()
}

// admit does what follows from a letter's coming at all, whatever it says.
func (d *decision) admit() (err error) {
	f := d.facts
	tx := d.tx.Store
	if d.route.Guest {
		d.sender, err = tx.Members().Enrol(f.Letter.From, "")
		return err
	}
	if !d.proven() {
		return nil
	}
	if f.Key.ForSeat() {
		if err := d.loadSeat(); err != nil {
			return err
		}
	}
	if err := delivery.HeardFrom(tx, f.Letter.From); err != nil {
		return err
	}
	// A later reply may quote this one.
	if d.sender.ID != 0 && !f.Released && len(f.Letter.Lines) > 0 && !f.Key.ForCampaign() {
		if err := tx.Fingerprints().Add(d.sender.Address(), f.Key.Seat.Game, f.Letter.Fingerprint()); err != nil {
			return fmt.Errorf("keeping the letter's fingerprint: %w", err)
		}
	}
	if d.route.Action == triage.Delay {
		return nil
	}
	if !d.m.replaying {
		if err := ratelimit.Count(tx, f.Letter.From, d.tx.Now); err != nil {
			return err
		}
	}
	if f.Key.ForSeat() {
		return d.checkSeatKeys()
	}
	if f.Key.ForCampaign() {
		return d.checkCampaignKey()
	}
	return d.checkMemberKey()
}

func (d *decision) loadSeat() (err error) {
	s := d.facts.Seat
	// A dry run may play acts, which must not reach the position that the real run will take over.
	if d.dry {
		d.game, err = d.tx.Games.Load(s.Game.Name)
	} else {
		d.game, err = d.tx.Games.Reload(s.Game)
	}
	if err != nil {
		return err
	}
	d.seat = d.game.Seat(s.Role)
	return nil
}

// checkSeatKeys stops a game that the letter's key shows to be behind, and replaces keys that are no longer safe.
func (d *decision) checkSeatKeys() error {
	s := d.facts.Seat
	if s.Overtaken != nil {
		if err := d.stopGame(*s.Overtaken); err != nil {
			return err
		}
	}
	// A letter that showed a restore to be wrong must show it again after the next.
	d.outcome.settled = d.game.Hold == nil || d.game.Moved()
	if s.KeysWithdrawn() {
		d.seat.Epoch = s.Holder.Epoch
		return d.game.WithdrawKeys(s.Role)
	}
	if s.Recent && d.game.Hold == nil && replykey.Exposed(d.facts.Letter, s.Holder) {
		d.letter.NewKey = true
		return d.game.ReplaceExposedKey(s.Role)
	}
	return nil
}

func (d *decision) stopGame(hold store.Hold) error {
	d.game.Stop(hold)
	master, _, err := authority.RefereeOf(d.tx.Club, d.game.Game)
	if err != nil {
		return err
	}
	d.tx.TellMaster(master.Address(), templates.Letter{Stopped: []templates.Stopped{notify.Stopped(d.game.Game)}})
	return nil
}

// checkMemberKey replaces a member's key if the letter showed it to others.
func (d *decision) checkMemberKey() error {
	d.outcome.settled = true
	if d.facts.Key.Pending != nil || !replykey.Exposed(d.facts.Letter, d.sender) {
		return nil
	}
	d.letter.NewKey = true
	d.sender.Key++
	return d.tx.Store.Members().Put(&d.sender)
}

// delay keeps a letter until its sender's next turn, and tells them once an hour.
func (d *decision) delay() (*notify.Answer, error) {
	f := d.facts
	d.outcome.summary = "held, as the hour's allowance is spent"
	held := store.HeldLetter{From: f.Letter.From, Letter: f.ID, Read: f.Letter, Received: f.Received, Fault: string(request.Unreadable(f.Letter))}
	until, err := ratelimit.PerHour(d.m.KeyedPerHour).Delay(d.tx.Store, held, d.tx.Now)
	if err != nil || until.IsZero() {
		return nil, err
	}
	d.letter.HeldUntil = until
	return d.answerSender()
}

// checkForLoop reports whether a keyed letter is to go unanswered and undone, as part of a mail loop.
// A key that it exposed has still been withdrawn, and the sender's next letter brings the new one.
func (d *decision) checkForLoop() (bool, error) {
	if !d.proven() || d.route.Action == triage.Delay || d.m.replaying {
		return false, nil
	}
	treatment, err := mailloop.Check(d.tx.Store, mailloop.Summarise(d.facts, d.route), d.tx.Now)
	switch {
	case err != nil:
		return false, err
	case treatment == mailloop.LeaveUnanswered:
		d.outcome.summary = "not answered, as it looks like a mail loop"
		return true, nil
	case treatment == mailloop.Answer:
	case d.game != nil && d.letter.Refusal != nil:
		d.letter.Refusal.Last = true
	default:
		d.addNote(templates.Note{Kind: templates.NoteLastAnswer})
	}
	return false, nil
}
