package games

import (
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Review carries out REVIEW. It only checks that the sender may have one: the work is done when the letter is written.
func Review(tx *clubtx.Tx, w *command.Words) error {
	name, err := nameOfReviewed(tx, w)
	if err != nil {
		return err
	}
	if err := w.End(); err != nil {
		return err
	}
	g, err := tx.Games.Open(name)
	if err != nil {
		return err
	}
	if _, reviews := g.Engine.(engine.Reviewer); !reviews {
		return command.Wrong("There is no review of a game of %s. HISTORY, in a reply to one of its letters, tells it again.", g.About.Title)
	}
	if !g.Status.Over() {
		return command.Wrong("The game %s is not over. A review shows what was hidden, so it must wait until the end.", g.Name)
	}
	role, played := rolePlayed(tx, g.Game)
	if !played {
		return command.Wrong("A review is written for a game's own players, and you did not play in %s.", g.Name)
	}
	tx.Notes.Review = &clubtx.Review{Game: g.Name, Rules: g.About.Name, Role: role}
	return nil
}

func nameOfReviewed(tx *clubtx.Tx, w *command.Words) (string, error) {
	switch {
	case tx.Store.Games().Has(w.Peek()):
		return w.Next(), nil
	case w.Peek() != "":
		return "", command.Wrong("There is no game called %s. Its name is in square brackets in the subject of each of its letters.", w.Peek())
	case tx.Sender.Seat == nil:
		return "", command.Wrong("REVIEW needs the name of a game, unless it is sent in a reply to that game's last report.")
	}
	return tx.Sender.Seat.Game, nil
}

// rolePlayed is that of the seat whose letter was answered, or else of any that the sender has held.
func rolePlayed(tx *clubtx.Tx, g store.Game) (engine.Role, bool) {
	if seat := tx.Sender.Seat; seat != nil && seat.Game == g.Name {
		return seat.Role, true
	}
	for _, seat := range g.Seats {
		if slices.ContainsFunc(seat.Tenures(), func(t store.Tenure) bool { return t.Member == tx.Sender.ID }) {
			return seat.Role, true
		}
	}
	return engine.Public, false
}
