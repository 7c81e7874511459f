package moderator

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// erasedPress is what a waiting letter says in place of press that was erased before it could go.
const erasedPress = "(This has been erased, along with its author's membership.)"

// withdrawErasedPress words afresh each waiting or parked letter that would pass on erased press.
func (m *Moderator) withdrawErasedPress() error {
	var queue []store.Queued
	err := m.Store.View(func(tx *store.Tx) error {
		waiting, err := tx.Outbox()
		if err != nil {
			return err
		}
		parked, err := tx.Parked()
		queue = slices.Concat(waiting, parked)
		return err
	})
	if err != nil {
		return err
	}
	for _, q := range queue {
		if err := m.withdrawFrom(q); err != nil {
			return fmt.Errorf("letter %d: %w", q.ID, err)
		}
	}
	return nil
}

func (m *Moderator) withdrawFrom(q store.Queued) error {
	var parcel store.QueuedMessage
	var letter templates.Letter
	stale := false
	unwritten := false
	err := m.Store.View(func(tx *store.Tx) (err error) {
		parcel, err = tx.QueuedMessage(q)
		if err != nil || parcel.Draft == nil {
			return ignoreNotFound(err) // It has gone meanwhile.
		}
		if err := json.Unmarshal(parcel.Draft.Letter, &letter); err != nil {
			return err
		}
		unwritten = tx.IsUnwritten(q)
		stale, err = blankErasedPress(tx, &letter)
		stale = stale || letter.History != nil && tx.QuotesErased(letter.Game.Name, parcel.Letter.Text)
		return err
	})
	if err == nil && unwritten {
		// Whoever is writing it may have read the press before it was erased.
		return m.update(func(tx *store.Tx) error { return tx.Unwrite(q) })
	}
	if err != nil || !stale {
		return err
	}
	zone := clock.Zone(parcel.Draft.Zone, m.Zone)
	if _, err := m.revive(&letter, *parcel.Draft, zone); err != nil {
		return err
	}
	w, err := m.word(&letter, addressee{zone: parcel.Draft.Zone})
	if err != nil {
		return err
	}
	parcel.Letter.Text = w.Text
	parcel.Draft.Letter = w.draft
	return m.Store.Update(func(tx *store.Tx) error { return tx.ReplaceMessage(q, parcel) })
}

func ignoreNotFound(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}

// blankErasedPress reports whether a letter had any.
func blankErasedPress(tx *store.Tx, letter *templates.Letter) (blanked bool, err error) {
	if len(letter.AllPress()) == 0 {
		return false, nil
	}
	g, err := tx.Game(letter.Game.Name)
	if err != nil || !anyHeldByErased(tx, g.Seats) {
		return false, err
	}
	kept, err := tx.AllPress(g.Name)
	if err != nil {
		return false, err
	}
	lists := [][]templates.Press{letter.Press}
	for _, earlier := range letter.Earlier {
		lists = append(lists, earlier.Press)
	}
	for _, list := range lists {
		for i, shown := range list {
			// Grey press shows no seat.
			if seat := g.Seat(shown.From); seat != nil && !everHeldByErased(tx, *seat) {
				continue
			}
			if slices.ContainsFunc(kept, func(press engine.Press) bool { return sameContents(press, shown) }) {
				continue
			}
			list[i].Lines = []string{erasedPress}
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
