package restore

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/store"
)

// beginAgain brings back a game that began after the backup.
func (r *Recovery) beginAgain(log *gameLog) error {
	first, logged := log.changes[1]
	if log.name != "" || !logged {
		return nil
	}
	name := first.Name
	err := r.replay.UpdateStore(func(tx *store.Tx) error {
		// Its name may have been given to another since the restore.
		for n := 2; tx.NameTaken(name); n++ {
			name = fmt.Sprintf("%.36s-%d", first.Name, n)
		}
		return r.redo(tx, name, first)
	})
	if err == nil {
		log.name = name
	}
	return r.tolerate(name, err)
}

// advance does all that needs no letter: the logbook's changes and, where it has none, the bots' turns.
func (r *Recovery) advance(name string) error {
	for {
		var g store.Game
		err := r.replay.Store.View(func(tx *store.Tx) (err error) {
			g, err = gametx.Find(tx, name)
			return err
		})
		if err != nil {
			return err
		}
		var next store.Change
		if log := r.logs[g.ID()]; log != nil {
			next = log.changes[g.Revision+1]
		}
		bot := slices.IndexFunc(g.Seats, func(seat store.Seat) bool { return gametx.BotsTurn(g, seat) })
		hasPeople := slices.ContainsFunc(g.Seats, func(seat store.Seat) bool { return !seat.Bot() })
		switch {
		case next.Revision > 0:
			err = r.replay.UpdateStore(func(tx *store.Tx) error { return r.redo(tx, name, next) })
		case bot >= 0 && hasPeople:
			err = r.replay.PlayBot(store.SeatRef{Game: name, Role: g.Seats[bot].Role})
		default:
			return nil
		}
		if err != nil {
			return r.tolerate(name, err)
		}
	}
}

func (r *Recovery) redo(tx *store.Tx, name string, change store.Change) error {
	g, err := r.gameFor(r.replay.In(tx).Games, name, change)
	if err != nil {
		return err
	}
	return g.Redo(change, r.files)
}

// gameFor loads the game that a change is to or, if that is the game's coming to the club, makes it from the change's record.
func (r *Recovery) gameFor(games *gametx.Games, name string, change store.Change) (*gametx.Game, error) {
	if change.Record == nil {
		return games.Load(name)
	}
	// A record in the logbook lists its files, and later lines bring them.
	v, err := gametx.VerifyToImport(bytes.NewReader(change.Record), r.replay.Rules, r.files)
	if err != nil {
		return nil, err
	}
	v.Name = name
	g, err := games.BeginImport(v)
	if err != nil {
		return nil, err
	}
	if !g.Already && v.Custody != nil {
		for i, seat := range change.Seats[:min(len(change.Seats), len(g.Game.Seats))] {
			g.Game.Seats[i].Tenure = seat.Tenure
		}
	}
	return g.Game, g.Finish(r.files)
}
