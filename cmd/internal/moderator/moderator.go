// Package moderator makes the club's decisions. A letter, a deadline, a bot's turn or a
// host's command comes in; one transaction records all that it did, and queues
// the letters that tell of it. Nothing here names a game.
package moderator

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Settings are a club's choices.
type Settings struct {
	// Club is the name that players see.
	Club string
	club.Policy
	// Poll is the longest time between looks at the inbox.
	Poll time.Duration
	// Skill is how hard the bots think.
	Skill engine.Skill
	// Practice lets anyone who writes start a game against the bot at once. It is safe
	// only where every sender is known, as in the built-in post office.
	Practice bool
	Limits   mailer.Limits
	// These cap a day's answers to letters without a good key.
	KeylessPerAddress, KeylessInAll int
	// KeyedPerHour is how many of one player's letters are dealt with in an hour. The rest wait.
	KeyedPerHour int
}

// Moderator runs a club. It is safe for concurrent use once its fields are set.
type Moderator struct {
	Settings
	Store *store.Store
	Rules engine.Library
	Pages *templates.Set
	Now   func() time.Time
	// Entropy is where seeds and secrets come from.
	Entropy io.Reader
	Log     *slog.Logger
	// Committed, if set, is called when there may be new letters or jobs.
	Committed func()
	// OnFailure, if set, is told of an errand or a game's letter that failed, with its store.Trouble's Mark.
	OnFailure func(matter store.FailureKey, mark time.Time)

	// muted is true of one that goes over old letters again, and so writes to nobody.
	muted bool

	mu     sync.Mutex
	opened map[string]engine.Game
	// alive is when the mailbox was last known to be read.
	alive time.Time
}

// quietOn returns a muted moderator of the same club, on its database or a copy.
func (m *Moderator) quietOn(db *store.Store) *Moderator {
	return &Moderator{Settings: m.Settings, Store: db, Rules: m.Rules, Pages: m.Pages, Now: m.Now, Entropy: m.Entropy, Log: m.Log, muted: true}
}

// update runs one transaction, and runs it again after any chore that it calls for.
func (m *Moderator) update(change func(*store.Tx) error) error {
	var done chores
	for {
		err := m.transact(change)
		c, wantsChore := errors.AsType[*chore](err)
		if !wantsChore {
			return err
		}
		if err := done.do(c); err != nil {
			return err
		}
	}
}

// transact runs one transaction. A panic in it becomes an error, and changes nothing.
func (m *Moderator) transact(change func(*store.Tx) error) error {
	err := survive(func() error {
		return m.Store.Update(func(tx *store.Tx) error {
			if err := change(tx); err != nil {
				return err
			}
			return tx.LogRows(m.Now())
		})
	})
	if err == nil && m.Committed != nil {
		m.Committed()
	}
	return err
}

func survive(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}

// open returns a stored game's rules with its scenario loaded.
func (m *Moderator) open(tx *store.Tx, rules engine.Rules, g store.Game) (engine.Game, error) {
	return m.remember(fmt.Sprint(g.Rules, g.Version, g.Scenario, g.Ledger.Roles, g.SetUpStep, g.Handicap), func() (engine.Game, error) {
		setup, err := setupOf(tx, g)
		if err != nil {
			return nil, err
		}
		return rules.Open(setup)
	})
}

func setupOf(tx *store.Tx, g store.Game) (engine.Setup, error) {
	scenario, err := tx.Scenario(g.Scenario)
	if err != nil {
		err = fmt.Errorf("reading the scenario: %w", err)
	}
	return engine.Setup{Rules: g.Rules, Version: g.Version, Roles: g.Ledger.Roles, Scenario: scenario, SetUpStep: g.SetUpStep, Handicap: g.Handicap}, err
}

// remember keeps what load returns, since loading a scenario is slow.
func (m *Moderator) remember(id string, load func() (engine.Game, error)) (engine.Game, error) {
	const mostKept = 64
	m.mu.Lock()
	defer m.mu.Unlock()
	if game := m.opened[id]; game != nil {
		return game, nil
	}
	game, err := load()
	if err != nil {
		return nil, err
	}
	if m.opened == nil || len(m.opened) == mostKept {
		m.opened = map[string]engine.Game{}
	}
	m.opened[id] = game
	return game, nil
}

func findGame(tx *store.Tx, name string) (store.Game, error) {
	g, err := tx.Game(name)
	if errors.Is(err, store.ErrNotFound) {
		err = fmt.Errorf("there is no game called %q", name)
	}
	return g, err
}

func findSeat(g *store.Game, role engine.Role) (*store.Seat, error) {
	seat := g.Seat(role)
	if seat == nil {
		return nil, fmt.Errorf("the game %s has no role %q; its roles are %s", g.Name, role, engine.JoinRoles(g.Ledger.Roles))
	}
	return seat, nil
}
