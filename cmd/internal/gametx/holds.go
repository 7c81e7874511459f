package gametx

import (
	"fmt"
	"io"

	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Stop puts the game on hold, so that nothing can be played.
func (g *Game) Stop(hold store.Hold) {
	hold.Since = g.games.now.UTC()
	g.Hold = &hold
	g.emit(Stopped{Cause: hold.Cause})
	g.games.env.Log.Warn("a game is on hold", "game", g.Name, "cause", hold.Cause, "step", g.Match.Proof.Step, "had_reached", hold.Reached)
}

// Resume lets a held game go on from where it stands. Its players may have seen
// later keys, or the seed itself, so it takes a new seed and new reply keys.
func (g *Game) Resume() error {
	if g.games.env.Replaying {
		return &UnrepeatableError{}
	}
	g.Hold = nil
	if g.Status.Over() {
		return nil
	}
	act := engine.Act{Kind: engine.ActResume, At: g.games.now}
	if _, err := io.ReadFull(g.games.env.Entropy, act.Seed[:]); err != nil {
		return fmt.Errorf("choosing a seed: %w", err)
	}
	if err := g.Apply(act); err != nil {
		return err
	}
	for i := range g.Seats {
		seat := &g.Seats[i]
		if err := g.issueKeysUpTo(seat, seat.Key+replykey.LookAhead+1); err != nil {
			return err
		}
		seat.Floor = seat.Key
		if err := g.ForgetAnswer(seat.Role); err != nil {
			return err
		}
	}
	return nil
}
