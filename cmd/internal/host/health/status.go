package health

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/store"
)

// Status is a club at a glance. Its JSON form is a promise.
type Status struct {
	Running bool `json:"running"`
	// Healthy is true if the daemon is running, and has no Troubles.
	Healthy  bool      `json:"healthy"`
	Started  time.Time `json:"started,omitzero"`
	Reading  Flow      `json:"reading"`
	Sending  Flow      `json:"sending"`
	Backup   Flow      `json:"backup"`
	Outbox   Queue     `json:"outbox"`
	Budget   Spending  `json:"budget"`
	Overdue  Overdue   `json:"overdue"`
	Troubles []Failure `json:"troubles"`
	// BehindSince is when the oldest thing fell due that the moderator should have done by now.
	BehindSince time.Time `json:"behind_since,omitzero"`
	// DiskFree is nil if the system does not say.
	DiskFree *int64 `json:"disk_free_bytes,omitempty"`
	// Mailbox is nil if the server gives no quota.
	Mailbox *store.Quota `json:"mailbox,omitempty"`
}

// Flow is how one part has been going.
type Flow struct {
	LastSuccess  time.Time `json:"last_success,omitzero"`
	FailingSince time.Time `json:"failing_since,omitzero"`
	Reason       string    `json:"reason,omitempty"`
}

// Queue counts what has not been sent.
type Queue struct {
	Waiting int `json:"waiting"`
	// Oldest is when the first waiting letter was written.
	Oldest           time.Time `json:"oldest,omitzero"`
	Parked           int       `json:"parked"`
	FailingAddresses int       `json:"failing_addresses"`
}

// Spending is the budget and what has gone of it.
type Spending struct {
	outbox.Budget
	Sent int `json:"sent_in_24_hours"`
}

// Overdue counts the games that are past their deadline, and has the first few.
type Overdue struct {
	Count int        `json:"count"`
	Games []LateGame `json:"games"`
}

// LateGame does not say who is late, which in some games is a secret.
type LateGame struct {
	Name     string    `json:"name"`
	Deadline time.Time `json:"deadline"`
}

// Failure is something that is failing now.
type Failure struct {
	Part store.Part `json:"part"`
	// Kind and Name say what it fails for, if it fails for one thing at a time.
	Kind   store.TimerKind `json:"kind,omitempty"`
	Name   string          `json:"name,omitempty"`
	Since  time.Time       `json:"since"`
	Reason string          `json:"reason,omitempty"`
	// Alerted is true once a letter about the part has been written to the host.
	Alerted bool `json:"alerted"`
}

const mostLateGames = 20

func second(t time.Time) time.Time { return t.UTC().Truncate(time.Second) }

// Status writes nothing, and reads no game but the few that it names.
func (w *Watch) Status() (s Status, err error) {
	// A folder that cannot be read shows no backup, and making one reports why.
	made, _ := w.Backups.Made()
	now := w.now()
	err = w.Store.View(func(tx *store.Tx) error {
		if err := w.inspect(tx, func() { s = w.troubles() }); err != nil {
			return err
		}
		if err := w.addMail(tx, &s, now); err != nil {
			return err
		}
		s.Mailbox, err = tx.Mailboxes().Quota()
		if err != nil {
			return err
		}
		return w.addGames(tx, &s, now)
	})
	made = slices.DeleteFunc(made, func(t time.Time) bool { return t.After(now) })
	if len(made) > 0 {
		s.Backup.LastSuccess = made[len(made)-1]
	}
	if free, known := w.Room(); known {
		s.DiskFree = &free
	}
	return s, err
}

// Unfounded is the status of a club that has no database yet.
func Unfounded(budget outbox.Budget) Status {
	return Status{Budget: Spending{Budget: budget}, Overdue: Overdue{Games: []LateGame{}}, Troubles: []Failure{}}
}

func (w *Watch) troubles() Status {
	s := Unfounded(w.Budget)
	s.Running, s.Started, s.Reading.LastSuccess = !w.started.IsZero(), second(w.started), second(w.read)
	flows := map[store.Part]*Flow{store.PartReading: &s.Reading, store.PartSending: &s.Sending, store.PartBackup: &s.Backup}
	for _, t := range w.present() {
		s.Troubles = append(s.Troubles, Failure{t.Part, t.Kind, t.Name, second(t.Since), t.Reason, slices.Contains(w.state.Told, t.Part)})
		if flow := flows[t.Part]; flow != nil {
			flow.FailingSince = second(t.Since)
			flow.Reason = t.Reason
		}
	}
	s.Healthy = s.Running && len(s.Troubles) == 0
	return s
}

// present lists what is failing now, the gravest first.
func (w *Watch) present() (troubles []store.Failure) {
	for _, part := range store.Parts() {
		troubles = append(troubles, slices.DeleteFunc(w.of(part), mended)...)
	}
	return troubles
}

func mended(t store.Failure) bool { return !t.Mended.IsZero() }

func (w *Watch) addMail(tx *store.Tx, s *Status, now time.Time) error {
	pulse, errPulse := tx.Uptime().Heartbeat()
	sent, errSent := tx.Sent().LastTime()
	first, err := tx.OutboxTable().First()
	s.Reading.LastSuccess, s.Sending.LastSuccess = cmp.Or(s.Reading.LastSuccess, second(pulse)), second(sent)
	traffic := tx.OutboxTable().Traffic(now.Add(-clock.Day))
	s.Outbox = Queue{Waiting: traffic.Waiting, Parked: traffic.Parked, FailingAddresses: traffic.Failing}
	s.Budget.Sent = traffic.Sent
	if first != nil {
		s.Outbox.Oldest = second(first.Since)
	}
	return errors.Join(err, errPulse, errSent)
}

func (w *Watch) addGames(tx *store.Tx, s *Status, now time.Time) error {
	const slack = 5 * time.Minute
	switch alarm, err := tx.Timers().First(); {
	case err == nil && now.Sub(alarm.At) > w.Poll+slack:
		s.BehindSince = second(alarm.At)
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return err
	}
	names, count, err := tx.Games().Overdue(mostLateGames)
	if err != nil {
		return err
	}
	for _, name := range names {
		g, err := tx.Games().Get(name)
		if err != nil {
			return err
		}
		// An outage puts a deadline back without touching the game.
		if times, err := clock.Of(tx, g, now); err != nil {
			return err
		} else if times.Overdue(now) {
			s.Overdue.Games = append(s.Overdue.Games, LateGame{g.Name, times.Deadline})
		} else {
			count--
		}
	}
	s.Overdue.Count = count
	return nil
}

// headline names the failing parts and nothing else, so anyone may be shown it.
func headline(troubles []store.Failure) string {
	var parts []string
	for _, t := range troubles {
		parts = append(parts, string(t.Part))
	}
	if parts == nil {
		return "ok"
	}
	return "failing: " + strings.Join(slices.Compact(parts), ", ")
}
