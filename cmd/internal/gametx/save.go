package gametx

import (
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/store"
)

// Save stores whatever has changed in the games that were loaded. It is called once, and nothing may change them afterwards.
func (gs *Games) Save() error {
	for _, g := range gs.loaded {
		if err := g.save(); err != nil {
			return fmt.Errorf("saving the game %s: %w", g.Name, err)
		}
	}
	return nil
}

func (g *Game) save() error {
	if err := g.readySeats(); err != nil {
		return err
	}
	change := g.change()
	if change == changedForGood {
		g.Changed = g.games.now.UTC()
	}
	// The logbook is not told of a failed restore, so that the restore can be tried again.
	if change == changedForGood && !g.justFoundBehind() {
		if err := g.log(); err != nil {
			return fmt.Errorf("writing to the logbook: %w", err)
		}
	}
	if change != unchanged {
		if err := g.store(); err != nil {
			return err
		}
	}
	// Even a game that has not changed can have a new deadline, since a player may have taken a vacation.
	return g.schedule()
}

// readySeats gives a new key to each seat at a new decision point, and a job to each bot that is awaited.
func (g *Game) readySeats() error {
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
		if err := g.games.tx.AddJob(g.Ref(seat.Role)); err != nil {
			return fmt.Errorf("giving the bot its turn: %w", err)
		}
	}
	return nil
}

func (g *Game) store() error {
	tx := g.games.tx
	if len(g.acts) > 0 || g.State == nil {
		state, err := g.Match.State.Save()
		if err != nil {
			return fmt.Errorf("encoding the position: %w", err)
		}
		g.State = state
	}
	seats := seatsToIndex(g.Game)
	if err := tx.Relist(g.Name, g.indexed, seats); err != nil {
		return fmt.Errorf("indexing the seats: %w", err)
	}
	g.indexed = seats
	if g.JustEnded() {
		if err := g.pack(); err != nil {
			return fmt.Errorf("packing the journal: %w", err)
		}
	}
	return tx.PutGame(g.Game)
}

// seatsToIndex is empty for a finished game, since the index is of members' running games.
func seatsToIndex(g store.Game) []store.Seat {
	if g.Status.Over() {
		return nil
	}
	return slices.Clone(g.Seats)
}

// pack puts a finished game in as little room as it can take.
func (g *Game) pack() error {
	if err := g.games.tx.ForgetCheckpoints(g.Name); err != nil {
		return err
	}
	return g.games.tx.Bind(g.Name, g.Match.Entries)
}

func (g *Game) schedule() error {
	times, err := clock.Schedule(g.games.tx, g.Game, g.games.now)
	if err != nil {
		return fmt.Errorf("setting the timer: %w", err)
	}
	g.Times = times
	return nil
}
