package outbox

import (
	"context"
	"log/slog"
	"time"

	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// Sender is a connection to the mail server.
type Sender interface {
	Send(message.Outgoing) error
	Close()
}

// Renderer does for the outbox whatever needs the club's games. Package moderator/outgoing implements it.
type Renderer interface {
	// RenderRich makes a letter ready to send.
	RenderRich(store.QueuedMessage) message.Outgoing
	// Combine puts some waiting letters to one reader inside the last of them, which takes a new label.
	Combine(earlier []store.Queued, last store.Queued) error
	// Dispatched is told of a letter that has gone, or that the server will not take.
	Dispatched(*store.Tx, store.Queued) error
	// Recalled is told of a letter that is to go again, since the account failed to deliver it. It returns what the
	// letter's sending is then to do to its game's clock.
	Recalled(*store.Tx, store.Queued) (*store.ClockTrigger, error)
	// Undeliverable records that the server will not take mail for someone.
	Undeliverable(tx *store.Tx, to store.Addressee, reason string) error
}

// Outbox is the one loop that sends a club's mail. It is not safe for concurrent use.
type Outbox struct {
	Store    *store.Store
	Renderer Renderer
	Budget   Budget
	Connect  func(context.Context) (Sender, error)
	// Connections is how many may be open at once, when the queue is long and the budget has room to spare.
	Connections int
	// Serves is false of an address whose letters must wait for another server.
	Serves func(address string) bool
	// Probe, if set, writes a letter from the club to itself.
	Probe func() message.Outgoing
	// Host is the address that is told of the club's failures.
	Host string
	// Tried, if set, is called once the results of some letters have been recorded.
	Tried func()
	Now   func() time.Time
	Log   *slog.Logger

	// senders are the open connections, but for one that the worker has borrowed.
	senders []Sender
	// noMoreConnections is true once the server has refused to open another beside those.
	noMoreConnections bool
	// lastUsed is when a connection was last used.
	lastUsed time.Time
	worker   worker

	ledger      *ledger
	lastCleanUp time.Time
	// longQueue is true if the queue held more than a batch when it was last read.
	longQueue bool
	// unrecorded stores the results of letters that went while the disk was full.
	unrecorded func(*store.Tx) error

	// state is that of the diagnosis, as it was last read or written.
	state store.Diagnosis
	// started is true once the first round has taken up the failures of an earlier run.
	started bool
	// stoppage is why nothing can be sent, if that is so, and failures counts the tries that have met it.
	stoppage *store.Stoppage
	failures int
}

const (
	// idleTimeout keeps a connection open for the next letter, since providers limit logins.
	// A server must wait five minutes. RFC 5321 §4.5.3.2.7.
	idleTimeout = 4 * time.Minute
	// MostConnections is what Exchange allows.
	MostConnections = 3
	// batchSize is how many letters go before the queue is read again, for more urgent ones.
	batchSize = 50
	// bulkBatch takes its place when several connections are used.
	bulkBatch = 200
	// bulkGroup is how many letters of a bulk batch are sent at once and recorded together.
	bulkGroup = 32
	// matchBouncesFor is how long a bounce can be matched to its letter.
	matchBouncesFor = 30 * day
	// keepSentFor is how long a letter can be sent again after it has gone.
	// A server may try for five days before it returns one.
	keepSentFor = 6 * day
)

// Run sends until the context ends. News says that there may be new letters, and
// retry that the host wants them tried even if the server has been failing.
func (o *Outbox) Run(ctx context.Context, news, retry wait.Bell) {
	o.worker.wake = news
	defer o.disconnect()
	defer o.stopWorker()
	for {
		pause, stopped := o.Round(ctx)
		wake := news
		if stopped {
			wake = retry // New letters would only meet the same failure.
		}
		if o.senders != nil {
			rest := idleTimeout - time.Since(o.lastUsed)
			if rest <= 0 {
				o.disconnect()
			} else {
				pause = min(pause, rest)
			}
		}
		if !wait.For(ctx, pause, wake) {
			return
		}
	}
}

// Round sends a batch of what is due. It returns how long it is until more will
// be, and whether that is because nothing at all can be sent.
func (o *Outbox) Round(ctx context.Context) (pause time.Duration, stopped bool) {
	pause, err := o.flush(ctx)
	// A trial needs only one connection, and the host's alert needs another.
	for o.state.Block != nil && len(o.senders) > 1 {
		o.senders[0].Close()
		o.senders = o.senders[1:]
	}
	if err == nil || ctx.Err() != nil {
		return pause, false
	}
	o.stopWorker()
	o.disconnect()
	return o.stop(err), true
}

// flush does the steps of a round, and returns how long it is until the next is due.
func (o *Outbox) flush(ctx context.Context) (time.Duration, error) {
	if err := o.record(); err != nil {
		return 0, err
	}
	if err := o.loadLedger(); err != nil {
		return 0, err
	}
	if err := o.cleanUp(); err != nil {
		return 0, err
	}
	if err := o.collectWorker(); err != nil {
		return 0, err
	}
	if err := o.diagnose(ctx); err != nil {
		return 0, err
	}
	next, canSend := o.nextRound()
	if !canSend {
		return max(0, next.Sub(o.Now())), nil
	}
	queue, err := o.read()
	if err != nil {
		return 0, err
	}
	o.longQueue = len(queue) > batchSize
	queue, kept, err := o.gather(o.worker.without(queue))
	if err != nil {
		return 0, err
	}
	if kept {
		next = earliest(next, o.Now().Add(recheckEvery))
	}
	r := o.newRound(queue, next)
	err = r.send(ctx)
	return max(0, r.next.Sub(o.Now())), err
}

// nextRound returns when another round is due whatever the queue holds, and whether any letter could go in this one.
func (o *Outbox) nextRound() (next time.Time, canSend bool) {
	now := o.Now()
	next = now.Add(time.Hour)
	if !o.state.Due.IsZero() {
		next = earliest(next, o.state.Due)
	}
	block := o.state.Block
	slot := o.ledger.nextSlot()
	switch {
	case block != nil && block.Bounces:
		return next, false // Only probes go, since a letter would be accepted and lost.
	case block != nil && block.Until.After(now):
		return earliest(next, block.Until), false
	case o.longQueue && slot.After(now):
		// Every commit in the club starts a round. A long queue must not be read for each while nothing in it can go.
		return earliest(next, slot), false
	}
	return next, true
}

// loadLedger reads, in the first round, what an earlier run sent and why it last stopped.
func (o *Outbox) loadLedger() error {
	if o.ledger != nil {
		return nil
	}
	return o.Store.View(func(tx *store.Tx) error {
		sendings, err := tx.Sent().Recent()
		if err != nil {
			return err
		}
		o.stoppage, err = tx.Delivery().Stoppage()
		if err != nil {
			return err
		}
		o.ledger = newLedger(o.Budget, sendings)
		return nil
	})
}

// cleanUp forgets, once a day, the sent letters that can no longer bounce.
func (o *Outbox) cleanUp() error {
	now := o.Now()
	if now.Sub(o.lastCleanUp) <= day {
		return nil
	}
	o.lastCleanUp = now
	o.ledger.forget(now)
	return o.Store.Update(func(tx *store.Tx) error {
		if err := tx.Sent().DeleteKeptBefore(now.Add(-keepSentFor)); err != nil {
			return err
		}
		return tx.FailingAddresses().DeleteExpired(now.Add(-matchBouncesFor))
	})
}

// read returns the letters that can be sent.
func (o *Outbox) read() (queue []store.Queued, err error) {
	err = o.Store.View(func(tx *store.Tx) (err error) {
		queue, err = tx.Outbox().Sendable()
		return err
	})
	return queue, err
}
