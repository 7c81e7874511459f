package background

import (
	"context"
	"errors"
	"time"

	"github.com/induna/induna/cmd/internal/host/health"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/store"
)

// botRetry is how long a game whose bot has failed is left alone.
const botRetry = time.Minute

// Bots is the loop that plays the bots' turns.
type Bots struct {
	Moderator *moderator.Moderator
	Watch     *health.Watch
	// Wake is rung when there may be a new turn to play.
	Wake wait.Bell

	// failed has when each game's bot last failed.
	failed map[string]time.Time
	// diskFailures counts the turns in a row that could not be stored.
	diskFailures int
}

// Run plays turns until the context ends.
func (b *Bots) Run(ctx context.Context) {
	b.failed = map[string]time.Time{}
	wait.Loop(ctx, func() wait.Next { return b.round(ctx) })
}

// round takes one turn for each waiting bot, so that a game of two bots cannot keep the rest waiting.
func (b *Bots) round(ctx context.Context) wait.Next {
	m := b.Moderator
	next := wait.Next{Pause: botRetry, Wake: b.Wake}
	jobs, err := m.Jobs()
	if err != nil {
		m.Log.Error("cannot read the bots' jobs", "error", err)
	}
	for _, job := range jobs {
		if ctx.Err() != nil || time.Since(b.failed[job.Game]) < botRetry {
			continue
		}
		err := m.PlayBot(job)
		b.Watch.ReportBot(job.Game, err)
		switch {
		case err == nil:
			b.diskFailures = 0
		case errors.Is(err, store.ErrUnavailable):
			b.diskFailures++
			next.Pause = wait.Unreachable.After(b.diskFailures)
			m.Log.Error("a bot's turn could not be stored", "game", job.Game, "error", err, "retry_in", next.Pause)
		default:
			b.failed[job.Game] = time.Now()
			m.Log.Error("a bot could not take its turn", "game", job.Game, "role", job.Role, "error", err, "retry_in", botRetry)
		}
	}
	return next
}
