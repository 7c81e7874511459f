package members

import (
	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/templates"
)

// NewKeys carries out NEW KEYS.
func NewKeys(tx *clubtx.Tx, w *command.Words) error {
	if err := w.End(); err != nil {
		return err
	}
	return replaceKeys(tx)
}

// replaceKeys withdraws the sender's keys: those of running games at once, and those of finished ones when they are next used.
func replaceKeys(tx *clubtx.Tx) error {
	me := tx.Sender.Member
	me.Key++
	me.Epoch++
	if err := tx.SaveMember(me); err != nil {
		return err
	}
	held, err := tx.SeatsOf(me.ID)
	if err != nil {
		return err
	}
	note := templates.Note{Kind: templates.NoteNewKeys}
	for _, seat := range held {
		seat.Epoch = me.Epoch
		// The answer has the new key of the seat that the letter came from. Any other gets a letter of its own.
		if tx.Sender.Seat == nil || *tx.Sender.Seat != seat.Game.Ref(seat.Role) {
			seat.Owed = true
			note.Number++
		}
		if err := seat.Game.WithdrawKeys(seat.Role); err != nil {
			return err
		}
	}
	tx.Answer(note)
	return campaigns.SendNewKeys(tx, me.ID)
}
