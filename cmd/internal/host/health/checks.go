package health

import (
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// inspect brings the failures up to date, and then reads them under the same lock.
func (w *Watch) inspect(tx *store.Tx, read func()) error {
	// The daemon's loops must not wait for this search to report.
	stalls, err := w.findStalls(tx)
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.noteStalls(stalls)
	if err := w.checkParts(tx); err != nil {
		return err
	}
	read()
	return nil
}

// checkParts finds out about the parts that report nothing. It reads a few records, however large the club.
func (w *Watch) checkParts(tx *store.Tx) error {
	w.checkDisk()
	if err := w.checkSending(tx); err != nil {
		return fmt.Errorf("looking at the outbox: %w", err)
	}
	for _, f := range slices.Clone(w.state.Failures) {
		if f.Kind == "" || mended(f) || slices.Contains(stallParts, f.Part) {
			continue
		}
		over, err := isOver(tx, f)
		if err != nil {
			return fmt.Errorf("looking at an earlier failure: %w", err)
		}
		if over {
			w.endFailure(f.FailureKey)
		}
	}
	return nil
}

func (w *Watch) checkDisk() {
	key := store.FailureKey{Part: store.PartDisk}
	free, known := w.FreeSpace()
	switch {
	case known && free < leastFreeSpace:
		w.fail(store.Failure{FailureKey: key, Since: w.now(), Reason: fmt.Sprintf("only %s is free", spelling.Size(int(free)))})
	case len(w.unwritable) > 0:
		w.fail(store.Failure{FailureKey: key, Since: w.now(), Reason: store.ErrUnavailable.Error()})
	default:
		w.endFailure(key)
	}
}

func (w *Watch) checkSending(tx *store.Tx) error {
	first, err := tx.Outbox().First()
	if err != nil {
		return err
	}
	sent, err := tx.Sent().LastTime()
	if err != nil {
		return err
	}
	stoppage, err := tx.Delivery().EffectiveStoppage()
	if err != nil {
		return err
	}
	key := store.FailureKey{Part: store.PartSending}
	w.stopped = stoppage != nil && !stoppage.Partial
	accountFaults := []store.StoppageCause{store.AccountBlocked, store.QuotaSpent, store.SenderRefused}
	w.blocked = w.stopped && slices.Contains(accountFaults, stoppage.Cause)
	switch {
	case stoppage != nil:
		w.fail(store.Failure{FailureKey: key, Since: stoppage.Since.UTC(), Reason: stoppage.Reason})
	// With letters for only one address, the outbox may have no evidence that the account is at fault.
	case first != nil && (first.Fault == message.OverQuota || first.Fault == message.BadSender) && sent.Before(first.Since):
		w.fail(store.Failure{FailureKey: key, Since: w.now(), Reason: first.Reason})
	default:
		w.endFailure(key)
	}
	return nil
}

// isOver reports whether a game or a timer has got past its failure, perhaps by a master's ruling.
func isOver(tx *store.Tx, f store.Failure) (bool, error) {
	switch f.Part {
	case store.PartBot:
		return !tx.BotJobs().HasAny(f.Name), nil
	case store.PartOrders:
		g, err := tx.Games().Get(f.Name)
		if errors.Is(err, store.ErrNotFound) {
			return true, nil
		}
		return err == nil && (g.Status.Over() || g.Changed.After(f.Mark)), err
	default:
		timer, err := tx.Timers().Get(f.Kind, f.Name)
		return err == nil && (timer.At.IsZero() || timer.At.After(f.Mark)), err
	}
}
