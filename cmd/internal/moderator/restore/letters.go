package restore

import (
	"slices"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/purge"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/cmd/internal/moderator/triage"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// releaseHeld deals with the letters that were waiting their turn in the backup, which come before any others.
// Those that the logbook knows to have been handled are only dropped.
func (r *Recovery) releaseHeld(handled []engine.Digest) error {
	for {
		var held store.HeldLetter
		err := r.replay.Store.View(func(tx *store.Tx) (err error) {
			if addresses := tx.HeldLetters().Addresses(); addresses != nil {
				held, err = tx.HeldLetters().First(addresses[0])
			}
			return err
		})
		switch {
		case err != nil || held.From == "":
			return err
		case slices.Contains(handled, held.Letter):
			err = r.replay.UpdateStore(func(tx *store.Tx) error { return tx.HeldLetters().Delete(held) })
		default:
			err = r.followUp(r.replay.ReceiveHeld(held))
		}
		if err != nil {
			return err
		}
	}
}

// Known reports whether a letter has been accounted for.
func (r *Recovery) Known(a message.Arrival) bool {
	return r.replay.HasSeen(purge.New(r.replay).Filed(a).ID)
}

// Reread deals again with a letter that was filed as handled, unless it is Known.
func (r *Recovery) Reread(a message.Arrival) error {
	in := purge.New(r.replay).Filed(a)
	if r.replay.HasSeen(in.ID) {
		return nil
	}
	return r.followUp(r.replay.ReceiveFiled(in))
}

// followUp takes the outcome of a letter, and lets its game go on as far as it can without another.
func (r *Recovery) followUp(outcome *moderator.Outcome, err error) error {
	if err != nil {
		return err
	}
	game := outcome.Seat().Game
	if outcome.Unstarted != "" && (outcome.FromMember() || game != "") {
		r.addLost(outcome.Unstarted, outcome.Facts.Letter.From)
	}
	if game != "" {
		r.reread++
		return r.advance(game)
	}
	if !outcome.FromMember() {
		r.noteIfLost(&outcome.Facts)
	}
	return nil
}

// noteIfLost looks at a letter whose key is not known, in case it answers one about a game that is gone.
func (r *Recovery) noteIfLost(f *triage.Facts) {
	tags := request.SubjectTags(f.Letter.Subject)
	isReply := f.Letter.Answered != nil && tags != nil
	if !isReply || f.Letter.Forged || !f.Answerable() || f.Received.Before(Reach(r.asOf)) {
		return
	}
	// A mail filter's tag goes before ours.
	name := tags[len(tags)-1]
	if record.PlainName.MatchString(name) && name != r.live.Club {
		r.addLost(name, f.Letter.From)
	}
}

func (r *Recovery) addLost(game, player string) { r.lost[game] = append(r.lost[game], player) }
