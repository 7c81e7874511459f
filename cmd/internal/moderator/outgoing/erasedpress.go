package outgoing

import (
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// ErasedPress is what a waiting letter says in place of press that was erased before it could go.
const ErasedPress = "(This has been erased, along with its author's membership.)"

// WithdrawErasedPress words afresh each waiting or parked letter that would pass on erased press.
func (h *Handler) WithdrawErasedPress() error {
	var queue []store.Queued
	err := h.m.Store.View(func(tx *store.Tx) error {
		waiting, err := tx.Outbox().All()
		if err != nil {
			return err
		}
		parked, err := tx.Outbox().Parked()
		queue = slices.Concat(waiting, parked)
		return err
	})
	if err != nil {
		return fmt.Errorf("reading the outbox: %w", err)
	}
	for _, q := range queue {
		if err := h.withdrawFrom(q); err != nil {
			return fmt.Errorf("letter %d: %w", q.ID, err)
		}
	}
	return nil
}

func (h *Handler) withdrawFrom(q store.Queued) error {
	var queued store.QueuedMessage
	var letter templates.Letter
	var stale, unwritten bool
	err := h.m.Store.View(func(tx *store.Tx) (err error) {
		queued, err = tx.Outbox().Message(q)
		if errors.Is(err, store.ErrNotFound) {
			return nil // It has gone meanwhile.
		}
		if err != nil || queued.Draft == nil {
			return err
		}
		letter, err = letterIn(queued.Draft)
		if err != nil {
			return err
		}
		unwritten = tx.RenderJobs().Has(q)
		blanked, err := blankErasedPress(tx, &letter)
		stale = blanked || letter.History != nil && tx.ErasedPress().QuotedIn(letter.Game.Name, queued.Letter.Text)
		return err
	})
	switch {
	case err != nil:
		return err
	case unwritten:
		// Whoever is writing it may have read the press before it was erased.
		return h.m.UpdateStore(func(tx *store.Tx) error { return tx.RenderJobs().Add(q) })
	case !stale:
		return nil
	}
	if _, err := h.restoreView(&letter, queued.Draft); err != nil {
		return err
	}
	worded, err := h.word(&letter, queued.Draft)
	if err != nil {
		return err
	}
	queued.Letter.Text = worded.Text
	queued.Draft.Letter = worded.Draft
	return h.m.Store.Update(func(tx *store.Tx) error { return tx.Outbox().ReplaceMessage(q, queued) })
}

// blankErasedPress reports whether a letter had any.
func blankErasedPress(tx *store.Tx, letter *templates.Letter) (bool, error) {
	if len(letter.AllPress()) == 0 {
		return false, nil
	}
	g, err := gametx.Find(tx, letter.Game.Name)
	if err != nil || !gametx.EverHeldByErased(tx, g.Seats...) {
		return false, err
	}
	kept, err := tx.Press().All(g.Name)
	if err != nil {
		return false, err
	}
	lists := [][]templates.Press{letter.Press}
	for _, earlier := range letter.Earlier {
		lists = append(lists, earlier.Press)
	}
	blanked := false
	for _, list := range lists {
		for i, shown := range list {
			// Grey press shows no seat, and so may be anyone's.
			if seat := g.Seat(shown.From); seat != nil && !gametx.EverHeldByErased(tx, *seat) {
				continue
			}
			if slices.ContainsFunc(kept, func(press engine.Press) bool { return sameContents(press, shown) }) {
				continue
			}
			list[i].Lines = []string{ErasedPress}
			list[i].Files = nil
			blanked = true
		}
	}
	return blanked, nil
}

func sameContents(kept engine.Press, shown templates.Press) bool {
	sameFile := func(a, b engine.File) bool { return a.SHA256 == b.SHA256 }
	return slices.Equal(kept.Lines, shown.Lines) && slices.EqualFunc(kept.Files, shown.Files, sameFile)
}
