package moderator

import (
	"errors"
	"fmt"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Jobs lists the bots that have a turn to take.
func (m *Moderator) Jobs() (jobs []store.SeatRef, err error) {
	err = m.Store.View(func(tx *store.Tx) error {
		jobs, err = tx.Jobs()
		return err
	})
	return jobs, err
}

func botsTurn(g store.Game, seat store.Seat) bool {
	return (seat.Bot() || seat.StandIn) && g.Status.Awaits(seat.Role) && g.Hold == nil && !g.Clock.Halted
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

// Advise asks the bot what it would order in a seat. The thinking is done outside
// any transaction, so it holds up no mail.
func (m *Moderator) Advise(c AdviceRequest) (advice Advice, err error) {
	seat := c.Seat
	err = survive(func() error {
		var match *engine.Match
		err := m.look(seat, func(s *sitting) error { match = s.match; return nil })
		if err == nil {
			advice = Advice{match.State.Decision(seat.Role), match.BotOrders(seat.Role, c.Skill)}
		}
		return err
	})
	return advice, err
}

// PlayBot takes a bot's turn. Its job stays until that has been committed.
func (m *Moderator) PlayBot(job store.SeatRef) error {
	advice, err := m.Advise(AdviceRequest{job, m.Skill})
	if err != nil {
		return err
	}
	return m.update(func(tx *store.Tx) error {
		s, err := m.sit(tx, job.Game)
		if err != nil {
			return err
		}
		seat := s.game.Seat(job.Role)
		overdue := seat.StandIn
		switch {
		case !botsTurn(s.game, *seat):
			return tx.RemoveJob(job)
		case s.match.State.Decision(job.Role) != advice.Decision:
			return nil // The game moved on while the bot thought, so it will think again.
		case seat.StandIn:
			s.meeting.StoodIn(&s.game, seat)
			if err := s.Apply(engine.Act{Kind: engine.ActStandIn, Role: job.Role, At: m.Now()}); err != nil {
				return err
			}
		}
		// It bears the time of the step before, so that after a restore it comes out the same.
		if err := s.Apply(engine.Act{Kind: engine.ActOrders, Role: job.Role, At: s.match.At, Lines: advice.Orders}); err != nil {
			return fmt.Errorf("playing the bot's orders: %w", err)
		}
		// Once the bot has stood in for the last who was late, nobody else is waited for.
		if status := s.game.Status; status.Ripe() || overdue && status.Sealed && !status.Over() && len(status.Lacking()) == 0 {
			err = s.Apply(engine.Act{Kind: engine.ActRun, At: s.match.At})
		}
		if err := errors.Join(err, tx.RemoveJob(job)); err != nil {
			return err
		}
		return s.adjourn()
	})
}
