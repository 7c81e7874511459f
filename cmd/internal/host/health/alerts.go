package health

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/cli/shell"
	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/cmd/internal/host/wait"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Alerts are a club's choices about being told.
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

// Alerter is the one loop that records a daemon's troubles, and tells of them.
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
	Send func(context.Context, mailer.Outgoing) error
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

// ownWriting stands for the Sentry's own use of the database.
var ownWriting = store.FailureKey{Part: store.PartDisk}

// Run reviews until the context ends.
func (s *Alerter) Run(ctx context.Context) {
	// The second's rest makes one review of a burst of changes.
	for s.Review(ctx); wait.For(ctx, time.Second, nil) && wait.For(ctx, s.interval(), s.Watch.changed); {
		s.Review(ctx)
	}
	_ = s.save(s.snapshot(), nil) // What is lost is found again after the next start.
}

// Review looks at the club, and writes to the database and the host only if something has changed.
func (s *Alerter) Review(ctx context.Context) {
	w := s.Watch
	var news bulletin
	err := w.Store.View(func(tx *store.Tx) error {
		if s.saved == nil {
			saved, err := tx.Health()
			if err != nil {
				return err
			}
			s.saved = &saved
		}
		return w.inspect(tx, func() {
			s.age()
			news = s.gather()
		})
	})
	if err == nil {
		s.show()
		err = s.publish(ctx, news)
	}
	if err != nil && ctx.Err() == nil {
		s.Log.Error("cannot record or tell of the club's health", "error", err)
	}
}

func (s *Alerter) show() {
	s.Watch.mu.Lock()
	line := headline(s.Watch.present())
	s.Watch.mu.Unlock()
	if line != s.shown {
		s.shown = line
		s.Show(line)
	}
}

// age marks the troubles that have gone on too long.
func (s *Alerter) age() {
	w := s.Watch
	now := s.Watch.now()
	for i := range w.state.Troubles {
		t := &w.state.Troubles[i]
		// A restart may have mended it, so it must have been tried since.
		tried := w.met[t.FailureKey] || !reported(t.Part) && now.Sub(w.started) >= s.interval()
		if !t.Lasting && tried && worthALetter(t.Part) && now.Sub(t.Since) >= s.After {
			t.Lasting = true
			s.Log.Error("something has been failing for a long time", "part", t.Part, "name", t.Name, "since", t.Since, "reason", t.Reason)
		}
	}
}

// worthALetter is false of the budget, which a letter would only wait for and add to,
// and of delivery, since a game's master is told of each failing address already.
func worthALetter(part store.Part) bool {
	return part != store.PartBudget && part != store.PartDelivery
}

// reported is false of the parts whose state is found by looking.
func reported(part store.Part) bool {
	return !slices.Contains([]store.Part{store.PartDisk, store.PartSending, store.PartOrders, store.PartSchedule}, part) &&
		!slices.Contains(stallParts, part)
}

// bulletin is what the host has yet to hear.
type bulletin struct {
	templates.Health
	// direct is true if the outbox cannot be relied on.
	direct bool
	// blocked is true if the letter is likely to be refused.
	blocked bool
}

func (b bulletin) empty() bool { return b.Failing == nil && b.Mended == nil }

func (s *Alerter) settled(t store.Failure) bool {
	return mended(t) && s.Watch.now().Sub(t.Mended) >= s.settle()
}

// gather tells of each part once, however many games it fails for. It is empty while no letter should go.
func (s *Alerter) gather() (b bulletin) {
	w := s.Watch
	for _, part := range store.Parts() {
		old := slices.DeleteFunc(w.of(part), func(t store.Failure) bool { return !t.Lasting })
		failing := slices.DeleteFunc(slices.Clone(old), mended)
		switch {
		case len(failing) > 0 && !slices.Contains(w.state.Told, part):
			b.Failing = append(b.Failing, s.describe(failing))
		case len(old) > 0 && !slices.ContainsFunc(old, func(t store.Failure) bool { return !s.settled(t) }):
			b.Mended = append(b.Mended, s.describe(old))
			continue
		}
		// Those that are over must not keep new ones out.
		if len(failing) > 0 {
			w.state.Troubles = slices.DeleteFunc(w.state.Troubles, func(t store.Failure) bool { return t.Part == part && s.settled(t) })
		}
	}
	// A provider that blocks an account may still carry mail to its owner.
	b.direct = len(w.unwritable) > 0 || w.blocked
	b.blocked = w.blocked
	letters := w.state.Letters
	switch {
	case s.To == "":
		b.Failing = nil
	// While nothing can be sent, the news waits here, where it is kept up to date.
	case w.stopped && !b.direct, b.direct && w.now().Before(s.nextSend),
		len(letters) >= mostLettersADay && w.now().Sub(letters[0]) < clock.Day:
		return bulletin{}
	}
	return b
}

func (s *Alerter) describe(troubles []store.Failure) templates.Trouble {
	d := templates.Trouble{Part: string(troubles[0].Part), Since: troubles[0].Since.In(s.Zone)}
	// A stall's reason is the program's own words, which the letter has too.
	if !slices.Contains(stallParts, troubles[0].Part) {
		d.Reason = s.Commands.Inline(troubles[0].Reason)
	}
	for _, t := range troubles {
		if t.Mended.After(d.Until) {
			d.Until = t.Mended.In(s.Zone)
		}
		if t.Kind != "" {
			d.Subjects = append(d.Subjects, templates.Subject{Kind: string(t.Kind), Name: t.Name})
		}
	}
	return d
}

// advice lists the commands that help with some troubles.
func (s *Alerter) advice(failing []templates.Trouble) []string {
	helpful := map[store.Part][]string{
		store.PartReading: {"doctor"},
		store.PartSending: {"outbox", "doctor"},
		store.PartArchive: {"archive"},
	}
	commands := []string{s.Commands.Line("status")}
	for _, t := range failing {
		for _, words := range helpful[store.Part(t.Part)] {
			if line := s.Commands.Line(words); !slices.Contains(commands, line) {
				commands = append(commands, line)
			}
		}
	}
	return commands
}

// publish queues the letter and notes that it has in one transaction, so a crash neither loses nor repeats it.
func (s *Alerter) publish(ctx context.Context, b bulletin) error {
	state := s.snapshot()
	if b.empty() {
		return s.save(state, nil)
	}
	var letter *mailer.Outgoing
	if s.To != "" {
		b.Commands = s.advice(b.Failing)
		page, err := s.Pages.Write(templates.Letter{Club: s.Club, Health: &b.Health})
		if err != nil {
			return err
		}
		letter = &mailer.Outgoing{To: s.To, Subject: page.Subject, Text: page.Text}
		letter.Stamp(s.From, s.Watch.now())
	}
	if letter != nil && b.direct {
		if err := s.Send(ctx, *letter); err != nil {
			s.nextSend = s.Watch.now().Add(sendRetry)
			if b.blocked {
				s.nextSend = s.Watch.now().Add(blockedRetry)
				return s.save(state, nil)
			}
			return errors.Join(err, s.save(state, nil))
		}
		s.heard(b)
		return s.save(s.snapshot(), nil)
	}
	s.note(&state, b)
	if letter != nil {
		defer s.Queued()
	}
	err := s.save(state, letter)
	if err == nil {
		s.heard(b)
	}
	return err
}

func (s *Alerter) heard(b bulletin) {
	for _, t := range b.Mended {
		s.Log.Info("something that had been failing has mended", "part", t.Part, "since", t.Until)
	}
	s.Watch.mu.Lock()
	defer s.Watch.mu.Unlock()
	s.note(&s.Watch.state, b)
}

// note changes a record to show that the host has been told.
func (s *Alerter) note(h *store.Health, b bulletin) {
	for _, t := range b.Failing {
		h.Told = append(h.Told, store.Part(t.Part))
	}
	for _, over := range b.Mended {
		h.Told = slices.DeleteFunc(h.Told, func(p store.Part) bool { return string(p) == over.Part })
		h.Troubles = slices.DeleteFunc(h.Troubles, func(t store.Failure) bool { return string(t.Part) == over.Part && mended(t) })
	}
	if s.To != "" {
		h.Letters = append(h.Letters[max(0, len(h.Letters)+1-mostLettersADay):], s.Watch.now().Truncate(time.Minute))
	}
}

func (s *Alerter) snapshot() store.Health {
	s.Watch.mu.Lock()
	defer s.Watch.mu.Unlock()
	h := s.Watch.state
	return store.Health{Troubles: slices.Clone(h.Troubles), Told: slices.Clone(h.Told), Letters: slices.Clone(h.Letters)}
}

// alike leaves out reasons, which can differ at every try.
func alike(a, b store.Failure) bool {
	return a.FailureKey == b.FailureKey && a.Lasting == b.Lasting && a.Since.Equal(b.Since) && a.Mark.Equal(b.Mark) && a.Mended.Equal(b.Mended)
}

func (s *Alerter) save(h store.Health, letter *mailer.Outgoing) (err error) {
	w := s.Watch
	w.mu.Lock()
	retrying := w.unwritable[ownWriting]
	w.mu.Unlock()
	if s.saved != nil && letter == nil && !retrying && slices.Equal(h.Told, s.saved.Told) && slices.EqualFunc(h.Troubles, s.saved.Troubles, alike) {
		return nil
	}
	err = w.Store.Update(func(tx *store.Tx) error {
		if letter == nil {
			return tx.PutHealth(h)
		}
		return errors.Join(tx.PutHealth(h), tx.OutboxTable().Enqueue(store.QueuedMessage{Letter: *letter}, "", store.Report, nil))
	})
	w.mu.Lock()
	defer w.mu.Unlock()
	if err != nil {
		w.unwritable[ownWriting] = true
		return err
	}
	delete(w.unwritable, ownWriting)
	s.saved = &h
	return nil
}
