package outbox

import (
	"log/slog"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// causeOf names the account's failure for the host. Nothing else is decided by the server's words.
func causeOf(reason string) store.StoppageCause {
	switch {
	case message.NamesQuota(reason):
		return store.QuotaSpent
	case message.NamesSender(reason):
		return store.SenderRefused
	}
	return store.AccountBlocked
}

// extendBlock counts a failed trial, and sets the time of the next.
func extendBlock(b *store.AccountBlock, now time.Time) {
	b.Trials++
	b.Until = now.UTC().Add(wait.Refused.After(b.Trials))
}

// withinBlock is false of a failure that was its address's own before the account was blocked in the same words.
func (d *diagnosis) withinBlock(q store.Queued) bool {
	addressAtFault := q.AddressAtFault || namesMailbox(q)
	recent := q.Failed.After(d.state.Cleared) && d.now.Sub(q.Failed) < day
	return !addressAtFault || recent
}

// holdForBlock has a letter wait for the account, and go as soon as the block allows.
func (d *diagnosis) holdForBlock(q store.Queued, pattern string) error {
	if q.Excused == pattern && q.NotBefore.IsZero() && d.tx.Outbox().Has(q) {
		return nil
	}
	q.Rejections = 0
	q.NotBefore = time.Time{}
	return d.faultAccount(q, pattern)
}

// recallUnmatched queues again the letters that may have been lost. Some bounces quote no letter, so once a probe has
// shown them to be real, the latest letters are taken to be theirs. It errs towards sending a letter twice.
func (d *diagnosis) recallUnmatched() error {
	state := d.state
	u := &state.Unmatched
	if state.Block == nil || u.Count == 0 || message.ReasonPattern(u.Reason) != message.ReasonPattern(state.Block.Reason) {
		return nil
	}
	kept, err := d.tx.Sent().Kept()
	if err != nil {
		return err
	}
	slices.SortFunc(kept, func(a, b store.Queued) int { return b.Went.Compare(a.Went) })
	first := u.First.Add(-bounceWindow(*state))
	for n, q := range kept {
		// One of the bounces was the probe's, and after the first trial they are all of probes.
		counted := state.Block.Trials <= 1 && n < u.Count-1 && u.First.Sub(q.Went) < day
		if !counted && q.Went.Before(first) {
			break
		}
		state.Block.Since = earliest(state.Block.Since, q.Went)
		if err := d.tx.Sent().ParkBounced(q, u.Reason, d.now); err != nil {
			return err
		}
	}
	u.Count = 0
	return nil
}

// endBlock ends any block, and records an outage so that no deadline counts the time for which it stood.
func endBlock(tx *store.Tx, state *store.Diagnosis, now time.Time, log *slog.Logger) error {
	if state.Block == nil {
		return nil
	}
	span := store.Span{From: state.Block.Since, To: now.UTC()}
	state.Block = nil
	state.Unmatched = store.UnmatchedBounces{}
	state.Fresh = true
	log.Info("the provider carries mail again, and deadlines are put back", "by", span.To.Sub(span.From).Round(time.Second))
	if err := tx.Uptime().AddOutage(span); err != nil {
		return err
	}
	return releaseHeld(tx)
}

// releaseHeld makes due the letters that wait for the account. Their past failures are ignored unless they fail
// again.
func releaseHeld(tx *store.Tx) error {
	queue, err := tx.Outbox().All()
	if err != nil {
		return err
	}
	for _, q := range queue {
		if q.Excused == "" {
			continue
		}
		q.Failed = time.Time{}
		q.NotBefore = time.Time{}
		if err := tx.Outbox().Put(q); err != nil {
			return err
		}
	}
	return nil
}
