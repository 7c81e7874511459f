// Package study plays seeded games between bots, with no mail and no database, to
// measure a bot's strength or a scenario's balance.
package study

import (
	"context"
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

// Findings is how the games went. Users' scripts rely on its JSON form.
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
	Longest float64 `json:"lastTurn"`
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
			for ctx.Err() == nil {
				n := int(next.Add(1)) - 1
				if n >= s.Games {
					return
				}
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

// lastTurn is the turn after which a game with no end of its own counts as drawn.
const lastTurn = 1000

func (s Study) play(ctx context.Context, n int, t *tally) error {
	seed := engine.Digest{}.Sign(fmt.Sprint("study ", n))
	rng := rand.New(rand.NewChaCha8(seed.Sign("players")))
	state := s.Game.Start()
	dice := openDice{engine.NewStream(seed, seed)}
	battles := 0
	for status := state.Status(); !status.Over(); status = state.Status() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if status.Turn > lastTurn {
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
		t.addThinking(role, time.Since(began).Seconds())
		play := state.Expire
		if orders != nil {
			play = func(dice engine.Dice) (engine.Outcome, error) { return state.Play(role, orders, dice) }
		}
		outcome, err := play(dice)
		if err != nil {
			return fmt.Errorf("playing %q for %s: %w", orders, role, err)
		}
		for _, event := range outcome.Events {
			if c, ok := event.(clash); ok {
				battles += c.Clashes()
			}
		}
	}
	t.addGame(state.Status(), battles, s.Progress)
	return nil
}

func (t *tally) addThinking(role engine.Role, seconds float64) {
	t.Lock()
	defer t.Unlock()
	own := t.Thinking[role]
	own.Letters++
	own.Seconds += seconds
	own.Longest = max(own.Longest, seconds)
}

func (t *tally) addGame(status engine.Status, battles int, progress func(int)) {
	t.Lock()
	defer t.Unlock()
	t.Games++
	t.Turns += status.Turn
	t.Battles += battles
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
