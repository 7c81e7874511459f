package tournament

import (
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/standings"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Enter carries out ENTER.
func Enter(tx *clubtx.Tx, w *command.Words) error {
	t, err := takeLast(tx, w)
	switch {
	case err != nil:
		return err
	case t.Stage != store.Entering:
		return command.Wrong("Entries for %s have closed.", t.Name)
	case t.EntryOf(tx.Sender.ID) >= 0:
		return command.Wrong("You have entered %s already.", t.Name)
	case len(t.Entrants) >= MostEntrants:
		return command.Wrong("%s is full, with %d players.", t.Name, MostEntrants)
	}
	if err := standings.CheckFloor(tx, t.Pool(), t.Floor); err != nil {
		return err
	}
	t.Entrants = append(t.Entrants, store.Entrant{Member: tx.Sender.ID})
	tx.Answer(noteOf(tx, templates.NoteEntered, t))
	return tx.Store.Tournaments().Put(t)
}

// Withdraw takes the sender out of a tournament.
func Withdraw(tx *clubtx.Tx, t store.Tournament) error {
	if !t.Unfinished() || !t.Plays(tx.Sender.ID) {
		return command.Wrong("You are not playing in %s.", t.Name)
	}
	scratch(tx, &t, tx.Sender.ID)
	return tx.Store.Tournaments().Put(t)
}

// LeaveAll takes a member out of every tournament that is unfinished.
func LeaveAll(tx *clubtx.Tx, id store.MemberID) error {
	all, err := tx.Store.Tournaments().Unfinished()
	if err != nil {
		return fmt.Errorf("listing the tournaments: %w", err)
	}
	for _, t := range all {
		if !t.Plays(id) {
			continue
		}
		scratch(tx, &t, id)
		if err := tx.Store.Tournaments().Put(t); err != nil {
			return err
		}
	}
	return nil
}

// scratch pairs a player no more. Their results stand, and so does any game that they are in.
func scratch(tx *clubtx.Tx, t *store.Tournament, id store.MemberID) {
	i := t.EntryOf(id)
	t.Entrants[i].Withdrawn = true
	if t.Stage == store.Entering {
		t.Entrants = slices.Delete(t.Entrants, i, i+1)
	}
	tx.Tell(templates.Note{Kind: templates.NoteWithdrawn, Name: t.Name, Number: len(t.Rounds)}, id)
}
