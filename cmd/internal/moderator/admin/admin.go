// Package admin does what a club's host asks for at the command line: starting, showing, moving
// and checking games, keeping the list of members, and giving a master's commands.
//
// Each change is one moderator.Update, so it is saved, logged and announced just as a letter's would be.
// A host may be a player too. So no command shows a running game's secrets until the look is in that game's journal.
//
// The results are printed as JSON and cross the daemon's socket, so their fields' names must stay as they are.
package admin

import (
	"errors"

	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/store"
)

// Admin is the host's way into a club. It is safe for concurrent use.
type Admin struct{ m *moderator.Moderator }

// New returns the one for a moderator's club.
func New(m *moderator.Moderator) *Admin { return &Admin{m: m} }

// updateClub changes the club's own records, which must not be done while they may be behind the logbook.
func (a *Admin) updateClub(decide func(*moderator.Tx) error) error {
	return a.m.Update(func(t *moderator.Tx) error {
		if err := checkCaughtUp(t.Store); err != nil {
			return err
		}
		return decide(t)
	})
}

func checkCaughtUp(tx *store.Tx) error {
	asOf, err := tx.Backups().RestoredAsOf()
	if err != nil {
		return err
	}
	if !asOf.IsZero() {
		return errors.New("this club has been restored, and may be behind its players; so that it catches up, first run: `induna serve`")
	}
	return nil
}
