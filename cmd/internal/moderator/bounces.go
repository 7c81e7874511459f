package moderator

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// This file turns bounces, and probes that arrive, into evidence. The outbox weighs it.

// Probe writes a letter from the club to itself. Its postmark is in its subject too, since providers replace Message-IDs.
func (m *Moderator) Probe() mailer.Outgoing {
	letter := mailer.Outgoing{
		To:   m.Address,
		Text: "A letter to a player has failed. This one shows whether the account can send mail at all, and needs no answer.\n",
	}
	letter.Stamp(m.Address, m.Now())
	letter.Subject = "A test of the club's mail, " + string(letter.Postmark())
	return letter
}

// takeEvidence notes what a letter shows of the fate of ours, and reports whether that is all there is to it.
func (m *Moderator) takeEvidence(tx *store.Tx, in *incoming) (done bool, err error) {
	if in.Bounce == nil && !strings.EqualFold(in.From, m.Address) {
		return false, nil
	}
	inquiry, err := tx.Inquiry()
	if err != nil {
		return false, err
	}
	probe := &inquiry.Probe
	switch {
	case in.Bounce == nil && (probe.Postmark == "" || !strings.Contains(in.Subject, string(probe.Postmark))):
		return false, nil
	case in.Bounce == nil:
		in.outcome = "the club's own probe, so the account can send"
		probe.Arrived = true
		probe.Failure = ""
		probe.Weighed = false
	case slices.Contains(in.Bounce.Postmarks, probe.Postmark):
		in.outcome = "a bounce of the club's own probe"
		probe.Failure = cmp.Or(mailer.WithoutAddresses(in.Bounce.Reason), "a letter came back")
		probe.Weighed = false
		inquiry.NoteLag(in.Received.Sub(probe.Sent))
	default:
		return m.takeBounce(tx, in, inquiry)
	}
	inquiry.Fresh = true
	return true, tx.PutInquiry(inquiry)
}

func (m *Moderator) takeBounce(tx *store.Tx, in *incoming, inquiry store.Inquiry) (done bool, err error) {
	to, letters, err := bounced(tx, in.Bounce)
	if errors.Is(err, store.ErrNotFound) {
		return false, m.takeUnmatched(tx, in, inquiry)
	} else if err != nil {
		return false, err
	}
	if strings.EqualFold(to.To, m.Address) {
		in.outcome = "a bounce of an earlier probe"
		return true, nil
	}
	reason := cmp.Or(in.Bounce.Reason, "a letter came back")
	likeness := mailer.Likeness(reason)
	excused := inquiry.Block != nil && mailer.Likeness(inquiry.Block.Reason) == likeness
	repeat := tx.FailingAlike(to.To, likeness)
	// A restore reads old bounces again, and what they called for has been done.
	if m.muted {
		letters = nil
	}
	for _, q := range letters {
		if tx.Waiting(q) {
			q.Went = m.Now().UTC() // It has come back before the outbox could note that it went.
		}
		excused = excused || q.Excused == likeness
		inquiry.NoteLag(in.Received.Sub(q.Went))
		inquiry.NoteFailure(reason, repeat || q.Excused == likeness, m.Now())
		if err := m.Dispatched(tx, q); err != nil {
			return false, err
		}
		if err := tx.ParkBounced(q, reason, m.Now()); err != nil {
			return false, err
		}
	}
	if err := tx.PutInquiry(inquiry); err != nil {
		return false, err
	}
	if hindered := inquiry.Partial; excused || hindered != nil && mailer.Likeness(hindered.Reason) == likeness && letters == nil {
		in.outcome = "a bounce for which the account is to blame"
		return true, nil
	}
	in.outcome = "a bounce, so its address is marked as failing"
	return true, m.markFailing(tx, to, in.Bounce.Reason, true)
}

// takeUnmatched notes a bounce that anyone could have written. By itself it calls only for a probe.
func (m *Moderator) takeUnmatched(tx *store.Tx, in *incoming, inquiry store.Inquiry) error {
	const run = 6 * time.Hour
	sent, err := tx.LastSent()
	if err != nil || in.Old || m.muted || in.Bounce.Reason == "" || m.Now().Sub(sent) > 24*time.Hour {
		return err
	}
	reason := mailer.WithoutAddresses(in.Bounce.Reason)
	if mailer.NamesMailbox(reason) {
		return nil
	}
	u := &inquiry.Unmatched
	if mailer.Likeness(u.Reason) != mailer.Likeness(reason) || in.Received.Sub(u.Last) > run {
		*u = store.Unmatched{Reason: reason, First: in.Received.UTC()}
	}
	u.Last = in.Received.UTC()
	u.Count++
	// Mail servers keep time to the second.
	if probe := &inquiry.Probe; probe.Postmark != "" && !probe.Arrived && in.Received.After(probe.Sent.Add(-time.Second)) {
		probe.Doubt = reason
		inquiry.NoteLag(in.Received.Sub(probe.Sent))
	}
	inquiry.NoteFailure(reason, false, m.Now())
	return tx.PutInquiry(inquiry)
}

// bounced finds whom a bounce concerns, or returns store.ErrNotFound, and which of the letters that are
// still kept. Anyone can write a bounce, so the address that it names is not believed: only
// a postmark or a key shows that it has seen the letter.
func bounced(tx *store.Tx, b *mailer.Bounce) (store.Addressee, []store.Queued, error) {
	var newest store.Addressee
	// The rest are those of earlier letters in its thread.
	for _, mark := range b.Postmarks {
		to, err := tx.Addressee(mark)
		if ignoreNotFound(err) != nil {
			return to, nil, err
		}
		if newest.To == "" || to.Letter > newest.Letter {
			newest = to
		}
	}
	if newest.To == "" {
		return bouncedByKey(tx, b.Keys)
	}
	q, err := tx.Posted(newest)
	if err != nil {
		return newest, nil, ignoreNotFound(err)
	}
	return newest, []store.Queued{q}, nil
}

// bouncedByKey cannot tell apart the letters that had one key, so it takes all that went within an hour of the last.
func bouncedByKey(tx *store.Tx, keys []mailer.Key) (store.Addressee, []store.Queued, error) {
	to, err := keyHolder(tx, keys)
	if err != nil {
		return to, nil, err
	}
	kept, err := tx.KeptFor(to.To)
	if err != nil {
		return to, nil, err
	}
	var letters []store.Queued
	for _, q := range slices.Backward(kept) {
		if q.Game != to.Game || letters != nil && letters[0].Went.Sub(q.Went) > time.Hour {
			continue
		}
		parcel, err := tx.QueuedMessage(q)
		if ignoreNotFound(err) != nil {
			return to, nil, err
		}
		if slices.Contains(keys, parcel.Letter.Key) {
			letters = append(letters, q)
		}
	}
	return to, letters, nil
}

// keyHolder returns the player who has a seat's key, or store.ErrNotFound.
func keyHolder(tx *store.Tx, keys []mailer.Key) (store.Addressee, error) {
	ref, err := identify(tx, mailer.Letter{Mentioned: keys})
	if err != nil {
		return store.Addressee{}, err
	}
	g, err := tx.Game(ref.Game)
	if err != nil {
		return store.Addressee{}, err
	}
	seat, err := findSeat(&g, ref.Role)
	// A key that was withdrawn is known to others.
	if err != nil || ref.Number < seat.Floor {
		return store.Addressee{}, cmp.Or(err, store.ErrNotFound)
	}
	member, err := personIn(tx, *seat)
	if err == nil && (member.Address() == "" || member.Epoch != seat.Epoch) {
		err = store.ErrNotFound
	}
	return store.Addressee{To: member.Address(), Game: g.Name}, err
}
