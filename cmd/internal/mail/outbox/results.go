package outbox

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

var (
	refusalBackOff = wait.BackOff{First: 15 * time.Second, Most: 2 * time.Hour}
	cutOffBackOff  = wait.BackOff{First: time.Second, Most: time.Hour}
	busyBackOff    = wait.BackOff{First: 30 * time.Second, Most: 15 * time.Minute}
)

// recordAttempts stores the results of letters that were tried, and returns those that failed.
func (o *Outbox) recordAttempts(attempts []attempt) (failed []planned, err error) {
	if o.Tried != nil {
		defer o.Tried()
	}
	var gone []store.Queued
	for _, a := range attempts {
		if a.err == nil {
			gone = append(gone, a.Queued)
		}
	}
	if err := o.recordAccepted(gone); err != nil {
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

// recordAccepted counts some letters as sent, and takes them out of the queue.
func (o *Outbox) recordAccepted(gone []store.Queued) error {
	if len(gone) == 0 {
		return nil
	}
	now := o.Now()
	wasStopped := o.stoppage != nil
	for _, q := range gone {
		o.logFor(q).Info("sent")
		o.ledger.spend(q.Sent(now))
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
			return tx.Delivery().PutStoppage(nil)
		}
		return nil
	}
	return o.record()
}

func (o *Outbox) recordSent(tx *store.Tx, q store.Queued, at time.Time) error {
	if err := tx.Sent().AddAndKeep(q, at); err != nil {
		return err
	}
	if err := o.Renderer.Dispatched(tx, q); err != nil {
		return err
	}
	if mark, err := tx.FailingAddresses().Get(q.To); err == nil && !mark.Bounced {
		if err := tx.FailingAddresses().Delete(q.To); err != nil {
			return err
		}
	}
	if q.Excused == "" && o.state.Block == nil {
		return nil
	}
	state, err := tx.Delivery().Diagnosis()
	if err != nil {
		return err
	}
	state.Fresh = true
	if state.Block != nil && !state.Block.Bounces {
		if err := endBlock(tx, &state, o.Now(), o.Log); err != nil {
			return err
		}
	}
	o.state = state
	return tx.Delivery().PutDiagnosis(state)
}

// record stores the results that are waiting. It must succeed before more is sent, or a full disk would send one
// letter over and over.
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

// recordFailure deals with a letter that did not go. It returns an error only if the whole outbox must stop.
func (o *Outbox) recordFailure(a attempt) error {
	if refusal, ok := errors.AsType[*mailer.Refusal](a.err); ok {
		return o.recordRefusal(a.Queued, refusal)
	}
	if errors.Is(a.err, mailer.ErrStale) {
		o.disconnect()
		return nil
	}
	// Exchange says that there are too many connections only once it has had the letter.
	if _, busy := errors.AsType[*mailer.BusyError](a.err); busy && o.connected() > 1 {
		o.Connections = o.connected() - 1
		o.disconnect()
		return nil
	}
	return o.recordCutOff(a.Queued, a.err)
}

// recordRefusal puts a letter off, and writes its refusal on its label for the next diagnosis.
func (o *Outbox) recordRefusal(q store.Queued, refusal *mailer.Refusal) error {
	if refusal.HungUp {
		o.disconnect()
	}
	now := o.Now().UTC()
	pattern := message.ReasonPattern(reason(refusal))
	repeat := q.Tries > 0 && q.ReasonPattern() == pattern
	if q.Stuck.IsZero() || q.Excused != "" && q.Excused != pattern {
		q.Stuck = now
		q.Excused = ""
	}
	q = o.failed(q, refusal.Fault, refusal.Cause, refusalBackOff)
	q.Failed = now
	q.AddressAtFault = false
	if q.Excused != "" {
		q.NotBefore = now.Add(time.Second) // The diagnosis sets when such letters are tried.
	}
	if refusal.Fault == message.Rejected {
		q.Rejections++
	}
	o.stoppage = nil
	o.failures = 0
	o.logFor(q).Warn("the server refused a letter", "fault", q.Fault, "error", withoutAddress(refusal.Cause, q))
	return o.updateDiagnosis(func(tx *store.Tx, state *store.Diagnosis) error {
		state.Fresh = true
		// Most letters that are put off once go at the second try, and need no probe.
		if q.Fault != message.Deferred || q.Tries > 1 || state.Block != nil {
			probed := repeat && (q.Fault != message.Deferred || q.Tries > 2)
			state.NoteFailure(q.Reason, probed || tx.FailingAddresses().FailsAlike(q.To, pattern), now)
		}
		if state.Block != nil {
			extendBlock(state.Block, now)
		}
		if err := tx.Delivery().PutStoppage(nil); err != nil || !tx.Outbox().Has(q) {
			return err
		}
		return tx.Outbox().Put(q)
	})
}

// recordCutOff deals with a connection that failed during a letter. The letter may be the cause, so others go first
// next time. If others still go after a day of this, its address is taken to be at fault.
func (o *Outbox) recordCutOff(q store.Queued, cause error) error {
	const mostTries = 24
	if _, busy := errors.AsType[*mailer.BusyError](cause); !busy && q.Tries > 0 {
		o.failures = 0
	}
	q = o.failed(q, message.Deferred, cause, cutOffBackOff)
	q.Failed = time.Time{} // A diagnosis can learn nothing from it.
	sent := o.ledger.all
	othersStillGo := len(sent) > 0 && sent[len(sent)-1].Sub(q.Since) >= giveUpAfter
	givenUp := q.Tries >= mostTries && q.Excused == "" && othersStillGo
	err := o.Store.Update(func(tx *store.Tx) error {
		if !tx.Outbox().Has(q) {
			return nil
		}
		if err := tx.Outbox().Put(q); err != nil || !givenUp {
			return err
		}
		if err := stopWaitingFor(tx, o.Renderer, q); err != nil {
			return err
		}
		return o.Renderer.Undeliverable(tx, store.Addressee{To: q.To, Game: q.Game}, q.Reason)
	})
	return errors.Join(cause, err) // The first decides the back-off, unless the second shows a full disk.
}

// failed returns a letter's label with one more failure, and the time of its next try.
func (o *Outbox) failed(q store.Queued, fault message.DeliveryFault, err error, pause wait.BackOff) store.Queued {
	q.Tries++
	q.Fault = fault
	q.Reason = reason(err)
	q.NotBefore = o.Now().Add(pause.After(q.Tries))
	return q
}

// reason is an error as it may be stored and shown.
func reason(err error) string {
	const most = 300
	text := []rune(strings.Join(strings.Fields(message.StripKeys(err.Error())), " "))
	return string(text[:min(len(text), most)])
}
