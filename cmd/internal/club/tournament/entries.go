package tournament

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/standings"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// teamName is what a team can be called.
var teamName = regexp.MustCompile(`^\pL[\pL\pM\pN '’.-]{0,23}$`)

// Enter carries out ENTER.
func Enter(tx *clubtx.Tx, w *command.Words) error {
	t, err := take(tx, w)
	if err != nil {
		return err
	}
	if t.ForTeams() {
		err = enterTeam(tx, w, &t)
	} else {
		err = enterAlone(tx, w, &t)
	}
	if err != nil {
		return err
	}
	tx.Answer(noteOf(tx, templates.NoteEntered, t))
	return put(tx, t)
}

// takesEntries is true of a tournament for many until its last round begins.
func takesEntries(t store.Tournament) bool {
	return t.Stage == store.Entering || t.ForMany() && t.Stage == store.Playing && len(t.Rounds) < t.Length
}

func enterAlone(tx *clubtx.Tx, w *command.Words, t *store.Tournament) error {
	entrant := store.Entrant{Member: tx.Sender.ID, Twice: w.Take("TWICE")}
	most := MostEntrants
	if t.ForMany() {
		most = mostForMany
	}
	earlier := t.EntryOf(entrant.Member)
	switch err := w.End(); {
	case err != nil:
		return err
	case !takesEntries(*t):
		return command.Wrong("Entries for %s have closed.", t.Name)
	case entrant.Twice && !t.DoublePlay:
		return command.Wrong("Nobody plays twice in a round of %s, so leave out TWICE.", t.Name)
	case earlier >= 0 && t.Entrants[earlier].Twice == entrant.Twice && !t.Entrants[earlier].Withdrawn:
		return command.Wrong("You have entered %s already.", t.Name)
	case earlier >= 0:
		t.Entrants[earlier] = entrant
		return nil
	case len(t.Entrants) >= most:
		return command.Wrong("%s is full, with %d players.", t.Name, most)
	}
	t.Entrants = append(t.Entrants, entrant)
	return standings.CheckFloor(tx, t.Pool(), t.Floor)
}

// enterTeam puts the sender in a team, which is founded if it is new. One that has lost a player can take another at any time.
func enterTeam(tx *clubtx.Tx, w *command.Words, t *store.Tournament) error {
	w.Take("FOR", "WITH", "IN")
	w.Take("TEAM")
	name := w.All()
	me := tx.Sender.ID
	i := slices.IndexFunc(t.Entrants, func(e store.Entrant) bool { return spelling.Fold(e.Team) == spelling.Fold(name) })
	switch {
	case !teamName.MatchString(name) || message.StripKeys(name) != name:
		return command.Suggest("ENTER "+t.Name+" TEAM Lions",
			"%s is for teams, so name yours, in up to 24 letters, digits and spaces. A new name founds a team.", t.Name)
	case t.EntryOf(me) >= 0:
		return command.Wrong("You have entered %s already, for %s.", t.Name, t.Entrants[t.EntryOf(me)].Team)
	case !t.Unfinished() || t.Stage == store.Playing && (i < 0 || t.Entrants[i].Withdrawn):
		return command.Wrong("Entries for %s have closed.", t.Name)
	case i < 0 && len(t.Entrants) >= MostEntrants/store.TeamSize:
		return command.Wrong("%s is full, with %d teams.", t.Name, len(t.Entrants))
	case i < 0:
		t.Entrants = append(t.Entrants, store.Entrant{Member: me, Team: name, Players: []store.MemberID{me}})
		return nil
	}
	team := &t.Entrants[i]
	if len(team.Players) >= store.TeamSize {
		return command.Wrong("The team %s has its %d players.", team.Team, store.TeamSize)
	}
	note := templates.Note{Kind: templates.NoteTeammate, Name: t.Name, Who: tx.Sender.PublicName(), Whom: team.Team}
	note.Number = store.TeamSize - len(team.Players) - 1
	tx.Tell(note, team.Players[0])
	team.Players = append(team.Players, me)
	return nil
}

// Withdraw takes the sender out of a tournament.
func Withdraw(tx *clubtx.Tx, t store.Tournament) error {
	if !t.Unfinished() || !t.Plays(tx.Sender.ID) {
		return command.Wrong("You are not playing in %s.", t.Name)
	}
	scratch(tx, &t, tx.Sender.ID)
	return put(tx, t)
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
		if err := put(tx, t); err != nil {
			return err
		}
	}
	return nil
}

// scratch pairs a player no more. Their results stand, and so does any game that they are in. A team goes on while it has anyone left.
func scratch(tx *clubtx.Tx, t *store.Tournament, id store.MemberID) {
	i := t.EntryOf(id)
	e := &t.Entrants[i]
	e.Players = slices.DeleteFunc(e.Players, func(player store.MemberID) bool { return player == id })
	e.Withdrawn = len(e.Players) == 0
	switch {
	case t.Stage == store.Entering && e.Withdrawn:
		t.Entrants = slices.Delete(t.Entrants, i, i+1)
	case t.Stage == store.Entering:
		e.Member = e.Players[0]
	case t.ForTeams():
		e.Former = append(e.Former, id)
	}
	tx.Tell(templates.Note{Kind: templates.NoteWithdrawn, Name: t.Name, Number: len(t.Rounds)}, id)
}
