package daemon

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// sender is a connection to the mail server.
type sender interface {
	Send(mailer.Outgoing) error
	Close()
}

// outbox sends queued letters. Each leaves the queue only when the server has
// accepted it, so a crash can repeat a letter, under its Message-ID, but not lose one.
type outbox struct {
	store   *store.Store
	connect func(context.Context) (sender, error)
	// dress makes a queued letter ready to send.
	dress func(store.Queued) mailer.Outgoing
	// serves is false of an address that must wait for another server.
	serves func(address string) bool
	now    func() time.Time
	log    *slog.Logger
}

func newOutbox(m *moderator.Moderator, account mailer.Account, serves func(string) bool) outbox {
	return outbox{m.Store, func(ctx context.Context) (sender, error) { return account.Connect(ctx) }, m.Dress, serves, time.Now, m.Log}
}

func (o outbox) run(ctx context.Context, news bell) {
	for failures := 0; ; {
		pause, err := o.flush(ctx)
		wake := news
		if failures++; err == nil {
			failures = 0
		} else if ctx.Err() == nil {
			// New letters would only meet the same failure.
			pause, wake = backOff(time.Second, 15*time.Minute, failures-1), nil
			o.log.Warn("cannot send mail; the letters are kept", "error", err, "retry_in", pause)
		}
		if !sleep(ctx, wake, pause) {
			return
		}
	}
}

// flush sends what is due, and returns how long it is until more will be.
func (o outbox) flush(ctx context.Context) (time.Duration, error) {
	var queue []store.Queued
	if err := o.store.View(func(tx *store.Tx) (err error) { queue, err = tx.Outbox(); return err }); err != nil {
		return 0, err
	}
	var s sender
	next := time.Hour
	// A letter never overtakes an earlier one to the same address, so a player's
	// newest letter always has the newest key.
	held := map[string]bool{}
	for _, q := range queue {
		to := strings.ToLower(q.Letter.To)
		if held[to] || !o.serves(to) || ctx.Err() != nil {
			continue
		}
		if !q.NotBefore.After(o.now()) {
			var err error
			if s == nil {
				if s, err = o.connect(ctx); err != nil {
					return 0, err
				}
				defer s.Close()
			}
			if err := o.send(s, &q); err != nil {
				return 0, err
			}
		}
		if wait := q.NotBefore.Sub(o.now()); wait > 0 {
			held[to], next = true, min(next, wait)
		}
	}
	return next, nil
}

// send records a letter's fate. If it is to be tried again, NotBefore says when.
func (o outbox) send(s sender, q *store.Queued) error {
	err := s.Send(o.dress(*q))
	if err == nil {
		o.log.Info("sent", "to", q.Letter.To, "id", q.ID)
		return o.store.Update(func(tx *store.Tx) error { return tx.Dequeue(*q) })
	}
	refusal, ok := errors.AsType[*mailer.Refusal](err)
	if !ok {
		return err
	}
	q.Refusals, q.Reason = q.Refusals+1, mailer.StripKeys(refusal.Error())
	if refusal.Final {
		o.log.Error("the server says that this address does not exist; the letter is kept, unsent", "to", q.Letter.To, "id", q.ID, "error", err)
		return o.store.Update(func(tx *store.Tx) error { return tx.Park(*q) })
	}
	q.NotBefore = o.now().Add(backOff(time.Minute, 4*time.Hour, q.Refusals-1))
	o.log.Warn("the server refused a letter for now", "to", q.Letter.To, "id", q.ID, "error", err, "retry_at", q.NotBefore)
	return o.store.Update(func(tx *store.Tx) error { return tx.Requeue(*q) })
}
