package outbox

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

const (
	// The first few probes in a day go at once, and the rest at intervals, since a forged bounce can call for one.
	promptProbes  = 4
	probeInterval = 2 * time.Hour
	// A letter that has not come back within twice the usual lag, kept within these bounds, is taken to have
	// arrived.
	shortestBounceWindow = 20 * time.Second
	longestBounceWindow  = 12 * time.Hour
)

// bounceWindow is how long after a letter went it may still come back.
func bounceWindow(state store.Diagnosis) time.Duration {
	return min(max(2*state.Lag, shortestBounceWindow), longestBounceWindow)
}

// probeTime returns when the next probe is to go, or the zero time if none is called for.
func (o *Outbox) probeTime(state store.Diagnosis) time.Time {
	awaitingResult := state.Probe.Accepted && !state.Probe.Weighed
	if o.Probe == nil || awaitingResult {
		return time.Time{}
	}
	room := latest(o.Now(), o.ledger.nextSlot())
	switch {
	case state.Block != nil && state.Block.Bounces:
		return latest(room, state.Block.Until)
	case state.Block != nil && state.Suspect != "":
		return room
	case state.Block != nil:
		// A refusal costs nothing, so a waiting letter makes the trial first, and its result puts this probe off.
		return latest(room, state.Block.Until.Add(time.Minute))
	case state.Suspect == "":
		return time.Time{}
	case len(since(state.Probes, o.Now().Add(-day))) >= promptProbes:
		return latest(room, state.Probes[len(state.Probes)-1].Add(probeInterval))
	}
	return room
}

// probe sends a letter from the club to itself. It is recorded before it goes, since it may arrive or bounce at once.
func (o *Outbox) probe(ctx context.Context) error {
	if err := o.connect(ctx, 1); err != nil {
		return err
	}
	letter := o.Probe()
	now := o.Now().UTC()
	err := o.updateDiagnosis(func(tx *store.Tx, state *store.Diagnosis) error {
		state.Probe = store.Probe{Postmark: letter.Postmark(), For: state.Suspect, Sent: now}
		return tx.Sent().PutPostmark(letter.Postmark(), store.Addressee{To: letter.To})
	})
	if err != nil {
		return err
	}
	result := o.senders[0].Send(letter)
	if errors.Is(result, mailer.ErrStale) {
		o.disconnect()
		return o.probe(ctx)
	}
	refusal, refused := errors.AsType[*mailer.Refusal](result)
	if result != nil && !refused {
		return o.dropSuspectIfCut(result)
	}
	if refused && refusal.HungUp {
		o.disconnect()
	}
	label := store.Queued{To: letter.To, Rank: store.Courtesy}
	if result == nil {
		o.ledger.spend(label.Sent(now))
	}
	return o.updateDiagnosis(func(tx *store.Tx, state *store.Diagnosis) error {
		state.Suspect = ""
		if refused {
			state.Probe.Failure = message.WithoutAddresses(reason(refusal))
			return nil
		}
		state.Probe.Accepted = true
		if state.Block == nil {
			state.Probes = append(since(state.Probes, now.Add(-day)), now)
		}
		return tx.Sent().CountInBudget(label, now)
	})
}

// dropSuspectIfCut lets the letters go on if the probe breaks the connection, and returns the cause.
func (o *Outbox) dropSuspectIfCut(cause error) error {
	if _, busy := errors.AsType[*mailer.BusyError](cause); busy {
		return cause
	}
	err := o.updateDiagnosis(func(_ *store.Tx, state *store.Diagnosis) error {
		state.Suspect = ""
		if state.Block != nil {
			state.Block.Until = o.Now().UTC()
		}
		return nil
	})
	if err != nil {
		return err
	}
	return cause
}

// applyProbe acts on the latest probe once its result is known: it begins, extends or ends a block.
func (d *diagnosis) applyProbe() error {
	probe := &d.state.Probe
	// A bounce that quotes no letter is taken for the probe's, unless the probe arrives soon.
	inTransit := probe.Accepted && !probe.Arrived && probe.Failure == ""
	if inTransit && probe.Doubt != "" {
		if d.now.Sub(probe.Sent) < shortestBounceWindow {
			d.runAgainAt(probe.Sent.Add(shortestBounceWindow))
			return nil
		}
		probe.Failure = probe.Doubt
		probe.Weighed = false
	}
	switch {
	case probe.Weighed:
		return nil
	case probe.Failure != "":
		probe.Weighed = true
		return d.probeFailed()
	case probe.Accepted || probe.Arrived:
		return d.probeAccepted()
	}
	return nil
}

// probeAccepted ends any block, once the probe has arrived or has had time to bounce.
func (d *diagnosis) probeAccepted() error {
	state := d.state
	probe := &state.Probe
	safeAt := probe.Sent.Add(bounceWindow(*state))
	if state.Block != nil && message.ReasonPattern(state.Block.Reason) == message.ReasonPattern(state.Unmatched.Reason) {
		safeAt = latest(safeAt, probe.Sent.Add(time.Hour)) // The lag of such bounces can only be guessed.
	}
	mayBounce := !probe.Arrived && (state.Block == nil || state.Block.Bounces)
	if mayBounce && safeAt.After(d.now) {
		d.runAgainAt(safeAt)
		return nil
	}
	probe.Weighed = true
	state.Cleared = probe.Sent
	if probe.Arrived {
		state.Unmatched = store.UnmatchedBounces{}
	}
	return endBlock(d.tx, state, d.now, d.log)
}

// probeFailed begins a block if other letters failed as the probe did, or extends the present one.
func (d *diagnosis) probeFailed() error {
	state := d.state
	p := state.Probe
	pattern := message.ReasonPattern(p.Failure)
	if state.Block == nil {
		failed, err := failedLetters(d.tx, d.now)
		if err != nil {
			return err
		}
		alike := slices.DeleteFunc(failed, func(q store.Queued) bool { return q.ReasonPattern() != pattern })
		sent, err := d.tx.Sent().LastTime()
		if err != nil {
			return err
		}
		// A server may know neither a player's address nor the club's, and still take other mail.
		unknownToo := !p.Accepted && message.NamesMailbox(p.Failure) && d.now.Sub(sent) < 10*time.Minute
		if len(alike) == 0 && pattern != p.For || unknownToo {
			return nil
		}
		began := p.Sent
		for _, q := range alike {
			if d.withinBlock(q) {
				began = earliest(began, q.Stuck)
			}
		}
		state.Block = &store.AccountBlock{Stoppage: store.Stoppage{Since: latest(began, state.Cleared)}}
		d.log.Warn("the provider carries no mail for the account, so letters are kept and clocks are stopped", "error", p.Failure)
	}
	state.Block.Cause = causeOf(p.Failure)
	state.Block.Reason = p.Failure
	state.Block.Bounces = p.Accepted
	state.Suspect = ""
	extendBlock(state.Block, d.now)
	return nil
}
