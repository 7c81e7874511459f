package moderator

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/desk"
	"github.com/induna/induna/cmd/internal/club/results"
	"github.com/induna/induna/cmd/internal/club/seats"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator/delivery"
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/cmd/internal/system/panics"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Tx is one database transaction, with the games and the club as it sees them.
type Tx struct {
	Store  *store.Tx
	Games  *gametx.Games
	Club   *clubtx.Tx
	Writer notify.Writer
	// Now dates all that it does.
	Now time.Time

	// forMasters are the letters that tell masters of trouble, each of which goes by itself.
	forMasters []masterLetter
}

type masterLetter struct {
	address string
	letter  templates.Letter
}

// TellMaster has a master told of trouble, if there is one.
func (t *Tx) TellMaster(address string, letter templates.Letter) {
	t.forMasters = append(t.forMasters, masterLetter{address: address, letter: letter})
}

// In returns the club within a transaction that the caller has begun. Nothing that is done to its games is saved.
func (m *Moderator) In(tx *store.Tx) *Tx {
	now := m.Now()
	return m.beginAt(tx, now, now, m.Entropy)
}

func (m *Moderator) beginAt(tx *store.Tx, now, clubTime time.Time, entropy io.Reader) *Tx {
	games := m.gameEnv(entropy).In(tx, now)
	env := clubtx.Env{Policy: m.Policy, Rules: m.Rules, Courses: m.Pages.Course, Entropy: entropy, Store: tx, Games: games, Now: clubTime}
	return &Tx{Store: tx, Games: games, Club: clubtx.Begin(env), Writer: m.Writer(now), Now: now}
}

// Tracker records the fate of our letters in the transaction.
func (t *Tx) Tracker() delivery.Tracker {
	return delivery.Tracker{Tx: t.Store, Club: t.Club, Writer: t.Writer}
}

// View reads the club. A panic becomes an error. A writer may have to wait for it, so anything slow belongs afterwards.
func (m *Moderator) View(read func(*Tx) error) error {
	return panics.Catch(func() error {
		return m.Store.View(func(tx *store.Tx) error { return read(m.In(tx)) })
	})
}

// Update is one event: it decides, saves the games, and queues the letters, all in one transaction.
// After an error or a panic, nothing has changed. Decide is called again if a take-back lacked its checkpoint.
func (m *Moderator) Update(decide func(*Tx) error) error {
	return m.UpdateStore(func(tx *store.Tx) error {
		t := m.In(tx)
		if err := decide(t); err != nil {
			return err
		}
		_, err := t.finish(nil)
		return err
	})
}

// UpdateStore is Update for a change that stores all that it needs by itself.
func (m *Moderator) UpdateStore(change func(*store.Tx) error) error {
	var repaired checkpointed
	for {
		m.deciding.Lock()
		err := m.commitQuietly(change)
		m.deciding.Unlock()
		m.ring(err)

		lacking, repairable := errors.AsType[*gametx.NoCheckpointError](err)
		if !repairable {
			return err
		}
		if err := m.makeCheckpoints(lacking.Game, &repaired); err != nil {
			return err
		}
	}
}

// commit runs one transaction, and says that there may be new letters or jobs.
func (m *Moderator) commit(change func(*store.Tx) error) error {
	err := m.commitQuietly(change)
	m.ring(err)
	return err
}

// commitQuietly runs one transaction, and tells the logbook of the club's rows that it changed.
func (m *Moderator) commitQuietly(change func(*store.Tx) error) error {
	return panics.Catch(func() error {
		return m.Store.Update(func(tx *store.Tx) error {
			if err := change(tx); err != nil {
				return err
			}
			return tx.Logbook().AddRows(m.Now())
		})
	})
}

// ring calls Committed, unless the transaction failed.
func (m *Moderator) ring(failure error) {
	if failure == nil && m.Committed != nil {
		m.Committed()
	}
}

// checkpointed names the games whose checkpoints have been made for one event.
type checkpointed []string

// makeCheckpoints fails if it is asked twice for one game, which would otherwise go on for ever.
func (m *Moderator) makeCheckpoints(game string, done *checkpointed) error {
	if slices.Contains(*done, game) {
		return fmt.Errorf("making the checkpoints of %s did not help", game)
	}
	*done = append(*done, game)
	if err := panics.Catch(func() error { return m.gameEnv(nil).MakeCheckpoints(m.Store, game) }); err != nil {
		return fmt.Errorf("making the checkpoints of %s: %w", game, err)
	}
	return nil
}

// finish takes a transaction from its decisions to its letters. The answer is nil unless a
// letter is being answered. If it is about a seat, it is returned as it was worded.
func (t *Tx) finish(answer *notify.Answer) (notify.Worded, error) {
	if err := t.followUp(); err != nil {
		return notify.Worded{}, err
	}
	if answer != nil {
		answer.Letter.Notes = slices.Concat(t.Club.Notes.Answer, answer.Letter.Notes)
	}
	post := notify.Gather(t.Games.Loaded(), t.Club.Notes, answer)
	if !t.Writer.Replaying {
		if err := post.HoldClocks(t.Store, t.Now); err != nil {
			return notify.Worded{}, err
		}
	}
	if err := t.Games.Save(); err != nil {
		return notify.Worded{}, err
	}
	for _, l := range t.forMasters {
		if err := t.Writer.ToMaster(t.Store, l.address, l.letter); err != nil {
			return notify.Worded{}, fmt.Errorf("writing to a master: %w", err)
		}
	}
	if err := t.Writer.KeepCirculars(t.Store, t.Club.Notes.Circulars); err != nil {
		return notify.Worded{}, err
	}
	return post.Queue(t.Store, t.Writer)
}

// followUp does what follows from any decision about a game: it offers seats that have fallen empty,
// scores a game that has ended, and writes to any master who is needed.
func (t *Tx) followUp() error {
	for _, g := range t.Games.Loaded() {
		if err := g.Press().JournalGrey(); err != nil {
			return fmt.Errorf("journalling the grey press of %s: %w", g.Name, err)
		}
		if err := seats.OfferEmpty(t.Club, g); err != nil {
			return fmt.Errorf("offering the empty seats of %s: %w", g.Name, err)
		}
		if !g.JustEnded() {
			continue
		}
		if err := results.Score(t.Club, g); err != nil {
			return fmt.Errorf("scoring %s: %w", g.Name, err)
		}
	}
	if t.Club.MasterNeeded {
		return desk.Send(t.Club)
	}
	return nil
}
