package gametx

import (
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// log tells the logbook all that it would take to do again what this transaction did to the game.
func (s saver) log() error {
	g := s.game
	if g.asLoaded != nil {
		return s.logChange(store.Change{Acts: g.acts, Press: g.pressKept})
	}
	whole, err := g.games.Record(g.Game)
	if err != nil {
		return err
	}
	if err := s.logChange(store.Change{Record: whole.Bytes()}); err != nil {
		return err
	}
	// Each letter's files have a line of their own, since one too long for the mailbox would hold up all the rest.
	for _, e := range whole.Entries {
		if e.Press == nil || e.Press.Files == nil {
			continue
		}
		if err := s.logChange(store.Change{Press: []engine.Press{*e.Press}}); err != nil {
			return err
		}
	}
	return nil
}

// logChange gives the game its next revision.
func (s saver) logChange(change store.Change) error {
	g := s.game
	g.Revision++
	change.Game = g.ID()
	change.Name = g.Name
	change.Revision = g.Revision
	change.Step = g.Ledger.Proof.Step
	change.Head = g.Ledger.Head
	change.Arrangements = g.Arrangements
	// Its members go first, so that no logbook has a game without them.
	if err := g.games.tx.Logbook().AddRows(g.Changed); err != nil {
		return err
	}
	return g.games.tx.Logbook().Add(store.LogLine{At: g.Changed, Change: &change})
}
