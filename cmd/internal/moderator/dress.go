package moderator

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/archive/history"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// RenderRich returns a queued letter with its HTML, pictures and record. They are made
// now, from the game as it was then, so that no transaction waits for them. If that
// fails, the letter goes as the plain text that was committed, which is complete.
func (m *Moderator) RenderRich(q store.QueuedMessage) mailer.Outgoing {
	if q.Draft == nil {
		return q.Letter
	}
	var rich templates.Rich
	var files []mailer.Enclosure
	var letter templates.Letter
	err := survive(func() (err error) {
		if err := json.Unmarshal(q.Draft.Letter, &letter); err != nil {
			return err
		}
		// JSON keeps a time's offset, but not the name of its zone.
		zone := clock.Zone(q.Draft.Zone, m.Zone)
		promised := letter.Game
		if letter.Game.Name != "" {
			files, err = m.revive(&letter, *q.Draft, zone)
			if err != nil {
				return err
			}
			passed, err := m.passedOn(letter, q.Letter.Text)
			if err != nil {
				return err
			}
			files = append(files, passed...)
		}
		if q.Draft.NoFiles && files != nil {
			files = nil
			letter.FilesRefused = true
		}
		letter.In(zone)
		if letter.FilesRefused || !letter.Game.Deadline.Equal(promised.Deadline) || !letter.Game.Final.Equal(promised.Final) {
			page, err := m.Pages.Write(letter)
			if err != nil {
				return err
			}
			q.Letter.Text = page.Text
		}
		if !q.Draft.TextOnly {
			rich, err = m.Pages.Illustrate(letter)
		}
		return err
	})
	if err != nil {
		m.Log.Error("a letter could not be illustrated, so it goes as plain text", "game", letter.Game.Name, "error", err)
	}
	q.Letter.HTML = rich.HTML
	q.Letter.Enclosures = slices.Concat(rich.Enclosures, files)
	m.restoreAddresses(&q.Letter, store.SeatRef{Game: letter.Game.Name, Role: letter.Game.Role})
	return q.Letter
}

// revive gives a letter its view, and returns any record that it encloses. If the
// game's clock has been waiting for the letter, it gets the deadline that follows from going now.
func (m *Moderator) revive(letter *templates.Letter, draft store.Draft, zone *time.Location) (files []mailer.Enclosure, err error) {
	var state engine.State
	err = m.Store.View(func(tx *store.Tx) error {
		s, err := m.convene(tx).lookUp(letter.Game.Name)
		if err != nil {
			return err
		}
		if c := s.game.Clock; c.Serial == draft.Serial && len(c.Unsent)+len(c.Debts) > 0 && !letter.Game.Deadline.IsZero() && s.game.Hold == nil {
			times, err := clock.Of(s.tx, s.game, m.Now())
			setTimes(&letter.Game, times, m.Now())
			if err != nil {
				return err
			}
		}
		state, err = s.loaded.Restore(draft.State)
		return err
	})
	if err != nil {
		return nil, err
	}
	letter.Game.View = state.View(letter.Game.Role)
	if !letter.Record && letter.History == nil {
		return nil, nil
	}
	teller, err := m.tellerOf(letter.Game.Name, draft.Entries, zone)
	if err != nil {
		return nil, fmt.Errorf("reading the record: %w", err)
	}
	if letter.Record {
		whole := teller.Record
		whole.Status = state.Status()
		files = []mailer.Enclosure{{Name: whole.Name + record.Extension, MediaType: record.MediaType, Data: whole.For(letter.Game.Role).Bytes()}}
	}
	if letter.History != nil {
		err = teller.Recount(letter.Game.Role, letter.History, history.Room{Files: mostFiles, Bytes: m.fileRoom()})
	}
	return files, err
}
