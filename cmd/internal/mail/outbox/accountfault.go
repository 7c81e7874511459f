package outbox

import (
	"strings"
	"time"

	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// faultAccount puts a letter's failure down to the account. The letter waits to go again, and its game's clock waits
// for it.
func (d *diagnosis) faultAccount(q store.Queued, pattern string) error {
	if q.Excused != pattern || !d.tx.Outbox().Has(q) {
		trigger, err := d.renderer.Recalled(d.tx, q)
		if err != nil {
			return err
		}
		q.Trigger = trigger
		d.toUnmark[pattern] = append(d.toUnmark[pattern], q.To)
	}
	q.Excused = pattern
	q.AddressAtFault = false
	return d.tx.Outbox().Unpark(q)
}

// retryShared puts down to the account some letters that fail alike although the probe did not, as when a
// provider bars only mail to the outside. One of them goes ahead as a trial, and the rest follow unless it fails.
func (d *diagnosis) retryShared(pattern string, letters []store.Queued) error {
	began := letters[0].Stuck
	last := letters[0]
	for _, q := range letters {
		began = earliest(began, q.Stuck)
		if q.Failed.After(last.Failed) {
			last = q
		}
	}
	trialAt, restAt := d.retryTimes(last, began)
	trialID := trialLetter(letters).ID
	retrying := false
	for _, q := range letters {
		givenUp, err := d.failedTooLong(q, last.Failed, giveUpSharedAfter, d.host)
		if err != nil {
			return err
		}
		due := restAt
		if q.ID == trialID {
			due = trialAt
		}
		switch {
		case givenUp:
			err = d.faultAddress(q)
		case q.Excused != pattern || !d.tx.Outbox().Has(q) || due.After(q.NotBefore):
			q.NotBefore = due
			err = d.faultAccount(q, pattern)
		}
		if err != nil {
			return err
		}
		retrying = retrying || !givenUp
	}
	if !retrying {
		return nil
	}
	return d.showPartial(last, began, trialAt)
}

// trialLetter picks the letter that goes ahead. The addresses take turns, each with its oldest letter.
func trialLetter(letters []store.Queued) store.Queued {
	trial := letters[0]
	seen := map[string]bool{}
	for _, q := range letters {
		to := strings.ToLower(q.To)
		if !seen[to] && q.Failed.Before(trial.Failed) {
			trial = q
		}
		seen[to] = true
	}
	return trial
}

// retryTimes returns when the trial and the other letters go. The longer they have been failing, the longer they wait.
func (d *diagnosis) retryTimes(last store.Queued, began time.Time) (trial, rest time.Time) {
	age := last.Failed.Sub(began)
	if last.Fault == message.Bounced {
		// A letter that bounces has been paid for from the budget, so these trials are rarer.
		trial = last.Failed.Add(min(max(3*age, 30*time.Second), 4*time.Hour))
		return trial, trial.Add(bounceWindow(*d.state))
	}
	trial = last.Failed.Add(min(max(age, refusalBackOff.First), time.Hour))
	return trial, trial.Add(time.Second)
}

// showPartial records for the host that some of the account's mail is not going, unless the letters may only be
// greylisted.
func (d *diagnosis) showPartial(last store.Queued, first, trial time.Time) error {
	sent, err := d.tx.Sent().LastTime()
	if err != nil {
		return err
	}
	mayBeGreylisted := last.Fault == message.Deferred && last.Failed.Sub(first) < time.Hour && !sent.Before(first)
	if mayBeGreylisted {
		return nil
	}
	if shown := d.state.Partial; shown == nil || first.Before(shown.Since) {
		words := message.WithoutAddresses(last.Reason)
		d.state.Partial = &store.Stoppage{Cause: causeOf(words), Reason: words, Since: first, Until: trial, Partial: true}
	}
	return nil
}
