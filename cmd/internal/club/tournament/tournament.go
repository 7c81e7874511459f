// Package tournament runs tournaments of games for two, from a master's announcement to the final table.
//
// Once the entries have closed, a tournament moves on by its own timer, which the end of each of its games sets.
// Package pairing decides who meets whom, and the order of the table.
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
	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/cmd/internal/club/terms"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

const (
	// MostEntrants is the size of the largest tournament.
	MostEntrants = 128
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

// takeLast takes the name of one, which must end the command.
func takeLast(tx *clubtx.Tx, w *command.Words) (store.Tournament, error) {
	w.Take("THE")
	w.Take("TOURNAMENT")
	name := w.Next()
	w.Take("TOURNAMENT")
	if name == "" {
		return store.Tournament{}, w.Lacks("the name of a tournament")
	}
	t, found, err := Find(tx, name)
	if err != nil {
		return t, err
	}
	if !found {
		return t, command.Wrong("There is no tournament called %s. TOURNAMENTS lists them.", name)
	}
	return t, w.End()
}

// schedule stores a tournament, and says when it next needs a look.
func schedule(tx *clubtx.Tx, t store.Tournament, next time.Time) error {
	if err := tx.Store.Tournaments().Put(t); err != nil {
		return fmt.Errorf("storing the tournament %s: %w", t.Name, err)
	}
	return setTimer(tx, t.Name, next)
}

func setTimer(tx *clubtx.Tx, name string, at time.Time) error {
	return tx.Store.Timers().Set(store.Timer{At: at, Kind: store.TournamentTimer, Name: name})
}

// Create carries out TOURNAMENT, which announces one to the whole club.
func Create(tx *clubtx.Tx, w *command.Words) error {
	name := w.Next()
	if !validName.MatchString(name) {
		return w.Lacks("a name of one word, with up to 28 of the letters a to z, digits and hyphens")
	}
	asked, err := terms.Read(tx, w, terms.Usual(tx), terms.Game, terms.Time, terms.Rated, terms.Floor, terms.Format)
	if stray, is := errors.AsType[terms.StrayWordError](err); is {
		return command.Wrong("%v A tournament's name is one word, which may have hyphens.", stray)
	}
	if err != nil {
		return err
	}
	if err := checkNew(tx, w, name, asked); err != nil {
		return err
	}
	t := store.Tournament{
		Name: name, Format: asked.Format, GameSpec: asked.GameSpec, Floor: asked.Floor, Stage: store.Entering,
		Length: asked.Rounds, Starts: cmp.Or(asked.Starts, tx.Now.Add(usualEntry)).UTC(),
	}
	t.Terms = policy.ContestTerms(t.Terms)
	t.Rated = t.Rated || !asked.Given[terms.Rated]

	note := noteOf(tx, templates.NoteAnnounced, t)
	tx.Answer(note)
	if err := tx.Circulate(store.Bulletin, note, tx.Others(tx.Store.Members().IDs(store.ActiveMembers))); err != nil {
		return err
	}
	return schedule(tx, t, t.Starts)
}

func checkNew(tx *clubtx.Tx, w *command.Words, name string, asked *terms.Request) error {
	_, used, err := Find(tx, name)
	if err != nil {
		return err
	}
	switch {
	case used:
		return command.Wrong("The name %s has been used. To see a tournament, send TOURNAMENTS %s.", name, name)
	case tx.Store.Games().Has(name):
		return command.Wrong("The name %s has been used for a game, so choose another.", name)
	case asked.Format == "":
		return w.Lacks("a format after the name: SWISS, ROUND-ROBIN or KNOCKOUT")
	case asked.Rounds > 0 && asked.Format != store.Swiss:
		return command.Wrong("Only a Swiss takes ROUNDS. The others have as many as they need.")
	case !asked.About.CanSeat(2):
		return command.Wrong("A tournament needs a game for two, and %s is for %d.", asked.About.Title, len(asked.About.Roles))
	case asked.Late != tx.Policy.Late && asked.Late != policy.ContestTerms(asked.Terms).Late:
		return command.Wrong("In a tournament, nobody can play for another. Write LATE DEFAULT or LATE FORFEIT.")
	}
	return nil
}

// Start carries out START, which closes the entries early.
func Start(tx *clubtx.Tx, w *command.Words) error {
	t, err := takeLast(tx, w)
	switch {
	case err != nil:
		return err
	case t.Stage != store.Entering:
		return command.Wrong("%s is not taking entries.", t.Name)
	case len(t.Entrants) < 2:
		return command.Wrong("%s has fewer than two entrants.", t.Name)
	}
	t.Starts = tx.Now.UTC()
	authority.Done(tx, w, t.Name)
	return schedule(tx, t, tx.Now)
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
	return tx.Store.Tournaments().Put(t)
}
