package moderator

import (
	"errors"
	"log/slog"
	"time"

	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator/ratelimit"
	"github.com/induna/induna/cmd/internal/moderator/triage"
	"github.com/induna/induna/cmd/internal/system/panics"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// Outcome is what became of a letter.
type Outcome struct {
	// Folder is where it is to be filed.
	Folder mailbox.Folder
	Facts  triage.Facts
	// Unstarted names a game that it asked for, and that a replay could not start.
	Unstarted string

	// summary is for the log.
	summary string
	// settled is true if a restored club must not deal with it again.
	settled bool
	// delivery is set if it was obeyed, and marks any other copy of it.
	delivery engine.Digest
}

// Seat is the one whose key the letter had, if a person wrote it.
func (o *Outcome) Seat() store.SeatRef {
	if !o.Facts.Answerable() {
		return store.SeatRef{}
	}
	return o.Facts.Key.Seat.SeatRef
}

// FromMember reports whether the letter had a key of the club's or of a campaign's, and came from whoever was given it.
func (o *Outcome) FromMember() bool {
	return (o.Facts.Key.Club || o.Facts.Key.ForCampaign()) && o.Facts.Proven()
}

// Receive deals with a letter once, however often it is handed in, and says
// where to file it. An error means that nothing was done: try again later.
func (m *Moderator) Receive(a message.Arrival) (mailbox.Folder, error) {
	outcome, err := m.receive(preparedFrom(a))
	return outcome.Folder, err
}

// ReceiveFiled is Receive for a letter that a restore has found among those that were handled.
func (m *Moderator) ReceiveFiled(in *triage.Incoming) (*Outcome, error) {
	return m.receive(&prepared{Incoming: in})
}

// ReceiveHeld deals with a letter that was waiting for its turn, and takes it out of that queue in the same transaction.
func (m *Moderator) ReceiveHeld(held store.HeldLetter) (*Outcome, error) {
	return m.receive(&prepared{Incoming: triage.Released(held), held: &held})
}

// ReleaseHeld deals with the oldest held letter of each address whose turn has
// come. It returns when to call again, or the zero time if nothing is held.
func (m *Moderator) ReleaseHeld() (next time.Time, err error) {
	var due []store.HeldLetter
	err = m.Store.View(func(tx *store.Tx) (err error) {
		due, next, err = ratelimit.PerHour(m.KeyedPerHour).Due(tx, m.Now())
		return err
	})
	if err != nil {
		return next, err
	}
	for _, held := range due {
		if _, err := m.ReceiveHeld(held); err != nil {
			return next, err
		}
	}
	return next, nil
}

// receive sees a letter through to an end: it is handled, or set aside if it makes the moderator fail.
func (m *Moderator) receive(p *prepared) (*Outcome, error) {
	m.prepare(p)
	defer p.Release()
	outcome, err := m.handle(p)
	for {
		lacking, repairable := errors.AsType[*gametx.NoCheckpointError](err)
		if !repairable {
			break
		}
		if p.othersWait {
			return &Outcome{Folder: mailbox.Stay}, m.checkpointElsewhere(lacking.Game, p.checkpointed)
		}
		p.err = m.makeCheckpoints(lacking.Game, &p.checkpointed)
		if p.err != nil {
			err = p.err
			break
		}
		outcome, err = m.handle(p)
	}

	switch {
	case errors.Is(err, store.ErrUnavailable), err != nil && m.Store.Damage() != nil:
		return &Outcome{Folder: mailbox.Stay}, err
	case err != nil:
		if err := m.setAside(p, outcome, err); err != nil {
			return &Outcome{Folder: mailbox.Stay}, err
		}
	case outcome.Folder != mailbox.Stay:
		m.logFor(p, outcome).Info("letter", "outcome", outcome.summary)
	}
	return outcome, nil
}

// handle takes a letter through the five stages. After an error nothing has changed, and the outcome has whatever facts were found.
func (m *Moderator) handle(p *prepared) (*Outcome, error) {
	outcome := &Outcome{}
	if p.err != nil {
		return outcome, p.err
	}
	m.deciding.Lock()
	defer m.deciding.Unlock()
	return outcome, panics.Catch(func() error {
		now := m.Now()
		facts := &outcome.Facts
		err := m.Store.View(func(tx *store.Tx) error { return m.identifier(tx, now).Identify(p.Incoming, facts) })
		if err != nil {
			return err
		}

		route := triage.Classify(facts)

		var trial dryRun
		if route.NeedsDryRun() {
			trial, err = m.dryRun(facts, route, now)
			if err != nil {
				return err
			}
		}

		return m.commit(func(tx *store.Tx) error {
			d := m.newDecision(tx, facts, route, now, trial.entropyFrom(m.Entropy))
			d.trial = trial
			d.outcome = outcome
			if err := d.decideAndAnswer(); err != nil {
				return err
			}
			return p.release(tx)
		})
	})
}

// logFor names a letter's sender by number, since no erasure can reach the log. Subjects
// and Message-IDs hold keys, and orders are secret, so none is logged.
func (m *Moderator) logFor(p *prepared, outcome *Outcome) *slog.Logger {
	log := m.Log.With("letter", p.ID.String()[:12])
	facts := &outcome.Facts
	seat := outcome.Seat()
	// In an anonymous game, the time of a member's letter could show which role is theirs.
	masked := seat.Game != "" && (facts.Seat == nil || facts.Seat.Game.Masked())
	if facts.Sender.ID != 0 && !masked && !facts.Evidence.Conclusive() {
		log = log.With("member", facts.Sender.ID)
	}
	if facts.Campaign != nil {
		seat = facts.Campaign.From
	}
	if seat.Game != "" {
		log = log.With("game", seat.Game)
	}
	if seat.Game != "" && !masked {
		log = log.With("role", seat.Role)
	}
	return log
}

// HasSeen reports whether the letter with some hash has been dealt with.
func (m *Moderator) HasSeen(letter engine.Digest) bool {
	err := m.Store.View(func(tx *store.Tx) error {
		_, err := tx.SeenLetters().Get(letter)
		return err
	})
	return err == nil
}
