package moderator

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/cmd/internal/club/standings"
	"github.com/induna/induna/store"
)

const (
	// mostRuns is how often one timer may come due in one pass, beyond which it is taken to be stuck.
	mostRuns = 20
	// retryFailed is how soon a timer whose work failed is tried again.
	retryFailed = time.Hour
)

// Drained is told that every letter which came before some time has been dealt with, and does all that was due
// by then. Nothing else enforces a deadline, so no player is ever found late while their orders are in the inbox.
func (m *Moderator) Drained(read time.Time) error {
	if err := m.noteRead(); err != nil {
		return err
	}
	runs := map[store.Timer]int{}
	for {
		if err := m.scheduleNewsletter(); err != nil {
			return err
		}
		var timer store.Timer
		err := m.Store.View(func(tx *store.Tx) (err error) {
			timer, err = tx.Timers().First()
			return err
		})
		if errors.Is(err, store.ErrNotFound) || err == nil && timer.At.After(read) {
			return m.AdvanceTournaments()
		}
		if err != nil {
			return err
		}
		subject := store.Timer{Kind: timer.Kind, Name: timer.Name}
		runs[subject]++
		err = fmt.Errorf("it has come up %d times running", runs[subject])
		if runs[subject] <= mostRuns {
			err = m.runTimer(timer, read)
		}
		if err == nil {
			continue
		}
		if err := m.putOff(timer, err); err != nil {
			return err
		}
	}
}

// AdvanceTournaments starts the rounds that can begin, and ends the tournaments that are over, each as an event of its own.
// That finds nobody late, so it need not wait for the inbox to be read.
func (m *Moderator) AdvanceTournaments() error {
	for range mostRuns {
		var timers []store.Timer
		err := m.Store.View(func(tx *store.Tx) (err error) {
			timers, err = tx.Timers().OfKind(store.RoundTimer)
			return err
		})
		timers = slices.DeleteFunc(timers, func(timer store.Timer) bool { return timer.At.After(m.Now()) })
		if err != nil || len(timers) == 0 {
			return err
		}
		for _, timer := range timers {
			if failure := m.runTimer(timer, time.Time{}); failure != nil {
				err = m.putOff(timer, failure)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// scheduleNewsletter sees that the next one is due no later than the club's settings say.
func (m *Moderator) scheduleNewsletter() error {
	if m.Newsletter == 0 {
		return nil
	}
	var timer store.Timer
	err := m.Store.View(func(tx *store.Tx) (err error) {
		timer, err = tx.Timers().Get(store.NewsletterTimer, "")
		return err
	})
	if err != nil {
		return err
	}
	if !timer.At.IsZero() && !timer.At.After(m.Now().Add(m.Newsletter)) {
		return nil
	}
	return m.Update(func(t *Tx) error { return standings.ScheduleIssue(t.Club) })
}

// runTimer does what one calls for, as an event of its own.
func (m *Moderator) runTimer(timer store.Timer, read time.Time) error {
	return m.Update(func(t *Tx) error {
		if err := t.Store.Timers().Clear(timer); err != nil {
			return err
		}
		return club.RunTimer(t.Club, timer, read)
	})
}

// putOff sets a timer whose work has failed for later, so that it holds up no other.
func (m *Moderator) putOff(timer store.Timer, cause error) error {
	if errors.Is(cause, store.ErrUnavailable) {
		return cause
	}
	again := timer
	again.At = m.Now().Add(retryFailed)
	m.Log.Error("something that is due cannot be done", "errand", timer.Kind, "name", timer.Name, "error", cause, "retry_in", retryFailed)
	m.reportFailure(store.FailureKey{Part: store.PartSchedule, Kind: timer.Kind, Name: timer.Name}, again.At)
	return m.UpdateStore(func(tx *store.Tx) error {
		if err := tx.Timers().Clear(timer); err != nil {
			return err
		}
		return tx.Timers().Set(again)
	})
}
