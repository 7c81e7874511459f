// Package seats says what becomes of a seat in a running game when its holder resigns, forfeits, leaves the club or is replaced.
//
// A seat is vacant while its game waits for a new holder. It is empty if it was resigned or forfeit in a game that
// goes on without it. Either is in Opponents Wanted until it is taken or can no longer be played.
// Each holder answers only for the turns that were theirs, and a new holder gets a new key.
package seats

import (
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/offers"
	"github.com/induna/induna/cmd/internal/club/pauses"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Apply plays an act, and takes off offer any seat that it puts out of the game for good.
func Apply(tx *clubtx.Tx, g *gametx.Game, act engine.Act) error {
	if err := g.Apply(act); err != nil {
		return err
	}
	for i := range g.Seats {
		seat := &g.Seats[i]
		if !g.Ledger.Out(seat.Role) || g.CanReturn(seat.Role) {
			continue
		}
		if err := offers.WithdrawSeat(tx, seat); err != nil {
			return err
		}
	}
	return nil
}

// CarryOn does whatever was waiting only for someone who has now resigned or forfeited.
func CarryOn(tx *clubtx.Tx, g *gametx.Game, at time.Time) error {
	if g.Status.Over() || g.Clock.Halted {
		return nil
	}
	if err := pauses.GrantIfAgreed(tx, g); err != nil {
		return err
	}
	return RunIfReady(tx, g, at)
}

// RunIfReady takes a sealed step once there is nothing to wait for.
func RunIfReady(tx *clubtx.Tx, g *gametx.Game, at time.Time) error {
	if !g.Status.ReadyToRun() || g.Clock.Halted {
		return nil
	}
	times, err := clock.Of(tx.Store, g.Game, tx.Now)
	if err != nil {
		return err
	}
	// Each change of orders starts a delay afresh.
	if !clock.RunsAtOnce(g.Game, times, tx.Now) {
		g.Clock.Ready = tx.Now.UTC()
		return nil
	}
	return Apply(tx, g, engine.Act{Kind: engine.ActRun, At: at})
}

// People returns the seats of some roles, less those that the bot holds or is standing in for.
func People(g *store.Game, roles []engine.Role) (seats []*store.Seat) {
	for _, role := range roles {
		if seat := g.Seat(role); seat.Member != 0 && !seat.StandIn {
			seats = append(seats, seat)
		}
	}
	return seats
}

// PlaysFreely is true in a game of free acts of someone who is taking part, whether or not they end their turns.
func PlaysFreely(g *store.Game, seat *store.Seat) bool {
	return g.Status.StepShape() == engine.FreeActs && seat.Playing
}

// Silent lists the people who have given none of the orders that a game is waiting for.
func Silent(g *store.Game) []*store.Seat {
	return slices.DeleteFunc(People(g, g.Status.Lacking()), func(seat *store.Seat) bool { return PlaysFreely(g, seat) })
}

// CountOverdue counts a missed turn for someone who is overdue when a master ends their part in a game.
func CountOverdue(tx *clubtx.Tx, g *store.Game, seat *store.Seat) error {
	times, err := clock.Of(tx.Store, *g, tx.Now)
	if err != nil {
		return err
	}
	// The turn that a vacant seat missed has been counted.
	if times.Overdue(tx.Now) && seat.Vacant.IsZero() && slices.Contains(Silent(g), seat) {
		seat.Punctuality.Missed++
	}
	return nil
}
