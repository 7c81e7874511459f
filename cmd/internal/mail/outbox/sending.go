package outbox

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// attempt is a letter that was tried, and why it did not go.
type attempt struct {
	planned
	err error
}

// send tries letters to different addresses, records the results, and returns those that did not go. An error stops
// the whole outbox.
func (o *Outbox) send(ctx context.Context, letters []planned) (failed []planned, err error) {
	if len(letters) == 0 || ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err := o.connect(ctx, len(letters)); err != nil {
		return nil, err
	}
	attempts := o.attempt(ctx, o.senders, letters)
	failed, err = o.recordAttempts(attempts)
	// What was not tried must not be overtaken.
	return append(failed, letters[len(attempts):]...), err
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
				attempts[n] = attempt{planned: letters[n], err: o.try(sender, letters[n].Queued)}
				if attempts[n].err != nil {
					halted.Store(true)
				}
			}
		})
	}
	senders.Wait()
	return attempts[:min(int(begun.Load()), len(letters))]
}

// try renders one letter and sends it. What a filter objects to is most often the HTML or a picture, so a letter
// that has been rejected goes in a simpler form.
func (o *Outbox) try(sender Sender, q store.Queued) error {
	var stored store.QueuedMessage
	err := o.Store.View(func(tx *store.Tx) (err error) {
		stored, err = tx.Outbox().Message(q)
		return err
	})
	if err != nil {
		o.Log.Error("a queued letter cannot be read", "id", q.ID, "error", err)
		return &mailer.Refusal{Fault: message.Rejected, Cause: err}
	}
	if q.Rejections == 0 {
		return sender.Send(o.Renderer.RenderRich(stored))
	}
	// If the rejection was the account's fault, the letter goes whole if it can.
	if q.Excused != "" {
		err := sender.Send(o.Renderer.RenderRich(stored))
		refusal, refused := errors.AsType[*mailer.Refusal](err)
		if !refused || refusal.Fault != message.Rejected || refusal.HungUp {
			return err
		}
	}
	return sender.Send(o.Renderer.RenderRich(simplified(stored, q.Rejections)))
}

// simplified gives up a letter's HTML and pictures after one rejection, and its files too after a second.
func simplified(p store.QueuedMessage, rejections int) store.QueuedMessage {
	if p.Draft == nil {
		return p
	}
	draft := *p.Draft
	draft.TextOnly = true
	draft.NoFiles = rejections > 1
	p.Draft = &draft
	return p
}
