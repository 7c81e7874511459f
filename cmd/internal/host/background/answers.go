package background

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/outgoing"
	"github.com/induna/induna/cmd/internal/system/wait"
)

// Answers is the loop that writes long answers, such as lists and histories, whose letters wait in the outbox for them.
type Answers struct {
	Moderator *moderator.Moderator
	// Wake is rung when there may be a new question.
	Wake wait.Bell
}

// Run writes answers until the context ends, and returns once those in hand are stored.
func (a Answers) Run(ctx context.Context) {
	pool := &writerPool{m: a.Moderator, wake: a.Wake, busy: map[string]bool{}, events: map[string]bool{}}
	defer pool.writers.Wait()
	wait.Loop(ctx, func() wait.Next {
		pool.dispatch(ctx)
		return wait.Next{Pause: time.Minute, Wake: a.Wake}
	})
}

// mostWriters is how many long answers are made at once. Each is to a different address.
const mostWriters = 3

// writerPool shares the long answers among a few writers, so that nobody waits for all of another's.
type writerPool struct {
	m *moderator.Moderator
	// wake is rung when there may be a new question, or a writer to spare.
	wake    wait.Bell
	writers sync.WaitGroup

	mu sync.Mutex
	// busy has the addresses that are being written to.
	busy map[string]bool
	// events has the events whose letters are being written. One at a large table must not take every writer.
	events map[string]bool
}

// dispatch starts a writer on the oldest answer of each address that has none, as far as there are writers.
func (p *writerPool) dispatch(ctx context.Context) {
	// No writer may finish between the reading of the list and its use.
	p.mu.Lock()
	defer p.mu.Unlock()
	pending, err := outgoing.New(p.m).Unwritten()
	if err != nil {
		p.m.Log.Error("cannot read the list of long answers", "error", err)
	}
	for _, answer := range pending {
		to := strings.ToLower(answer.To)
		if p.busy[to] || p.events[answer.Event] || len(p.busy) == mostWriters {
			continue
		}
		p.busy[to] = true
		p.events[answer.Event] = answer.Event != ""
		p.writers.Go(func() {
			p.write(ctx, answer)
			p.mu.Lock()
			delete(p.busy, to)
			delete(p.events, answer.Event)
			p.mu.Unlock()
			p.wake.Ring()
		})
	}
}

// write makes one answer, and tries again until it is stored.
func (p *writerPool) write(ctx context.Context, answer outgoing.Unwritten) {
	for failures := 1; ; failures++ {
		err := outgoing.New(p.m).Write(answer)
		if err == nil {
			return
		}
		pause := wait.Unreachable.After(failures)
		p.m.Log.Error("a long answer could not be stored", "id", answer.ID, "error", err, "retry_in", pause)
		if !wait.For(ctx, pause, nil) {
			return
		}
	}
}
