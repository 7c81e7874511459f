package outbox

import (
	"errors"
	"time"

	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// stoppageFor names what keeps the server from being used, and how soon to go back to it.
func stoppageFor(err error) (store.StoppageCause, wait.BackOff) {
	_, badLogin := errors.AsType[*mailer.LoginError](err)
	busy, isBusy := errors.AsType[*mailer.BusyError](err)
	switch {
	case badLogin:
		return store.LoginRefused, wait.Refused
	case isBusy && busy.AtLogin:
		return store.LoginThrottled, wait.Refused
	case isBusy:
		return store.ServerBusy, busyBackOff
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
	_ = o.Store.Update(func(tx *store.Tx) error { return tx.Delivery().PutStoppage(&s) }) // It is only for show.
	return pause
}
