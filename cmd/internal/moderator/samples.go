package moderator

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Samples plays a few make-believe games of each kind, and returns every position
// as each seat knew it. They are what a club's own templates are tried on.
func Samples(library engine.Library) (samples []templates.Game, err error) {
	const gamesEach = 3
	for _, rules := range library {
		for n := range gamesEach {
			more, err := sampleGame(rules, n)
			if err != nil {
				return nil, fmt.Errorf("playing a sample game of %s: %w", rules.About().Title, err)
			}
			samples = append(samples, more...)
		}
	}
	return samples, nil
}

func sampleGame(rules engine.Rules, n int) (samples []templates.Game, err error) {
	about := rules.About()
	setup := engine.Setup{Version: about.Version, Roles: about.Cast(), Scenario: about.Sample(), SetUpStep: about.SetUpStep && n > 0}
	s := &sitting{about: about, game: store.Game{Name: "sample"}}
	s.loaded, err = rules.Open(setup)
	if err != nil {
		return nil, err
	}
	s.match, _, err = engine.Begin(s.loaded, setup, engine.Digest{byte(n)}, time.Time{})
	for rng := rand.New(rand.NewPCG(uint64(n), 0)); err == nil; {
		s.game.Ledger, s.game.Status = s.match.Ledger, s.match.State.Status()
		for i, role := range about.Cast() {
			// A sealed game has many entries to a step, so its roles take turns to be sampled.
			if !s.game.Status.Sealed || i == s.match.Entries%len(about.Cast()) {
				samples = append(samples, s.knownTo(role))
			}
		}
		if s.game.Status.Over() {
			break
		} else if len(s.game.Status.WaitingFor) == 0 {
			_, err = s.match.Apply(engine.Act{Kind: engine.ActRun})
			continue
		}
		// The bot brings on battles, and random play the odd corners.
		role := s.game.Status.WaitingFor[0]
		var orders []string
		if rng.IntN(3) < n {
			orders = s.match.State.View(role).Random(rng)
		} else {
			orders = s.match.BotOrders(role, engine.Plain)
		}
		_, err = s.match.Apply(engine.Act{Kind: engine.ActOrders, Role: role, Lines: orders})
	}
	return samples, err
}
