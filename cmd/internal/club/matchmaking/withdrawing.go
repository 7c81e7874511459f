package matchmaking

import (
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/ladder"
	"github.com/induna/induna/cmd/internal/club/offers"
	"github.com/induna/induna/cmd/internal/club/tournament"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Decline carries out DECLINE. Whatever follows the number is an excuse.
func Decline(tx *clubtx.Tx, w *command.Words) error {
	o, err := takeOffer(tx, w)
	if err != nil {
		return err
	}
	if !slices.Contains(o.Invited, tx.Sender.ID) {
		return command.Wrong("Offer %d is not a challenge to you. WITHDRAW takes back one of your own.", o.Number)
	}
	return turnDown(tx, o, tx.Sender.ID)
}

func turnDown(tx *clubtx.Tx, o store.Offer, id store.MemberID) error {
	if o.Standby {
		return offers.PassOver(tx, o, id)
	}
	return endOffer(tx, o, templates.Note{Kind: templates.NoteDeclined, Who: tx.NameOf(id)}, ladder.Conceded)
}

// endOffer drops one that was not taken up. If it was for a rung, that challenge ends with the outcome.
func endOffer(tx *clubtx.Tx, o store.Offer, why templates.Note, outcome ladder.Outcome) error {
	if err := offers.Drop(tx, o, why); err != nil {
		return err
	}
	if !o.Ladder {
		return nil
	}
	return ladder.Unplayed(tx, o, outcome)
}

// Withdraw carries out WITHDRAW, from an offer or a tournament.
func Withdraw(tx *clubtx.Tx, w *command.Words) error {
	w.Take("FROM")
	t, isTournament, err := tournament.Find(tx, w.Peek())
	if err != nil {
		return err
	}
	if isTournament {
		w.Next()
		if err := w.End(); err != nil {
			return err
		}
		return tournament.Withdraw(tx, t)
	}

	_, numbered := command.WordsOf(w.Peek()).Number()
	if !numbered && !w.Take("OFFER") {
		return w.Lacks("the number of an offer, or the name of a tournament")
	}
	o, err := takeOffer(tx, w)
	if err != nil {
		return err
	}
	if err := w.End(); err != nil {
		return err
	}
	if !offers.HasTaker(o, tx.Sender.ID) {
		return command.Wrong("You are not in offer %d.", o.Number)
	}
	// Two players could otherwise keep everyone from their rungs, and never play.
	if o.Ladder {
		return command.Wrong("A challenge on the ladder cannot be taken back, except by leaving it.")
	}
	return removeTaker(tx, o, tx.Sender.ID)
}

// removeTaker takes a player out of an offer, which goes too if it was theirs.
func removeTaker(tx *clubtx.Tx, o store.Offer, id store.MemberID) error {
	note := templates.Note{Kind: templates.NoteOfferWithdrawn, Who: tx.NameOf(id), Number: o.Number, Name: tx.Catalog.Title(o.Pool())}
	if offers.Poster(o) == id {
		return offers.Drop(tx, o, note)
	}
	o.Takers = slices.DeleteFunc(o.Takers, func(t store.Taker) bool { return t.Member == id })
	note.Own = true
	tx.Tell(note, id)
	return tx.Store.Offers().Put(o)
}

// LeaveAll takes a member out of every offer, and declines every challenge to them.
func LeaveAll(tx *clubtx.Tx, id store.MemberID) error {
	involved, err := tx.Store.Offers().Involving(id)
	if err != nil {
		return fmt.Errorf("finding the offers of player %d: %w", id, err)
	}
	for _, o := range involved {
		switch taken := offers.HasTaker(o, id); {
		case slices.Contains(o.Invited, id):
			err = turnDown(tx, o, id)
		case taken && o.FirstLeg != "":
			err = offers.Delete(tx, o.Number)
		case taken:
			err = removeTaker(tx, o, id)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
