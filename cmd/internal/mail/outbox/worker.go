package outbox

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/store"
)

const (
	// heavyBytes is the size of text and files from which a letter goes to the worker.
	heavyBytes = 32 << 10
	// leastBulk is how many letters from one event must be waiting for them to go to the worker.
	leastBulk = 5
)

// worker sends some letters in the background, so that a letter which is slow to render or to send, or
// a great many from one event, do not hold up the rest.
//
// It borrows one connection and tries its letters in order, stopping at the first failure. It writes nothing: the
// loop collects its attempts and records them like any others. While it is busy, the loop sends nothing to its
// addresses and keeps room in the budget for its letters. Only the loop's goroutine uses these fields.
type worker struct {
	// wake is rung when it has finished. If that is nil, the worker is never used.
	wake wait.Bell
	// letters are those being sent, each to a different address.
	letters []planned
	sender  Sender
	done    chan []attempt
}

func (w *worker) busy() bool { return w.letters != nil }

// without leaves out all letters to the addresses in hand, so that none overtakes those or is put inside them.
func (w *worker) without(queue []store.Queued) []store.Queued {
	return slices.DeleteFunc(queue, func(q store.Queued) bool {
		return slices.ContainsFunc(w.letters, func(going planned) bool { return strings.EqualFold(going.To, q.To) })
	})
}

func heavy(q store.Queued) bool { return q.Slow || q.Bytes >= heavyBytes }

// event is what a letter came of: a game, and the member whose letter led to it.
type event struct {
	game  string
	cause store.MemberID
}

// picker chooses the worker's letters during one round.
type picker struct {
	// enabled is false if all must go through the loop, as they do while the server is failing.
	enabled bool
	waiting map[event]int
	// picked are the letters that the worker is to take next, and most is how many it may.
	picked []planned
	most   int
	// ahead counts the letters that the worker has or will have. The budget keeps room for them.
	ahead int
}

func (o *Outbox) newPicker(queue []store.Queued, together int) *picker {
	failing := o.stoppage != nil || o.state.Block != nil || o.state.Suspect != ""
	enabled := o.worker.wake != nil && o.Connections > 1 && !failing
	p := &picker{enabled: enabled, waiting: map[event]int{}, ahead: len(o.worker.letters)}
	if !o.worker.busy() {
		p.most = together
	}
	for _, q := range queue {
		p.waiting[event{game: q.Game, cause: q.Cause}]++
	}
	return p
}

// defers reports whether a letter that is due must be left to the worker, or wait so that the budget has room for the
// worker's.
func (p *picker) defers(l planned, going int, ledger *ledger, now time.Time) bool {
	if p.ahead > 0 && !ledger.canSend(p.ahead+going+1, now) {
		return true
	}
	forWorker := heavy(l.Queued) || p.waiting[event{game: l.Game, cause: l.Cause}] >= leastBulk
	if !p.enabled || l.Excused != "" || !forWorker {
		return false
	}
	p.ahead++
	// A heavy letter goes by itself, so that it is recorded as soon as it has gone.
	canJoin := p.picked == nil || !heavy(l.Queued) && !heavy(p.picked[0].Queued)
	if canJoin && len(p.picked) < p.most {
		p.picked = append(p.picked, l)
	}
	return true
}

// startWorker lends the worker a connection, and has it try some letters.
func (o *Outbox) startWorker(ctx context.Context, letters []planned) error {
	if len(letters) == 0 || ctx.Err() != nil {
		return ctx.Err()
	}
	if err := o.connect(ctx, 1); err != nil {
		return err
	}
	last := len(o.senders) - 1
	sender := o.senders[last]
	o.senders = slices.Clone(o.senders[:last])
	if last == 0 {
		o.senders = nil
	}
	done := make(chan []attempt, 1)
	wake := o.worker.wake
	o.worker = worker{wake: wake, letters: letters, sender: sender, done: done}
	go func() {
		done <- o.attempt(ctx, []Sender{sender}, letters)
		wake.Ring()
	}()
	return nil
}

// collectWorker records the worker's results, if it has finished.
func (o *Outbox) collectWorker() error {
	if len(o.worker.done) == 0 {
		return nil
	}
	return o.awaitWorker()
}

// stopWorker is awaitWorker for an outbox that is stopping anyway, and so only logs a failure.
func (o *Outbox) stopWorker() {
	if err := o.awaitWorker(); err != nil {
		o.Log.Warn("a large letter could not be sent, or its sending recorded", "error", err)
	}
}

// awaitWorker waits for the worker, takes its connection back, and records its results. An error stops the whole
// outbox.
func (o *Outbox) awaitWorker() error {
	if !o.worker.busy() {
		return nil
	}
	attempts := <-o.worker.done
	o.lastUsed = time.Now()
	o.senders = append(o.senders, o.worker.sender)
	o.worker = worker{wake: o.worker.wake}
	_, err := o.recordAttempts(attempts)
	return err
}
