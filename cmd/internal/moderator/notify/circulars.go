package notify

import (
	"encoding/json"
	"fmt"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/store"
)

// KeepCirculars stores news that is for more members than one transaction can write to. Their letters are queued later, a few at a time.
func (w Writer) KeepCirculars(tx *store.Tx, circulars []*clubtx.Circular) error {
	if w.Replaying {
		return nil
	}
	for _, c := range circulars {
		notes, err := json.Marshal(c.Notes)
		if err != nil {
			return fmt.Errorf("keeping a circular: %w", err)
		}
		if err := tx.Circulars().Add(store.Circular{Notes: notes, To: c.To, Rank: c.Rank}); err != nil {
			return fmt.Errorf("keeping a circular: %w", err)
		}
	}
	return nil
}
