package masters

import (
	"errors"
	"strings"

	"github.com/induna/induna/cmd/internal/club/authority"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/desk"
	"github.com/induna/induna/cmd/internal/club/directory"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/tournament"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// textOf is a command's message, without any reply key that was pasted into it.
func textOf(w *command.Words) []string {
	return strings.Split(message.StripKeys(strings.Join(w.Text, "\n")), "\n")
}

// Broadcast carries out BROADCAST, to the players of a game, the entrants of a tournament, or everyone.
func Broadcast(tx *clubtx.Tx, w *command.Words) error {
	if w.Text == nil {
		return command.Suggest("BROADCAST: your message", "BROADCAST needs a colon and then the message. A game's name may go before the colon.")
	}
	t, isTournament, err := tournament.Find(tx, w.Peek())
	if err != nil {
		return err
	}
	note := templates.Note{Kind: templates.NoteBroadcast, Who: authority.Signature(tx), Lines: textOf(w)}
	var to []store.MemberID
	switch {
	case !w.Empty() && !isTournament && !w.Take("ALL"):
		g, err := games.Take(tx, w)
		if err != nil {
			return err
		}
		if err := authority.CheckMayRule(tx, &g.Game); err != nil {
			return err
		}
		note.Game = g.Name
		to = clubtx.Seated(&g.Game)
	case tx.Sender.ID != 0 && !tx.Policy.IsMaster(tx.Sender.Member):
		return command.Wrong("Only a master can send BROADCAST. To write to one, use APPEAL.")
	case isTournament:
		note.Name = t.Name
		to = t.Players()
	default:
		to = tx.Store.Members().IDs(store.ActiveMembers)
	}
	to = tx.Others(to)
	if err := tx.Circulate(store.Reply, note, to); err != nil {
		return err
	}
	tx.Answer(templates.Note{Kind: templates.NoteSent, Number: len(to), Lines: note.Lines})
	return nil
}

// Answer carries out ANSWER, which writes to one member alone.
func Answer(tx *clubtx.Tx, w *command.Words) error {
	if w.Text == nil {
		return w.Lacks("a member's name, a colon and a message")
	}
	member, err := directory.TakeLast(tx, w)
	if err != nil {
		return err
	}
	if member.Membership != store.Active || member.ID == tx.Sender.ID {
		return command.Wrong("ANSWER writes to another member, who must not have left.")
	}
	tx.Tell(templates.Note{Kind: templates.NoteBroadcast, Who: authority.Signature(tx), Own: true, Lines: textOf(w)}, member.ID)
	tx.Answer(templates.Note{Kind: templates.NoteSent, Whom: member.PublicName(), Lines: textOf(w)})
	return nil
}

// Appeal carries out APPEAL, by which a member writes to the master or, about a game, to one who is not in it.
func Appeal(tx *clubtx.Tx, w *command.Words) error {
	if w.Text == nil {
		return command.Suggest("APPEAL: your message", "APPEAL needs a message for the master.")
	}
	g, err := takeAppealedGame(tx, w)
	if err != nil {
		return err
	}
	if err := authority.EnrolChief(tx); err != nil {
		return err
	}
	referee, impartial, err := authority.RefereeOf(tx, g)
	switch {
	case err != nil:
		return err
	case referee.ID == 0:
		return command.Wrong("This club has no master to write to.")
	case !impartial:
		return command.Wrong("Every master of this club plays in %s, so none can rule on it. "+
			"In a new letter, APPEAL can ask the master to appoint an assistant.", g.Name)
	}
	if err := desk.CheckMayAppeal(tx); err != nil {
		return err
	}
	note := templates.Note{Kind: templates.NoteAppealed, Name: g.Name, Lines: textOf(w)}
	note.At, err = desk.NextLetter(tx, referee.ID)
	if err != nil {
		return err
	}
	tx.Answer(note)
	return desk.File(tx, store.DeskItem{Kind: store.Appeal, Game: g.Name, Member: tx.Sender.ID, Lines: note.Lines})
}

// takeAppealedGame returns the one that is named or replied about, which may be over. It is empty if the appeal is about none.
func takeAppealedGame(tx *clubtx.Tx, w *command.Words) (store.Game, error) {
	name := w.Next()
	if name == "" && tx.Sender.Seat != nil {
		name = tx.Sender.Seat.Game
	}
	if name == "" {
		return store.Game{}, nil
	}
	g, err := tx.Store.Games().Get(name)
	if errors.Is(err, store.ErrNotFound) {
		return g, command.Wrong("There is no game called %s.", name)
	}
	return g, err
}
