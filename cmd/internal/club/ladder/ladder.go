// Package ladder keeps a ladder for each game for two, on which a member climbs by beating someone a few rungs above.
//
// A challenge is an offer, and then a rated game. A member is in at most one on each ladder at a time.
package ladder

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/directory"
	"github.com/induna/induna/cmd/internal/club/offers"
	"github.com/induna/induna/cmd/internal/club/paging"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Run carries out LADDER: alone, or with JOIN, LEAVE or CHALLENGE.
func Run(tx *clubtx.Tx, w *command.Words) error {
	action := w.LadderAction()
	if action == "" {
		return ask(tx, w)
	}
	spec, named := tx.Catalog.TakePool(w)
	var defender store.Member
	if action == "CHALLENGE" {
		var err error
		defender, err = directory.Take(tx, w)
		if err != nil {
			return err
		}
		if !named {
			w.Take("AT", "IN")
			spec, named = tx.Catalog.TakePool(w)
		}
	}
	if !named && action != "JOIN" {
		spec = ownOr(tx, spec)
	}
	if err := checkGame(tx, w, spec); err != nil {
		return err
	}
	l, err := load(tx, spec.Pool())
	if err != nil {
		return err
	}
	switch {
	case action == "JOIN":
		return join(tx, l, spec)
	case rungOf(l, tx.Sender.ID) < 0:
		about := tx.Catalog.About(spec.Rules)
		return command.Suggest("LADDER JOIN "+cmp.Or(spec.Title, about.Name), "You are not on the %s ladder.", cmp.Or(spec.Title, about.Title))
	case action == "LEAVE":
		return leave(tx, l, tx.Sender.ID)
	}
	return challenge(tx, l, spec, defender)
}

func ask(tx *clubtx.Tx, w *command.Words) error {
	q, err := paging.Question(tx, w)
	if err != nil {
		return err
	}
	spec, named := tx.Catalog.TakePool(w)
	if !named {
		spec = ownOr(tx, spec)
	}
	if err := checkGame(tx, w, spec); err != nil {
		return err
	}
	q.Pool = spec.Pool()
	return paging.Ask(tx, w, q)
}

// checkGame refuses words after the game's name, and a game that can have no ladder.
func checkGame(tx *clubtx.Tx, w *command.Words, spec store.GameSpec) error {
	if err := w.End(); err != nil {
		return err
	}
	if about := tx.Catalog.AboutSpec(spec); !about.CanSeat(2) {
		return command.Wrong("A ladder needs a game for two, and %s is for %d.", about.FullTitle(spec.Title), len(about.Roles))
	}
	return nil
}

// ownOr is the game of the ladder that the sender is on, if there is only one.
func ownOr(tx *clubtx.Tx, otherwise store.GameSpec) store.GameSpec {
	ladders, _ := tx.Store.Ladders().All() // A damaged one has already failed the transaction.
	ladders = slices.DeleteFunc(ladders, func(l store.Ladder) bool { return rungOf(l, tx.Sender.ID) < 0 })
	if len(ladders) != 1 {
		return otherwise
	}
	if spec, known := tx.Catalog.SpecOf(ladders[0].Rules); known {
		return spec
	}
	return otherwise
}

func load(tx *clubtx.Tx, pool string) (store.Ladder, error) {
	l, err := tx.Store.Ladders().Get(pool)
	if err != nil {
		return l, fmt.Errorf("reading the ladder of %s: %w", pool, err)
	}
	return l, nil
}

// rungOf counts from 0 at the top. It is -1 for someone who is not on the ladder.
func rungOf(l store.Ladder, id store.MemberID) int {
	return slices.IndexFunc(l.Rungs, func(r store.Rung) bool { return r.Member == id })
}

func join(tx *clubtx.Tx, l store.Ladder, spec store.GameSpec) error {
	me := tx.Sender.ID
	if rung := rungOf(l, me); rung >= 0 {
		return command.Wrong("You are on rung %d of that ladder already.", rung+1)
	}
	if err := move(tx, &l, store.LadderMove{Joined: me}); err != nil {
		return err
	}
	if err := tx.Store.Ratings().AddPoolTitle(spec); err != nil {
		return err
	}
	tx.Answer(pageNote(tx, templates.NoteLadder, l, ownPage(tx, l, me)))
	return tx.Store.Ladders().Put(l)
}

// leave calls off any challenge that has not been accepted. A game goes on, for the ratings.
func leave(tx *clubtx.Tx, l store.Ladder, id store.MemberID) error {
	if i := challengeOf(l, id); i >= 0 {
		o, err := tx.Store.Offers().Get(l.Challenges[i].Offer)
		if err == nil {
			err = offers.Drop(tx, o, templates.Note{Kind: templates.NoteOfferWithdrawn, Who: tx.NameOf(id)})
		}
		// An offer that was accepted is no longer stored.
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return fmt.Errorf("calling off a challenge on the ladder: %w", err)
		}
		l.Challenges = slices.Delete(l.Challenges, i, i+1)
	}
	if err := move(tx, &l, store.LadderMove{Left: id}); err != nil {
		return err
	}
	tx.Tell(templates.Note{Kind: templates.NoteLadderLeft, Name: tx.Catalog.Title(l.Rules)}, id)
	return tx.Store.Ladders().Put(l)
}

// LeaveAll takes a member off every ladder.
func LeaveAll(tx *clubtx.Tx, id store.MemberID) error {
	ladders, err := tx.Store.Ladders().All()
	if err != nil {
		return fmt.Errorf("reading the ladders: %w", err)
	}
	for _, l := range ladders {
		if rungOf(l, id) < 0 {
			continue
		}
		if err := leave(tx, l, id); err != nil {
			return err
		}
	}
	return nil
}
