package outbox

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// attempt is a letter that was tried, and why it did not go.
type attempt struct {
	planned
	err error
}

// send tries letters to different addresses, records their fates, and returns those that were refused. An error stops the whole outbox.
func (o *Outbox) send(ctx context.Context, letters []planned) (failed []planned, err error) {
	if len(letters) == 0 || ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err := o.connect(ctx, len(letters)); err != nil {
		return nil, err
	}
	attempts := o.attempt(ctx, o.senders, letters)
	failed, err = o.settle(attempts)
	// What was not tried must not be overtaken.
	return append(failed, letters[len(attempts):]...), err
}

// settle records the fates of letters that were tried, and returns those that failed.
func (o *Outbox) settle(attempts []attempt) (failed []planned, err error) {
	if o.Tried != nil {
		defer o.Tried()
	}
	var gone []store.Queued
	for _, a := range attempts {
		if a.err == nil {
			gone = append(gone, a.Queued)
		}
	}
	if err := o.accepted(gone); err != nil {
		return nil, err
	}
	for _, a := range attempts {
		if a.err != nil {
			failed = append(failed, a.planned)
			err = cmp.Or(err, o.recordFailure(a))
		}
	}
	return failed, err
}

func (o *Outbox) recordFailure(a attempt) error {
	if refusal, ok := errors.AsType[*mailer.Refusal](a.err); ok {
		return o.refused(a.Queued, refusal)
	}
	if errors.Is(a.err, mailer.ErrStale) {
		o.hangUp()
		return nil
	}
	// Exchange says that there are too many connections only once it has had the letter.
	if _, busy := errors.AsType[*mailer.BusyError](a.err); busy && o.connected() > 1 {
		o.Connections = o.connected() - 1
		o.hangUp()
		return nil
	}
	return o.cutOff(a.Queued, a.err)
}

// connect needs one connection, and makes do with however many more the server allows.
func (o *Outbox) connect(ctx context.Context, wanted int) error {
	o.busy = time.Now()
	most := min(max(1, o.Connections), MostConnections)
	for len(o.senders) < wanted && o.connected() < most && !o.crowded {
		sender, err := o.Connect(ctx)
		if err == nil {
			o.senders = append(o.senders, sender)
			continue
		}
		o.crowded = o.connected() > 0
		if !o.crowded {
			return err
		}
	}
	if o.senders != nil {
		return nil
	}
	// The lane has the only one.
	if err := o.awaitLane(); err != nil {
		return err
	}
	o.crowded = o.crowded && o.senders != nil
	return o.connect(ctx, 1)
}

func (o *Outbox) connected() int {
	if o.lane.busy() {
		return len(o.senders) + 1
	}
	return len(o.senders)
}

// attempt shares letters among the connections, and starts no more once one has failed.
func (o *Outbox) attempt(ctx context.Context, connections []Sender, letters []planned) []attempt {
	attempts := make([]attempt, len(letters))
	var begun atomic.Int64
	var halted atomic.Bool
	var senders sync.WaitGroup
	for _, sender := range connections {
		senders.Go(func() {
			for !halted.Load() && ctx.Err() == nil {
				n := int(begun.Add(1)) - 1
				if n >= len(letters) {
					return
				}
				attempts[n] = (attempt{letters[n], o.try(sender, letters[n].Queued)})
				if attempts[n].err != nil {
					halted.Store(true)
				}
			}
		})
	}
	senders.Wait()
	return attempts[:min(int(begun.Load()), len(letters))]
}

func (o *Outbox) try(sender Sender, q store.Queued) error {
	var parcel store.QueuedMessage
	if err := o.Store.View(func(tx *store.Tx) (err error) { parcel, err = tx.QueuedMessage(q); return err }); err != nil {
		o.Log.Error("a queued letter cannot be read", "id", q.ID, "error", err)
		return &mailer.Refusal{Fault: mailer.Rejected, Cause: err}
	}
	// What a filter objects to is most often the HTML or a picture.
	if q.Rejections > 0 && q.Excused == "" {
		return sender.Send(o.Renderer.RenderRich(plainer(parcel, q.Rejections)))
	}
	err := sender.Send(o.Renderer.RenderRich(parcel))
	// A letter that has waited for the account goes whole if it can.
	if refusal, ok := errors.AsType[*mailer.Refusal](err); ok && q.Rejections > 0 && refusal.Fault == mailer.Rejected && !refusal.HungUp {
		return sender.Send(o.Renderer.RenderRich(plainer(parcel, q.Rejections)))
	}
	return err
}

// plainer gives up a letter's HTML and pictures after one rejection, and its files too after a second.
func plainer(p store.QueuedMessage, rejections int) store.QueuedMessage {
	if p.Draft == nil {
		return p
	}
	draft := *p.Draft
	draft.TextOnly = true
	draft.NoFiles = rejections > 1
	p.Draft = &draft
	return p
}

func (o *Outbox) accepted(gone []store.Queued) error {
	if len(gone) == 0 {
		return nil
	}
	now := o.Now()
	wasStopped := o.stoppage != nil
	for _, q := range gone {
		o.logFor(q).Info("sent")
		o.spent.spend(q.Sent(now))
	}
	o.stoppage = nil
	o.failures = 0
	o.unrecorded = func(tx *store.Tx) error {
		for _, q := range gone {
			if err := o.recordSent(tx, q, now); err != nil {
				return err
			}
		}
		if wasStopped {
			return tx.PutStoppage(nil)
		}
		return nil
	}
	return o.record()
}

func (o *Outbox) recordSent(tx *store.Tx, q store.Queued, at time.Time) error {
	if err := tx.Keep(q, at); err != nil {
		return err
	}
	if err := o.Renderer.Dispatched(tx, q); err != nil {
		return err
	}
	if mark, err := tx.Failing(q.To); err == nil && !mark.Bounced {
		if err := tx.ClearFailing(q.To); err != nil {
			return err
		}
	}
	if q.Excused == "" && o.inquiry.Block == nil {
		return nil
	}
	inquiry, err := tx.Inquiry()
	if err != nil {
		return err
	}
	inquiry.Fresh = true
	if inquiry.Block != nil && !inquiry.Block.Bounces {
		if err := o.lift(tx, &inquiry); err != nil {
			return err
		}
	}
	o.inquiry = inquiry
	return tx.PutInquiry(inquiry)
}

// record must succeed before more is sent, or a full disk would send one letter over and over.
func (o *Outbox) record() error {
	if o.unrecorded == nil {
		return nil
	}
	err := o.Store.Update(o.unrecorded)
	if err == nil {
		o.unrecorded = nil
	}
	return err
}
