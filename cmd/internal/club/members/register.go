// Package members carries out the commands by which people join the club and keep their own records:
// their names, settings, addresses, keys and vacations.
//
// A member's addresses and settings are shown to nobody else. An address is given to a member only when it has answered a letter to it.
package members

import (
	"cmp"
	"fmt"

	"github.com/induna/induna/cmd/internal/club/authority"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/directory"
	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Register carries out REGISTER, by which someone joins, applies or comes back.
func Register(tx *clubtx.Tx, w *command.Words) error {
	w.Take("ME")
	w.Take("AS")
	me := tx.Sender.Member
	name := w.AllPunctuated()
	if name != "" {
		if err := directory.CheckChoice(tx, name, me.ID); err != nil {
			return err
		}
	}
	if me.ID == 0 {
		if tx.Policy.Admission == policy.Closed && !tx.Sender.Invited {
			return command.Wrong("This club is closed, and takes only those whom its master invites.")
		}
		me = store.Member{Membership: store.Applicant, Addresses: []string{tx.Sender.From}, Newsletter: true}
	}
	was := tx.Sender.Membership
	me.Name = cmp.Or(name, me.Name)
	if was == store.Stopped || tx.Policy.Admission == policy.Open || tx.Sender.Invited {
		me.Membership = store.Active
	}
	if err := tx.Store.Members().Put(&me); err != nil {
		return fmt.Errorf("storing the new member: %w", err)
	}
	tx.Sender.Member = me
	if me.Membership == store.Active {
		Welcome(tx, me, store.Reply)
		return nil
	}

	masters, err := authority.Masters(tx)
	if err != nil {
		return err
	}
	tx.Answer(templates.Note{Kind: templates.NoteApplied, Number: len(masters)})
	if was == store.Applicant {
		return nil
	}
	for _, master := range masters {
		tx.Tell(templates.Note{Kind: templates.NoteApplication, Who: me.PublicName(), Number: int(me.ID), Name: me.Address()}, master)
	}
	return nil
}

// Welcome tells someone that they are a member.
func Welcome(tx *clubtx.Tx, member store.Member, rank store.Rank) {
	tx.TellAt(rank, welcomeNote(tx, member), member.ID)
}

func welcomeNote(tx *clubtx.Tx, member store.Member) templates.Note {
	note := templates.Note{Kind: templates.NoteWelcome, Who: member.Name, Number: int(member.ID)}
	if member.Zone == "" {
		note.Name = tx.Policy.Zone.String()
	}
	return note
}
