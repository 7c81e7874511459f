package health

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/system/shell"
	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Alerts say whom a club tells of its failures, and how soon.
type Alerts struct {
	// To is empty if nobody is.
	To string
	// After is how long a part must have been failing.
	After time.Duration
}

// settle is how long a part must work again to count as mended.
func (a Alerts) settle() time.Duration { return a.After / 6 }

// interval is the time between reviews.
func (a Alerts) interval() time.Duration { return min(time.Minute, max(time.Second, a.settle())) }

// Alerter is the one loop that records a daemon's failures, and tells the host of them.
type Alerter struct {
	Watch *Watch
	Alerts
	// Club, From and Zone are the club's name, address and time zone.
	Club, From string
	Zone       *time.Location
	Pages      *templates.Set
	// Commands names the club in the commands that letters advise.
	Commands shell.Commands
	// Queued is called when a letter has been put in the outbox.
	Queued func()
	// Send goes round the outbox, for when the database cannot be written or the account is blocked.
	Send func(context.Context, message.Outgoing) error
	// Show is given one line whenever the failing parts change.
	Show func(string)
	Log  *slog.Logger

	// saved is what the database has, once that is known.
	saved *store.Health
	shown string
	// nextSend puts off Send after a failure, since providers lock an account whose login fails too often.
	nextSend time.Time
}

const (
	// mostLettersADay bounds the mail from something that keeps failing and mending.
	mostLettersADay = 6
	sendRetry       = 15 * time.Minute
	blockedRetry    = 6 * time.Hour
)

// alerterWrite stands for the Alerter's own use of the database.
var alerterWrite = store.FailureKey{Part: store.PartDisk}

// Run reviews the club's health until the context ends.
func (a *Alerter) Run(ctx context.Context) {
	for {
		a.Review(ctx)
		// The second's rest makes one review of a burst of changes.
		if !wait.For(ctx, time.Second, nil) || !wait.For(ctx, a.interval(), a.Watch.changed) {
			break
		}
	}
	_ = a.save(a.snapshot(), nil) // What is lost is found again after the next start.
}

// Review looks at the club, and writes to the database and the host only if something has changed.
func (a *Alerter) Review(ctx context.Context) {
	w := a.Watch
	var news alert
	err := w.Store.View(func(tx *store.Tx) error {
		if a.saved == nil {
			saved, err := tx.Health()
			if err != nil {
				return err
			}
			a.saved = &saved
		}
		return w.inspect(tx, func() {
			a.markLasting()
			news = a.gather()
		})
	})
	if err == nil {
		a.show()
		err = a.publish(ctx, news)
	}
	if err != nil && ctx.Err() == nil {
		a.Log.Error("cannot record or tell of the club's health", "error", err)
	}
}

func (a *Alerter) show() {
	a.Watch.mu.Lock()
	line := headline(a.Watch.present())
	a.Watch.mu.Unlock()
	if line != a.shown {
		a.shown = line
		a.Show(line)
	}
}

// markLasting marks the failures that have gone on too long.
func (a *Alerter) markLasting() {
	w := a.Watch
	now := w.now()
	for i := range w.state.Failures {
		f := &w.state.Failures[i]
		// A restart may have mended it, so it must have been tried since.
		tried := w.seen[f.FailureKey] || !isReported(f.Part) && now.Sub(w.started) >= a.interval()
		tooLong := tried && now.Sub(f.Since) >= a.After
		if tooLong && !f.Lasting && worthALetter(f.Part) {
			f.Lasting = true
			a.Log.Error("something has been failing for a long time", "part", f.Part, "name", f.Name, "since", f.Since, "reason", f.Reason)
		}
	}
}

// worthALetter is false of the budget, which a letter would only wait for and add to,
// and of delivery, since a game's master is told of each failing address already.
func worthALetter(part store.Part) bool {
	return part != store.PartBudget && part != store.PartDelivery
}

// isReported is true of the parts whose loops report each try, and false of those that the Watch checks for itself.
func isReported(part store.Part) bool {
	return !slices.Contains([]store.Part{store.PartDisk, store.PartSending, store.PartOrders, store.PartSchedule}, part) &&
		!slices.Contains(stallParts, part)
}

// publish records the failures, and tells the host any news. The letter is queued in the transaction
// that notes it as told, so a crash neither loses nor repeats it.
func (a *Alerter) publish(ctx context.Context, news alert) error {
	state := a.snapshot()
	if news.empty() {
		return a.save(state, nil)
	}
	var letter *message.Outgoing
	if a.To != "" {
		news.Commands = a.advice(news.Failing)
		page, err := a.Pages.Write(templates.Letter{Club: a.Club, Health: &news.Health})
		if err != nil {
			return fmt.Errorf("writing to the host: %w", err)
		}
		letter = &message.Outgoing{To: a.To, Subject: page.Subject, Text: page.Text}
		letter.Stamp(a.From, a.Watch.now())
		if news.direct {
			return a.sendDirectly(ctx, *letter, news, state)
		}
		defer a.Queued()
	}
	a.markTold(&state, news)
	if err := a.save(state, letter); err != nil {
		return err
	}
	a.recordTold(news)
	return nil
}

// sendDirectly goes round the outbox. If the letter does not go, the state is saved with the host still untold.
func (a *Alerter) sendDirectly(ctx context.Context, letter message.Outgoing, news alert, state store.Health) error {
	err := a.Send(ctx, letter)
	switch {
	case err == nil:
		a.recordTold(news)
		return a.save(a.snapshot(), nil)
	case news.blocked:
		// A refusal was to be expected, and is no new failure.
		a.nextSend = a.Watch.now().Add(blockedRetry)
		return a.save(state, nil)
	}
	a.nextSend = a.Watch.now().Add(sendRetry)
	return errors.Join(err, a.save(state, nil))
}

// recordTold notes in the Watch that the host has been told.
func (a *Alerter) recordTold(news alert) {
	for _, f := range news.Mended {
		a.Log.Info("something that had been failing has mended", "part", f.Part, "since", f.Until)
	}
	a.Watch.mu.Lock()
	defer a.Watch.mu.Unlock()
	a.markTold(&a.Watch.state, news)
}

// markTold changes a record to show that the host has been told.
func (a *Alerter) markTold(h *store.Health, news alert) {
	for _, f := range news.Failing {
		h.Told = append(h.Told, store.Part(f.Part))
	}
	for _, over := range news.Mended {
		h.Told = slices.DeleteFunc(h.Told, func(p store.Part) bool { return string(p) == over.Part })
		h.Failures = slices.DeleteFunc(h.Failures, func(f store.Failure) bool { return string(f.Part) == over.Part && mended(f) })
	}
	if a.To != "" {
		h.Letters = append(h.Letters[max(0, len(h.Letters)+1-mostLettersADay):], a.Watch.now().Truncate(time.Minute))
	}
}

func (a *Alerter) snapshot() store.Health {
	a.Watch.mu.Lock()
	defer a.Watch.mu.Unlock()
	h := a.Watch.state
	return store.Health{Failures: slices.Clone(h.Failures), Told: slices.Clone(h.Told), Letters: slices.Clone(h.Letters)}
}

// sameFailure ignores reasons, which can differ at every try.
func sameFailure(x, y store.Failure) bool {
	sameTimes := x.Since.Equal(y.Since) && x.Mark.Equal(y.Mark) && x.Mended.Equal(y.Mended)
	return sameTimes && x.FailureKey == y.FailureKey && x.Lasting == y.Lasting
}

// isSaved reports whether the database has a state already.
func (a *Alerter) isSaved(h store.Health) bool {
	return a.saved != nil && slices.Equal(h.Told, a.saved.Told) && slices.EqualFunc(h.Failures, a.saved.Failures, sameFailure)
}

// save stores a state, and queues a letter with it if there is one. It writes nothing if nothing has changed.
func (a *Alerter) save(h store.Health, letter *message.Outgoing) (err error) {
	w := a.Watch
	w.mu.Lock()
	retrying := w.unwritable[alerterWrite]
	w.mu.Unlock()
	if letter == nil && !retrying && a.isSaved(h) {
		return nil
	}
	err = w.Store.Update(func(tx *store.Tx) error {
		if err := tx.PutHealth(h); err != nil {
			return err
		}
		if letter == nil {
			return nil
		}
		return tx.Outbox().Enqueue(store.QueuedMessage{Letter: *letter}, "", store.Report, nil)
	})
	w.mu.Lock()
	defer w.mu.Unlock()
	if err != nil {
		w.unwritable[alerterWrite] = true
		return err
	}
	delete(w.unwritable, alerterWrite)
	a.saved = &h
	return nil
}
