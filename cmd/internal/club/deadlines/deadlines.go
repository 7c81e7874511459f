// Package deadlines reminds and warns players who are awaited, does what was agreed when their time is up, and counts how punctual they are.
//
// Nobody is found late while orders that came in time may be waiting to be read or confirmed. When a deadline falls is worked out by package clock.
package deadlines

import (
	"fmt"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/catalog"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/desk"
	"github.com/induna/induna/cmd/internal/club/pauses"
	"github.com/induna/induna/cmd/internal/club/seats"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

const (
	// mostMissed is the number of turns missed in a row at which a player loses the seat.
	mostMissed = 3
	// lookAgain is how soon a deadline is looked at again, if it had to wait for a letter.
	lookAgain = 10 * time.Minute
)

// RunTimer does whatever a game's clock calls for. Every letter that came before read must have been dealt with.
func RunTimer(tx *clubtx.Tx, g *gametx.Game, read time.Time) error {
	times, err := clock.Of(tx.Store, g.Game, tx.Now)
	if err != nil {
		return err
	}
	duty, due := clock.Next(g.Game, times)
	if due.After(read) {
		return nil
	}
	switch duty {
	case clock.None:
	case clock.Settle:
		return seats.Settle(tx, g)
	case clock.Resume:
		pauses.End(tx, g, templates.Note{Kind: templates.NoteResumed})
	case clock.Unfilled:
		return seats.GiveUpVacancy(tx, g)
	case clock.Remind:
		g.Clock.Reminded = times.Deadline
		// If it is too late for a reminder, the warning that follows will do.
		if tx.Now.Before(times.Deadline) {
			chase(tx, &g.Game, templates.NoteReminder)
		}
	case clock.Warn:
		g.Clock.Serial++
		g.Clock.Warned = times.Deadline
		chase(tx, &g.Game, templates.NoteOverdue)
		g.CallForOrders()
		return tellMaster(tx, &g.Game, seats.Silent(&g.Game))
	case clock.Enforce:
		return enforce(tx, g, times.Final)
	}
	return nil
}

// missesLeft is how many more turns in a row would cost a player the seat.
func missesLeft(seat *store.Seat) int { return mostMissed - seat.MissedInARow }

// chase writes to everyone who is awaited.
func chase(tx *clubtx.Tx, g *store.Game, kind templates.NoteKind) {
	for _, seat := range seats.People(g, g.Status.WaitingFor) {
		note := templates.Note{Kind: kind, Game: g.Name, Terms: new(catalog.ShownTerms(g.Terms)), Number: missesLeft(seat)}
		if !g.Status.Lacks(seat.Role) || seats.PlaysFreely(g, seat) {
			note.Kind = templates.NoteUnready
		}
		tx.TellAt(store.Report, note, seat.Member)
	}
}

// tellMaster has one told who is late, unless the game is only for practice.
func tellMaster(tx *clubtx.Tx, g *store.Game, late []*store.Seat) error {
	if g.Event.Kind == store.PracticeGame {
		return nil
	}
	for _, seat := range late {
		if err := desk.File(tx, store.DeskItem{Kind: store.LatePlayer, Game: g.Name, Role: seat.Role}); err != nil {
			return err
		}
	}
	return nil
}

// enforce does what was agreed, now that the grace period is over.
func enforce(tx *clubtx.Tx, g *gametx.Game, final time.Time) error {
	for _, seat := range seats.People(&g.Game, g.Status.WaitingFor) {
		written, err := mayHaveWritten(tx, g, seat, final)
		if err != nil {
			return fmt.Errorf("looking for orders from %s that came in time: %w", seat.Role, err)
		}
		if written {
			g.Clock.Stay = tx.Now.Add(lookAgain).UTC()
			return nil
		}
	}

	late, lost := countMisses(&g.Game)
	if err := tellMaster(tx, &g.Game, late); err != nil {
		return err
	}
	step := g.Ledger.Proof.Step
	if err := seats.Unseat(tx, g, lost); err != nil {
		return err
	}
	if g.Status.Over() || g.Ledger.Proof.Step != step {
		return nil
	}

	lacking := len(g.Status.Lacking()) > 0
	switch {
	case g.Terms.Late == store.StandIn && len(late)+len(lost) > 0 && lacking:
		for _, seat := range late {
			seat.StandIn = true
		}
		clock.Set(&g.Game, tx.Now, g.Terms.Pace)
		return nil
	case g.Shape() == engine.SealedOrders && !lacking:
		// Those who are not ready have had their time.
		return playOn(tx, g, engine.ActRun, late)
	case len(lost) > 0 && len(late) == 0:
		return nil
	}
	return playOn(tx, g, engine.ActExpire, late)
}

// playOn has the game go on without the orders of those who are late.
func playOn(tx *clubtx.Tx, g *gametx.Game, kind engine.ActKind, late []*store.Seat) error {
	step := g.Ledger.Proof.Step
	for _, seat := range late {
		seat.Defaulted = step + 1
		tx.Announce(&g.Game, templates.Note{Kind: templates.NoteDefaulted, Role: seat.Role, Number: missesLeft(seat)})
	}
	if err := seats.Apply(tx, g, engine.Act{Kind: kind, At: tx.Now}); err != nil {
		return err
	}
	// Rules that make no step of it must not be asked again at once.
	if g.Ledger.Proof.Step == step {
		clock.Restart(&g.Game, tx.Now)
	}
	return nil
}

// countMisses counts a missed turn for each who is silent, and sorts them into those who are only late and those who lose their seats.
// Someone who has tried to give orders keeps theirs.
func countMisses(g *store.Game) (late, lost []*store.Seat) {
	strict := g.Terms.Late == store.Forfeit || g.Terms.Late == store.Replacement
	for _, seat := range seats.Silent(g) {
		seat.Punctuality.Missed++
		seat.MissedInARow++
		if seat.Playing || !strict && missesLeft(seat) > 0 {
			late = append(late, seat)
			continue
		}
		lost = append(lost, seat)
		if g.Status.Sealed {
			seat.Defaulted = g.Ledger.Proof.Step + 1
		}
	}
	for _, role := range g.Status.WaitingFor {
		g.Seat(role).Playing = false
	}
	return late, lost
}
