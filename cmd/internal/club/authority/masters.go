// Package authority says who the club's masters are, which games each may rule on, and in whose name a ruling is announced.
//
// No master has any power over a game or a tournament in which they have a stake. That holds for the host too,
// who gives commands with the powers of one master. Those are announced and recorded as the host's,
// since nothing shows that the master had any part in them.
package authority

import (
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/store"
)

// listMasters returns the club's master, who may not be a member yet, and then the assistants.
func listMasters(tx *clubtx.Tx) ([]store.Member, error) {
	var masters []store.Member
	if address := tx.Policy.Master; address != "" {
		chief, err := tx.Store.Members().ByAddress(address)
		if errors.Is(err, store.ErrNotFound) {
			chief = store.Member{Membership: store.Active, Addresses: []string{address}}
		} else if err != nil {
			return nil, fmt.Errorf("finding the club's master: %w", err)
		}
		masters = append(masters, chief)
	}
	assistants, _, err := tx.Store.Members().List(store.AssistantMasters, store.Window{})
	if err != nil {
		return nil, fmt.Errorf("listing the assistants: %w", err)
	}
	masters = append(masters, slices.DeleteFunc(assistants, tx.Policy.IsChief)...)
	return slices.DeleteFunc(masters, func(member store.Member) bool { return member.Membership != store.Active }), nil
}

// EnrolChief makes the club's master a member, if they are not, so that notes can go to them.
func EnrolChief(tx *clubtx.Tx) error {
	if tx.Policy.Master == "" {
		return nil
	}
	if _, err := tx.Store.Members().Enrol(tx.Policy.Master, ""); err != nil {
		return fmt.Errorf("enrolling the club's master: %w", err)
	}
	return nil
}

// Masters returns the club's master and the assistants, so that they can be told something.
func Masters(tx *clubtx.Tx) ([]store.MemberID, error) {
	if err := EnrolChief(tx); err != nil {
		return nil, err
	}
	masters, err := listMasters(tx)
	if err != nil {
		return nil, err
	}
	var ids []store.MemberID
	for _, master := range masters {
		ids = append(ids, master.ID)
	}
	return ids, nil
}

// RefereeOf is who should hear of trouble in a game: the first of its masters who has no stake in it.
// If all have one, it is the first of them, who is not impartial. With no master it has no address.
func RefereeOf(tx *clubtx.Tx, g store.Game) (referee store.Member, impartial bool, err error) {
	masters, err := listMasters(tx)
	if err != nil {
		return store.Member{}, false, err
	}
	if own := tx.Member(g.Master); own.Membership == store.Active {
		masters = slices.Insert(masters, 0, own)
	}
	for _, master := range masters {
		if !hasStake(tx, &g, master.ID) {
			return master, true, nil
		}
	}
	if len(masters) == 0 {
		return store.Member{}, false, nil
	}
	return masters[0], false, nil
}

// SharedGame names the first running game or tournament that two members both play in, if any.
func SharedGame(tx *clubtx.Tx, a, b store.MemberID) (string, error) {
	ours, err := games.PlayedBy(tx, a)
	if err != nil {
		return "", err
	}
	theirs, err := games.PlayedBy(tx, b)
	if err != nil {
		return "", err
	}
	for _, name := range ours {
		if slices.Contains(theirs, name) {
			return name, nil
		}
	}
	tournaments, err := tx.Store.Tournaments().Unfinished()
	if err != nil {
		return "", fmt.Errorf("listing the tournaments: %w", err)
	}
	for _, t := range tournaments {
		if t.Stage == store.Playing && t.Plays(a) && t.Plays(b) {
			return t.Name, nil
		}
	}
	return "", nil
}

// hasStake reports whether a member has ever sat in a game, or has entered its tournament.
func hasStake(tx *clubtx.Tx, g *store.Game, id store.MemberID) bool {
	if g.Event.Kind == store.TournamentGame {
		if t, err := tx.Store.Tournaments().Get(g.Event.Name); err == nil && t.EntryOf(id) >= 0 {
			return true
		}
	}
	return g.HasSat(id)
}

// CheckMayRule refuses any sender but a master who has no stake in the game.
func CheckMayRule(tx *clubtx.Tx, g *store.Game) error {
	from := tx.Sender
	master := tx.Policy.IsMaster(from.Member) || g.Master != 0 && g.Master == from.ID
	staked := hasStake(tx, g, from.ID)
	switch {
	case staked && master:
		return command.Wrong("A master has no powers over a game in which they have a seat, or over their own tournament, "+
			"so an assistant must rule on %s. The club's master can APPOINT one.", g.Name)
	case staked:
		return command.Wrong("Only a master who is not in %s can rule on it. To write to one, use APPEAL.", g.Name)
	case from.Seat != nil:
		return command.Wrong("You do not play in %s. A master's command cannot go in a reply about a game.", g.Name)
	case master, from.Host && from.ID == 0:
		return nil
	}
	return command.Wrong("Only a master or its players can do that in %s.", g.Name)
}
