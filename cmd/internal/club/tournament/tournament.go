// Package tournament runs tournaments, from a master's announcement to the final table.
//
// Once the entries have closed, a tournament moves on by its own timer, which the end of each of its games sets.
// In a tournament of games for two, or of matches between teams, package pairing decides who meets whom and the order
// of the table. In one for many, packages seeding and scoring do.
package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/authority"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

const (
	// MostEntrants is the most players in a tournament of games for two, and mostForMany in one of games for more.
	MostEntrants, mostForMany = 128, 500
	// usualEntry is how long entries are taken, unless the master says when play starts.
	usualEntry = 14 * clock.Day
)

// validName leaves room in a game's for the round and board, and cannot be taken for an offer's number.
var validName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_-]{0,27}$`)

// Find returns the tournament that has a name, if there is one.
func Find(tx *clubtx.Tx, name string) (t store.Tournament, found bool, err error) {
	t, err = tx.Store.Tournaments().Get(name)
	if errors.Is(err, store.ErrNotFound) {
		return t, false, nil
	}
	if err != nil {
		return t, false, fmt.Errorf("looking for a tournament called %s: %w", name, err)
	}
	return t, true, nil
}

// take takes the name of one.
func take(tx *clubtx.Tx, w *command.Words) (store.Tournament, error) {
	w.Take("THE")
	w.Take("TOURNAMENT")
	name := w.Next()
	w.Take("TOURNAMENT")
	if name == "" {
		return store.Tournament{}, w.Lacks("the name of a tournament")
	}
	t, found, err := Find(tx, name)
	if err == nil && !found {
		return t, command.Wrong("There is no tournament called %s. TOURNAMENTS lists them.", name)
	}
	return t, err
}

// takeLast takes a name that must end the command.
func takeLast(tx *clubtx.Tx, w *command.Words) (store.Tournament, error) {
	t, err := take(tx, w)
	return t, cmp.Or(err, w.End())
}

func put(tx *clubtx.Tx, t store.Tournament) error {
	if err := tx.Store.Tournaments().Put(t); err != nil {
		return fmt.Errorf("storing the tournament %s: %w", t.Name, err)
	}
	return nil
}

// setAlarm has a tournament looked at when its entries close, or its vetoes are due.
func setAlarm(tx *clubtx.Tx, t store.Tournament, at time.Time) error {
	return tx.Store.Timers().Set(store.Timer{At: at, Kind: store.TournamentTimer, Name: t.Name})
}

// wake has a tournament looked at straight after this transaction.
func wake(tx *clubtx.Tx, t store.Tournament) error {
	return tx.Store.Timers().Set(store.Timer{At: tx.Now, Kind: store.RoundTimer, Name: t.Name})
}

// advance stores a tournament that may now be able to move on.
func advance(tx *clubtx.Tx, t store.Tournament) error {
	if err := put(tx, t); err != nil {
		return err
	}
	return wake(tx, t)
}

// Start carries out START, which closes the entries early.
func Start(tx *clubtx.Tx, w *command.Words) error {
	t, err := takeLast(tx, w)
	switch {
	case err != nil:
		return err
	case t.Stage != store.Entering:
		return command.Wrong("%s is not taking entries.", t.Name)
	case t.ForTeams() && len(complete(t)) < 2:
		return command.Wrong("%s has fewer than two teams with all their %d players.", t.Name, store.TeamSize)
	case t.ForMany() && len(t.Entrants) < t.Seats:
		return command.Wrong("%s has %s, and a board needs %d.", t.Name, spelling.Count(len(t.Entrants), "entrant"), t.Seats)
	case len(t.Entrants) < 2:
		return command.Wrong("%s has fewer than two entrants.", t.Name)
	}
	t.Starts = tx.Now.UTC()
	authority.Done(tx, w, t.Name)
	if err := setAlarm(tx, t, time.Time{}); err != nil {
		return err
	}
	return advance(tx, t)
}

// Cancel carries out CANCEL.
func Cancel(tx *clubtx.Tx, w *command.Words) error {
	t, err := takeLast(tx, w)
	switch {
	case err != nil:
		return err
	case !t.Unfinished():
		return command.Wrong("%s is over.", t.Name)
	case t.Stage == store.Playing && t.EntryOf(tx.Sender.ID) >= 0:
		return command.Wrong("You play in %s, so an assistant must rule on it.", t.Name)
	}
	t.Stage = store.Cancelled
	note := templates.Note{Kind: templates.NoteCalledOff, Name: t.Name, Who: authority.Signature(tx)}
	if t.Plays(tx.Sender.ID) {
		tx.Tell(note, tx.Sender.ID)
	}
	if err := tx.Circulate(store.Reply, note, tx.Others(t.Players())); err != nil {
		return err
	}
	authority.Done(tx, w, t.Name)
	return put(tx, t)
}
