package zuluwar

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/induna/induna/engine"
)

// Whole games of the 1879 scenario, each with dice from a key of its own. For every step the random
// player gets a view and writes a letter, which the rules read, check and play.
func BenchmarkRandomGame(b *testing.B) {
	g := game{sc: start(b).sc}
	rng := rand.New(rand.NewPCG(1, 1))
	steps := 0
	for key := (engine.Digest{}); b.Loop(); key = key.Commitment() {
		s := g.Start()
		dice := open{engine.NewStream(key, engine.Digest{})}
		for status := s.Status(); !status.Over(); status = s.Status() {
			side := status.WaitingFor[0]
			if _, err := s.Play(side, s.View(side).Random(rng), dice); err != nil {
				b.Fatal(err)
			}
			steps++
		}
	}
	reportGames(b, steps)
}

// The same as a match, which also derives each step's keys and hashes it into the journal.
func BenchmarkRandomMatch(b *testing.B) {
	g := game{sc: start(b).sc}
	rng := rand.New(rand.NewPCG(1, 1))
	steps := 0
	for seed := (engine.Digest{}); b.Loop(); seed = seed.Commitment() {
		m, _, err := engine.Begin(g, engine.Setup{Roles: Rules{}.About().Roles}, seed, time.Time{})
		for ; err == nil && !m.State.Status().Over(); steps++ {
			side := m.State.Status().WaitingFor[0]
			_, err = m.Apply(engine.Act{Kind: engine.ActOrders, Role: side, Lines: m.State.View(side).Random(rng)})
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	reportGames(b, steps)
}

func reportGames(b *testing.B, steps int) {
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "games/s")
	b.ReportMetric(float64(steps)/float64(b.N), "steps/game")
}
