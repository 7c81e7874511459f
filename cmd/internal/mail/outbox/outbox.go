// Package outbox sends the club's queued letters. Each leaves the queue only when
// the server has accepted it, so a crash can repeat a letter, under its
// Message-ID, but not lose one.
package outbox

import (
	"context"
	"log/slog"
	"time"

	"github.com/induna/induna/cmd/internal/host/wait"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// Sender is a connection to the mail server.
type Sender interface {
	Send(mailer.Outgoing) error
	Close()
}

// Renderer does what needs the club's games.
type Renderer interface {
	// RenderRich makes a letter ready to send.
	RenderRich(store.QueuedMessage) mailer.Outgoing
	// Combine puts some waiting letters to one reader inside the last of them, which takes a new label.
	Combine(earlier []store.Queued, last store.Queued) error
	// Dispatched is told of a letter that has gone, or that the server will not take.
	Dispatched(*store.Tx, store.Queued) error
	// Recalled is told of a letter that is to go again, since the account failed to deliver it. It returns the letter's new Summons.
	Recalled(*store.Tx, store.Queued) (*store.ClockTrigger, error)
	// Undeliverable records that the server will not take mail for someone.
	Undeliverable(tx *store.Tx, to store.Addressee, reason string) error
}

// Outbox is the one loop that sends a club's mail.
type Outbox struct {
	Store    *store.Store
	Renderer Renderer
	Budget   Budget
	Connect  func(context.Context) (Sender, error)
	// Connections is how many may be open while the queue is long and the budget has room for a rush.
	Connections int
	// Serves is false of an address that must wait for another server.
	Serves func(address string) bool
	// Probe, if set, writes a letter from the club to itself. Host is the address that is told of the club's troubles.
	Probe func() mailer.Outgoing
	Host  string
	// Tried, if set, is called once the fate of some letters has been recorded.
	Tried func()
	Now   func() time.Time
	Log   *slog.Logger

	// senders are the connections that the lane has not borrowed.
	senders []Sender
	lane    lane
	// crowded is true once the server has refused another connection beside those.
	crowded bool
	spent   *account
	tidied  time.Time
	// unrecorded stores the fate of letters that went while the disk was full.
	unrecorded func(*store.Tx) error
	// inquiry is as it was last read or written. Resumed is true once it has been taken up after the start.
	inquiry store.Inquiry
	resumed bool
	// busy is when the connections were last used.
	busy time.Time
	// stoppage is the present one, and failures how often it has been met.
	stoppage *store.Stoppage
	failures int
}

const (
	// linger keeps a connection open for the next letter, since providers limit logins. A server must wait five minutes. RFC 5321 §4.5.3.2.7.
	linger = 4 * time.Minute
	// MostConnections is what Exchange allows.
	MostConnections = 3
	// batch is how many letters go before the queue is looked at again, for more urgent ones.
	batch = 50
	// rush is a batch on several connections, in which a wave of letters is sent at once and recorded together.
	rush, wave = 200, 32
	// memory is how long a bounce can be matched to its letter.
	memory = 30 * day
	// keeping is how long a letter can be sent again after it has gone. A server may try for five days before it returns one.
	keeping = 6 * day
)

// Run sends until the context ends. News says that there may be new letters, and
// retry that the host wants them tried even if the server has been failing.
func (o *Outbox) Run(ctx context.Context, news, retry wait.Bell) {
	o.lane.wake = news
	defer o.hangUp()
	defer o.closeLane()
	for {
		pause, stopped := o.Round(ctx)
		wake := news
		if stopped {
			wake = retry // New letters would only meet the same failure.
		}
		if o.senders != nil {
			rest := linger - time.Since(o.busy)
			if rest <= 0 {
				o.hangUp()
			} else {
				pause = min(pause, rest)
			}
		}
		if !wait.For(ctx, pause, wake) {
			return
		}
	}
}

func (o *Outbox) hangUp() {
	for _, sender := range o.senders {
		sender.Close()
	}
	o.senders = nil
	o.crowded = false
}

// Round sends a batch of what is due. It returns how long it is until more will
// be, and whether that is because nothing at all can be sent.
func (o *Outbox) Round(ctx context.Context) (pause time.Duration, stopped bool) {
	pause, err := o.flush(ctx)
	// A trial needs only one connection, and the host's alert needs another.
	for o.inquiry.Block != nil && len(o.senders) > 1 {
		o.senders[0].Close()
		o.senders = o.senders[1:]
	}
	if err == nil || ctx.Err() != nil {
		return pause, false
	}
	o.closeLane()
	o.hangUp()
	return o.stop(err), true
}

func (o *Outbox) flush(ctx context.Context) (time.Duration, error) {
	if err := o.prepare(); err != nil {
		return 0, err
	}
	if err := o.collectLane(); err != nil {
		return 0, err
	}
	if err := o.inquire(ctx); err != nil {
		return 0, err
	}
	next := o.Now().Add(time.Hour)
	if !o.inquiry.Due.IsZero() {
		next = earliest(next, o.inquiry.Due)
	}
	block := o.inquiry.Block
	if block != nil && !block.Bounces && block.Until.After(o.Now()) {
		next = earliest(next, block.Until)
	}
	if block != nil && (block.Bounces || block.Until.After(o.Now())) {
		return max(0, next.Sub(o.Now())), nil
	}
	queue, err := o.read()
	if err != nil {
		return 0, err
	}
	queue, kept, err := o.gather(o.lane.without(queue))
	if err != nil {
		return 0, err
	}
	if kept {
		next = earliest(next, o.Now().Add(lookAgain))
	}
	r := o.newRound(queue, next)
	err = r.send(ctx)
	return max(0, r.next.Sub(o.Now())), err
}

// prepare puts the books in order.
func (o *Outbox) prepare() error {
	if err := o.record(); err != nil {
		return err
	}
	if o.spent == nil {
		err := o.Store.View(func(tx *store.Tx) error {
			sendings, err := tx.Sendings()
			if err != nil {
				return err
			}
			o.stoppage, err = tx.Stoppage()
			if err != nil {
				return err
			}
			o.spent = newAccount(o.Budget, sendings)
			return nil
		})
		if err != nil {
			return err
		}
	}
	now := o.Now()
	if now.Sub(o.tidied) <= day {
		return nil
	}
	o.tidied = now
	o.spent.forget(now)
	return o.Store.Update(func(tx *store.Tx) error {
		if err := tx.ForgetKept(now.Add(-keeping)); err != nil {
			return err
		}
		return tx.ForgetStrangers(now.Add(-memory))
	})
}

// read returns the letters that can be sent.
func (o *Outbox) read() (queue []store.Queued, err error) {
	err = o.Store.View(func(tx *store.Tx) (err error) {
		queue, err = tx.Sendable()
		return err
	})
	return queue, err
}
