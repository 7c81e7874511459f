package club

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/store"
)

var (
	// gameMastersVerbs are masters' commands that may also come from the master of the one game.
	gameMastersVerbs = []string{"DEADLINE", "REPLACE", "ADJUDICATE", "END", "TAKEBACK", "SUBMIT", "AMEND", "EDIT", "CORRECT", "COMMENT", "BROADCAST"}
	// hostsVerbs are members' commands that the host may also give.
	hostsVerbs = []string{"PAUSE", "RESUME", "PROFILE", "STATEMENT"}
)

// enrolIfChief makes a member of a stranger whom the host has named as the club's master, who need not register.
func enrolIfChief(tx *clubtx.Tx) error {
	from := &tx.Sender
	if from.ID != 0 || from.Host || tx.Policy.Master == "" || !strings.EqualFold(from.From, tx.Policy.Master) {
		return nil
	}
	from.Member = store.Member{Membership: store.Active, Addresses: []string{from.From}, Newsletter: true}
	if err := tx.Store.Members().Put(&from.Member); err != nil {
		return fmt.Errorf("enrolling the club's master: %w", err)
	}
	return nil
}

// checkAccess refuses a command that the sender may not give.
func checkAccess(tx *clubtx.Tx, c command.Command) error {
	verb := c.Verb
	from := tx.Sender
	switch {
	case from.Membership == store.Erased:
		return command.Wrong("Nothing can follow the command that erases you.")
	case from.Host && (c.Public() || verb.Access == command.Masters || slices.Contains(hostsVerbs, verb.Name)):
		return nil
	case from.Host:
		return command.Wrong("%s is for members, who send it by mail.", verb)
	case from.Membership == store.Banned:
		return command.Wrong("You have been banned from this club.")
	case verb.Access == command.Anyone, c.Public() && tx.Policy.Admission == policy.Open, verb.Access == command.Known && from.ID != 0:
		return nil
	case from.Membership == store.Applicant:
		return command.Wrong("%s is for members, and your application has yet to be approved.", verb)
	case from.Membership != store.Active:
		return command.Suggest("REGISTER", "%s is for members, and this address is not a member's.", verb)
	case verb.Access != command.Masters:
		return nil
	case from.Seat != nil:
		return command.Wrong("%s is a master's command, which cannot go in a reply about a game. Send it in a new letter.", verb)
	case !tx.Policy.IsMaster(from.Member) && !slices.Contains(gameMastersVerbs, verb.Name):
		return command.Wrong("Only a master can send %s. To write to one, use APPEAL.", verb)
	}
	return nil
}
