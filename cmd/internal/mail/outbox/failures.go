package outbox

import (
	"errors"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/host/wait"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

var (
	afterRefusal = wait.BackOff{First: 15 * time.Second, Most: 2 * time.Hour}
	afterCut     = wait.BackOff{First: time.Second, Most: time.Hour}
	afterBusy    = wait.BackOff{First: 30 * time.Second, Most: 15 * time.Minute}
)

// reason is an error as it may be stored and shown.
func reason(err error) string {
	const most = 300
	text := []rune(strings.Join(strings.Fields(mailer.StripKeys(err.Error())), " "))
	return string(text[:min(len(text), most)])
}

// failed notes one more failure on a letter's label.
func (o *Outbox) failed(q store.Queued, fault mailer.Fault, err error, pause wait.BackOff) store.Queued {
	q.Tries++
	q.Fault = fault
	q.Reason = reason(err)
	q.NotBefore = o.Now().Add(pause.After(q.Tries))
	return q
}

// refused puts a letter off, and leaves its refusal as evidence for the inquiry.
func (o *Outbox) refused(q store.Queued, refusal *mailer.Refusal) error {
	if refusal.HungUp {
		o.hangUp()
	}
	now := o.Now().UTC()
	likeness := mailer.Likeness(reason(refusal))
	repeat := q.Tries > 0 && q.Likeness() == likeness
	if q.Stuck.IsZero() || q.Excused != "" && q.Excused != likeness {
		q.Stuck = now
		q.Excused = ""
	}
	q = o.failed(q, refusal.Fault, refusal.Cause, afterRefusal)
	q.Failed = now
	q.Convicted = false
	if q.Excused != "" {
		q.NotBefore = now.Add(time.Second) // The inquiry sets when such letters are tried.
	}
	if refusal.Fault == mailer.Rejected {
		q.Rejections++
	}
	o.stoppage = nil
	o.failures = 0
	o.logFor(q).Warn("the server refused a letter", "fault", q.Fault, "error", unnamed(refusal.Cause, q))
	return o.amend(func(tx *store.Tx, i *store.Inquiry) error {
		i.Fresh = true
		// Most letters that are put off once go at the second try, and need no probe.
		if q.Fault != mailer.Deferred || q.Tries > 1 || i.Block != nil {
			probed := repeat && (q.Fault != mailer.Deferred || q.Tries > 2)
			i.NoteFailure(q.Reason, probed || tx.FailingAlike(q.To, likeness), now)
		}
		if i.Block != nil {
			prolong(i.Block, now)
		}
		if err := tx.PutStoppage(nil); err != nil || !tx.Waiting(q) {
			return err
		}
		return tx.Requeue(q)
	})
}

// cutOff deals with a connection that failed during a letter. The letter may be the cause, so others
// go first next time. Its address is taken to be, if others still go after a day of it.
func (o *Outbox) cutOff(q store.Queued, cause error) error {
	const mostTries = 24
	if _, busy := errors.AsType[*mailer.BusyError](cause); !busy && q.Tries > 0 {
		o.failures = 0
	}
	q = o.failed(q, mailer.Deferred, cause, afterCut)
	q.Failed = time.Time{} // It is no evidence of anything.
	sent := o.spent.all
	hopeless := q.Tries >= mostTries && len(sent) > 0 && q.Excused == "" && sent[len(sent)-1].Sub(q.Since) >= patience
	err := o.Store.Update(func(tx *store.Tx) error {
		if !tx.Waiting(q) {
			return nil
		}
		if err := tx.Requeue(q); err != nil || !hopeless {
			return err
		}
		if err := o.stopWaitingFor(tx, q); err != nil {
			return err
		}
		return o.Renderer.Undeliverable(tx, store.Addressee{To: q.To, Game: q.Game}, q.Reason)
	})
	return errors.Join(cause, err)
}

// stoppageFor names what keeps the server from being used, and how soon to go back to it.
func stoppageFor(err error) (store.Cause, wait.BackOff) {
	_, badLogin := errors.AsType[*mailer.LoginError](err)
	busy, isBusy := errors.AsType[*mailer.BusyError](err)
	switch {
	case badLogin:
		return store.LoginRefused, wait.Refused
	case isBusy && busy.AtLogin:
		return store.LoginThrottled, wait.Refused
	case isBusy:
		return store.ServerBusy, afterBusy
	}
	return store.Unreachable, wait.Unreachable
}

// stop records why nothing can be sent, and returns how long to leave it.
func (o *Outbox) stop(err error) time.Duration {
	cause, backOff := stoppageFor(err)
	s := store.Stoppage{Cause: cause, Reason: reason(err), Since: o.Now()}
	if o.stoppage != nil && o.stoppage.Cause == s.Cause {
		s.Since = o.stoppage.Since
	} else {
		o.failures = 0
	}
	o.failures++
	pause := backOff.After(o.failures)
	s.Until = o.Now().Add(pause)
	o.stoppage = &s
	if errors.Is(err, store.ErrUnavailable) {
		o.Log.Error("no mail is sent until the database can be written", "error", err, "retry_in", pause)
		return pause
	}
	o.Log.Warn("cannot send mail; the letters are kept", "cause", s.Cause, "error", err, "retry_in", pause)
	_ = o.Store.Update(func(tx *store.Tx) error { return tx.PutStoppage(&s) }) // It is only for show.
	return pause
}
