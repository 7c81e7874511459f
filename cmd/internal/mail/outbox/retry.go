package outbox

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/induna/induna/store"
)

// Retry makes letters due now, parked or not, and counts them. They are named by
// ID or address; no names mean all. A letter takes those ahead of it along.
func Retry(tx *store.Tx, names []string) (int, error) {
	queue, parked, err := unsentLetters(tx)
	if err != nil {
		return 0, err
	}
	letters, err := lettersNamed(names, queue, parked)
	if err != nil {
		return 0, err
	}
	for _, q := range letters {
		if err := tx.Outbox().Retry(q); err != nil {
			return 0, fmt.Errorf("making letter %d due: %w", q.ID, err)
		}
	}
	state, err := tx.Delivery().Diagnosis()
	if err != nil {
		return 0, err
	}
	state.Fresh = true
	// The host may know that a block is over. The next letter shows whether it is.
	if block := state.Block; block != nil {
		block.Until = block.Since
		block.Bounces = block.Bounces && len(letters) == 0
	}
	return len(letters), tx.Delivery().PutDiagnosis(state)
}

func lettersNamed(names []string, queue, parked []store.Queued) ([]store.Queued, error) {
	all := slices.Concat(queue, parked)
	if len(names) == 0 {
		return all, nil
	}
	chosen := map[uint64]bool{}
	for _, name := range names {
		found := false
		for _, q := range all {
			if name != strconv.FormatUint(q.ID, 10) && !strings.EqualFold(name, q.To) {
				continue
			}
			found = true
			chosen[q.ID] = true
			for _, ahead := range queue {
				if ahead.ID < q.ID && strings.EqualFold(ahead.To, q.To) {
					chosen[ahead.ID] = true
				}
			}
		}
		if !found {
			return nil, fmt.Errorf("no unsent letter has the number or address %q", name)
		}
	}
	return slices.DeleteFunc(all, func(q store.Queued) bool { return !chosen[q.ID] }), nil
}
