package gametx

import (
	"errors"
	"fmt"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Grey press is unsigned, but three things could still name its author:
//
//   - Its place in the journal, next to their orders. So it is journalled only when the game is over.
//   - The time of their orders, which its readers could match with their mail. So sealed orders
//     bear the time of the step before, in any game that allows grey press.
//   - Arriving with something that is signed, or with a step that their letter brought on. It is then delayed.

// A delay is from the least of these to the most, by secret lot. The game's next step ends it sooner.
const (
	LeastGreyDelay = 10 * time.Minute
	MostGreyDelay  = 90 * time.Minute
)

// SealedAt is the time that the journal gives to sealed orders which came at some time.
func (g *Game) SealedAt(received time.Time) time.Time {
	if rule := g.Terms.Press; rule == store.Grey || rule == store.Mixed {
		return g.Match.At
	}
	return received
}

// SendGrey keeps a piece, and delivers it either now or after a delay.
func (p Press) SendGrey(author engine.Role, press engine.Press, delay bool) error {
	g := p.game
	g.Grey.Written++
	press.Step = g.Match.Proof.Step + 1
	press.Salt = g.Secret.Sign(fmt.Sprint("grey press ", g.Grey.Written))
	press.Origin = engine.Origin{Author: author, Entries: g.Match.Entries, Number: g.Grey.Written}
	// The one reader left out would be its author.
	if press.Open {
		press.To = g.Match.Roles
	}
	if err := p.keep(press); err != nil {
		return err
	}
	if !delay {
		p.deliverGrey(press)
		return nil
	}
	g.Grey.Delayed = append(g.Grey.Delayed, press.Digest())
	if len(g.Grey.Delayed) > 1 {
		return nil // It goes with the piece that is waiting already.
	}
	lot := g.Secret.Sign(fmt.Sprint("grey delay ", g.Grey.Written))[0]
	return p.setTimer(g.games.now.Add(LeastGreyDelay + (MostGreyDelay-LeastGreyDelay)*time.Duration(lot)/256))
}

func (p Press) setTimer(due time.Time) error {
	g := p.game
	return g.games.tx.Timers().Set(store.Timer{At: due, Kind: store.PressTimer, Name: g.Name})
}

// deliverGrey tells no reader who wrote a piece, or who else got it.
func (p Press) deliverGrey(press engine.Press) {
	g := p.game
	unsigned := engine.Press{Open: press.Open, Lines: press.Lines}
	for _, reader := range g.listeners(press.To) {
		if reader != press.Author {
			p.deliver(PressDelivered{Reader: reader, Press: unsigned})
		}
	}
}

// DeliverDelayed sends all that was delayed.
func (p Press) DeliverDelayed() error {
	g := p.game
	if g.Grey.Delayed == nil {
		return nil
	}
	for _, digest := range g.Grey.Delayed {
		press, err := g.games.tx.Press().Get(g.Name, digest)
		if errors.Is(err, store.ErrNotFound) {
			continue // Its author has been erased.
		}
		if err != nil {
			return fmt.Errorf("reading delayed press: %w", err)
		}
		p.deliverGrey(press)
	}
	g.Grey.Delayed = nil
	return p.setTimer(time.Time{})
}

// JournalGrey gives each piece its entry, if the game is over and all have been delivered.
func (p Press) JournalGrey() error {
	g := p.game
	if !g.Status.Over() || g.Grey.Delayed != nil || g.Hold != nil {
		return nil
	}
	waiting, err := g.games.tx.Press().Unjournalled(g.Game)
	if err != nil {
		return fmt.Errorf("reading grey press: %w", err)
	}
	for _, press := range waiting {
		if err := g.Apply(engine.Act{Kind: engine.ActPress, At: g.Match.At, Press: press.Digest()}); err != nil {
			return err
		}
	}
	g.Grey.Journalled = g.Grey.Written
	return nil
}
