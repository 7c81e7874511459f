package oldgames

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/directory"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/nameform"
)

var playerNumber = regexp.MustCompile(`^player\d+$`)

// isNumberOnly reports whether a name is what a club calls someone whose name it does not know.
func isNumberOnly(name string) bool { return playerNumber.MatchString(spelling.Fold(name)) }

func checkPlayer(player engine.OldPlayer) error {
	if err := checkLabel(player.From); err != nil || player.Name == "" {
		return err
	}
	if err := directory.CheckName(player.Name); err != nil {
		return refuse("the player of %s: %w", cmp.Or(string(player.Role), "one side"), err)
	}
	return nil
}

func nameForm(name string) string       { return "name " + nameform.Key(name) }
func addressForm(address string) string { return "address " + strings.ToLower(address) }

// RememberName has a name in any file that is imported later stand for a member.
func RememberName(tx *clubtx.Tx, name string, id store.MemberID) error {
	if nameform.Key(name) == "" {
		return nil
	}
	return tx.Store.OldGames().Names().Put(nameForm(name), id)
}

// identify returns the member whom a file means, by their address or else by their whole name.
// If there is none, it makes a past member if one is wanted, and otherwise returns 0.
func (in *Importer) identify(player engine.OldPlayer, wanted bool, outcome *Outcome) (store.MemberID, error) {
	if isNumberOnly(player.Name) || nameform.Key(player.Name) == "" {
		player.Name = ""
	}
	var forms []string
	if player.Address != "" {
		forms = append(forms, addressForm(player.Address))
	}
	if player.Name != "" {
		forms = append(forms, nameForm(player.Name))
	}
	member, err := in.findPerson(player, forms)
	if err != nil || member.ID == 0 && (!wanted || forms == nil) {
		return 0, err
	}
	_, nameTaken := directory.InFull(in.Tx, player.Name)
	switch {
	case member.ID == 0:
		member = store.Member{Membership: store.Past, Name: player.Name}
		err = in.Tx.Store.Members().Put(&member)
		outcome.NewPeople = append(outcome.NewPeople, member.PublicName())
	case member.Membership == store.Past && member.Name == "" && player.Name != "" && !nameTaken:
		member.Name = player.Name
		err = in.Tx.SaveMember(member)
	case member.Addresses != nil:
		outcome.Tied = append(outcome.Tied, member.PublicName())
	}
	if err != nil {
		return 0, fmt.Errorf("storing a past member: %w", err)
	}
	return member.ID, in.remember(forms, member.ID)
}

// findPerson returns a member with no ID if there is none.
func (in *Importer) findPerson(player engine.OldPlayer, forms []string) (store.Member, error) {
	member, err := in.Tx.Store.Members().ByAddress(player.Address)
	if !errors.Is(err, store.ErrNotFound) {
		return member, err
	}
	for _, form := range forms {
		id, err := in.Tx.Store.OldGames().Names().Get(form)
		if err != nil {
			return store.Member{}, err
		}
		if id != 0 {
			return in.Tx.Store.Members().Person(id)
		}
	}
	member, _ = directory.InFull(in.Tx, player.Name)
	return member, nil
}

// remember has those forms of a name or an address that stand for nobody yet stand for a member.
func (in *Importer) remember(forms []string, id store.MemberID) error {
	for _, form := range forms {
		known, err := in.Tx.Store.OldGames().Names().Get(form)
		if err != nil {
			return err
		}
		if known != 0 {
			continue
		}
		if err := in.Tx.Store.OldGames().Names().Put(form, id); err != nil {
			return err
		}
	}
	return nil
}

// forgetUnused deletes those of some members who are past ones, and of whom nothing else is known.
func forgetUnused(tx *clubtx.Tx, ids []store.MemberID) (forgotten int, err error) {
	ratings, err := tx.Store.Ratings().All()
	if err != nil {
		return 0, fmt.Errorf("reading the ratings: %w", err)
	}
	rated := map[store.MemberID]bool{}
	for _, r := range ratings {
		rated[r.Member] = true
	}
	unused := map[store.MemberID]bool{}
	for _, id := range ids {
		member := tx.Member(id)
		if member.Membership != store.Past || rated[id] || tx.Store.Members().MergedInto(id) != nil {
			continue
		}
		played, err := tx.Store.OldGames().PlayedBy(id)
		if err != nil {
			return 0, fmt.Errorf("finding the old games of player %d: %w", id, err)
		}
		if played != nil {
			continue
		}
		unused[id] = true
		if err := tx.Store.Members().DeletePast(member); err != nil {
			return 0, fmt.Errorf("deleting player %d: %w", id, err)
		}
	}
	return len(unused), tx.Store.OldGames().Names().Forget(unused)
}
