package gametx

import (
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/store"
)

// Save stores whatever has changed in the games that were loaded. It is called once, and nothing may change them afterwards.
func (gs *Games) Save() error {
	for _, g := range gs.loaded {
		if err := (saver{game: g}).save(); err != nil {
			return fmt.Errorf("saving the game %s: %w", g.Name, err)
		}
	}
	return nil
}

// saver writes one game to the database and the logbook.
type saver struct{ game *Game }

func (s saver) save() error {
	g := s.game
	if err := s.readySeats(); err != nil {
		return err
	}
	change := s.change()
	if change == changedForGood {
		g.Changed = g.games.now.UTC()
	}
	// The logbook is not told of a failed restore, so that the restore can be tried again.
	if change == changedForGood && !s.justFoundBehind() {
		if err := s.log(); err != nil {
			return fmt.Errorf("writing to the logbook: %w", err)
		}
	}
	if change != unchanged {
		if err := s.store(); err != nil {
			return err
		}
	}
	// Even a game that has not changed can have a new deadline, since a player may have taken a vacation.
	return s.schedule()
}

// readySeats gives a new key to each seat at a new decision point, and a job to each bot that is awaited.
func (s saver) readySeats() error {
	g := s.game
	for i := range g.Seats {
		seat := &g.Seats[i]
		decision := g.Match.State.Decision(seat.Role)
		if decision != seat.Decision || seat.Key == 0 {
			seat.Decision = decision
			if err := g.issueKeysUpTo(seat, seat.Key+1); err != nil {
				return err
			}
		}
		if !g.Status.Awaits(seat.Role) || g.Hold != nil {
			continue
		}
		if !slices.Contains(g.Clock.Roles, seat.Role) {
			g.Clock.Roles = append(g.Clock.Roles, seat.Role)
		}
		if !BotsTurn(g.Game, *seat) {
			continue
		}
		if err := g.games.tx.BotJobs().Add(g.Ref(seat.Role)); err != nil {
			return fmt.Errorf("giving the bot its turn: %w", err)
		}
	}
	return nil
}

func (s saver) store() error {
	g := s.game
	tx := g.games.tx
	if len(g.acts) > 0 || g.State == nil {
		state, err := g.Match.State.Save()
		if err != nil {
			return fmt.Errorf("encoding the position: %w", err)
		}
		g.State = state
	}
	seats := seatsToIndex(g.Game)
	if err := tx.Seats().Reindex(g.Name, g.indexed, seats); err != nil {
		return fmt.Errorf("indexing the seats: %w", err)
	}
	g.indexed = seats
	if g.JustEnded() {
		if err := s.pack(); err != nil {
			return fmt.Errorf("packing the journal: %w", err)
		}
	}
	return tx.Games().Put(g.Game)
}

// seatsToIndex is empty for a finished game, since the index is of members' running games.
func seatsToIndex(g store.Game) []store.Seat {
	if g.Status.Over() {
		return nil
	}
	return slices.Clone(g.Seats)
}

// pack puts a finished game in as little room as it can take.
func (s saver) pack() error {
	g := s.game
	if err := g.games.tx.Checkpoints().DeleteAll(g.Name); err != nil {
		return err
	}
	return g.games.tx.Journals().Pack(g.Name, g.Match.Entries)
}

func (s saver) schedule() error {
	g := s.game
	times, err := clock.SetTimer(g.games.tx, g.Game, g.games.now)
	if err != nil {
		return fmt.Errorf("setting the timer: %w", err)
	}
	g.Times = times
	return nil
}
