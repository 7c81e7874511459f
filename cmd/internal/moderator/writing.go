package moderator

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Pending is a letter that waits for its long answer, and whom it is to.
type Pending struct {
	store.Unwritten
	To string
	// Event is the same for all the letters that one act called for, and empty if that is not known.
	Event string
}

// PendingAnswers lists them, oldest first.
func (m *Moderator) PendingAnswers() (pending []Pending, err error) {
	err = m.Store.View(func(tx *store.Tx) error {
		unwritten, err := tx.UnwrittenLetters()
		if err != nil {
			return err
		}
		for _, u := range unwritten {
			label, err := tx.Label(u)
			if ignoreNotFound(err) != nil {
				return err
			}
			p := Pending{Unwritten: u, To: label.To}
			if label.Game != "" {
				p.Event = fmt.Sprint(label.Game, " ", label.Cause)
			}
			pending = append(pending, p)
		}
		return nil
	})
	return pending, err
}

// WriteAnswers writes every long answer and circular that is waiting. The daemon does the same in loops of its own.
func (m *Moderator) WriteAnswers() error {
	pending, err := m.PendingAnswers()
	if err != nil {
		return err
	}
	for _, p := range pending {
		if err := m.WriteAnswer(p); err != nil {
			return err
		}
	}
	for {
		more, err := m.Circulate()
		if !more || err != nil {
			return err
		}
	}
}

// WriteAnswer makes one letter's long answers, outside any write transaction, and lets it go.
// An error means that the database failed, and the letter is still waiting.
func (m *Moderator) WriteAnswer(p Pending) error {
	label := store.Queued{ID: p.ID}
	var parcel store.QueuedMessage
	err := m.Store.View(func(tx *store.Tx) (err error) {
		parcel, err = tx.QueuedMessage(label)
		return err
	})
	if errors.Is(err, store.ErrNotFound) {
		// Its reader has been erased, or has moved.
		return m.update(func(tx *store.Tx) error {
			_, err := tx.MarkWritten(p.Unwritten)
			return err
		})
	}
	if err != nil {
		return fmt.Errorf("reading letter %d: %w", p.ID, err)
	}
	if err := survive(func() error { return m.reword(&parcel, m.fillIn) }); err != nil {
		m.Log.Error("a long answer could not be made, so its letter goes without it", "id", p.ID, "error", err)
		m.giveUpAnswers(&parcel)
	}
	return m.update(func(tx *store.Tx) error { return keepWritten(tx, p.Unwritten, parcel) })
}

// giveUpAnswers leaves a letter with the text that names its questions, and no HTML to say otherwise.
func (m *Moderator) giveUpAnswers(parcel *store.QueuedMessage) {
	err := survive(func() error {
		return m.reword(parcel, func(letter *templates.Letter, draft store.Draft) error {
			*letter = *withoutLongAnswers(*letter)
			return m.fillIn(letter, draft)
		})
	})
	if err != nil {
		parcel.Draft = nil
	}
}

func keepWritten(tx *store.Tx, u store.Unwritten, parcel store.QueuedMessage) error {
	current, err := tx.MarkWritten(u)
	if !current || err != nil {
		return err
	}
	if err := tx.ReplaceMessage(store.Queued{ID: u.ID}, parcel); err != nil {
		return err
	}
	label, err := tx.Label(u)
	if err != nil {
		return ignoreNotFound(err)
	}
	label.Bytes += int64(len(parcel.Letter.Text))
	if err := tx.Requeue(label); err != nil {
		return err
	}
	member, err := tx.MemberAt(label.To)
	if err != nil || member.Membership != store.Active {
		return ignoreNotFound(err)
	}
	// A reply will quote the letter as it went.
	return tx.RememberFingerprint(label.To, label.Game, parcel.Letter.Fingerprint())
}

// reword words a parcel afresh, once its letter has been completed. If that fails, the parcel is as it was.
func (m *Moderator) reword(parcel *store.QueuedMessage, complete func(*templates.Letter, store.Draft) error) error {
	var letter templates.Letter
	if err := json.Unmarshal(parcel.Draft.Letter, &letter); err != nil {
		return fmt.Errorf("reading the draft: %w", err)
	}
	if err := complete(&letter, *parcel.Draft); err != nil {
		return err
	}
	w, err := m.word(&letter, addressee{zone: parcel.Draft.Zone})
	if err != nil {
		return err
	}
	parcel.Letter.Subject = w.Subject
	parcel.Letter.Text = w.Text
	parcel.Draft.Letter = w.draft
	return nil
}

// fillIn gives a letter its lists, its view of the game and its history.
func (m *Moderator) fillIn(letter *templates.Letter, draft store.Draft) error {
	if err := m.consider(letter.Notes); err != nil {
		return err
	}
	switch {
	case letter.Game.Name != "":
		return m.fillInGame(letter, draft)
	case letter.Game.Rules != "":
		rules, err := m.Rules.Find(letter.Game.Rules)
		if err != nil {
			return err
		}
		letter.Game, _, err = m.specimen(rules)
		return err
	}
	return nil
}

// consider puts its answer in place of each note that has a question. Each has a read
// transaction of its own, since a writer that must grow the file waits for all readers.
func (m *Moderator) consider(notes []templates.Note) error {
	for i, note := range notes {
		if note.Question == nil {
			continue
		}
		err := m.Store.View(func(tx *store.Tx) (err error) {
			notes[i], err = m.convene(tx).meeting.Consider(*note.Question)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *Moderator) fillInGame(letter *templates.Letter, draft store.Draft) error {
	err := m.Store.View(func(tx *store.Tx) error {
		_, err := blankErasedPress(tx, letter)
		return err
	})
	if err != nil {
		return err
	}
	records, err := m.revive(letter, draft, clock.Zone(draft.Zone, m.Zone))
	if letter.History != nil && records != nil && int64(len(records[0].Data)) > m.fileRoom() {
		letter.Record = false
		letter.History.TooLarge = true
	}
	return err
}
