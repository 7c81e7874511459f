package clock

import (
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/store"
)

// After returns when so much time will have run from a start, outside some breaks, which may overlap.
func After(start time.Time, length time.Duration, breaks []store.Span) time.Time {
	for _, b := range slices.SortedFunc(slices.Values(breaks), func(a, b store.Span) int { return a.From.Compare(b.From) }) {
		run := max(0, b.From.Sub(start))
		if run >= length {
			break
		}
		if b.To.After(start) {
			start = b.To
			length -= run
		}
	}
	return start.Add(length)
}

// Breaks lists the outages and blocks since a time, and the vacations of some members.
func Breaks(tx *store.Tx, since, now time.Time, members ...store.MemberID) ([]store.Span, error) {
	outages, _, err := downtime(tx, since, now)
	if err != nil {
		return nil, err
	}
	away, err := vacations(tx, members)
	if err != nil {
		return nil, err
	}
	return append(outages, away...), nil
}

// downtime lists the times that no clock counts, since a time: the outages, and any block on the account that still stands.
func downtime(tx *store.Tx, since, now time.Time) (spans []store.Span, blocked bool, err error) {
	spans, err = tx.Uptime().OutagesAfter(since)
	if err != nil {
		return nil, false, fmt.Errorf("reading the outages: %w", err)
	}
	diagnosis, err := tx.Delivery().Diagnosis()
	if err != nil {
		return nil, false, fmt.Errorf("reading whether the account is blocked: %w", err)
	}
	if diagnosis.Block == nil {
		return spans, false, nil
	}
	return append(spans, store.Span{From: diagnosis.Block.Since, To: now}), true, nil
}

// vacations lists those of some members. A seat that no member holds has the ID 0, and none.
func vacations(tx *store.Tx, members []store.MemberID) ([]store.Span, error) {
	var spans []store.Span
	for _, id := range members {
		if id == 0 {
			continue
		}
		member, err := tx.Members().Get(id)
		if err != nil {
			return nil, fmt.Errorf("reading a player's vacations: %w", err)
		}
		spans = append(spans, member.Vacations...)
	}
	return spans, nil
}
