package gametx

import (
	"fmt"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Scenarios keeps the ones that were opened lately, since reading one is slow. The zero value is ready for concurrent use.
type Scenarios struct {
	once   sync.Once
	opened *lru.Cache[string, engine.Game]
}

const mostScenarios = 64

// get returns the rules that were opened under an ID, and opens them if need be.
func (s *Scenarios) get(id string, open func() (engine.Game, error)) (engine.Game, error) {
	s.once.Do(func() {
		s.opened, _ = lru.New[string, engine.Game](mostScenarios) // It fails only for a size under 1.
	})
	if game, found := s.opened.Get(id); found {
		return game, nil
	}
	game, err := open()
	if err != nil {
		return nil, err
	}
	s.opened.Add(id, game)
	return game, nil
}

// Example returns a game of some rules as it starts, for stating those rules and answering queries about them.
// It is on the usual board, unless a built-in one is named.
func (s *Scenarios) Example(rules engine.Rules, board string) (engine.State, error) {
	about := rules.About()
	game, err := s.get("example of "+about.Name+" "+board, func() (engine.Game, error) {
		setup := engine.Setup{Version: about.Version, Roles: about.SampleRoles(), Scenario: about.Scenario}
		if board != "" {
			b, err := about.Boards.Open([]byte(board), nil)
			if err != nil {
				return nil, err
			}
			setup.Roles = b.Roles
			setup.Scenario = b.Scenario
		}
		return rules.Open(setup)
	})
	if err != nil {
		return nil, fmt.Errorf("opening an example of %s: %w", about.Title, err)
	}
	return game.Start(), nil
}

// Opened is a stored game with its rules opened. It has no position, which is slow to restore.
type Opened struct {
	store.Game
	About  engine.About
	Engine engine.Game
}

// FullTitle is the game's own title, if its scenario gives it one, and otherwise that of its rules.
func (o *Opened) FullTitle() string { return o.About.FullTitle(o.Title) }

// Shape is how the game's present step is played.
func (o *Opened) Shape() engine.Shape { return o.About.ShapeAt(o.Status) }

// Open reads a game and opens its rules. The result is only for reading: it is never saved.
func (gs *Games) Open(name string) (Opened, error) {
	g, err := Find(gs.tx, name)
	if err != nil {
		return Opened{}, err
	}
	rules, err := gs.env.Rules.Find(g.Rules)
	if err != nil {
		return Opened{}, err
	}
	id := fmt.Sprint(g.Rules, g.Version, g.Scenario, g.Ledger.Roles, g.SetUpStep, g.Handicap, g.Options)
	opened, err := gs.env.Scenarios.get(id, func() (engine.Game, error) {
		setup, err := setupOf(gs.tx, g)
		if err != nil {
			return nil, err
		}
		return rules.Open(setup)
	})
	if err != nil {
		return Opened{}, fmt.Errorf("opening the rules of %s: %w", g.Name, err)
	}
	return Opened{Game: g, About: rules.About(), Engine: opened}, nil
}

func setupOf(tx *store.Tx, g store.Game) (engine.Setup, error) {
	scenario, err := tx.Games().Scenario(g.Scenario)
	if err != nil {
		return engine.Setup{}, fmt.Errorf("reading the scenario: %w", err)
	}
	return engine.Setup{
		Rules: g.Rules, Version: g.Version, Roles: g.Ledger.Roles,
		Scenario: scenario, SetUpStep: g.SetUpStep, Handicap: g.Handicap, Options: g.Options,
	}, nil
}

// Unplayed lists the roles that were out of the game from its start.
func (o *Opened) Unplayed() []engine.Role { return o.Engine.Start().Status().Eliminated }

// OpenPosition reports whether every role sees the whole position.
func (o *Opened) OpenPosition() bool { return o.About.OpenPosition && !o.Options.Fog }
