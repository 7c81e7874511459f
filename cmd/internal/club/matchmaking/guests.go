package matchmaking

import (
	"errors"
	"fmt"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/directory"
	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

// takeChallenged reads the next member that a challenge names.
func takeChallenged(tx *clubtx.Tx, w *command.Words) (store.Member, error) {
	if !tx.Sender.Guest || !strings.Contains(w.Peek(), "@") {
		return directory.Take(tx, w)
	}
	return takeFellowGuest(tx, w)
}

// takeFellowGuest reads an address at the built-in post office, where every mailbox is the host's and none is a secret.
// If the club is open, whoever has it is made a member. They must still accept the challenge.
func takeFellowGuest(tx *clubtx.Tx, w *command.Words) (store.Member, error) {
	address, err := w.Address(tx.Policy.Address)
	if err != nil {
		return store.Member{}, err
	}
	name, domain, _ := strings.Cut(address, "@")
	if _, own, _ := strings.Cut(tx.Sender.From, "@"); !strings.EqualFold(domain, own) {
		return store.Member{}, command.Wrong("%s is not at this post office. Name a member, or an address that ends in @%s.", address, own)
	}
	member, err := tx.Store.Members().ByAddress(address)
	stranger := errors.Is(err, store.ErrNotFound)
	switch {
	case err != nil && !stranger:
		return member, fmt.Errorf("finding who is challenged: %w", err)
	case member.Membership == store.Active:
		return member, nil
	case !stranger || tx.Policy.Admission != policy.Open:
		return member, command.Wrong("%s is not a member's address. They can ask to join with REGISTER.", address)
	}
	// A mailbox's name that would not do for a member leaves them known by number.
	name = spelling.Capitalise(name)
	if directory.CheckChoice(tx, name, 0) != nil {
		name = ""
	}
	return tx.Store.Members().Enrol(address, name)
}
