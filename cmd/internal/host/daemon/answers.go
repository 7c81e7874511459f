package daemon

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/induna/induna/cmd/internal/host/wait"
	"github.com/induna/induna/cmd/internal/moderator"
)

// mostWriters is how many long answers are made at once. Each is to a different address.
const mostWriters = 3

// answerDesk shares the long answers among a few writers, so that nobody waits for all of another's.
type answerDesk struct {
	m *moderator.Moderator
	// wake is rung when there may be a new question, or a writer to spare.
	wake    wait.Bell
	writers sync.WaitGroup

	mu sync.Mutex
	// busy has the addresses that are being written to.
	busy map[string]bool
	// events has those whose letters they are. One at a large table must not take every writer.
	events map[string]bool
}

// writeAnswers makes long answers until the context ends.
func writeAnswers(ctx context.Context, m *moderator.Moderator, news wait.Bell) {
	desk := &answerDesk{m: m, wake: news, busy: map[string]bool{}, events: map[string]bool{}}
	defer desk.writers.Wait()
	for {
		desk.share(ctx)
		if !wait.For(ctx, time.Minute, news) {
			return
		}
	}
}

// share starts a writer on the oldest answer of each address that has none, as far as there are writers.
func (d *answerDesk) share(ctx context.Context) {
	// No writer may finish between the reading of the list and its use.
	d.mu.Lock()
	defer d.mu.Unlock()
	pending, err := d.m.PendingAnswers()
	if err != nil {
		d.m.Log.Error("cannot read the list of long answers", "error", err)
	}
	for _, p := range pending {
		to := strings.ToLower(p.To)
		if d.busy[to] || d.events[p.Event] || len(d.busy) == mostWriters {
			continue
		}
		d.busy[to] = true
		d.events[p.Event] = p.Event != ""
		d.writers.Go(func() {
			d.write(ctx, p)
			d.mu.Lock()
			delete(d.busy, to)
			delete(d.events, p.Event)
			d.mu.Unlock()
			d.wake.Ring()
		})
	}
}

func (d *answerDesk) write(ctx context.Context, p moderator.Pending) {
	for failures := 1; ; failures++ {
		err := d.m.WriteAnswer(p)
		if err == nil {
			return
		}
		pause := wait.Unreachable.After(failures)
		d.m.Log.Error("a long answer could not be stored", "id", p.ID, "error", err, "retry_in", pause)
		if !wait.For(ctx, pause, nil) {
			return
		}
	}
}

// sendCirculars queues their letters, a batch at a time, until the context ends.
func sendCirculars(ctx context.Context, m *moderator.Moderator, news wait.Bell) {
	for failures := 0; ; {
		began := time.Now()
		found, err := m.Circulate()
		pause := time.Hour
		wake := news
		switch {
		case err != nil:
			failures++
			pause = wait.Unreachable.After(failures)
			wake = nil
			m.Log.Error("a circular's letters could not be stored", "error", err, "retry_in", pause)
		case found:
			// The inbox and the outbox get at least half of the database's time.
			failures = 0
			pause = time.Since(began)
			wake = nil
		}
		if !wait.For(ctx, pause, wake) {
			return
		}
	}
}
