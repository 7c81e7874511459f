// Package leaving takes a member out of the club, and erases one who is to be forgotten.
//
// An erased member keeps only their number, under which their games still verify. This package does the part of
// an erasure that is in the database. It then leaves a list of tasks for the logbook, the mailbox and the backups.
package leaving

import (
	"fmt"

	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/desk"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/ladder"
	"github.com/induna/induna/cmd/internal/club/matchmaking"
	"github.com/induna/induna/cmd/internal/club/members"
	"github.com/induna/induna/cmd/internal/club/tournament"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Stop carries out STOP. It must be confirmed if it would cost a game, or leave the club with no master.
func Stop(tx *clubtx.Tx, w *command.Words) error {
	w.Take("THE")
	onlyNewsletter := w.Take("NEWSLETTER", "NEWSLETTERS")
	if err := w.End(); err != nil {
		return err
	}
	if onlyNewsletter {
		return members.Subscribe(tx, false)
	}
	me := tx.Sender.Member
	held, err := tx.Store.Seats().HeldBy(me.ID)
	if err != nil {
		return fmt.Errorf("finding the sender's seats: %w", err)
	}
	campaigning, err := campaigns.PlayedBy(tx, me.ID)
	if err != nil {
		return err
	}
	costly := held != nil || campaigning != nil || tx.Policy.IsChief(me)
	if costly && !tx.RequireConfirmation() {
		return Warn(tx, me, templates.NoteWouldStop)
	}
	if me.Membership == store.Applicant {
		return Erase(tx, me)
	}
	tx.Answer(templates.Note{Kind: templates.NoteStopped, Number: len(held) + len(campaigning)})
	if err := tellMaster(tx, me); err != nil {
		return err
	}
	return Leave(tx, me, store.Stopped)
}

// ForgetMe carries out FORGET ME, once it has been confirmed.
func ForgetMe(tx *clubtx.Tx, w *command.Words) error {
	if err := w.End(); err != nil {
		return err
	}
	if !tx.RequireConfirmation() {
		return Warn(tx, tx.Sender.Member, templates.NoteWouldErase)
	}
	if err := tellMaster(tx, tx.Sender.Member); err != nil {
		return err
	}
	return Erase(tx, tx.Sender.Member)
}

// tellMaster has one told that a member is leaving.
func tellMaster(tx *clubtx.Tx, member store.Member) error {
	if member.Membership != store.Active {
		return nil
	}
	return desk.File(tx, store.DeskItem{Kind: store.LeftClub, Member: member.ID})
}

// Warn has a request to confirm say what would become of a member's games.
func Warn(tx *clubtx.Tx, member store.Member, kind templates.NoteKind) error {
	names, err := games.PlayedBy(tx, member.ID)
	if err != nil {
		return err
	}
	campaigning, err := campaigns.PlayedBy(tx, member.ID)
	if err != nil {
		return err
	}
	names = append(names, campaigning...)
	tx.Warnings = append(tx.Warnings, templates.Note{Kind: kind, Whom: member.PublicName(), Own: member.ID == tx.Sender.ID, Lines: names})
	if tx.Policy.IsChief(member) {
		tx.Warnings = append(tx.Warnings, templates.Note{Kind: templates.NoteMasterless})
	}
	return nil
}

// Leave takes a member out of everything. Each of their games is settled afterwards, as an event of its own.
func Leave(tx *clubtx.Tx, member store.Member, becomes store.Membership) error {
	member.Membership = becomes
	member.Assistant = false
	if err := tx.SaveMember(member); err != nil {
		return err
	}
	if err := ladder.LeaveAll(tx, member.ID); err != nil {
		return err
	}
	if err := matchmaking.LeaveAll(tx, member.ID); err != nil {
		return err
	}
	if err := tournament.LeaveAll(tx, member.ID); err != nil {
		return err
	}
	if err := campaigns.LeaveAll(tx, member.ID); err != nil {
		return err
	}
	held, err := tx.SeatsOf(member.ID)
	if err != nil {
		return err
	}
	for _, seat := range held {
		seat.Leaving = true
	}
	return nil
}
