package outgoing

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/store"
)

// Circulate queues the next few letters of the oldest circular, and reports false if there is none.
// They are struck off its list in the same transaction, so each member gets one, whatever happens.
func (h *Handler) Circulate() (found bool, err error) {
	var circular store.Circular
	err = h.m.Store.View(func(tx *store.Tx) (err error) {
		circular, err = tx.Circulars().First()
		return err
	})
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("reading a circular: %w", err)
	}
	batch := clubtx.Circular{To: circular.To[:min(clubtx.CircularBatch, len(circular.To))], Rank: circular.Rank}
	circular.To = circular.To[len(batch.To):]
	err = h.m.Update(func(t *moderator.Tx) error {
		if err := json.Unmarshal(circular.Notes, &batch.Notes); err != nil {
			return err
		}
		t.Store.Cause = circular.Cause
		if err := t.Club.GatherCircular(batch); err != nil {
			return err
		}
		return t.Store.Circulars().Put(circular)
	})
	if err == nil || errors.Is(err, store.ErrUnavailable) {
		return true, err
	}
	h.m.Log.Error("a circular could not be written to some members, who are passed over", "members", batch.To, "error", err)
	return true, h.m.UpdateStore(func(tx *store.Tx) error { return tx.Circulars().Put(circular) })
}
