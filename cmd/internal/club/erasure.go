package club

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// forget leaves nothing of a member but their number, under which their games still verify.
func (m *Meeting) forget(member store.Member) error {
	note := templates.Note{Kind: templates.NoteErased, Number: int(member.ID)}
	if member.ID == m.from.ID {
		m.answer(note)
	} else if member.Membership == store.Active {
		m.write(member.Address(), note)
	}
	if err := m.Tx.EraseMember(member, m.Now); err != nil {
		return err
	}
	if err := m.leave(store.Member{ID: member.ID, Punctuality: member.Punctuality}, store.Erased); err != nil {
		return err
	}
	for _, address := range member.Addresses {
		if err := m.dropMailTo(address); err != nil {
			return err
		}
	}
	return m.effaceFrom("", member.ID)
}

// entriesAtOnce is how much of an erased member's games one transaction goes through, unless a single game is longer.
const entriesAtOnce = 3000

// effaceFrom is Efface for the games from one name on. If they are many, it does some and sets an alarm for the rest.
func (m *Meeting) effaceFrom(first string, id store.MemberID) error {
	// Reading a game costs as much as this many of its entries.
	const entriesPerGame = 20
	games, err := m.Tx.GamesOf(id)
	if err != nil {
		return fmt.Errorf("finding the games of player %d: %w", id, err)
	}
	games = slices.DeleteFunc(games, func(game string) bool { return strings.ToLower(game) < strings.ToLower(first) })
	entries := 0
	for i, game := range games {
		g, err := m.Tx.Game(game)
		if err != nil {
			return fmt.Errorf("reading %s: %w", game, err)
		}
		entries += entriesPerGame + g.Ledger.Entries
		if i == 0 || entries <= entriesAtOnce {
			continue
		}
		if err := m.erasePressIn(games[:i], id); err != nil {
			return err
		}
		return m.Tx.SetTimer(store.Timer{At: m.Now, Kind: store.ContentErasureTimer, Name: fmt.Sprint(id, " ", game)})
	}
	return m.effaceIn(games, id)
}

func (m *Meeting) resumeEffacing(name string) error {
	number, game, _ := strings.Cut(name, " ")
	id, err := strconv.Atoi(number)
	if err != nil {
		return fmt.Errorf("reading whose erasure is to go on: %w", err)
	}
	return m.effaceFrom(game, store.MemberID(id))
}

func (m *Meeting) erasePressIn(games []string, id store.MemberID) error {
	for _, game := range games {
		if err := m.erasePress(game, id); err != nil {
			return fmt.Errorf("erasing press in %s: %w", game, err)
		}
	}
	return nil
}

// EraseContent takes an erased member's words out of their games, and begins the purge of all that lies outside the database.
func (m *Meeting) EraseContent(id store.MemberID) error {
	games, err := m.Tx.GamesOf(id)
	if err != nil {
		return fmt.Errorf("finding the games of player %d: %w", id, err)
	}
	return m.effaceIn(games, id)
}

func (m *Meeting) effaceIn(games []string, id store.MemberID) error {
	if err := m.dropClaims(id); err != nil {
		return err
	}
	if err := m.erasePressIn(games, id); err != nil {
		return err
	}
	if err := m.Tx.BeginPurge(id, m.Now); err != nil {
		return err
	}
	// By then any bounce of the last letter to them has come.
	return m.Tx.SetTimer(store.Timer{At: m.Now.Add(2 * clock.Day), Kind: store.ErasureTimer, Name: strconv.Itoa(int(id))})
}

func (m *Meeting) dropClaims(id store.MemberID) error {
	slips, err := m.Tx.AllConfirmations()
	if err != nil {
		return err
	}
	for _, slip := range slips {
		if slip.Claimant != id {
			continue
		}
		if err := m.Tx.DropConfirmation(slip); err != nil {
			return err
		}
	}
	return nil
}

// EraseInCopy erases, in a backup, a member who was erased after it was made. Their seats
// and offers are left for a restore to settle, so that the logbook still follows on from it.
func (m *Meeting) EraseInCopy(member store.Member) error {
	purge, err := m.Tx.Purge(member.ID)
	if err != nil && !missing(err) {
		return err
	}
	unsettled := purge.Unsettled || member.Membership != store.Erased
	if err := m.Tx.EraseMember(member, m.Now); err != nil {
		return err
	}
	// A copy in an older format has no index.
	var games []string
	err = m.Tx.EachGame(func(g store.Game) error {
		if g.HasSat(member.ID) {
			games = append(games, g.Name)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := m.effaceIn(games, member.ID); err != nil {
		return err
	}
	purge, err = m.Tx.Purge(member.ID)
	if err != nil {
		return err
	}
	purge.Unsettled = unsettled
	return m.Tx.PutPurge(purge)
}

// EraseAfterRestore is Efface for a restored club. If only the backup
// knew of the erasure, and no logbook, the member leaves their games now.
func (m *Meeting) EraseAfterRestore(member store.Member) error {
	purge, err := m.Tx.Purge(member.ID)
	if err != nil && !missing(err) {
		return err
	}
	if purge.Unsettled {
		if err := m.leave(member, store.Erased); err != nil {
			return err
		}
	}
	return m.EraseContent(member.ID)
}
