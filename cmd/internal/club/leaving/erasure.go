package leaving

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/members"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

const (
	// entriesAtOnce is how much of an erased member's games one transaction goes through, unless a single game is longer.
	entriesAtOnce = 3000
	// entriesPerGame is what it costs to read a game, in its entries.
	entriesPerGame = 20
	// bounceWait is how long a bounce of the last letter to an erased member may take.
	bounceWait = 2 * clock.Day
)

// Erase leaves nothing of a member but their number.
func Erase(tx *clubtx.Tx, member store.Member) error {
	note := templates.Note{Kind: templates.NoteErased, Number: int(member.ID)}
	if member.ID == tx.Sender.ID {
		tx.Answer(note)
	} else if member.Membership == store.Active {
		tx.WriteTo(member.Address(), note)
	}
	for _, other := range tx.Store.Members().MergedInto(member.ID) {
		if err := Erase(tx, tx.Member(other)); err != nil {
			return err
		}
	}
	if err := tx.Store.Members().Erase(member, tx.Now); err != nil {
		return fmt.Errorf("erasing player %d: %w", member.ID, err)
	}
	if err := Leave(tx, store.Member{ID: member.ID, Into: member.Into, Punctuality: member.Punctuality}, store.Erased); err != nil {
		return err
	}
	for _, address := range member.Addresses {
		if err := members.DropMailTo(tx, address); err != nil {
			return err
		}
	}
	return eraseContentFrom(tx, member.ID, "")
}

// EraseContent takes an erased member's words out of their games, and begins the purge of all that lies outside the database.
func EraseContent(tx *clubtx.Tx, id store.MemberID) error {
	played, err := gamesOf(tx, id)
	if err != nil {
		return err
	}
	return eraseContentIn(tx, id, played)
}

func gamesOf(tx *clubtx.Tx, id store.MemberID) ([]string, error) {
	played, err := tx.Store.Games().PlayedBy(id)
	if err != nil {
		return nil, fmt.Errorf("finding the games of player %d: %w", id, err)
	}
	return played, nil
}

// eraseContentFrom is EraseContent for the games from one name on. If they are many, it does some and sets a timer for the rest.
func eraseContentFrom(tx *clubtx.Tx, id store.MemberID, first string) error {
	played, err := gamesOf(tx, id)
	if err != nil {
		return err
	}
	played = slices.DeleteFunc(played, func(game string) bool { return strings.ToLower(game) < strings.ToLower(first) })
	entries := 0
	for i, game := range played {
		g, err := tx.Store.Games().Get(game)
		if err != nil {
			return fmt.Errorf("reading %s: %w", game, err)
		}
		entries += entriesPerGame + g.Ledger.Entries
		if i == 0 || entries <= entriesAtOnce {
			continue
		}
		if err := erasePressIn(tx, id, played[:i]); err != nil {
			return err
		}
		return tx.Store.Timers().Set(store.Timer{At: tx.Now, Kind: store.ContentErasureTimer, Name: fmt.Sprint(id, " ", game)})
	}
	return eraseContentIn(tx, id, played)
}

// memberOf reads the number that an erasure's timer is named by.
func memberOf(number string) (store.MemberID, error) {
	id, err := strconv.Atoi(number)
	if err != nil {
		return 0, fmt.Errorf("reading whose erasure is to go on: %w", err)
	}
	return store.MemberID(id), nil
}

// ContinueErasure goes on through a member's games. The timer's name has their number and the next game.
func ContinueErasure(tx *clubtx.Tx, name string) error {
	number, game, _ := strings.Cut(name, " ")
	id, err := memberOf(number)
	if err != nil {
		return err
	}
	return eraseContentFrom(tx, id, game)
}

// FinishErasure forgets what the last letter to an erased member left behind, and has the database compacted once more.
func FinishErasure(tx *clubtx.Tx, name string) error {
	id, err := memberOf(name)
	if err != nil {
		return err
	}
	if err := tx.Store.Erasure().DeleteNonMemberMail(tx.Now.Add(-clock.Day)); err != nil {
		return fmt.Errorf("forgetting the mail of those who are not members: %w", err)
	}
	return tx.Store.Purges().Repeat(id, store.PurgeCopies)
}

func eraseContentIn(tx *clubtx.Tx, id store.MemberID, played []string) error {
	claims, err := members.ClaimsOf(tx, id)
	if err != nil {
		return err
	}
	for _, claim := range claims {
		if err := tx.Store.Confirmations().Delete(claim); err != nil {
			return err
		}
	}
	if err := erasePressIn(tx, id, played); err != nil {
		return err
	}
	if err := tx.Store.Desk().EraseAppeals(id); err != nil {
		return fmt.Errorf("erasing the appeals of player %d: %w", id, err)
	}
	if err := tx.Store.Comments().EraseBy(id); err != nil {
		return fmt.Errorf("erasing the comments of player %d: %w", id, err)
	}
	if err := campaigns.ErasePress(tx, id); err != nil {
		return err
	}
	if err := tx.Store.Purges().Begin(id, tx.Now); err != nil {
		return fmt.Errorf("beginning the purge of player %d: %w", id, err)
	}
	return tx.Store.Timers().Set(store.Timer{At: tx.Now.Add(bounceWait), Kind: store.ErasureTimer, Name: strconv.Itoa(int(id))})
}

// purgeOf is the list of tasks for a member's erasure. It is empty if there is none.
func purgeOf(tx *clubtx.Tx, id store.MemberID) (store.Purge, error) {
	purge, err := tx.Store.Purges().Get(id)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return purge, fmt.Errorf("reading the purge of player %d: %w", id, err)
	}
	return purge, nil
}

// EraseInCopy erases, in a backup, a member who was erased after it was made. Their seats
// and offers are left for a restore to settle, so that the logbook still follows on from it.
func EraseInCopy(tx *clubtx.Tx, member store.Member) error {
	earlier, err := purgeOf(tx, member.ID)
	if err != nil {
		return err
	}
	if err := tx.Store.Members().Erase(member, tx.Now); err != nil {
		return fmt.Errorf("erasing player %d: %w", member.ID, err)
	}
	// A copy in an older format has no index.
	var played []string
	err = tx.Store.Games().Each(func(g store.Game) error {
		if g.HasSat(member.ID) {
			played = append(played, g.Name)
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("finding the games of player %d: %w", member.ID, err)
	}
	if err := eraseContentIn(tx, member.ID, played); err != nil {
		return err
	}
	purge, err := purgeOf(tx, member.ID)
	if err != nil {
		return err
	}
	purge.Unsettled = earlier.Unsettled || member.Membership != store.Erased
	return tx.Store.Purges().Put(purge)
}

// EraseAfterRestore is EraseContent for a restored club. If only the backup
// knew of the erasure, and no logbook, the member leaves their games now.
func EraseAfterRestore(tx *clubtx.Tx, member store.Member) error {
	purge, err := purgeOf(tx, member.ID)
	if err != nil {
		return err
	}
	if purge.Unsettled {
		if err := Leave(tx, member, store.Erased); err != nil {
			return err
		}
	}
	return EraseContent(tx, member.ID)
}
