package background

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/turns"
	"github.com/induna/induna/cmd/internal/system/wait"
)

const (
	// mostRunning is how many campaigns are worked on at once, so that a slow program holds up no other for long.
	mostRunning = 3
	// campaignRetry is how soon work is tried again that the database could not take.
	campaignRetry = time.Minute
)

// Campaigns is the loop that runs the campaigns' programs, and sends their turns.
type Campaigns struct {
	Moderator *moderator.Moderator
	// Wake is rung when there may be new work.
	Wake wait.Bell

	mu sync.Mutex
	// busy has the campaigns that are being worked on, or are waiting to be tried again.
	busy    map[string]bool
	workers sync.WaitGroup
}

// Run works until the context ends. A program that is running then is stopped, and run again at the next start.
func (l *Campaigns) Run(ctx context.Context) {
	l.busy = map[string]bool{}
	defer l.workers.Wait()
	m := l.Moderator
	var swept time.Time
	wait.Loop(ctx, func() wait.Next {
		if time.Since(swept) > time.Hour {
			swept = time.Now()
			if err := m.Store.DeleteLooseBundles(m.Now()); err != nil {
				m.Log.Warn("cannot yet delete some campaigns' files that were not kept", "error", err)
			}
		}
		names, err := turns.New(m).Jobs()
		if err != nil {
			m.Log.Error("cannot read the campaigns' jobs", "error", err)
		}
		for _, name := range names {
			if l.claim(name) {
				l.workers.Go(func() { l.work(ctx, name) })
			}
		}
		return wait.Next{Pause: campaignRetry, Wake: l.Wake}
	})
}

func (l *Campaigns) claim(name string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.busy[name] || len(l.busy) >= mostRunning {
		return false
	}
	l.busy[name] = true
	return true
}

func (l *Campaigns) work(ctx context.Context, name string) {
	runner := turns.New(l.Moderator)
	unlock := runner.Lock(name)
	err := runner.Work(ctx, name)
	unlock()
	_, told := errors.AsType[*turns.FailedError](err)
	if err != nil && !told && ctx.Err() == nil {
		l.Moderator.Log.Error("a campaign's turn could not be stored", "game", name, "error", err, "retry_in", campaignRetry)
		wait.For(ctx, campaignRetry, nil)
	}
	l.mu.Lock()
	delete(l.busy, name)
	l.mu.Unlock()
	l.Wake.Ring()
}
