package gametx

import (
	"fmt"
	"io"
	"log/slog"
	"strings"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Env is what every transaction's games need of their club.
type Env struct {
	// Club is its name, as records give it.
	Club      string
	Rules     engine.Library
	Scenarios *Scenarios
	// Entropy is where seeds and secrets come from.
	Entropy io.Reader
	Log     *slog.Logger
	// Replaying is true while a restore goes over old letters. Whatever would choose a seed then fails with an *UnrepeatableError.
	Replaying bool
}

// UnrepeatableError stops a letter that is being read again from choosing a new seed, which would roll the dice twice.
type UnrepeatableError struct {
	// NewGame names the game that the letter would have started, if that is what it asked for.
	NewGame string
}

func (*UnrepeatableError) Error() string { return "this cannot be done again in the same way" }

// Games is the games that one transaction has loaded.
type Games struct {
	env    Env
	tx     *store.Tx
	now    time.Time
	loaded []*Game
}

// In returns the games of a transaction, none of which is loaded yet. All that they do is dated now.
func (env Env) In(tx *store.Tx, now time.Time) *Games { return &Games{env: env, tx: tx, now: now} }

// Loaded lists the games in the order in which they were loaded or started.
func (gs *Games) Loaded() []*Game { return gs.loaded }

// Load returns a game that Save will store. Asked again, it returns the same one.
// If there is no such game, the error matches store.ErrNotFound.
func (gs *Games) Load(name string) (*Game, error) { return gs.load(name, nil) }

// Reload is Load for a game that an earlier transaction read and did not change.
// If nothing has been played since, its position is taken over and need not be restored again.
func (gs *Games) Reload(earlier *Game) (*Game, error) { return gs.load(earlier.Name, earlier.Match) }

func (gs *Games) load(name string, known *engine.Match) (*Game, error) {
	for _, g := range gs.loaded {
		if strings.EqualFold(g.Name, name) {
			return g, nil
		}
	}
	opened, err := gs.Open(name)
	if err != nil {
		return nil, err
	}
	g := &Game{Opened: opened, Match: known, games: gs, indexed: seatsToIndex(opened.Game)}
	if known == nil || known.Head != g.Ledger.Head {
		state, err := g.Engine.Restore(g.State)
		if err != nil {
			return nil, fmt.Errorf("restoring the position of %s: %w", g.Name, err)
		}
		g.Match = &engine.Match{State: state, Ledger: g.Ledger}
		g.Match.PlayBy(g.newestVersion())
	}
	g.asLoaded = snapshotOf(g.Game)
	gs.loaded = append(gs.loaded, g)
	return g, nil
}

// LoadSeat loads a game and finds one of its seats.
func (gs *Games) LoadSeat(ref store.SeatRef) (*Game, *store.Seat, error) {
	g, err := gs.Load(ref.Game)
	if err != nil {
		return nil, nil, err
	}
	seat, err := FindSeat(&g.Game, ref.Role)
	if err != nil {
		return nil, nil, err
	}
	return g, seat, nil
}

// LoadFor loads a game that is to be shown to one of its roles, or to the public.
func (gs *Games) LoadFor(reader store.SeatRef) (*Game, error) {
	if reader.Role == engine.Public {
		return gs.Load(reader.Game)
	}
	g, _, err := gs.LoadSeat(reader)
	return g, err
}

// Replaying reports whether old letters are being read again, so that no seed may be chosen.
func (gs *Games) Replaying() bool { return gs.env.Replaying }
