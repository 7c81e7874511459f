package outgoing

import (
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/system/panics"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Combine puts some waiting letters to one reader inside the last of them, which takes a new label.
// The wording is done outside the transaction. Nothing changes if any has meanwhile left the outbox.
func (h *Handler) Combine(earlier []store.Queued, last store.Queued) error {
	var combined store.QueuedMessage
	err := panics.Catch(func() (err error) {
		combined, err = h.wordTogether(earlier, last)
		return err
	})
	if err != nil {
		return err
	}
	return h.m.Store.Update(func(tx *store.Tx) error {
		for _, q := range slices.Concat(earlier, []store.Queued{last}) {
			if !tx.Outbox().Has(q) {
				return nil
			}
		}
		for _, q := range earlier {
			if err := tx.Outbox().Delete(q); err != nil {
				return err
			}
		}
		if err := tx.Outbox().Put(last); err != nil {
			return err
		}
		// A reply will quote the letter as it went.
		if err := tx.Fingerprints().Add(last.To, last.Game, combined.Letter.Fingerprint()); err != nil {
			return err
		}
		return tx.Outbox().ReplaceMessage(last, combined)
	})
}

func (h *Handler) wordTogether(earlier []store.Queued, last store.Queued) (store.QueuedMessage, error) {
	queued, letter, err := h.reopen(last)
	if err != nil {
		return queued, err
	}
	var inside []templates.Earlier
	for _, q := range earlier {
		_, l, err := h.reopen(q)
		if err != nil {
			return queued, err
		}
		short, err := h.m.Pages.Shorten(l, q.Since)
		if err != nil {
			return queued, fmt.Errorf("shortening letter %d: %w", q.ID, err)
		}
		inside = append(inside, l.Earlier...)
		inside = append(inside, short)
	}
	alone, err := h.word(&letter, queued.Draft)
	if err != nil {
		return queued, err
	}
	letter.Earlier = slices.Concat(inside, letter.Earlier)
	together, err := h.word(&letter, queued.Draft)
	if err != nil {
		return queued, err
	}
	if together.Text == alone.Text {
		return queued, errors.New(`the club's own template "letter" or "messages" does not call "earlier"`)
	}
	if letter.Digest() {
		queued.Letter.Subject = together.Subject
	}
	queued.Letter.Text = together.Text
	queued.Draft.Letter = together.Draft
	return queued, nil
}

// reopen returns a waiting letter, and what it had to say.
func (h *Handler) reopen(q store.Queued) (queued store.QueuedMessage, letter templates.Letter, err error) {
	err = h.m.Store.View(func(tx *store.Tx) (err error) {
		queued, err = tx.Outbox().Message(q)
		if err != nil {
			return err
		}
		letter, err = letterIn(queued.Draft)
		if err != nil {
			return err
		}
		_, err = blankErasedPress(tx, &letter)
		return err
	})
	if err != nil {
		return queued, letter, fmt.Errorf("reading letter %d: %w", q.ID, err)
	}
	if letter.Game.Name != "" {
		if _, err := h.restoreView(&letter, queued.Draft); err != nil {
			return queued, letter, err
		}
	}
	letter.In(h.zoneOf(queued.Draft))
	return queued, letter, nil
}
