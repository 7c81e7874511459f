// Package masters carries out a master's commands about members: letting them in, putting them out, appointing assistants, and writing to them.
//
// A master cannot act against an opponent, since that would be to rule on their own game. Only the club's master can act against an assistant.
package masters

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/authority"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/directory"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/leaving"
	"github.com/induna/induna/cmd/internal/club/members"
	"github.com/induna/induna/cmd/internal/club/paging"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// takeSubject takes the name of a member whom the sender may act against.
func takeSubject(tx *clubtx.Tx, w *command.Words) (store.Member, error) {
	member, err := directory.Take(tx, w)
	if err != nil {
		return member, err
	}
	shared, err := authority.SharedGame(tx, tx.Sender.ID, member.ID)
	if err != nil {
		return member, err
	}
	switch {
	case member.ID == tx.Sender.ID || tx.Policy.IsChief(member):
		return member, command.Wrong("%s cannot be used on yourself, or on the club's master.", w.Verb)
	case member.Assistant && !hasChiefsPowers(tx):
		return member, command.Wrong("Only the club's master can do that to an assistant.")
	case shared != "":
		return member, command.Wrong("You play against %s in %s, so an assistant must do that.", member.PublicName(), shared)
	}
	return member, nil
}

// hasChiefsPowers is true of the club's master, and of a host who acts for nobody.
func hasChiefsPowers(tx *clubtx.Tx) bool {
	return tx.Sender.ID == 0 || tx.Policy.IsChief(tx.Sender.Member)
}

// finder takes a member's name off a command.
type finder func(*clubtx.Tx, *command.Words) (store.Member, error)

// takeOne reads a command that has only the name of a member, who must have one of some memberships. It tells the master that it is done.
func takeOne(tx *clubtx.Tx, w *command.Words, find finder, allowed ...store.Membership) (store.Member, error) {
	member, err := find(tx, w)
	if err != nil {
		return member, err
	}
	if err := w.End(); err != nil {
		return member, err
	}
	if !slices.Contains(allowed, member.Membership) {
		return member, command.Wrong("%s is listed as %s, so %s does not apply.", member.PublicName(), member.Membership, w.Verb)
	}
	authority.Done(tx, w, member.PublicName())
	return member, nil
}

// Ban carries out BAN.
func Ban(tx *clubtx.Tx, w *command.Words) error {
	member, err := takeOne(tx, w, takeSubject, store.Applicant, store.Active, store.Stopped)
	if err != nil {
		return err
	}
	note := templates.Note{Kind: templates.NoteBanned, Who: authority.Signature(tx)}
	if member.Membership != store.Stopped {
		tx.WriteTo(member.Address(), note)
	}
	if err := authority.AnnounceHostsAct(tx, w.Verb.Name, member.ID); err != nil {
		return err
	}
	players, _, err := games.Opponents(tx, member.ID)
	if err != nil {
		return err
	}
	note.Whom = member.PublicName()
	tx.Tell(note, players...)
	return leaving.Leave(tx, member, store.Banned)
}

// Unban carries out UNBAN.
func Unban(tx *clubtx.Tx, w *command.Words) error {
	member, err := takeOne(tx, w, directory.Take, store.Banned)
	if err != nil {
		return err
	}
	return letIn(tx, member)
}

// Erase carries out ERASE, once it has been confirmed.
func Erase(tx *clubtx.Tx, w *command.Words) error {
	member, err := takeOne(tx, w, takeSubject, store.Applicant, store.Active, store.Stopped, store.Banned, store.Past)
	if err != nil {
		return err
	}
	if !tx.RequireConfirmation() {
		return leaving.Warn(tx, member, templates.NoteWouldErase)
	}
	if err := authority.AnnounceHostsAct(tx, w.Verb.Name, member.ID); err != nil {
		return err
	}
	return leaving.Erase(tx, member)
}

// Readdress carries out READDRESS, for a member who has lost their mailbox, once it has been confirmed.
func Readdress(tx *clubtx.Tx, w *command.Words) error {
	member, err := takeSubject(tx, w)
	if err != nil {
		return err
	}
	w.Take("TO")
	address, err := w.Address(tx.Policy.Address)
	if err != nil {
		return err
	}
	if err := w.End(); err != nil {
		return err
	}
	if member.Membership != store.Active {
		return command.Wrong("%s is listed as %s.", member.PublicName(), member.Membership)
	}
	if !tx.RequireConfirmation() {
		return nil
	}
	if err := authority.AnnounceHostsAct(tx, w.Verb.Name, member.ID); err != nil {
		return err
	}
	return members.Claim(tx, member, address, true)
}

// Appoint carries out APPOINT.
func Appoint(tx *clubtx.Tx, w *command.Words) error {
	return setAssistant(tx, w, true, templates.NoteAppointed)
}

// Dismiss carries out DISMISS.
func Dismiss(tx *clubtx.Tx, w *command.Words) error {
	return setAssistant(tx, w, false, templates.NoteDismissed)
}

func setAssistant(tx *clubtx.Tx, w *command.Words, assistant bool, kind templates.NoteKind) error {
	if !hasChiefsPowers(tx) {
		return command.Wrong("Only the club's master can %s an assistant.", strings.ToLower(w.Verb.Name))
	}
	member, err := takeOne(tx, w, directory.Take, store.Active)
	if err != nil {
		return err
	}
	if tx.Policy.IsChief(member) || member.Assistant == assistant {
		return command.Wrong("That would change nothing for %s. ROSTER shows who the masters are.", member.PublicName())
	}
	member.Assistant = assistant
	tx.Tell(templates.Note{Kind: kind, Who: authority.Signature(tx)}, member.ID)
	return tx.SaveMember(member)
}

// RosterPage answers ROSTER with everyone of whom the club has a record.
func RosterPage(tx *clubtx.Tx, q templates.Question) (templates.Note, error) {
	listed, total, err := tx.Store.Members().List(store.AllMembers, paging.Window(q, paging.Lines))
	if err != nil {
		return templates.Note{}, err
	}
	note := templates.Note{Kind: templates.NoteRoster, Paging: paging.Footer(q, paging.Lines, total)}
	for _, member := range listed {
		line, err := rosterLine(tx, member)
		if err != nil {
			return note, err
		}
		note.Lines = append(note.Lines, line)
	}
	return note, nil
}

func rosterLine(tx *clubtx.Tx, member store.Member) (string, error) {
	standing := string(member.Membership)
	if tx.Policy.IsChief(member) {
		standing = "master"
	} else if member.Assistant {
		standing = "assistant"
	}
	remarks := []string{fmt.Sprint("Player ", member.ID), member.Name, standing}
	fails, err := tx.MailFails(member.Address())
	if err != nil {
		return "", err
	}
	if fails {
		remarks = append(remarks, "mail is failing")
	}
	separator := ", "
	if strings.Contains(member.Name, ",") {
		separator = "; "
	}
	return strings.Join(slices.DeleteFunc(remarks, func(s string) bool { return s == "" }), separator), nil
}
