package daemon

import (
	"context"
	"errors"
	"time"

	"github.com/induna/induna/cmd/internal/host/health"
	"github.com/induna/induna/cmd/internal/host/wait"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/store"
)

// playBots takes one turn for each waiting bot in rotation, so that a game of two
// bots cannot keep the rest waiting.
func playBots(ctx context.Context, m *moderator.Moderator, news wait.Bell, watch *health.Watch) {
	const retry = time.Minute
	failed := map[string]time.Time{}
	for diskFailures := 0; ; {
		pause := retry
		jobs, err := m.Jobs()
		if err != nil {
			m.Log.Error("cannot read the bots' jobs", "error", err)
		}
		for _, job := range jobs {
			if ctx.Err() != nil || time.Since(failed[job.Game]) < retry {
				continue
			}
			err := m.PlayBot(job)
			watch.ReportBot(job.Game, err)
			switch {
			case err == nil:
				diskFailures = 0
			case errors.Is(err, store.ErrUnavailable):
				diskFailures++
				pause = wait.Unreachable.After(diskFailures)
				m.Log.Error("a bot's turn could not be stored", "game", job.Game, "error", err, "retry_in", pause)
			default:
				failed[job.Game] = time.Now()
				m.Log.Error("a bot could not take its turn", "game", job.Game, "role", job.Role, "error", err, "retry_in", retry)
			}
		}
		if !wait.For(ctx, pause, news) {
			return
		}
	}
}
