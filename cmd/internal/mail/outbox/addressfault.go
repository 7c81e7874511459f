package outbox

import (
	"errors"
	"strings"
	"time"

	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// bouncePauses are those before a letter goes again, if only its own address has had its kind of bounce.
var bouncePauses = [store.MaxBounces - 1]time.Duration{time.Hour, 5 * time.Hour, day}

// handleBadAddress deals with a letter whose address is said not to exist, or is known to fail. One that may yet go
// is left to its retries.
func (d *diagnosis) handleBadAddress(q store.Queued) error {
	switch {
	case q.Fault == message.Rejected && q.Rejections < mostRejections:
		return nil
	case q.Fault == message.Deferred && q.Failed.Sub(q.Stuck) < giveUpAfter && !d.tx.FailingAddresses().IsProven(q.To):
		return nil
	}
	return d.faultAddress(q)
}

// handleIsolated deals with a failure that only one address has had. A refusal by the server keeps the letter's clock
// waiting. A bounce does not, since its reader could have forged it.
func (d *diagnosis) handleIsolated(q store.Queued) error {
	givenUp, err := d.failedTooLong(q, q.Failed, giveUpAfter, "")
	if err != nil {
		return err
	}
	switch {
	case q.Fault == message.Bounced && (q.Bounces >= store.MaxBounces || q.Rank == store.Courtesy):
		return d.faultAddress(q)
	case q.Fault == message.Bounced:
		return d.tryParkedAt(q, q.Failed.Add(bouncePauses[q.Bounces-1]))
	case givenUp:
		return d.faultAddress(q)
	case q.Fault == message.Rejected && q.Rejections >= mostRejections:
		// It must not hold up the letters behind it.
		if d.tx.Outbox().Has(q) {
			if err := d.park(q); err != nil {
				return err
			}
			if err := d.mark(q); err != nil {
				return err
			}
		}
		return d.tryParkedAt(q, q.Failed.Add(parkedPause))
	case q.Fault == message.Deferred && q.Failed.Sub(q.Stuck) >= giveUpAfter:
		return d.mark(q)
	}
	return nil
}

// tryParkedAt puts a parked letter back in the queue once a time has come.
func (d *diagnosis) tryParkedAt(q store.Queued, at time.Time) error {
	if at.After(d.now) {
		d.runAgainAt(at)
		return nil
	}
	q.Failed = time.Time{}
	q.NotBefore = time.Time{}
	return d.tx.Outbox().Unpark(q)
}

// faultAddress puts a letter's failure down to its address. The address is marked, no clock waits for it any longer,
// and the letter is parked unless the server has only put it off.
func (d *diagnosis) faultAddress(q store.Queued) error {
	wasAccountsFault := q.Excused != ""
	q.AddressAtFault = true
	q.Excused = ""
	keep := d.tx.Outbox().Put
	permanent := q.Fault == message.BadRecipient || q.Fault == message.Rejected || q.Fault == message.Bounced
	if permanent || !d.tx.Outbox().Has(q) {
		keep = d.park
	}
	if err := keep(q); err != nil {
		return err
	}
	if err := stopWaitingFor(d.tx, d.renderer, q); err != nil {
		return err
	}
	// A bounce has marked its address already, and the player may have written since.
	if q.Fault != message.Bounced || wasAccountsFault {
		if err := d.mark(q); err != nil {
			return err
		}
	}
	if namesMailbox(q) {
		return nil
	}
	return d.tx.FailingAddresses().MarkProven(q.To, q.Fault == message.Bounced)
}

func (d *diagnosis) park(q store.Queued) error {
	if d.tx.Outbox().Has(q) {
		cause := withoutAddress(errors.New(q.Reason), q)
		d.log.Error("the server will not take a letter, which is kept unsent", "id", q.ID, "fault", q.Fault, "error", cause)
	}
	q.NotBefore = time.Time{}
	return d.tx.Outbox().Park(q)
}

// mark records that a letter's address is failing. It leaves alone a mark that says the same, so that the master
// hears only of new failures.
func (d *diagnosis) mark(q store.Queued) error {
	if d.tx.FailingAddresses().FailsAlike(q.To, q.ReasonPattern()) && (q.Fault == message.Bounced || q.Tries > 1) {
		return nil
	}
	return d.renderer.Undeliverable(d.tx, store.Addressee{To: q.To, Game: q.Game}, q.Reason)
}

// stopWaitingFor starts the clocks that wait for a letter, or for those that are stuck behind it.
func stopWaitingFor(tx *store.Tx, renderer Renderer, q store.Queued) error {
	if !tx.Outbox().Has(q) {
		return renderer.Dispatched(tx, q)
	}
	queue, err := tx.Outbox().All()
	if err != nil {
		return err
	}
	for _, behind := range queue {
		if !strings.EqualFold(behind.To, q.To) {
			continue
		}
		if err := renderer.Dispatched(tx, behind); err != nil {
			return err
		}
	}
	return nil
}
