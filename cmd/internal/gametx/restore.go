package gametx

import (
	"fmt"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/store"
)

// Redo makes a change from the logbook again, and fails unless the journal comes out as it did before.
// It stores the game itself, since the logbook must not hear of the change twice, so Games.Save is not to be called.
func (g *Game) Redo(change store.Change, files *store.Staging) error {
	tx := g.games.tx
	for _, act := range change.Acts {
		if err := g.play(act); err != nil {
			return err
		}
	}
	if g.Match.Head != change.Head || len(change.Seats) != len(g.Seats) {
		return fmt.Errorf("step %d does not come out as the logbook has it", change.Step)
	}
	for _, press := range change.Press {
		if err := files.Keep(tx, g.Name, press.Files); err != nil {
			return err
		}
		if err := g.Press().keep(press); err != nil {
			return err
		}
	}
	for i, logged := range change.Seats {
		// A number that no member has would be given to the next to join, and the seat with it.
		if _, err := Holder(tx, logged); err != nil {
			return err
		}
		g.Seats[i].Tenure = logged.Tenure
		if err := g.issueKeysUpTo(&g.Seats[i], logged.Key); err != nil {
			return err
		}
		if err := g.ForgetAnswer(logged.Role); err != nil {
			return err
		}
	}
	g.Arrangements = change.Arrangements
	g.Revision = change.Revision
	g.Changed = g.games.now.UTC()
	s := saver{game: g}
	if err := s.readySeats(); err != nil {
		return err
	}
	if err := s.store(); err != nil {
		return err
	}
	return s.schedule()
}

// AnnounceRestore sends every seat the position as a restore has left it. The clock may have run for
// letters that the backup never sent, so it starts again, which the logbook is not told.
func (g *Game) AnnounceRestore(asOf time.Time) {
	clock.Renew(&g.Game, g.games.now)
	g.asLoaded.logged = snapshotOf(g.Game).logged
	g.CallForOrders()
	g.emit(Restored{AsOf: asOf})
}
