package notify

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// Samples plays a few make-believe games of each kind, and returns every position
// as each seat knew it. They are what a club's own templates are tried on.
func Samples(library engine.Library) ([]templates.Game, error) {
	var samples []templates.Game
	for _, rules := range library {
		for n := range samplesEach {
			more, err := sampleGame(rules, n)
			if err != nil {
				return nil, fmt.Errorf("playing a sample game of %s: %w", rules.About().Title, err)
			}
			samples = append(samples, more...)
		}
	}
	return samples, nil
}

const samplesEach = 3

// sampleGame plays the nth. The bot brings on battles, and random play the odd corners, so each game has more of that than the last.
func sampleGame(rules engine.Rules, n int) ([]templates.Game, error) {
	g := &gametx.Game{}
	g.Name = "sample"
	g.About = rules.About()
	roles := g.About.SampleRoles()
	setup := engine.Setup{Version: g.About.Version, Roles: roles, Scenario: g.About.Sample(), SetUpStep: g.About.SetUpStep && n > 0}
	opened, err := rules.Open(setup)
	if err != nil {
		return nil, err
	}
	g.Match, _, err = engine.Begin(opened, setup, engine.Digest{byte(n)}, time.Time{})
	if err != nil {
		return nil, err
	}
	rng := rand.New(rand.NewPCG(uint64(n), 0))
	var samples []templates.Game
	for {
		g.Ledger = g.Match.Ledger
		g.Status = g.Match.State.Status()
		for i, role := range roles {
			// A sealed game has many entries to a step, so its roles take turns to be sampled.
			if !g.Status.Sealed || i == g.Match.Entries%len(roles) {
				samples = append(samples, KnownTo(g, role))
			}
		}
		if g.Status.Over() {
			return samples, nil
		}
		if _, err := g.Match.Apply(sampleAct(g, rng, n)); err != nil {
			return nil, err
		}
	}
}

func sampleAct(g *gametx.Game, rng *rand.Rand, n int) engine.Act {
	if len(g.Status.WaitingFor) == 0 {
		return engine.Act{Kind: engine.ActRun}
	}
	act := engine.Act{Kind: engine.ActOrders, Role: g.Status.WaitingFor[0]}
	if rng.IntN(samplesEach) < n {
		act.Lines = g.Match.State.View(act.Role).Random(rng)
	} else {
		act.Lines = g.Match.BotOrders(act.Role, engine.Plain)
	}
	return act
}
