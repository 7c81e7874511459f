package delivery

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// Probe writes a letter from the club to itself, which shows whether the account can send.
// Its postmark is in its subject too, since providers replace Message-IDs.
func Probe(address string, now time.Time) message.Outgoing {
	letter := message.Outgoing{
		To:   address,
		Text: "A letter to a player has failed. This one shows whether the account can send mail at all, and needs no answer.\n",
	}
	letter.Stamp(address, now)
	letter.Subject = "A test of the club's mail, " + string(letter.Postmark())
	return letter
}

// Kind is what an incoming letter shows of the fate of ours.
type Kind int

const (
	// None is for most letters.
	None Kind = iota
	// ProbeArrived shows that the account can send.
	ProbeArrived
	// ProbeBounced shows that it cannot.
	ProbeBounced
	// OldProbeBounced shows nothing new.
	OldProbeBounced
	// Bounced is for a letter to a member.
	Bounced
	// Unmatched is for a bounce that has nothing of ours in it, which anyone could have written.
	Unmatched
)

// Evidence is what one incoming letter shows.
type Evidence struct {
	Kind Kind

	reason   string
	received time.Time
	// to and letters are for Bounced: whom it concerns, and which of the letters that are still kept.
	to      store.Addressee
	letters []store.Queued
}

// Conclusive reports whether the letter is nothing but evidence.
func (e Evidence) Conclusive() bool { return e.Kind != None && e.Kind != Unmatched }

// Examine reads a letter that came to the club's address as evidence. It changes nothing.
func Examine(tx *store.Tx, address string, l message.Letter, received time.Time) (Evidence, error) {
	if l.Bounce == nil && !strings.EqualFold(l.From, address) {
		return Evidence{}, nil
	}
	diagnosis, err := tx.Delivery().Diagnosis()
	if err != nil {
		return Evidence{}, fmt.Errorf("looking for the club's probe: %w", err)
	}
	probe := diagnosis.Probe.Postmark
	if l.Bounce == nil {
		if probe != "" && strings.Contains(l.Subject, string(probe)) {
			return Evidence{Kind: ProbeArrived}, nil
		}
		return Evidence{}, nil
	}
	e := Evidence{Kind: ProbeBounced, reason: l.Bounce.Reason, received: received}
	if slices.Contains(l.Bounce.Postmarks, probe) {
		return e, nil
	}
	e.to, e.letters, err = matchBounce(tx, l.Bounce)
	switch {
	case errors.Is(err, store.ErrNotFound):
		e.Kind = Unmatched
	case err != nil:
		return Evidence{}, fmt.Errorf("finding the letter that bounced: %w", err)
	case strings.EqualFold(e.to.To, address):
		e.Kind = OldProbeBounced
	default:
		e.Kind = Bounced
	}
	return e, nil
}

// noReason stands in for that of a bounce which gives none.
const noReason = "a letter came back"

// Record stores conclusive evidence, and says for the log what it was.
func (t Tracker) Record(e Evidence) (string, error) {
	if e.Kind == OldProbeBounced {
		return "a bounce of an earlier probe", nil
	}
	diagnosis, err := t.Tx.Delivery().Diagnosis()
	if err != nil {
		return "", fmt.Errorf("reading what is known of the account: %w", err)
	}
	if e.Kind == Bounced {
		return t.recordBounce(e, diagnosis)
	}
	probe := &diagnosis.Probe
	probe.Weighed = false
	diagnosis.Fresh = true
	if e.Kind == ProbeArrived {
		probe.Arrived = true
		probe.Failure = ""
		return "the club's own probe, so the account can send", t.Tx.Delivery().PutDiagnosis(diagnosis)
	}
	probe.Failure = cmp.Or(message.WithoutAddresses(e.reason), noReason)
	diagnosis.NoteLag(e.received.Sub(probe.Sent))
	return "a bounce of the club's own probe", t.Tx.Delivery().PutDiagnosis(diagnosis)
}

func (t Tracker) recordBounce(e Evidence, diagnosis store.Diagnosis) (string, error) {
	now := t.Writer.Now
	reason := cmp.Or(e.reason, noReason)
	likeness := message.ReasonPattern(reason)
	accountToBlame := diagnosis.Block != nil && message.ReasonPattern(diagnosis.Block.Reason) == likeness
	failedAlike := t.Tx.FailingAddresses().FailsAlike(e.to.To, likeness)
	// A restore reads old bounces again, and what they called for has been done.
	if t.Writer.Replaying {
		e.letters = nil
	}
	for _, q := range e.letters {
		if t.Tx.Outbox().Has(q) {
			q.Went = now.UTC() // It has come back before the outbox could note that it went.
		}
		excused := q.Excused == likeness
		accountToBlame = accountToBlame || excused
		diagnosis.NoteLag(e.received.Sub(q.Went))
		diagnosis.NoteFailure(reason, failedAlike || excused, now)
		if err := Dispatched(t.Tx, q, now); err != nil {
			return "", err
		}
		if err := t.Tx.Sent().ParkBounced(q, reason, now); err != nil {
			return "", fmt.Errorf("parking a letter that bounced: %w", err)
		}
	}
	if err := t.Tx.Delivery().PutDiagnosis(diagnosis); err != nil {
		return "", err
	}
	partlyBlocked := diagnosis.Partial != nil && message.ReasonPattern(diagnosis.Partial.Reason) == likeness
	if accountToBlame || partlyBlocked && e.letters == nil {
		return "a bounce for which the account is to blame", nil
	}
	return "a bounce, so its address is marked as failing", t.markFailing(store.FailingAddress{Reason: e.reason, Bounced: true}, e.to)
}

// RecordUnmatched notes a bounce that anyone could have written. By itself it calls only for a probe.
func (t Tracker) RecordUnmatched(e Evidence) error {
	// Bounces with the same reason are counted together while no more than this passes between two.
	const longestGap = 6 * time.Hour
	now := t.Writer.Now
	reason := message.WithoutAddresses(e.reason)
	if t.Writer.Replaying || e.reason == "" || message.NamesMailbox(reason) {
		return nil
	}
	lastSent, err := t.Tx.Sent().LastTime()
	if err != nil || now.Sub(lastSent) > 24*time.Hour {
		return err
	}
	diagnosis, err := t.Tx.Delivery().Diagnosis()
	if err != nil {
		return fmt.Errorf("reading what is known of the account: %w", err)
	}
	run := &diagnosis.Unmatched
	if message.ReasonPattern(run.Reason) != message.ReasonPattern(reason) || e.received.Sub(run.Last) > longestGap {
		*run = store.UnmatchedBounces{Reason: reason, First: e.received.UTC()}
	}
	run.Last = e.received.UTC()
	run.Count++

	probe := &diagnosis.Probe
	awaited := probe.Postmark != "" && !probe.Arrived
	// Mail servers keep time to the second.
	if awaited && e.received.After(probe.Sent.Add(-time.Second)) {
		probe.Doubt = reason
		diagnosis.NoteLag(e.received.Sub(probe.Sent))
	}
	diagnosis.NoteFailure(reason, false, now)
	return t.Tx.Delivery().PutDiagnosis(diagnosis)
}
