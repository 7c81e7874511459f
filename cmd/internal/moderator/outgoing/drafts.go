package outgoing

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/induna/induna/cmd/internal/archive/history"
	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// letterIn returns what a queued letter had to say. It has no view of its game until restoreView gives it one.
func letterIn(draft *store.Draft) (templates.Letter, error) {
	var letter templates.Letter
	if err := json.Unmarshal(draft.Letter, &letter); err != nil {
		return letter, fmt.Errorf("reading the draft: %w", err)
	}
	return letter, nil
}

// zoneOf is that of a draft's reader. JSON keeps a time's offset, but not the name of its zone.
func (h *Handler) zoneOf(draft *store.Draft) *time.Location { return clock.Zone(draft.Zone, h.m.Zone) }

func (h *Handler) word(letter *templates.Letter, draft *store.Draft) (notify.Worded, error) {
	return h.m.Writer(h.m.Now()).Word(letter, draft.Zone)
}

// restoreView gives a letter its view and any history, and returns the record that it encloses, if it does.
// If the game's clock has been waiting for the letter, it gets the deadline that follows from going now.
func (h *Handler) restoreView(letter *templates.Letter, draft *store.Draft) (*message.Enclosure, error) {
	var state engine.State
	err := h.m.View(func(t *moderator.Tx) error {
		g, err := t.Games.Open(letter.Game.Name)
		if err != nil {
			return err
		}
		stillWaits := g.Clock.Serial == draft.Serial && len(g.Clock.Unsent)+len(g.Clock.Debts) > 0
		if stillWaits && g.Hold == nil && !letter.Game.Deadline.IsZero() {
			times, err := clock.Of(t.Store, g.Game, t.Now)
			if err != nil {
				return err
			}
			notify.SetTimes(&letter.Game, times, t.Now)
		}
		state, err = g.Engine.Restore(draft.State)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("restoring the position of a letter: %w", err)
	}
	role := letter.Game.Role
	letter.Game.View = state.View(role)
	if !letter.Record && letter.History == nil {
		return nil, nil
	}

	replayer, err := h.Replayer(letter.Game.Name, h.zoneOf(draft))
	if err != nil {
		return nil, fmt.Errorf("reading the record: %w", err)
	}
	replayer.Record.Entries = replayer.Record.Entries[:draft.Entries]
	var enclosed *message.Enclosure
	if letter.Record {
		whole := replayer.Record
		whole.Status = state.Status()
		enclosed = &message.Enclosure{Name: whole.Name + record.Extension, MediaType: record.MediaType, Data: whole.For(role).Bytes()}
	}
	if letter.History == nil {
		return enclosed, nil
	}
	room := history.FileLimit{Files: request.MostFiles, Bytes: request.FileRoom(h.m.Limits)}
	return enclosed, replayer.FillPage(role, letter.History, room)
}

// entriesAtOnce is how many of a journal's are read in one transaction. A writer that must grow the file waits for every reader.
const entriesAtOnce = 256

// Replayer reads a whole game, so that it can be told again. It keeps no transaction open for long, however long the game.
func (h *Handler) Replayer(game string, zone *time.Location) (history.Replayer, error) {
	var g gametx.Opened
	err := h.m.View(func(t *moderator.Tx) (err error) {
		g, err = t.Games.Open(game)
		return err
	})
	if err != nil {
		return history.Replayer{}, err
	}
	var entries []record.Entry
	for from := 0; from < g.Ledger.Entries; from += entriesAtOnce {
		err := h.m.Store.View(func(tx *store.Tx) error {
			part, err := gametx.Entries(tx, g.Game, from, min(from+entriesAtOnce, g.Ledger.Entries))
			entries = append(entries, part...)
			return err
		})
		if err != nil {
			return history.Replayer{}, err
		}
	}
	replayer := history.Replayer{Game: g.Engine, Title: g.FullTitle(), Zone: zone}
	err = h.m.View(func(t *moderator.Tx) (err error) {
		replayer.Record, err = t.Games.RecordWith(g.Game, entries)
		return err
	})
	return replayer, err
}
