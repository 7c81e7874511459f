package outbox

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/host/wait"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// Who is to blame for a failure is decided by evidence, since providers word the same trouble in many ways.
//
//  1. A refusal or a bounce is written on its letter's label, and calls for a probe: a letter from the club to itself.
//  2. If the probe fails alike, the account is blocked. Nothing is sent but a trial now and then, and every clock stops.
//  3. Otherwise the failed letters are sorted by likeness, and judged in verdicts.go.

const (
	// The first few probes in a day go at once, and the rest at intervals, since a forged bounce can call for one.
	promptProbes, probeInterval = 4, 2 * time.Hour
	// A letter that has not come back within twice the usual lag, and these bounds, is taken to have arrived.
	shortestSettling, longestSettling = 20 * time.Second, 12 * time.Hour
)

func settling(i store.Inquiry) time.Duration {
	return min(max(2*i.Lag, shortestSettling), longestSettling)
}

// inquire sends any probe that is called for, and weighs any new evidence.
func (o *Outbox) inquire(ctx context.Context) error {
	err := o.Store.View(func(tx *store.Tx) (err error) {
		o.inquiry, err = tx.Inquiry()
		return err
	})
	if err != nil {
		return err
	}
	due := !o.inquiry.Due.IsZero() && !o.inquiry.Due.After(o.Now())
	if o.resumed && !o.inquiry.Fresh && !due {
		return nil
	}
	probeAt := o.probeTime(o.inquiry)
	if o.resumed && !probeAt.IsZero() && !probeAt.After(o.Now()) {
		if err := o.probe(ctx); err != nil {
			return err
		}
	}
	if !o.resumed && o.nothingToResume() {
		o.resumed = true
		return nil
	}
	if err := o.amend(o.weigh); err != nil {
		return fmt.Errorf("weighing the failed letters: %w", err)
	}
	o.resumed = true
	return nil
}

// nothingToResume spares a club with no failures a write as it starts, which a full disk would refuse.
func (o *Outbox) nothingToResume() bool {
	var failed []store.Queued
	err := o.Store.View(func(tx *store.Tx) (err error) {
		failed, err = failedLetters(tx, o.Now())
		return err
	})
	return err == nil && failed == nil && !o.inquiry.Fresh && o.inquiry.Due.IsZero() && o.inquiry.Block == nil
}

// amend changes the inquiry in a transaction, since the inbox adds to it too.
func (o *Outbox) amend(change func(*store.Tx, *store.Inquiry) error) error {
	var inquiry store.Inquiry
	err := o.Store.Update(func(tx *store.Tx) (err error) {
		inquiry, err = tx.Inquiry()
		if err != nil {
			return err
		}
		if err := change(tx, &inquiry); err != nil {
			return err
		}
		return tx.PutInquiry(inquiry)
	})
	if err == nil {
		o.inquiry = inquiry
	}
	return err
}

// probeTime returns when the next probe is to go, or the zero time if none is called for.
func (o *Outbox) probeTime(i store.Inquiry) time.Time {
	if o.Probe == nil || i.Probe.Accepted && !i.Probe.Weighed {
		return time.Time{}
	}
	room := latest(o.Now(), under(o.spent.all, o.Budget.PerDay, day), under(o.spent.all, o.Budget.PerMinute, time.Minute))
	switch {
	case i.Block != nil && i.Suspect != "" && !i.Block.Bounces:
		return room
	case i.Block != nil:
		// A refusal costs nothing, so a waiting letter makes that trial first, and puts this off.
		if !i.Block.Bounces {
			return latest(room, i.Block.Until.Add(time.Minute))
		}
		return latest(room, i.Block.Until)
	case i.Suspect == "":
		return time.Time{}
	case len(since(i.Probes, o.Now().Add(-day))) >= promptProbes:
		return latest(room, i.Probes[len(i.Probes)-1].Add(probeInterval))
	}
	return room
}

// probe is recorded before it goes, since it may arrive or bounce at once.
func (o *Outbox) probe(ctx context.Context) error {
	if err := o.connect(ctx, 1); err != nil {
		return err
	}
	letter := o.Probe()
	now := o.Now().UTC()
	err := o.amend(func(tx *store.Tx, i *store.Inquiry) error {
		i.Probe = store.Probe{Postmark: letter.Postmark(), For: i.Suspect, Sent: now}
		return tx.NotePostmark(letter.Postmark(), store.Addressee{To: letter.To})
	})
	if err != nil {
		return err
	}
	fate := o.senders[0].Send(letter)
	if errors.Is(fate, mailer.ErrStale) {
		o.hangUp()
		return o.probe(ctx)
	}
	refusal, refused := errors.AsType[*mailer.Refusal](fate)
	if fate != nil && !refused {
		return o.dropSuspectIfCut(fate)
	}
	if refused && refusal.HungUp {
		o.hangUp()
	}
	label := store.Queued{To: letter.To, Rank: store.Courtesy}
	if fate == nil {
		o.spent.spend(label.Sent(now))
	}
	return o.amend(func(tx *store.Tx, i *store.Inquiry) error {
		i.Suspect = ""
		if refused {
			i.Probe.Failure = mailer.WithoutAddresses(reason(refusal))
			return nil
		}
		i.Probe.Accepted = true
		if i.Block == nil {
			i.Probes = append(since(i.Probes, now.Add(-day)), now)
		}
		return tx.CountSent(label, now)
	})
}

// dropSuspectIfCut lets the letters go on if the probe breaks the connection, and returns the cause.
func (o *Outbox) dropSuspectIfCut(cause error) error {
	if _, busy := errors.AsType[*mailer.BusyError](cause); busy {
		return cause
	}
	err := o.amend(func(_ *store.Tx, i *store.Inquiry) error {
		i.Suspect = ""
		if i.Block != nil {
			i.Block.Until = o.Now().UTC()
		}
		return nil
	})
	if err != nil {
		return err
	}
	return cause
}

// weigh acts on all the evidence, and sets when to do so again.
func (o *Outbox) weigh(tx *store.Tx, i *store.Inquiry) error {
	c := &court{Outbox: o, tx: tx, inquiry: i, now: o.Now().UTC()}
	i.Fresh = false
	i.Due = time.Time{}
	if !o.resumed {
		if err := c.resume(); err != nil {
			return err
		}
	}
	if err := c.weighProbe(); err != nil {
		return err
	}
	if err := c.recallUnmatched(); err != nil {
		return err
	}
	if err := c.judgeAll(); err != nil {
		return err
	}
	c.sitAgain(o.probeTime(*i))
	return nil
}

// resume has everything tried as the program starts, since the host may just have mended the account.
func (c *court) resume() error {
	if block := c.inquiry.Block; block != nil {
		block.Until = c.now
		return nil
	}
	return release(c.tx)
}

// weighProbe begins, prolongs or ends a block.
func (c *court) weighProbe() error {
	i := c.inquiry
	p := &i.Probe
	if p.Accepted && !p.Arrived && p.Failure == "" && p.Doubt != "" {
		if c.now.Sub(p.Sent) < shortestSettling {
			c.sitAgain(p.Sent.Add(shortestSettling))
			return nil
		}
		p.Failure = p.Doubt
		p.Weighed = false
	}
	if p.Weighed || !p.Accepted && !p.Arrived && p.Failure == "" {
		return nil
	}
	if p.Failure != "" {
		p.Weighed = true
		return c.probeFailed()
	}
	settled := p.Sent.Add(settling(*i))
	if i.Block != nil && mailer.Likeness(i.Block.Reason) == mailer.Likeness(i.Unmatched.Reason) {
		settled = latest(settled, p.Sent.Add(time.Hour)) // The lag of such bounces can only be guessed.
	}
	if !p.Arrived && (i.Block == nil || i.Block.Bounces) && settled.After(c.now) {
		c.sitAgain(settled)
		return nil
	}
	p.Weighed = true
	i.Cleared = p.Sent
	if p.Arrived {
		i.Unmatched = store.Unmatched{}
	}
	return c.lift(c.tx, i)
}

func (c *court) probeFailed() error {
	i := c.inquiry
	p := i.Probe
	likeness := mailer.Likeness(p.Failure)
	if i.Block == nil {
		failed, err := failedLetters(c.tx, c.now)
		if err != nil {
			return err
		}
		alike := slices.DeleteFunc(failed, func(q store.Queued) bool { return q.Likeness() != likeness })
		sent, err := c.tx.LastSent()
		if err != nil {
			return err
		}
		// A server may know neither a player's address nor the club's, and still take other mail.
		unknownToo := !p.Accepted && mailer.NamesMailbox(p.Failure) && c.now.Sub(sent) < 10*time.Minute
		if len(alike) == 0 && likeness != p.For || unknownToo {
			return nil
		}
		began := p.Sent
		for _, q := range alike {
			if c.withinBlock(q) {
				began = earliest(began, q.Stuck)
			}
		}
		i.Block = &store.Block{Stoppage: store.Stoppage{Since: latest(began, i.Cleared)}}
		c.Log.Warn("the provider carries no mail for the account, so letters are kept and clocks are stopped", "error", p.Failure)
	}
	i.Block.Cause = causeOf(p.Failure)
	i.Block.Reason = p.Failure
	i.Block.Bounces = p.Accepted
	i.Suspect = ""
	prolong(i.Block, c.now)
	return nil
}

// causeOf names the account's trouble. The words decide nothing else.
func causeOf(reason string) store.Cause {
	switch {
	case mailer.NamesQuota(reason):
		return store.QuotaSpent
	case mailer.NamesSender(reason):
		return store.SenderRefused
	}
	return store.AccountBlocked
}

func prolong(b *store.Block, now time.Time) {
	b.Trials++
	b.Until = now.UTC().Add(wait.Refused.After(b.Trials))
}

// lift ends any block. No deadline counts the time for which it stood.
func (o *Outbox) lift(tx *store.Tx, i *store.Inquiry) error {
	if i.Block == nil {
		return nil
	}
	span := store.Span{From: i.Block.Since, To: o.Now().UTC()}
	i.Block = nil
	i.Unmatched = store.Unmatched{}
	i.Fresh = true
	o.Log.Info("the provider carries mail again, and deadlines are put back", "by", span.To.Sub(span.From).Round(time.Second))
	if err := tx.AddOutage(span); err != nil {
		return err
	}
	return release(tx)
}

// release makes due the letters that wait for the account. Until one fails again, it is no evidence.
func release(tx *store.Tx) error {
	queue, err := tx.Outbox()
	if err != nil {
		return err
	}
	for _, q := range queue {
		if q.Excused == "" {
			continue
		}
		q.Failed = time.Time{}
		q.NotBefore = time.Time{}
		if err := tx.Requeue(q); err != nil {
			return err
		}
	}
	return nil
}

// recallUnmatched takes back the letters that bounces which quote nothing may stand for, once a probe has borne them out.
// It errs towards sending a letter twice.
func (c *court) recallUnmatched() error {
	i := c.inquiry
	u := &i.Unmatched
	if i.Block == nil || u.Count == 0 || mailer.Likeness(u.Reason) != mailer.Likeness(i.Block.Reason) {
		return nil
	}
	kept, err := c.tx.Kept()
	if err != nil {
		return err
	}
	slices.SortFunc(kept, func(a, b store.Queued) int { return b.Went.Compare(a.Went) })
	first := u.First.Add(-settling(*i))
	for n, q := range kept {
		// One of them was the probe's, and later ones are all of probes.
		counted := i.Block.Trials <= 1 && n < u.Count-1 && u.First.Sub(q.Went) < day
		if !counted && q.Went.Before(first) {
			break
		}
		i.Block.Since = earliest(i.Block.Since, q.Went)
		if err := c.tx.ParkBounced(q, u.Reason, c.now); err != nil {
			return err
		}
	}
	u.Count = 0
	return nil
}
