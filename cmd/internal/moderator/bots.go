package moderator

import (
	"fmt"

	"github.com/induna/induna/cmd/internal/club/deadlines"
	"github.com/induna/induna/cmd/internal/club/seats"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/system/panics"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Jobs lists the bots that have a turn to take.
func (m *Moderator) Jobs() (jobs []store.SeatRef, err error) {
	err = m.Store.View(func(tx *store.Tx) error {
		jobs, err = tx.BotJobs().All()
		return err
	})
	return jobs, err
}

// Advice is the bot's orders for a seat at one decision point.
type Advice struct {
	Decision int
	Orders   []string
}

// AdviceRequest asks what a bot of some skill would order in a seat.
type AdviceRequest struct {
	Seat  store.SeatRef
	Skill engine.Skill
}

// Advise asks the bot what it would order in a seat. The thinking is done outside any transaction, so it holds up no mail.
func (m *Moderator) Advise(asked AdviceRequest) (advice Advice, err error) {
	var g *gametx.Game
	err = m.View(func(t *Tx) (err error) {
		g, err = t.Games.LoadFor(asked.Seat)
		return err
	})
	if err != nil {
		return Advice{}, err
	}
	err = panics.Catch(func() error {
		advice.Decision = g.Match.State.Decision(asked.Seat.Role)
		advice.Orders = g.Match.BotOrders(asked.Seat.Role, asked.Skill)
		return nil
	})
	return advice, err
}

// PlayBot takes a bot's turn. Its job stays until that has been committed.
func (m *Moderator) PlayBot(job store.SeatRef) error {
	advice, err := m.Advise(AdviceRequest{Seat: job, Skill: m.Skill})
	if err != nil {
		return err
	}
	err = m.Update(func(t *Tx) error {
		g, seat, err := t.Games.LoadSeat(job)
		if err != nil {
			return err
		}
		if !gametx.BotsTurn(g.Game, *seat) {
			return t.Store.BotJobs().Delete(job)
		}
		if g.Match.State.Decision(job.Role) != advice.Decision {
			return nil // The game moved on while the bot thought, so it will think again.
		}
		if err := t.playAdvice(g, seat, advice); err != nil {
			return fmt.Errorf("playing the bot's orders: %w", err)
		}
		return t.Store.BotJobs().Delete(job)
	})
	if err != nil {
		return err
	}
	return m.AdvanceTournaments()
}

func (t *Tx) playAdvice(g *gametx.Game, seat *store.Seat, advice Advice) error {
	standingIn := seat.StandIn
	if standingIn {
		deadlines.NoteStandIn(t.Club, &g.Game, seat)
		if err := seats.Apply(t.Club, g, engine.Act{Kind: engine.ActStandIn, Role: seat.Role, At: t.Now}); err != nil {
			return err
		}
	}
	// No letter says when a bot moved. Its orders bear the time of the step before, so that after a restore they come out the same.
	if err := seats.Apply(t.Club, g, engine.Act{Kind: engine.ActOrders, Role: seat.Role, At: g.Match.At, Lines: advice.Orders}); err != nil {
		return err
	}
	// Once the bot has stood in for the last who was late, nobody else is waited for.
	allIn := g.Status.Sealed && !g.Status.Over() && len(g.Status.Lacking()) == 0
	if !standingIn || !allIn {
		return seats.RunIfReady(t.Club, g, g.Match.At)
	}
	return seats.Apply(t.Club, g, engine.Act{Kind: engine.ActRun, At: g.Match.At})
}
