package moderator

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Grey press is unsigned, and three things could still name its author:
//
//   - Its place in the journal, next to their orders. So it is journalled only when the game is over.
//   - The time of their orders, which its readers could match with their mail. So sealed orders
//     bear the time of the step before, in any game that allows grey press.
//   - Arriving with something that is signed, or with a step that their letter brought on. It is then delayed.

// A delay is from the least of these to the most, by secret lot. The game's next step ends it sooner.
const leastGreyDelay, mostGreyDelay = 10 * time.Minute, 90 * time.Minute

// sealedAt is the time that the journal gives to sealed orders which came at some time.
func (s *sitting) sealedAt(received time.Time) time.Time {
	if rule := s.game.Terms.Press; rule == store.Grey || rule == store.Mixed {
		return s.match.At
	}
	return received
}

// relayGrey keeps a piece, and sends it now or else after a delay.
func (s *sitting) relayGrey(author engine.Role, p press, delay bool) error {
	grey := &s.game.Grey
	grey.Written++
	kept := engine.Press{
		To: p.to, Open: p.open, Lines: p.lines, Step: s.match.Proof.Step + 1, Salt: s.game.Secret.Sign(fmt.Sprint("grey press ", grey.Written)),
		Origin: engine.Origin{Author: author, Entries: s.match.Entries, Number: grey.Written},
	}
	// The one reader left out would be its author.
	if p.open {
		kept.To = s.match.Roles
	}
	s.changed = true
	if err := s.keepPress(kept); err != nil {
		return err
	}
	if !delay {
		s.deliverGrey(kept)
		return nil
	}
	grey.Delayed = append(grey.Delayed, kept.Digest())
	if len(grey.Delayed) > 1 {
		return nil
	}
	lot := s.game.Secret.Sign(fmt.Sprint("grey delay ", grey.Written))[0]
	due := s.Now().Add(leastGreyDelay + (mostGreyDelay-leastGreyDelay)*time.Duration(lot)/256)
	return s.tx.SetTimer(store.Timer{At: due, Kind: store.PressTimer, Name: s.game.Name})
}

// deliverGrey tells no reader who else got it.
func (s *sitting) deliverGrey(p engine.Press) {
	for _, to := range s.listeners(p.To) {
		if to != p.Author {
			s.deliver(to, templates.Press{Grey: true, Open: p.Open, Lines: p.Lines})
		}
	}
}

// DeliverPress sends the grey press that was delayed.
func (s *sitting) DeliverPress() error {
	if s.game.Grey.Delayed == nil {
		return nil
	}
	for _, digest := range s.game.Grey.Delayed {
		p, err := s.tx.Press(s.game.Name, digest)
		if errors.Is(err, store.ErrNotFound) {
			continue // Its author has been erased.
		} else if err != nil {
			return err
		}
		s.deliverGrey(p)
	}
	s.game.Grey.Delayed = nil
	s.changed = true
	return s.tx.SetTimer(store.Timer{Kind: store.PressTimer, Name: s.game.Name})
}

// journalGreyPress gives each piece its entry, once the game is over and all have been delivered.
func (s *sitting) journalGreyPress() error {
	if !s.game.Status.Over() || s.game.Grey.Delayed != nil || s.game.Hold != nil {
		return nil
	}
	waiting, err := s.tx.UnjournalledPress(s.game)
	if err != nil {
		return err
	}
	for _, p := range waiting {
		if err := s.Apply(engine.Act{Kind: engine.ActPress, At: s.match.At, Press: p.Digest()}); err != nil {
			return err
		}
	}
	s.game.Grey.Journalled = s.game.Grey.Written
	return nil
}

// deliveredGreyPress lists that which has gone to its readers, and has no entry yet.
func deliveredGreyPress(tx *store.Tx, g store.Game) ([]engine.Press, error) {
	waiting, err := tx.UnjournalledPress(g)
	return slices.DeleteFunc(waiting, func(p engine.Press) bool { return slices.Contains(g.Grey.Delayed, p.Digest()) }), err
}
