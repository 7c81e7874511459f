package moderator

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Combine puts some waiting letters to one reader inside the last of them, which takes a new label.
// The wording is done outside the transaction. Nothing changes if any has meanwhile left the outbox.
func (m *Moderator) Combine(earlier []store.Queued, last store.Queued) error {
	var combined store.QueuedMessage
	err := survive(func() (err error) {
		combined, err = m.combined(earlier, last)
		return err
	})
	if err != nil {
		return err
	}
	return m.Store.Update(func(tx *store.Tx) error {
		for _, q := range slices.Concat(earlier, []store.Queued{last}) {
			if !tx.Waiting(q) {
				return nil
			}
		}
		for _, q := range earlier {
			if err := tx.Dequeue(q); err != nil {
				return err
			}
		}
		if err := tx.Requeue(last); err != nil {
			return err
		}
		// A reply will quote the letter as it went.
		if err := tx.RememberFingerprint(last.To, last.Game, combined.Letter.Fingerprint()); err != nil {
			return err
		}
		return tx.ReplaceMessage(last, combined)
	})
}

func (m *Moderator) combined(earlier []store.Queued, last store.Queued) (store.QueuedMessage, error) {
	parcel, letter, err := m.reopen(last)
	if err != nil {
		return parcel, err
	}
	var inside []templates.Earlier
	for _, q := range earlier {
		_, l, err := m.reopen(q)
		if err != nil {
			return parcel, err
		}
		short, err := m.Pages.Shorten(l, q.Since)
		if err != nil {
			return parcel, fmt.Errorf("shortening letter %d: %w", q.ID, err)
		}
		inside = append(inside, l.Earlier...)
		inside = append(inside, short)
	}
	reader := addressee{zone: parcel.Draft.Zone}
	alone, err := m.word(&letter, reader)
	if err != nil {
		return parcel, err
	}
	letter.Earlier = slices.Concat(inside, letter.Earlier)
	together, err := m.word(&letter, reader)
	if err != nil {
		return parcel, err
	}
	if together.Text == alone.Text {
		return parcel, errors.New(`the club's own template "letter" or "messages" does not call "earlier"`)
	}
	if letter.Digest() {
		parcel.Letter.Subject = together.Subject
	}
	parcel.Letter.Text = together.Text
	parcel.Draft.Letter = together.draft
	return parcel, nil
}

// reopen returns a waiting letter, and what it had to say.
func (m *Moderator) reopen(q store.Queued) (parcel store.QueuedMessage, letter templates.Letter, err error) {
	err = m.Store.View(func(tx *store.Tx) (err error) {
		parcel, err = tx.QueuedMessage(q)
		if err != nil {
			return err
		}
		if err := json.Unmarshal(parcel.Draft.Letter, &letter); err != nil {
			return err
		}
		_, err = blankErasedPress(tx, &letter)
		return err
	})
	if err != nil {
		return parcel, letter, fmt.Errorf("reading letter %d: %w", q.ID, err)
	}
	zone := clock.Zone(parcel.Draft.Zone, m.Zone)
	if letter.Game.Name != "" {
		_, err = m.revive(&letter, *parcel.Draft, zone)
	}
	letter.In(zone)
	return parcel, letter, err
}
