package notify

import (
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// HoldClocks notes in each game what its letters will do for it, before the game is saved. No clock runs against
// a player who is owed a letter that they need, and each player hears once of any look by the host.
func (p *Post) HoldClocks(tx *store.Tx, now time.Time) error {
	for _, g := range p.games {
		g.tellOfLooks()
		// A forger must not be able to stop a clock.
		unproven := p.answer.forSeat() && p.answer.Unproven
		if g.Hold != nil || unproven && !g.callsForOrders {
			continue
		}
		if err := g.holdClock(tx, now); err != nil {
			return fmt.Errorf("stopping the clock of %s for its letters: %w", g.Name, err)
		}
	}
	return nil
}

func (g *gamePost) holdClock(tx *store.Tx, now time.Time) error {
	for _, seat := range g.Seats {
		letter := g.seats[seat.Role]
		needed := g.callsForOrders || letter != nil && g.isNeeded(*letter)
		if !needed || !g.Status.Awaits(seat.Role) {
			continue
		}
		member, err := gametx.Holder(tx, seat)
		if err != nil {
			return err
		}
		switch {
		case member.Membership != store.Active:
		case !g.callsForOrders:
			g.debts[seat.Role] = clock.WaitForLetter(&g.Game.Game, now)
		case !slices.Contains(g.Clock.Unsent, seat.Role):
			g.Clock.Unsent = append(g.Clock.Unsent, seat.Role)
		}
	}
	return nil
}

// isNeeded reports whether a player cannot play without a letter: it names a mistake of theirs, or reports a step.
func (g *gamePost) isNeeded(l templates.Letter) bool {
	if l.Confirming() {
		return false // The game waits for that in another way.
	}
	namesMistake := l.Receipt != nil && l.Receipt.Wrong != nil && !l.Receipt.Trial
	if l.Refusal != nil || namesMistake {
		return true
	}
	return g.urgent && l.News && !tellsNothingNew(l, g.Shape() == engine.FreeActs)
}

// tellOfLooks adds the news of any to the letters that are going anyway.
func (g *gamePost) tellOfLooks() {
	for i := range g.Seats {
		seat := &g.Seats[i]
		letter := g.seats[seat.Role]
		if letter == nil {
			continue
		}
		for _, look := range seat.Untold {
			note := templates.Note{Kind: templates.NoteHostLooked, Game: g.Name, Role: look.Role, Number: look.Times, At: look.Last}
			letter.Notes = append(letter.Notes, note)
		}
		seat.Untold = nil
	}
}
