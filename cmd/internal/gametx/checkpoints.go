package gametx

import (
	"errors"
	"fmt"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// CheckpointEvery is the number of entries between two checkpoints. A take-back returns to an earlier position, which only
// a replay can give. So a running game stores its position that often, and after each take-back or amendment, and the replay starts from there.
const CheckpointEvery = 32

// NoCheckpointError fails a take-back in a game that was imported, or played by an earlier release. A replay from its start
// would hold up the club's mail, so the caller rolls back, calls Env.MakeCheckpoints outside any transaction, and tries again.
type NoCheckpointError struct{ Game string }

func (e *NoCheckpointError) Error() string { return "the game " + e.Game + " lacks a checkpoint" }

func wantsCheckpoint(last engine.Entry) bool {
	return last.Kind.Returns() || (last.Seq+1)%CheckpointEvery == 0
}

func putCheckpoint(tx *store.Tx, game string, match *engine.Match) error {
	state, err := match.State.Save()
	if err != nil {
		return fmt.Errorf("saving a checkpoint: %w", err)
	}
	return tx.Checkpoints().Put(game, store.Checkpoint{Ledger: match.Ledger, State: state})
}

// rewind returns what a take-back or an amendment would return to.
func (g *Game) rewind(kind engine.ActKind) (*engine.Earlier, error) {
	undone, err := engine.ToUndo(g.Engine, kind, g.games.tx.Journals().NewestFirst(g.Name, g.Match.Entries))
	if err != nil {
		return nil, err
	}
	replay := g.replayFromCheckpoint
	if undone.First < CheckpointEvery {
		replay = g.replayFromStart
	}
	match, err := replay(undone.First)
	if err != nil {
		return nil, fmt.Errorf("replaying %s for a take-back: %w", g.Name, err)
	}
	return undone.ReturningTo(match), nil
}

// replayFromCheckpoint returns the match as it stood after so many entries.
func (g *Game) replayFromCheckpoint(entries int) (*engine.Match, error) {
	tx := g.games.tx
	checkpoint, err := tx.Checkpoints().LastWithin(g.Name, entries-CheckpointEvery+1, entries)
	if errors.Is(err, store.ErrNotFound) {
		return nil, &NoCheckpointError{Game: g.Name}
	}
	if err != nil {
		return nil, err
	}
	since, err := tx.Journals().Between(g.Name, checkpoint.Ledger.Entries, entries)
	if err != nil {
		return nil, err
	}
	state, err := g.Engine.Restore(checkpoint.State)
	if err != nil {
		return nil, fmt.Errorf("reading a checkpoint: %w", err)
	}
	match := &engine.Match{State: state, Ledger: checkpoint.Ledger}
	err = engine.ReplayFrom(match, g.Match.Seeds(), since)
	if errors.Is(err, engine.ErrTakeBackAhead) {
		return nil, &NoCheckpointError{Game: g.Name}
	}
	return match, err
}

func (g *Game) replayFromStart(entries int) (*engine.Match, error) {
	setup, err := setupOf(g.games.tx, g.Game)
	if err != nil {
		return nil, err
	}
	journal, err := g.games.tx.Journals().Between(g.Name, 0, entries)
	if err != nil {
		return nil, err
	}
	return engine.Replay(g.Engine, setup, g.Match.Seeds(), journal, nil)
}

// MakeCheckpoints replays a game outside any transaction, and stores each checkpoint in one of its own.
func (env Env) MakeCheckpoints(db *store.Store, name string) error {
	var g Opened
	var setup engine.Setup
	var journal []engine.Entry
	err := db.View(func(tx *store.Tx) (err error) {
		g, err = env.In(tx, time.Time{}).Open(name)
		if err != nil {
			return err
		}
		setup, err = setupOf(tx, g.Game)
		if err != nil {
			return err
		}
		journal, err = tx.Journals().Entries(name)
		return err
	})
	if err != nil {
		return err
	}
	_, err = engine.Replay(g.Engine, setup, g.Ledger.Seeds(), journal, func(match *engine.Match, entry engine.Entry) error {
		if !wantsCheckpoint(entry) {
			return nil
		}
		return db.Update(func(tx *store.Tx) error { return putCheckpoint(tx, name, match) })
	})
	return err
}
