package authority

import (
	"cmp"
	"fmt"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/templates"
)

// Signature is the name that the sender's act as a master is announced under.
func Signature(tx *clubtx.Tx) string {
	switch from := tx.Sender; {
	case from.Proxy:
		return fmt.Sprintf("the club's host (for %s)", from.PublicName())
	case from.Host:
		return "the club's host"
	}
	return cmp.Or(tx.Sender.Name, "the club's master")
}

// Signed is a note of a master's act in a game, with whose it is.
func Signed(tx *clubtx.Tx, g *gametx.Game, note templates.Note) templates.Note {
	note.Who = Signature(tx)
	note.Host = tx.Sender.Host
	note.Game = g.Name
	return note
}

// Announce tells a game's players of a master's command, and the master that it was done.
func Announce(tx *clubtx.Tx, g *gametx.Game, verb string, note templates.Note) error {
	note = Signed(tx, g, note)
	tx.Announce(&g.Game, note)
	tx.Answer(note)
	return JournalHost(tx, g, verb)
}

// Done tells a master that their command about something was carried out.
func Done(tx *clubtx.Tx, w *command.Words, object string) {
	tx.Answer(templates.Note{Kind: templates.NoteDone, Name: fmt.Sprint(w.Verb, " ", object)})
}
