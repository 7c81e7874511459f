package moderator

import (
	"errors"
	"fmt"
	"time"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/store"
)

// pulseEvery is how often it is written down that mail is being read. After a crash, up to this much more is taken for an outage.
const pulseEvery = 5 * time.Minute

// Reconnected records any time for which the mailbox has gone unread, so that no deadline counts it.
func (m *Moderator) Reconnected() error { return m.pulse(false) }

func (m *Moderator) pulse(reading bool) error {
	m.mu.Lock()
	alive := m.alive
	m.mu.Unlock()
	var stored time.Time
	if err := m.Store.View(func(tx *store.Tx) (err error) { stored, err = tx.Pulse(); return err }); err != nil {
		return err
	}
	// UTC also drops the monotonic reading, which stands still while a machine sleeps.
	now := m.Now().UTC()
	usual := m.Poll + pulseEvery
	if alive.IsZero() {
		alive = stored
		usual = time.Minute
	}
	outage := !alive.IsZero() && now.Sub(alive) > usual
	if outage || reading && now.Sub(stored) >= pulseEvery {
		err := m.Store.Update(func(tx *store.Tx) (err error) {
			if outage {
				err = tx.AddOutage(store.Span{From: alive, To: now})
			}
			return errors.Join(err, tx.PutPulse(now))
		})
		if err != nil {
			return err
		}
	}
	if outage {
		m.Log.Info("mail went unread for a time, so deadlines are put back", "by", now.Sub(alive).Round(time.Second))
	}
	if outage || reading {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.alive = now
	}
	return nil
}

// Drained is told that every letter which came before some time has been dealt
// with, and does all that was due by then. Nothing else enforces a deadline.
func (m *Moderator) Drained(read time.Time) error {
	if err := m.pulse(true); err != nil {
		return err
	}
	rung := map[store.Timer]int{}
	for {
		var alarm store.Timer
		var edition store.Timer
		err := m.Store.View(func(tx *store.Tx) (err error) {
			edition, err = tx.Timer(store.NewsletterTimer, "")
			if err == nil {
				alarm, err = tx.FirstTimer()
			}
			return err
		})
		switch {
		case err != nil && !errors.Is(err, store.ErrNotFound):
			return err
		case m.Newsletter > 0 && (edition.At.IsZero() || edition.At.After(m.Now().Add(m.Newsletter))):
			err = m.update(func(tx *store.Tx) error { return m.convene(tx).meeting.WindEdition() })
		case alarm.At.IsZero() || alarm.At.After(read):
			return nil
		default:
			subject := store.Timer{Kind: alarm.Kind, Name: alarm.Name}
			rung[subject]++
			err = m.attend(alarm, read, rung[subject])
		}
		if err != nil {
			return err
		}
	}
}

// attend does one errand, as an event of its own. One that fails is put off, and holds up no other.
func (m *Moderator) attend(alarm store.Timer, read time.Time, rung int) error {
	const mostRings, patience, retry = 20, 10 * time.Minute, time.Hour
	err := fmt.Errorf("it has come up %d times running", rung)
	if rung <= mostRings {
		err = m.update(func(tx *store.Tx) error {
			s := m.convene(tx)
			if err := errors.Join(tx.ClearTimer(alarm), s.meeting.Attend(alarm, read)); err != nil {
				return err
			}
			return s.adjourn()
		})
	}
	if err == nil && alarm.Kind == store.ErasureTimer {
		err = m.Store.Scrub()
	}
	again := alarm
	again.At = m.Now().Add(patience)
	switch {
	case err == nil || errors.Is(err, store.ErrUnavailable):
		return err
	case !errors.Is(err, store.ErrBusy):
		again.At = m.Now().Add(retry)
		m.Log.Error("something that is due cannot be done", "errand", alarm.Kind, "name", alarm.Name, "error", err, "retry_in", retry)
		if m.OnFailure != nil {
			m.OnFailure(store.FailureKey{Part: store.PartSchedule, Kind: alarm.Kind, Name: alarm.Name}, again.At)
		}
	}
	return m.update(func(tx *store.Tx) error { return errors.Join(tx.ClearTimer(alarm), tx.SetTimer(again)) })
}

// Dispatched starts any clock that was waiting for a letter which has gone, or never can.
func (m *Moderator) Dispatched(tx *store.Tx, q store.Queued) error {
	if q.Summons == nil {
		return nil
	}
	if q.Summons.Slip != "" {
		slips, err := tx.Confirmations(q.To)
		for _, slip := range slips {
			if slip.Code == q.Summons.Slip && slip.Sent.IsZero() {
				slip.Sent = m.Now().UTC()
				err = errors.Join(err, tx.PutConfirmation(slip))
			}
		}
		return errors.Join(err, tx.LogRows(m.Now()))
	}
	g, err := tx.Game(q.Game)
	if err != nil || !clock.Sent(&g, *q.Summons, m.Now()) {
		return err
	}
	_, err = clock.Schedule(tx, g, m.Now())
	return errors.Join(err, tx.PutGame(g))
}

// Recalled undoes Dispatched for a letter that the account has failed to deliver. Any clock that
// called for it stands still from when it was lost. It returns the letter's new Summons.
func (m *Moderator) Recalled(tx *store.Tx, q store.Queued) (*store.ClockTrigger, error) {
	if q.Summons == nil {
		return nil, nil
	}
	if q.Summons.Slip != "" {
		return q.Summons, m.recallSlip(tx, q)
	}
	g, err := tx.Game(q.Game)
	if err != nil {
		return q.Summons, ignoreNotFound(err)
	}
	summons := *q.Summons
	if !clock.Needs(g, summons, q.Stuck) {
		return q.Summons, nil
	}
	if tx.HasMessage(q) {
		summons = clock.Lost(&g, summons, q.Stuck)
	} else {
		// An erasure has left only its label, so a new report takes its place.
		g.Clock.Delays = append(g.Clock.Delays, store.Span{From: q.Stuck, To: m.Now().UTC()})
		g.Seat(summons.Role).Owed = true
	}
	if _, err := clock.Schedule(tx, g, m.Now()); err != nil {
		return nil, err
	}
	return &summons, tx.PutGame(g)
}

func (m *Moderator) recallSlip(tx *store.Tx, q store.Queued) error {
	slips, err := tx.Confirmations(q.To)
	if err != nil || !tx.HasMessage(q) {
		return err
	}
	for _, slip := range slips {
		if slip.Code != q.Summons.Slip || slip.Sent.IsZero() {
			continue
		}
		slip.Sent = time.Time{}
		if err := tx.PutConfirmation(slip); err != nil {
			return err
		}
	}
	return tx.LogRows(m.Now())
}
