package moderator

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/history"
	"github.com/induna/induna/cmd/internal/record"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Dress returns a queued letter with its HTML, pictures and record. They are made
// now, from the game as it was then, so that no transaction waits for them. If that
// fails, the letter goes as the plain text that was committed, which is complete.
func (m *Moderator) Dress(q store.Parcel) mailer.Outgoing {
	if q.Draft == nil {
		return q.Letter
	}
	var rich templates.Rich
	var files []mailer.Enclosure
	err := survive(func() error {
		var letter templates.Letter
		if err := json.Unmarshal(q.Draft.Letter, &letter); err != nil {
			return err
		}
		var state engine.State
		var teller history.Teller
		err := m.look(store.SeatRef{Game: letter.Game.Name}, func(s *sitting) (err error) {
			if state, err = s.loaded.Restore(q.Draft.State); err == nil && (letter.Record || letter.History != nil) {
				teller, err = s.teller(q.Draft.Entries)
			}
			return err
		})
		if err != nil {
			return err
		}
		letter.Game.View = state.View(letter.Game.Role)
		if whole := teller.Record; letter.Record {
			whole.Status = state.Status()
			files = []mailer.Enclosure{{Name: whole.Name + record.Extension, MediaType: record.MediaType, Data: whole.For(letter.Game.Role).Bytes()}}
		}
		if letter.History != nil {
			if err := recount(&letter, teller); err != nil {
				return err
			}
		}
		// JSON keeps a time's offset, but not the name of its zone.
		for _, t := range []*time.Time{&letter.Game.Deadline, &letter.HeldUntil, &letter.Restored} {
			*t = t.In(m.Zone)
		}
		rich, err = m.Pages.Illustrate(letter)
		return err
	})
	if err != nil {
		m.Log.Error("a letter could not be illustrated, so it goes as plain text", "to", q.Letter.To, "error", err)
	}
	q.Letter.HTML, q.Letter.Enclosures = rich.HTML, slices.Concat(rich.Enclosures, files)
	return q.Letter
}
