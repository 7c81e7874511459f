package health

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/store"
)

// Status is a summary of a club's health. Hosts' scripts read its JSON form, which must not change.
type Status struct {
	Running bool `json:"running"`
	// Healthy is true if the daemon is running, and has no Failures.
	Healthy  bool      `json:"healthy"`
	Started  time.Time `json:"started,omitzero"`
	Reading  Flow      `json:"reading"`
	Sending  Flow      `json:"sending"`
	Backup   Flow      `json:"backup"`
	Outbox   Queue     `json:"outbox"`
	Budget   Spending  `json:"budget"`
	Overdue  Overdue   `json:"overdue"`
	Failures []Failure `json:"troubles"`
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

func toSecond(t time.Time) time.Time { return t.UTC().Truncate(time.Second) }

// Status describes the club. It writes nothing, and reads no game but the few that it names.
func (w *Watch) Status() (s Status, err error) {
	// A folder that cannot be read shows no backup, and making one reports why.
	made, _ := w.Backups.Made()
	now := w.now()
	err = w.Store.View(func(tx *store.Tx) error {
		if err := w.inspect(tx, func() { s = w.failureStatus() }); err != nil {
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
	if free, known := w.FreeSpace(); known {
		s.DiskFree = &free
	}
	return s, err
}

// NoClubYet is the status of a club that has no database yet.
func NoClubYet(budget outbox.Budget) Status {
	return Status{Budget: Spending{Budget: budget}, Overdue: Overdue{Games: []LateGame{}}, Failures: []Failure{}}
}

func (w *Watch) failureStatus() Status {
	s := NoClubYet(w.Budget)
	s.Running = !w.started.IsZero()
	s.Started = toSecond(w.started)
	s.Reading.LastSuccess = toSecond(w.lastRead)
	flows := map[store.Part]*Flow{store.PartReading: &s.Reading, store.PartSending: &s.Sending, store.PartBackup: &s.Backup}
	for _, f := range w.present() {
		s.Failures = append(s.Failures, Failure{
			Part: f.Part, Kind: f.Kind, Name: f.Name, Since: toSecond(f.Since), Reason: f.Reason,
			Alerted: slices.Contains(w.state.Told, f.Part),
		})
		if flow := flows[f.Part]; flow != nil {
			flow.FailingSince = toSecond(f.Since)
			flow.Reason = f.Reason
		}
	}
	s.Healthy = s.Running && len(s.Failures) == 0
	return s
}

// present lists what is failing now, the gravest first.
func (w *Watch) present() (failures []store.Failure) {
	for _, part := range store.Parts() {
		failures = append(failures, slices.DeleteFunc(w.of(part), mended)...)
	}
	return failures
}

func mended(f store.Failure) bool { return !f.Mended.IsZero() }

func (w *Watch) addMail(tx *store.Tx, s *Status, now time.Time) error {
	heartbeat, err := tx.Uptime().Heartbeat()
	if err != nil {
		return err
	}
	sent, err := tx.Sent().LastTime()
	if err != nil {
		return err
	}
	first, err := tx.Outbox().First()
	if err != nil {
		return err
	}
	s.Reading.LastSuccess = cmp.Or(s.Reading.LastSuccess, toSecond(heartbeat))
	s.Sending.LastSuccess = toSecond(sent)
	traffic := tx.Outbox().Traffic(now.Add(-clock.Day))
	s.Outbox = Queue{Waiting: traffic.Waiting, Parked: traffic.Parked, FailingAddresses: traffic.Failing}
	s.Budget.Sent = traffic.Sent
	if first != nil {
		s.Outbox.Oldest = toSecond(first.Since)
	}
	return nil
}

func (w *Watch) addGames(tx *store.Tx, s *Status, now time.Time) error {
	const slack = 5 * time.Minute
	timer, err := tx.Timers().First()
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("reading the timers: %w", err)
	}
	if err == nil && now.Sub(timer.At) > w.Poll+slack {
		s.BehindSince = toSecond(timer.At)
	}
	names, count, err := tx.Games().Overdue(mostLateGames)
	if err != nil {
		return fmt.Errorf("listing the overdue games: %w", err)
	}
	for _, name := range names {
		g, err := tx.Games().Get(name)
		if err != nil {
			return err
		}
		times, err := clock.Of(tx, g, now)
		if err != nil {
			return err
		}
		// An outage puts a deadline back without touching the game.
		if !times.Overdue(now) {
			count--
			continue
		}
		s.Overdue.Games = append(s.Overdue.Games, LateGame{Name: g.Name, Deadline: times.Deadline})
	}
	s.Overdue.Count = count
	return nil
}

// headline names the failing parts and nothing else, so anyone may be shown it.
func headline(failures []store.Failure) string {
	var parts []string
	for _, f := range failures {
		parts = append(parts, string(f.Part))
	}
	if parts == nil {
		return "ok"
	}
	return "failing: " + strings.Join(slices.Compact(parts), ", ")
}
