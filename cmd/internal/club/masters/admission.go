package masters

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/authority"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/directory"
	"github.com/induna/induna/cmd/internal/club/leaving"
	"github.com/induna/induna/cmd/internal/club/members"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

var applicantInSubject = regexp.MustCompile(`\((Player \d+)\) asks to join`)

// takeApplicant takes a name which, in a reply to an application, may be left out.
func takeApplicant(tx *clubtx.Tx, w *command.Words) (store.Member, error) {
	if found := applicantInSubject.FindStringSubmatch(tx.Sender.Subject); found != nil && w.Empty() {
		w.Rest = strings.Fields(found[1])
	}
	return directory.Take(tx, w)
}

func letIn(tx *clubtx.Tx, member store.Member) error {
	member.Membership = store.Active
	members.Welcome(tx, member, store.Reply)
	return tx.SaveMember(member)
}

// Approve carries out APPROVE.
func Approve(tx *clubtx.Tx, w *command.Words) error {
	member, err := takeOne(tx, w, takeApplicant, store.Applicant)
	if err != nil {
		return err
	}
	return letIn(tx, member)
}

// Reject carries out REJECT, which tells an applicant and erases them.
func Reject(tx *clubtx.Tx, w *command.Words) error {
	member, err := takeOne(tx, w, takeApplicant, store.Applicant)
	if err != nil {
		return err
	}
	tx.WriteTo(member.Address(), templates.Note{Kind: templates.NoteRejected})
	return leaving.Erase(tx, member)
}

// Invite carries out INVITE. A reply to the invitation registers its reader.
func Invite(tx *clubtx.Tx, w *command.Words) error {
	// The name may come first.
	if i := slices.IndexFunc(w.Rest, func(word string) bool { return strings.Contains(word, "@") }); i > 0 {
		w.Rest = slices.Concat(w.Rest[i:], w.Rest[:i])
	}
	address, err := w.Address(tx.Policy.Address)
	if err != nil {
		return err
	}
	w.Take("AS")
	name := w.AllPunctuated()

	known, err := tx.Store.Members().ByAddress(address)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("finding whose an address is: %w", err)
	}
	if err == nil && known.Membership != store.Applicant {
		return command.Wrong("That address is known here already, and is listed as %s.", known.Membership)
	}
	if name != "" {
		if err := directory.CheckChoice(tx, name, known.ID); err != nil {
			return err
		}
	}
	authority.Done(tx, w, address)
	invitation := store.PendingConfirmation{Address: address, Invited: true, Lines: []string{strings.TrimSpace("REGISTER AS " + name)}}
	return tx.AskToConfirm(invitation, templates.Note{Kind: templates.NoteInvitation, Who: authority.Signature(tx), Whom: name})
}
