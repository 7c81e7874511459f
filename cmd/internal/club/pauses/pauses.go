// Package pauses stops a game's clock or gives it more time, by the consent of all its players or by a master's order.
//
// Every pause has an end, so that no game is forgotten. A master who plays in a game is only a player there.
package pauses

import (
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/authority"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/offers"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

const (
	// longest bounds every pause and extension.
	longest = 90 * clock.Day
	// usualHalt is how long a master's pause lasts if no length is given.
	usualHalt = 30 * clock.Day
)

// needsConsent tells a player's PAUSE or RESUME from a master's.
func needsConsent(tx *clubtx.Tx, g *gametx.Game) bool {
	return !tx.Sender.Host && g.SeatOf(tx.Sender.ID) != nil
}

// Pause carries out PAUSE, which a player proposes and a master orders.
func Pause(tx *clubtx.Tx, w *command.Words) error {
	g, err := games.Take(tx, w)
	if err != nil {
		return err
	}
	length := usualHalt
	if needsConsent(tx, g) || !w.Empty() {
		length, err = w.Length(time.Hour, longest)
		if err != nil {
			return err
		}
	}
	if err := w.End(); err != nil {
		return err
	}
	if !needsConsent(tx, g) {
		return halt(tx, g, length)
	}
	seat, err := ownSeat(tx, g)
	if err != nil {
		return err
	}
	return propose(tx, g, seat, store.Proposal{Length: length})
}

// Resume carries out RESUME, which a player proposes and a master orders.
func Resume(tx *clubtx.Tx, w *command.Words) error {
	g, err := games.TakeLast(tx, w)
	if err != nil {
		return err
	}
	if !needsConsent(tx, g) {
		return unhalt(tx, g)
	}
	seat, err := ownSeat(tx, g)
	if err != nil {
		return err
	}
	if !g.Clock.Paused {
		return command.Wrong("The game %s is not paused.", g.Name)
	}
	return propose(tx, g, seat, store.Proposal{})
}

// halt is a master's pause, during which no orders are taken.
func halt(tx *clubtx.Tx, g *gametx.Game, length time.Duration) error {
	if err := authority.CheckMayRule(tx, &g.Game); err != nil {
		return err
	}
	if g.Hold != nil {
		return command.Wrong("The game %s is on hold already.", g.Name)
	}
	until := stopClock(&g.Clock, tx.Now, length)
	g.Clock.Halted = true
	g.Clock.Proposal = nil
	return authority.Announce(tx, g, "PAUSE", templates.Note{Kind: templates.NoteHalted, At: until})
}

// unhalt is a master's end to a pause or a hold.
func unhalt(tx *clubtx.Tx, g *gametx.Game) error {
	if err := authority.CheckMayRule(tx, &g.Game); err != nil {
		return err
	}
	note := authority.Signed(tx, g, templates.Note{Kind: templates.NoteUnhalted})
	if g.Hold != nil {
		if err := g.Resume(); err != nil {
			return err
		}
		return authority.Announce(tx, g, "RESUME", note)
	}
	if !g.Clock.Paused {
		return command.Wrong("The game %s is not paused, or on hold.", g.Name)
	}
	End(tx, g, note)
	tx.Answer(note)
	return authority.JournalHost(tx, g, "RESUME")
}

// stopClock begins a pause in place of any other, and returns its end.
func stopClock(c *store.Clock, now time.Time, length time.Duration) time.Time {
	startClock(c, now)
	span := store.Span{From: now.UTC(), To: now.Add(length).UTC()}
	c.Pauses = append(c.Pauses, span)
	c.Paused = true
	return span.To
}

func startClock(c *store.Clock, now time.Time) {
	if last := len(c.Pauses) - 1; c.Paused && c.Pauses[last].To.After(now) {
		c.Pauses[last].To = now.UTC()
	}
	c.Paused = false
	c.Halted = false
}

// End ends a pause, and tells the players with a note. Those who could not play meanwhile, or whose time had run out, get the whole pace again.
func End(tx *clubtx.Tx, g *gametx.Game, note templates.Note) {
	afresh := g.Clock.Halted || !g.Clock.Warned.IsZero()
	startClock(&g.Clock, tx.Now)
	if afresh {
		clock.Restart(&g.Game, tx.Now)
		g.CallForOrders()
	}
	if p := g.Clock.Proposal; p != nil && p.Length == 0 {
		g.Clock.Proposal = nil
	}
	tx.Announce(&g.Game, note)
}

// Reprieve takes the seats of late players off offer, as they are being given more time.
func Reprieve(tx *clubtx.Tx, g *store.Game) error {
	for _, role := range g.Vacant() {
		seat := g.Seat(role)
		if tx.HasLeft(seat.Member) {
			return command.Wrong("The game %s is waiting for a new player, and has no deadline until it has one.", g.Name)
		}
		if err := offers.WithdrawSeat(tx, seat); err != nil {
			return err
		}
	}
	return nil
}
