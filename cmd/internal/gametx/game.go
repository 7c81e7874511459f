package gametx

import (
	"fmt"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Game is one that a transaction has loaded. Its Arrangements may be changed directly, and all else only by its methods.
type Game struct {
	Opened
	// Match has the position. It is for reading: acts go through Apply.
	Match *engine.Match
	// Events are what has happened to it in this transaction, in order.
	Events []Event
	// Times are its deadlines, once it has been saved.
	Times clock.Times

	games *Games
	// asLoaded is what Save compares it with. It is nil for a game that is new to the club.
	asLoaded *snapshot
	// indexed are its seats as the store's index has them.
	indexed []store.Seat
	// acts and pressKept are what this transaction has added, for the logbook.
	acts      []engine.Act
	pressKept []engine.Press
}

// Ref names one of the game's seats.
func (g *Game) Ref(role engine.Role) store.SeatRef { return store.SeatRef{Game: g.Name, Role: role} }

// CanReturn reports whether a role was given up, and can still be played again.
func (g *Game) CanReturn(role engine.Role) bool { return g.Match.CanReturn(role) }

// newestVersion is the version of the rules that new acts are played by, or 0 if that is the one which the game began with.
func (g *Game) newestVersion() int {
	_, revisable := g.Match.State.(engine.Revisable)
	if revisable && g.About.Version > g.Version {
		return g.About.Version
	}
	return 0
}

// Apply plays a new act and journals it. A public step, or the end of the game, is reported to all.
func (g *Game) Apply(act engine.Act) error {
	act.Version = g.newestVersion()
	step := g.Match.Proof.Step
	if err := g.play(act); err != nil {
		return err
	}
	// A bot's step follows its opponent's at once, so it must not cut a delay short.
	byBot := act.Kind == engine.ActOrders && g.Seat(act.Role).Bot()
	stepped := g.Match.Proof.Step != step && !byBot
	if stepped || g.JustEnded() {
		return g.Press().DeliverDelayed()
	}
	return nil
}

// play carries out an act as it is given, under whichever version of the rules it names.
func (g *Game) play(act engine.Act) error {
	if act.Kind.Returns() {
		earlier, err := g.rewind(act.Kind)
		if err != nil {
			return err
		}
		act.Earlier = earlier
	}
	before := g.Status
	free := g.Shape() == engine.FreeActs && act.Kind == engine.ActOrders
	entry, err := g.Match.Apply(act)
	if err != nil {
		return err
	}
	g.copyLedger()
	g.acts = append(g.acts, act)

	step := entry.Proof != nil
	waitsAfresh := g.Status.Call != before.Call || g.JustEnded()
	switch {
	case step && free && !waitsAfresh:
		// A free act gives nobody more time, or a player could stall by rolling a die every day.
		g.reportToAll(true)
	case step || waitsAfresh:
		g.beginWait(step)
	}
	return g.journal(entry)
}

// copyLedger brings what is stored beside the position up to date with it.
func (g *Game) copyLedger() {
	g.Ledger = g.Match.Ledger
	g.Status = g.Match.State.Status()
}

func (g *Game) journal(entry engine.Entry) error {
	tx := g.games.tx
	if err := tx.Journals().Append(g.Name, entry); err != nil {
		return fmt.Errorf("journalling an act: %w", err)
	}
	// A long journal is packed as it grows, which leaves little to do when its game ends.
	if (entry.Seq+1)%store.EntriesPerBatch == 0 {
		if err := tx.Journals().Pack(g.Name, g.Match.Entries); err != nil {
			return fmt.Errorf("packing the journal: %w", err)
		}
	}
	if !wantsCheckpoint(entry) || g.Status.Over() {
		return nil
	}
	return putCheckpoint(tx, g.Name, g.Match)
}

// JustEnded reports whether the game has ended in this transaction.
func (g *Game) JustEnded() bool { return g.Status.Over() && g.asLoaded != nil && !g.asLoaded.over }
