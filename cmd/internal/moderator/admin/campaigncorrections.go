package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/turns"
	"github.com/induna/induna/store"
)

// Correction is a host's change to a campaign, with the reason that its players are to read.
type Correction struct {
	Name, Reason string
	// HasWorld and HasOrders say what comes with a request to run a turn again.
	HasWorld, HasOrders bool
}

func (a *Campaigns) checkBetweenTurns(name string) error {
	return a.m.View(func(t *moderator.Tx) error {
		if err := checkCaughtUp(t.Store); err != nil {
			return err
		}
		c, err := campaigns.Load(t.Club, name)
		if err != nil {
			return err
		}
		return campaigns.CheckBetweenTurns(c)
	})
}

// PutWorld replaces a campaign's world with the one in a stream.
func (a *Campaigns) PutWorld(asked Correction, stream io.Reader) error {
	runner := turns.New(a.m)
	defer runner.Lock(asked.Name)()
	if err := a.checkBetweenTurns(asked.Name); err != nil {
		return err
	}
	return runner.PutWorld(asked.Name, stream, asked.Reason)
}

// Rerun runs a campaign's last turn again, with any world and orders that a stream has.
func (a *Campaigns) Rerun(ctx context.Context, asked Correction, stream io.Reader) (TurnDone, error) {
	runner := turns.New(a.m)
	defer runner.Lock(asked.Name)()
	if err := a.checkBetweenTurns(asked.Name); err != nil {
		return TurnDone{}, err
	}
	fix := turns.Correction{Reason: asked.Reason, Files: stream}
	if asked.HasWorld {
		fix.Reason += " (The host edited the world first.)"
	}
	if asked.HasOrders {
		fix.Reason += " (The host put in some orders.)"
	}
	if err := runner.Rerun(ctx, asked.Name, fix); err != nil {
		return TurnDone{}, fmt.Errorf("the turn was not run again, and nothing has changed: %w", err)
	}
	return a.turnDone(asked.Name)
}

// Installation is a host's request to change how a campaign's program is run.
type Installation struct {
	Name    string
	Program store.Program
}

// InstallEngine replaces a campaign's engine file, and its program if one is named.
func (a *Campaigns) InstallEngine(asked Installation) (Summary, error) {
	defer turns.New(a.m).Lock(asked.Name)()
	err := a.changeCampaign(asked.Name, func(_ *moderator.Tx, c *campaigns.Campaign) error {
		if err := campaigns.CheckBetweenTurns(c); err != nil {
			return err
		}
		asked.Program.Path = cmp.Or(asked.Program.Path, c.Program.Path)
		c.Program = &asked.Program
		e, err := campaigns.EngineOf(c.Campaign)
		switch {
		case err != nil:
			return err
		case e.Dialect != c.Engine.Dialect || e.Numbered() != c.Engine.Numbered():
			return errors.New("the new engine file does not name the seats as the old one does")
		case e.NeedsProgram() && c.Program.Path == "":
			return errors.New("the engine file has {program}, so say where that is with --program")
		}
		return c.Intervene("changed the program, or how it is run.")
	})
	if err != nil {
		return Summary{}, err
	}
	return a.club.Show(store.SeatRef{Game: asked.Name})
}
