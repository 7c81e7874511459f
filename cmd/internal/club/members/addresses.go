package members

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/authority"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// mostAddresses is how many a member may have. Their mail goes to the first.
const mostAddresses = 5

func without(addresses []string, address string) []string {
	return slices.DeleteFunc(slices.Clone(addresses), func(own string) bool { return strings.EqualFold(own, address) })
}

// Address carries out ADDRESS, which moves a member's mail or, with ADD or REMOVE, changes the others that they may write from.
func Address(tx *clubtx.Tx, w *command.Words) error {
	add := w.Take("ADD")
	remove := w.Take("REMOVE", "DELETE")
	w.Take("CHANGE")
	w.Take("TO")
	address, err := w.Address(tx.Policy.Address)
	if err != nil {
		return err
	}
	if err := w.End(); err != nil {
		return err
	}
	me := tx.Sender.Member
	switch {
	case remove:
		return removeAddress(tx, address)
	case me.Has(address) && add:
		return command.Wrong("That is one of your addresses already.")
	case me.Has(address):
		me.Addresses = append([]string{address}, without(me.Addresses, address)...)
		return saveSettings(tx, me)
	case add && len(me.Addresses) >= mostAddresses:
		return command.Wrong("A member can have %d addresses. ADDRESS REMOVE takes one away.", mostAddresses)
	}
	if !tx.RequireConfirmation() {
		return nil
	}
	return Claim(tx, me, address, !add)
}

func removeAddress(tx *clubtx.Tx, address string) error {
	me := tx.Sender.Member
	switch {
	case !me.Has(address):
		return command.Wrong("That is not one of your addresses. PROFILE lists them.")
	case strings.EqualFold(address, me.Address()):
		return command.Wrong("Your mail goes to that address. Send ADDRESS with another one to move it.")
	case strings.EqualFold(address, tx.Policy.Master):
		return command.Wrong("That address makes you the club's master, until the host names another.")
	}
	if err := tx.Store.Fingerprints().DeleteAll(address); err != nil {
		return err
	}
	if err := tx.Store.Erasure().AddPastAddress(me.ID, address, tx.Now); err != nil {
		return err
	}
	me.Addresses = without(me.Addresses, address)
	return saveSettings(tx, me)
}

// Claim asks an address whether it is a member's, and is to get their mail if they are moving. The asker is not told if it is another's already.
func Claim(tx *clubtx.Tx, member store.Member, address string, moving bool) error {
	claims, err := ClaimsOf(tx, member.ID)
	if err != nil {
		return err
	}
	own := member.ID == tx.Sender.ID
	if own && len(claims) >= mostAddresses {
		return command.Wrong("%d addresses have yet to confirm that they are yours, so no more will be asked for now.", len(claims))
	}
	tx.Answer(templates.Note{Kind: templates.NoteClaimSent, Name: address})
	claim := store.PendingConfirmation{Address: address, Claimant: member.ID, Moving: moving}
	if !own {
		claim.Sponsor = tx.Sender.ID
	}
	return tx.AskToConfirm(claim, templates.Note{Kind: templates.NoteClaim, Whom: member.PublicName()})
}

// ClaimsOf lists a member's claims to addresses that have not answered yet.
func ClaimsOf(tx *clubtx.Tx, id store.MemberID) ([]store.PendingConfirmation, error) {
	all, err := tx.Store.Confirmations().All()
	if err != nil {
		return nil, fmt.Errorf("reading the requests to confirm: %w", err)
	}
	return slices.DeleteFunc(all, func(pending store.PendingConfirmation) bool { return pending.Claimant != id }), nil
}

// GrantAddress gives a member the address that has confirmed their claim. They are then the sender.
func GrantAddress(tx *clubtx.Tx, claim store.PendingConfirmation) error {
	member := tx.Member(claim.Claimant)
	// A master may have become the member's opponent since asking.
	shared, err := authority.SharedGame(tx, claim.Sponsor, member.ID)
	if err != nil {
		return err
	}
	if member.Membership != store.Active || shared != "" {
		tx.Answer(templates.Note{Kind: templates.NoteCancelled})
		return nil
	}
	owner, err := tx.Store.Members().ByAddress(claim.Address)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("finding whose an address is: %w", err)
	}
	if err == nil && owner.ID != member.ID {
		tx.Answer(templates.Note{Kind: templates.NoteAddressTaken})
		return nil
	}

	tx.Sender = clubtx.Sender{Member: member}
	if claim.Moving && !strings.EqualFold(member.Address(), claim.Address) {
		return moveMail(tx, claim.Address)
	}
	if !member.Has(claim.Address) {
		member.Addresses = append(member.Addresses, claim.Address)
	}
	return saveSettings(tx, member)
}

// moveMail has the sender's mail go to a new address, under new keys. The old one is told, if it still works.
func moveMail(tx *clubtx.Tx, address string) error {
	me := tx.Sender.Member
	old := me.Address()
	if err := tx.Store.Erasure().AddPastAddress(me.ID, old, tx.Now); err != nil {
		return err
	}
	failed, err := tx.MailFails(old)
	if err != nil {
		return err
	}
	if err := DropMailTo(tx, old); err != nil {
		return err
	}
	if !failed {
		tx.WriteTo(old, templates.Note{Kind: templates.NoteAddressChanged})
	} else if err := renewClocks(tx, me.ID); err != nil {
		return err
	}

	others := without(me.Addresses, address)
	if !strings.EqualFold(old, tx.Policy.Master) {
		others = without(others, old)
	}
	me.Addresses = append([]string{address}, others...)
	if err := saveSettings(tx, me); err != nil {
		return err
	}
	return replaceKeys(tx)
}

// renewClocks lets someone whose mail has been failing have the whole pace, from when their new report is written.
func renewClocks(tx *clubtx.Tx, id store.MemberID) error {
	held, err := tx.SeatsOf(id)
	if err != nil {
		return err
	}
	for _, seat := range held {
		if seat.Game.Status.Awaits(seat.Role) && seat.Vacant.IsZero() {
			clock.Renew(&seat.Game.Game, tx.Now)
		}
	}
	return nil
}

// DropMailTo forgets an address, and starts any clock that was waiting on a letter to it.
func DropMailTo(tx *clubtx.Tx, address string) error {
	queue, err := tx.Store.Outbox().All()
	if err != nil {
		return fmt.Errorf("reading the outbox: %w", err)
	}
	for _, q := range queue {
		if q.Trigger == nil || !strings.EqualFold(q.To, address) {
			continue
		}
		g, err := tx.Games.Load(q.Game)
		if err != nil {
			return err
		}
		clock.Sent(&g.Game, *q.Trigger, tx.Now)
	}
	return tx.Store.Erasure().DeleteMailOf(address)
}
