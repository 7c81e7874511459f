package outbox

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// A failed letter is excused if the account is to blame: it waits to go again, and its clock waits for it.
// It is convicted if its address is: the address is marked, and no clock waits any longer. Until then it is in doubt.

const (
	// An address is convicted once others have had mail while it has failed for the first of
	// these by itself, or for the second along with more. After the third it is in any case.
	patience, sharedPatience, longestPatience = day, 3 * day, 14 * day
	// mostRejections allows for servers that call a passing fault permanent.
	mostRejections = 3
	// parkedPause is the time between tries of a rejected letter that is in doubt.
	parkedPause = 6 * time.Hour
)

// bouncePauses are those before a letter goes again, if only its own address has had its kind of bounce.
var bouncePauses = [store.MostBounces - 1]time.Duration{time.Hour, 5 * time.Hour, day}

// court is one weighing of the evidence.
type court struct {
	*Outbox
	tx      *store.Tx
	inquiry *store.Inquiry
	now     time.Time
	// kept is read when it is first needed.
	kept []store.Queued
	// cleared are the likenesses for which addresses have been excused.
	cleared map[string][]string
}

func (c *court) sitAgain(at time.Time) {
	if i := c.inquiry; !at.IsZero() && (i.Due.IsZero() || at.Before(i.Due)) {
		i.Due = at.UTC()
	}
}

// failedLetters returns the waiting and parked letters whose last try failed lately, oldest first.
func failedLetters(tx *store.Tx, now time.Time) (failed []store.Queued, err error) {
	queue, err := tx.Outbox()
	if err != nil {
		return nil, err
	}
	parked, err := tx.Parked()
	if err != nil {
		return nil, err
	}
	for n, q := range parked {
		// Format 1 did not date a failure.
		parked[n].Failed = cmp.Or(q.Failed, q.Stuck)
	}
	for _, q := range slices.Concat(queue, parked) {
		if now.Sub(q.Failed) <= longestPatience {
			failed = append(failed, q)
		}
	}
	slices.SortFunc(failed, func(a, b store.Queued) int { return cmp.Compare(a.ID, b.ID) })
	return failed, nil
}

// namesMailbox is true of a failure in words that every server has for every dead address.
func namesMailbox(q store.Queued) bool {
	return q.Fault == mailer.BadRecipient || mailer.NamesMailbox(q.Reason)
}

// withinBlock is false of a failure that was its address's own before the account was blocked in the same words.
func (c *court) withinBlock(q store.Queued) bool {
	return !q.Convicted && !namesMailbox(q) || q.Failed.After(c.inquiry.Cleared) && c.now.Sub(q.Failed) < day
}

func (c *court) judgeAll() error {
	failed, err := failedLetters(c.tx, c.now)
	if err != nil {
		return err
	}
	groups := map[string][]store.Queued{}
	for _, q := range failed {
		likeness := q.Likeness()
		groups[likeness] = append(groups[likeness], q)
	}
	c.inquiry.Partial = nil
	c.cleared = map[string][]string{}
	for _, likeness := range slices.Sorted(maps.Keys(groups)) {
		if err := c.judgeAlike(likeness, groups[likeness]); err != nil {
			return err
		}
	}
	// This comes last, since it withdraws letters that may have been among those judged.
	for likeness, addresses := range c.cleared {
		for _, address := range addresses {
			if err := c.tx.Exonerate(address, likeness); err != nil {
				return err
			}
		}
	}
	return nil
}

// judgeAlike deals with letters that failed in the same way.
func (c *court) judgeAlike(likeness string, letters []store.Queued) error {
	blocked := c.inquiry.Block != nil && mailer.Likeness(c.inquiry.Block.Reason) == likeness
	inARow, err := c.unknownInARow(letters)
	if err != nil {
		return err
	}
	var doubtful []store.Queued
	for _, q := range letters {
		switch {
		case blocked && (q.Excused == likeness || c.withinBlock(q)):
			err = c.awaitBlock(q, likeness)
		case inARow[q.ID] && c.inquiry.Block == nil:
			doubtful = append(doubtful, q)
		case q.Convicted:
		case c.inquiry.Block != nil && q.Excused != "":
			// Whatever it failed of, it cannot be tried now.
		case namesMailbox(q) || c.tx.ProvenFailing(q.To):
			err = c.judgeOwn(q)
		default:
			doubtful = append(doubtful, q)
		}
		if err != nil {
			return err
		}
	}
	if c.shared(doubtful) {
		return c.judgeShared(likeness, doubtful)
	}
	for _, q := range doubtful {
		if err := c.judgeLone(q); err != nil {
			return err
		}
	}
	return nil
}

// awaitBlock excuses a letter, which goes as soon as the block allows.
func (c *court) awaitBlock(q store.Queued, likeness string) error {
	if q.Excused == likeness && q.NotBefore.IsZero() && c.tx.Waiting(q) {
		return nil
	}
	q.Rejections = 0
	q.NotBefore = time.Time{}
	return c.excuse(q, likeness)
}

func (c *court) excuse(q store.Queued, likeness string) error {
	if q.Excused != likeness || !c.tx.Waiting(q) {
		summons, err := c.Renderer.Recalled(c.tx, q)
		if err != nil {
			return err
		}
		q.Summons = summons
		c.cleared[likeness] = append(c.cleared[likeness], q.To)
	}
	q.Excused = likeness
	q.Convicted = false
	return c.tx.Unpark(q)
}

// shared reports whether some failures show a common cause. Anyone can get an answer at a
// throw-away address and bounce it, so only letters that a member was due count.
func (c *court) shared(letters []store.Queued) bool {
	witnesses := map[string]bool{}
	for _, q := range letters {
		if q.Excused != "" {
			return true
		}
		if q.Rank != store.Courtesy {
			witnesses[strings.ToLower(q.To)] = true
		}
	}
	return len(witnesses) > 1
}

// judgeShared excuses letters that fail alike although the probe did not, as when a provider
// bars only mail to the outside. One of them goes ahead as a trial, and the rest follow unless it fails.
func (c *court) judgeShared(likeness string, letters []store.Queued) error {
	first := letters[0].Stuck
	last := letters[0]
	scout := letters[0]
	heads := map[string]bool{}
	for _, q := range letters {
		first = earliest(first, q.Stuck)
		if q.Failed.After(last.Failed) {
			last = q
		}
		// Addresses take turns at the trial, each with its oldest letter.
		if to := strings.ToLower(q.To); !heads[to] {
			heads[to] = true
			if q.Failed.Before(scout.Failed) {
				scout = q
			}
		}
	}
	age := last.Failed.Sub(first)
	trial := last.Failed.Add(min(max(age, afterRefusal.First), time.Hour))
	rest := trial.Add(time.Second)
	if last.Fault == mailer.Bounced {
		// Each of these trials is paid for from the budget.
		trial = last.Failed.Add(min(max(3*age, 30*time.Second), 4*time.Hour))
		rest = trial.Add(settling(*c.inquiry))
	}
	excused := false
	for _, q := range letters {
		guilty, err := c.outOfPatience(q, last.Failed, sharedPatience, c.Host)
		if err != nil {
			return err
		}
		due := rest
		if q.ID == scout.ID {
			due = trial
		}
		switch {
		case guilty:
			err = c.convict(q)
		case q.Excused != likeness || !c.tx.Waiting(q) || due.After(q.NotBefore):
			q.NotBefore = due
			err = c.excuse(q, likeness)
		}
		if err != nil {
			return err
		}
		excused = excused || !guilty
	}
	if !excused {
		return nil
	}
	return c.showPartial(last, first, trial)
}

// showPartial tells the host, unless the letters may only be greylisted.
func (c *court) showPartial(last store.Queued, first, trial time.Time) error {
	sent, err := c.tx.LastSent()
	if err != nil || last.Fault == mailer.Deferred && last.Failed.Sub(first) < time.Hour && !sent.Before(first) {
		return err
	}
	if shown := c.inquiry.Partial; shown == nil || first.Before(shown.Since) {
		words := mailer.WithoutAddresses(last.Reason)
		c.inquiry.Partial = &store.Stoppage{Cause: causeOf(words), Reason: words, Since: first, Until: trial, Partial: true}
	}
	return nil
}

// judgeOwn deals with a letter whose address has only itself to blame.
func (c *court) judgeOwn(q store.Queued) error {
	switch {
	case q.Fault == mailer.Rejected && q.Rejections < mostRejections:
		return nil
	case q.Fault == mailer.Deferred && q.Failed.Sub(q.Stuck) < patience && !c.tx.ProvenFailing(q.To):
		return nil
	}
	return c.convict(q)
}

// judgeLone deals with a failure that only one address has had. The server's refusal
// keeps the letter's clock waiting. A bounce does not, since its reader could have forged it.
func (c *court) judgeLone(q store.Queued) error {
	guilty, err := c.outOfPatience(q, q.Failed, patience, "")
	if err != nil {
		return err
	}
	switch {
	case q.Fault == mailer.Bounced && (q.Bounces >= store.MostBounces || q.Rank == store.Courtesy):
		return c.convict(q)
	case q.Fault == mailer.Bounced:
		return c.tryParkedAt(q, q.Failed.Add(bouncePauses[q.Bounces-1]))
	case guilty:
		return c.convict(q)
	case q.Fault == mailer.Rejected && q.Rejections >= mostRejections:
		// It must not hold up the letters behind it.
		if c.tx.Waiting(q) {
			if err := c.park(q); err != nil {
				return err
			}
			if err := c.mark(q); err != nil {
				return err
			}
		}
		return c.tryParkedAt(q, q.Failed.Add(parkedPause))
	case q.Fault == mailer.Deferred && q.Failed.Sub(q.Stuck) >= patience:
		return c.mark(q)
	}
	return nil
}

func (c *court) tryParkedAt(q store.Queued, at time.Time) error {
	if at.After(c.now) {
		c.sitAgain(at)
		return nil
	}
	q.Failed = time.Time{}
	q.NotBefore = time.Time{}
	return c.tx.Unpark(q)
}

// outOfPatience reports whether a letter has failed for so long that its address must be at fault. Mail that
// reached one other address is left out of account, since a provider may spare the host's along with the club's.
func (c *court) outOfPatience(q store.Queued, failed time.Time, patience time.Duration, spared string) (bool, error) {
	switch stuck := failed.Sub(q.Stuck); {
	case stuck < patience:
		return false, nil
	case stuck >= longestPatience:
		return true, nil
	}
	return c.othersHadMail(q, q.Stuck.Add(1), failed, spared)
}

// othersHadMail reports whether a letter reached another address, but for one that is spared, between two times.
func (c *court) othersHadMail(q store.Queued, from, end time.Time, spared string) (bool, error) {
	if c.kept == nil {
		kept, err := c.tx.Kept()
		if err != nil {
			return false, err
		}
		c.kept = append([]store.Queued{}, kept...)
	}
	// A letter that went just now may yet come back.
	if q.Fault == mailer.Bounced {
		end = earliest(end, c.now.Add(-settling(*c.inquiry)))
	}
	return slices.ContainsFunc(c.kept, func(other store.Queued) bool {
		elsewhere := !strings.EqualFold(other.To, q.To) && !strings.EqualFold(other.To, spared)
		return elsewhere && !other.Went.Before(from) && !other.Went.After(end)
	}), nil
}

func (c *court) park(q store.Queued) error {
	if c.tx.Waiting(q) {
		c.Log.Error("the server will not take a letter, which is kept unsent", "id", q.ID, "fault", q.Fault, "error", unnamed(errors.New(q.Reason), q))
	}
	q.NotBefore = time.Time{}
	return c.tx.Park(q)
}

// mark leaves alone a mark that says the same, so that the master hears only of new failures.
func (c *court) mark(q store.Queued) error {
	if c.tx.FailingAlike(q.To, q.Likeness()) && (q.Fault == mailer.Bounced || q.Tries > 1) {
		return nil
	}
	return c.Renderer.Undeliverable(c.tx, store.Addressee{To: q.To, Game: q.Game}, q.Reason)
}

// convict parks a letter, unless the server has only put it off.
func (c *court) convict(q store.Queued) error {
	wasExcused := q.Excused != ""
	q.Convicted = true
	q.Excused = ""
	keep := c.tx.Requeue
	if slices.Contains([]mailer.Fault{mailer.BadRecipient, mailer.Rejected, mailer.Bounced}, q.Fault) || !c.tx.Waiting(q) {
		keep = c.park
	}
	if err := keep(q); err != nil {
		return err
	}
	if err := c.stopWaitingFor(c.tx, q); err != nil {
		return err
	}
	// A bounce has marked its address already, and the player may have written since.
	if q.Fault != mailer.Bounced || wasExcused {
		if err := c.mark(q); err != nil {
			return err
		}
	}
	if namesMailbox(q) {
		return nil
	}
	return c.tx.ProveFailing(q.To, q.Fault == mailer.Bounced)
}

// stopWaitingFor starts the clocks that wait for a letter, or for those that are stuck behind it.
func (o *Outbox) stopWaitingFor(tx *store.Tx, q store.Queued) error {
	if !tx.Waiting(q) {
		return o.Renderer.Dispatched(tx, q)
	}
	queue, err := tx.Outbox()
	if err != nil {
		return err
	}
	for _, behind := range queue {
		if !strings.EqualFold(behind.To, q.To) {
			continue
		}
		if err := o.Renderer.Dispatched(tx, behind); err != nil {
			return err
		}
	}
	return nil
}
