package outbox

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

const (
	// An address is taken to be at fault once others have had mail while it has failed for giveUpAfter by itself, or
	// for giveUpSharedAfter along with more. After giveUpAlwaysAfter it is in any case.
	giveUpAfter       = day
	giveUpSharedAfter = 3 * day
	giveUpAlwaysAfter = 14 * day
	// mostRejections allows for servers that call a passing fault permanent.
	mostRejections = 3
	// parkedPause is the time between tries of a rejected letter whose cause is still unknown.
	parkedPause = 6 * time.Hour
)

// failedLetters returns the waiting and parked letters whose last try failed lately, oldest first.
func failedLetters(tx *store.Tx, now time.Time) (failed []store.Queued, err error) {
	queue, parked, err := unsentLetters(tx)
	if err != nil {
		return nil, err
	}
	for n, q := range parked {
		// Format 1 did not date a failure.
		parked[n].Failed = cmp.Or(q.Failed, q.Stuck)
	}
	for _, q := range slices.Concat(queue, parked) {
		if now.Sub(q.Failed) <= giveUpAlwaysAfter {
			failed = append(failed, q)
		}
	}
	slices.SortFunc(failed, func(a, b store.Queued) int { return cmp.Compare(a.ID, b.ID) })
	return failed, nil
}

// classifyFailures groups the failed letters by how they failed, and deals with each group.
func (d *diagnosis) classifyFailures() error {
	failed, err := failedLetters(d.tx, d.now)
	if err != nil {
		return err
	}
	groups := map[string][]store.Queued{}
	for _, q := range failed {
		pattern := q.ReasonPattern()
		groups[pattern] = append(groups[pattern], q)
	}
	d.state.Partial = nil
	d.toUnmark = map[string][]string{}
	for _, pattern := range slices.Sorted(maps.Keys(groups)) {
		if err := d.classifyGroup(pattern, groups[pattern]); err != nil {
			return err
		}
	}
	// This comes last, since it withdraws letters that may have been among those just classified.
	for pattern, addresses := range d.toUnmark {
		for _, address := range addresses {
			if err := d.tx.FailingAddresses().Retract(address, pattern); err != nil {
				return err
			}
		}
	}
	return nil
}

// classifyGroup deals with letters that failed in the same way. Those that neither a block nor a bad address explains
// are retried together if there are several addresses, and otherwise one by one.
func (d *diagnosis) classifyGroup(pattern string, letters []store.Queued) error {
	blocked := d.state.Block != nil && message.ReasonPattern(d.state.Block.Reason) == pattern
	inARow, err := d.unknownInARow(letters)
	if err != nil {
		return err
	}
	var undecided []store.Queued
	for _, q := range letters {
		switch {
		case blocked && (q.Excused == pattern || d.withinBlock(q)):
			err = d.holdForBlock(q, pattern)
		case inARow[q.ID] && d.state.Block == nil:
			undecided = append(undecided, q)
		case q.AddressAtFault:
			// Its address has been dealt with.
		case d.state.Block != nil && q.Excused != "":
			// Whatever it failed of, it cannot be tried now.
		case namesMailbox(q) || d.tx.FailingAddresses().IsProven(q.To):
			err = d.handleBadAddress(q)
		default:
			undecided = append(undecided, q)
		}
		if err != nil {
			return err
		}
	}
	if d.shared(undecided) {
		return d.retryShared(pattern, undecided)
	}
	for _, q := range undecided {
		if err := d.handleIsolated(q); err != nil {
			return err
		}
	}
	return nil
}
