// Package study plays seeded games between bots, with no mail and no database, to
// measure a bot's strength or a scenario's balance.
package study

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/induna/induna/engine"
)

// Player is a bot's skill, Random or Idle.
type Player string

// Random gives any legal orders, and Idle lets every deadline pass.
const (
	Random Player = "random"
	Idle   Player = "idle"
)

// Players lists every kind, weakest first.
func Players() []Player {
	players := []Player{Idle, Random}
	for _, skill := range engine.Skills() {
		players = append(players, Player(skill))
	}
	return players
}

// Study is some games to play. The nth has the seed Seed+n.
type Study struct {
	Game        engine.Game
	Players     map[engine.Role]Player
	Games, Seed int
	// Progress, if set, is told of each game finished, one call at a time.
	Progress func(done int)
}

// Findings is how the games went. Its JSON form is a promise.
type Findings struct {
	Games int                 `json:"games"`
	Wins  map[engine.Role]int `json:"wins"`
	Draws int                 `json:"draws"`
	// Bloodless counts the games with no battle.
	Battles   int `json:"battles"`
	Bloodless int `json:"bloodless"`
	// Turns adds up the turns on which the games ended.
	Turns int `json:"turns"`
	// Thinking is the only part that differs between runs.
	Thinking map[engine.Role]*Thinking `json:"thinking"`
}

// Thinking is the time that one role's player took.
type Thinking struct {
	Letters int     `json:"letters"`
	Seconds float64 `json:"seconds"`
	Longest float64 `json:"longest"`
}

// clash is an event that may hold battles.
type clash interface{ Clashes() int }

// Run plays the games on every core.
func (s Study) Run(ctx context.Context) (Findings, error) {
	t := &tally{Findings: Findings{Wins: map[engine.Role]int{}, Thinking: map[engine.Role]*Thinking{}}}
	for role := range s.Players {
		t.Wins[role] = 0
		t.Thinking[role] = &Thinking{}
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for n := int(next.Add(1)) - 1; n < s.Games && ctx.Err() == nil; n = int(next.Add(1)) - 1 {
				if err := s.play(ctx, s.Seed+n, t); err != nil {
					stop(fmt.Errorf("seed %d: %w", s.Seed+n, err))
				}
			}
		})
	}
	workers.Wait()
	return t.Findings, context.Cause(ctx)
}

type tally struct {
	sync.Mutex
	Findings
}

// longest is the turn after which a game with no end of its own counts as drawn.
const longest = 1000

func (s Study) play(ctx context.Context, n int, t *tally) error {
	seed := engine.Digest{}.Sign(fmt.Sprint("study ", n))
	rng := rand.New(rand.NewChaCha8(seed.Sign("players")))
	state := s.Game.Start()
	dice := openDice{engine.NewStream(seed, seed)}
	battles := 0
	for status := state.Status(); !status.Over(); status = state.Status() {
		if status.Turn > longest {
			state.End(engine.Result{Summary: "It would not end."})
			break
		}
		// Sealed orders wait for everyone who will give any.
		i := slices.IndexFunc(status.WaitingFor, func(role engine.Role) bool { return !status.Sealed || s.Players[role] != Idle })
		if i < 0 {
			if _, err := state.Expire(dice); err != nil {
				return err
			}
			continue
		}
		role := status.WaitingFor[i]
		began := time.Now()
		var orders []string
		switch player := s.Players[role]; player {
		case Idle:
		case Random:
			orders = state.View(role).Random(rng)
		default:
			orders = state.View(role).Bot(rng, engine.Skill(player))
		}
		t.thought(role, time.Since(began).Seconds())
		play := state.Expire
		if orders != nil {
			play = func(dice engine.Dice) (engine.Outcome, error) { return state.Play(role, orders, dice) }
		}
		outcome, err := play(dice)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return fmt.Errorf("playing %q for %s: %w", orders, role, err)
		}
		for _, event := range outcome.Events {
			if c, ok := event.(clash); ok {
				battles += c.Clashes()
			}
		}
	}
	t.finished(state.Status(), battles, s.Progress)
	return nil
}

func (t *tally) thought(role engine.Role, seconds float64) {
	t.Lock()
	defer t.Unlock()
	own := t.Thinking[role]
	*own = Thinking{own.Letters + 1, own.Seconds + seconds, max(own.Longest, seconds)}
}

func (t *tally) finished(status engine.Status, battles int, progress func(int)) {
	t.Lock()
	defer t.Unlock()
	t.Games = t.Games + 1
	t.Turns = t.Turns + status.Turn
	t.Battles = t.Battles + battles
	for role := range t.Wins {
		if slices.Contains(status.Result.Winners, role) {
			t.Wins[role]++
		}
	}
	if len(status.Result.Winners) == 0 {
		t.Draws++
	}
	if battles == 0 {
		t.Bloodless++
	}
	if progress != nil {
		progress(t.Games)
	}
}

// openDice keeps no secrets, since nobody is watching.
type openDice struct{ *engine.Stream }

func (d openDice) Secret(string) engine.Dice { return d }
