package store

import (
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
)

// Rank says which letters go first when mail is scarce. The lowest does.
type Rank int

const (
	// Report is for a letter that a game waits on, and for an alert to a master.
	Report Rank = iota
	// Reply is for any other letter to a player.
	Reply
	// Courtesy is for an answer to a letter that anyone could have written.
	Courtesy
	// Bulletin is for news that nobody is waiting for.
	Bulletin
)

// Urgency says what may be done with a letter while the day's budget is short.
type Urgency string

const (
	// SendAlone is for a letter that goes as soon as it can, and as it is.
	SendAlone Urgency = ""
	// SendPromptly is for one that goes as soon as it can, but can be put inside a later one to the same seat.
	SendPromptly Urgency = "prompt"
	// SendGathered is for press and notices, which wait up to a day to share a letter.
	SendGathered Urgency = "gather"
	// SendWithNext is for a receipt with nothing new in it, which waits for another letter to go with.
	SendWithNext Urgency = "ride"
	// SendWhenRoom is for a challenge, which waits for room as a Bulletin does, but has a share of its own.
	SendWhenRoom Urgency = "wait"
)

// Queued is the label on a letter that the mail server has not yet accepted.
type Queued struct {
	ID   uint64 `json:"id"`
	To   string `json:"to"`
	Game string `json:"game,omitempty"`
	Rank Rank   `json:"rank"`
	// Role is the reader's seat in the Game, and NewKey the number of its key if no earlier letter had that.
	Role    engine.Role `json:"role,omitempty"`
	NewKey  int         `json:"new_key,omitempty"`
	Urgency Urgency     `json:"haste,omitempty"`
	// Carries is true if earlier letters can be put inside it. Bytes is the size of its text and files.
	Carries bool  `json:"carries,omitempty"`
	Bytes   int64 `json:"bytes,omitempty"`
	// Slow is true if it may bring much more than that, such as a record, which is made as it goes.
	Slow bool `json:"slow,omitempty"`
	// Cause is the member whose letter led to it, if any.
	Cause MemberID `json:"cause,omitempty"`
	// Trigger is set if the game's clock waits for the letter to go.
	Trigger *ClockTrigger `json:"summons,omitempty"`
	// Since is when it was written.
	Since time.Time `json:"since"`
	// Tries counts failures to send it, and Rejections those that claimed to be final.
	Tries      int `json:"tries,omitempty"`
	Rejections int `json:"rejections,omitempty"`
	// Fault and Reason are of the last failure, and Stuck is when it was first refused or lost.
	Fault     message.DeliveryFault `json:"fault,omitempty"`
	Reason    string                `json:"reason,omitempty"`
	Stuck     time.Time             `json:"stuck,omitzero"`
	NotBefore time.Time             `json:"not_before,omitzero"`
	// Failed is when it was last refused or came back. It is zero while the letter is no evidence of anything.
	Failed time.Time `json:"failed,omitzero"`
	// Went is when the server last accepted it, and Bounces how often it has come back.
	Went    time.Time `json:"went,omitzero"`
	Bounces int       `json:"bounces,omitempty"`
	// Excused is the ReasonPattern of a failure for which the club's account is to blame.
	Excused string `json:"excused,omitempty"`
	// AddressAtFault is true if the letter's address is to blame.
	AddressAtFault bool `json:"convicted,omitempty"`
}

func (q Queued) key() []byte { return numbered(nil, q.ID) }

// parkedKey is the letter's key while it is parked or kept, when it is looked up by address.
func (q Queued) parkedKey() []byte { return numbered(addressKey(q.To), q.ID) }

// ReasonPattern is the same for letters that last failed in the same way.
func (q Queued) ReasonPattern() string { return message.ReasonPattern(q.Reason) }

// MaxBounces is how often a letter may come back, for no fault of the account's, before only the host can send it again.
const MaxBounces = 4

// ClockTrigger says whose orders a letter calls for, and under which Serial of its game's Clock.
type ClockTrigger struct {
	Role   engine.Role `json:"role"`
	Serial int         `json:"serial"`
	// Confirmation is the code of a PendingConfirmation, if the orders are waiting for that.
	Confirmation string `json:"slip,omitempty"`
	// Debt is the number of an OwedLetter, if the letter only stops the clock until it goes, and does not start it.
	Debt int `json:"debt,omitempty"`
}

// Outbox stores the letters that have yet to go. One is either waiting its turn, or parked because it
// cannot be delivered. Each has a small label, which is a Queued, and its QueuedMessage is kept apart.
type Outbox struct{ tx *Tx }

// Outbox gives access to the outbox.
func (tx *Tx) Outbox() Outbox { return Outbox{tx} }

// Enqueue adds a stamped letter to the outbox, and notes its postmark. The trigger may be nil.
func (o Outbox) Enqueue(msg QueuedMessage, game string, rank Rank, trigger *ClockTrigger) error {
	return o.EnqueueAs(msg, Queued{Game: game, Rank: rank, Trigger: trigger})
}

// EnqueueAs is Enqueue with a label, in which it fills in what the letter and the transaction say.
func (o Outbox) EnqueueAs(msg QueuedMessage, q Queued) (err error) {
	q.ID, err = o.tx.bucket(outboxBucket).nextSequence()
	if err != nil {
		return err
	}
	q.To = msg.Letter.To
	q.Since = msg.Letter.Date.UTC()
	q.Cause = o.tx.Cause
	if err := o.Put(q); err != nil {
		return err
	}
	if err := o.putMessage(q, msg); err != nil {
		return err
	}
	return o.tx.Sent().PutPostmark(msg.Letter.Postmark(), Addressee{To: q.To, Game: q.Game, Letter: q.ID})
}

// LastID returns the ID of the letter that was queued last.
func (o Outbox) LastID() uint64 { return o.tx.bucket(outboxBucket).sequence() }

// Has reports whether a letter is still waiting.
func (o Outbox) Has(q Queued) bool { return o.tx.bucket(outboxBucket).has(q.key()) }

// All returns the waiting letters, oldest first.
func (o Outbox) All() ([]Queued, error) { return scan[Queued](o.tx, outboxBucket, nil) }

// First returns the oldest waiting letter, or nil.
func (o Outbox) First() (*Queued, error) { return optional(first[*Queued](o.tx, outboxBucket, nil)) }

// Oldest returns the first few waiting letters.
func (o Outbox) Oldest(limit int) ([]Queued, error) {
	return firstFew[Queued](o.tx, outboxBucket, nil, limit)
}

// Sendable is All without the letters that have yet to be rendered, or that are behind such a one to the same address.
func (o Outbox) Sendable() ([]Queued, error) {
	queue, err := o.All()
	if err != nil {
		return nil, err
	}
	blocked := map[string]bool{}
	return slices.DeleteFunc(queue, func(q Queued) bool {
		to := strings.ToLower(q.To)
		if o.tx.RenderJobs().Has(q) {
			blocked[to] = true
		}
		return blocked[to]
	}), nil
}

// Put stores a change to a waiting letter, which keeps its place.
func (o Outbox) Put(q Queued) error { return put(o.tx, outboxBucket, q.key(), q) }

// Delete deletes a waiting, parked or kept letter.
func (o Outbox) Delete(q Queued) error {
	if err := o.tx.bucket(outboxBucket).delete(q.key()); err != nil {
		return err
	}
	for _, name := range []bucket{parkedBucket, keptBucket} {
		if err := o.tx.bucket(name).delete(q.parkedKey()); err != nil {
			return err
		}
	}
	return o.deleteMessage(q)
}

// Park takes an undeliverable letter out of the queue, and keeps it.
func (o Outbox) Park(q Queued) error {
	if err := o.tx.bucket(outboxBucket).delete(q.key()); err != nil {
		return err
	}
	return put(o.tx, parkedBucket, q.parkedKey(), q)
}

// Parked returns all undeliverable letters, by address.
func (o Outbox) Parked() ([]Queued, error) { return scan[Queued](o.tx, parkedBucket, nil) }

// ParkedFor returns one address's undeliverable letters, oldest first.
func (o Outbox) ParkedFor(address string) ([]Queued, error) {
	return scan[Queued](o.tx, parkedBucket, addressKey(address))
}

// Unpark puts a letter in its old place in the queue. One that has only its label left is deleted.
func (o Outbox) Unpark(q Queued) error {
	if !o.HasMessage(q) {
		return o.Delete(q)
	}
	if err := o.tx.bucket(parkedBucket).delete(q.parkedKey()); err != nil {
		return err
	}
	return o.Put(q)
}

// Retry makes a waiting or parked letter due now, in its old place, and clears its failures.
func (o Outbox) Retry(q Queued) error {
	q.Tries = 0
	q.Rejections = 0
	q.Fault = ""
	q.Reason = ""
	q.Stuck = time.Time{}
	q.NotBefore = time.Time{}
	q.Failed = time.Time{}
	q.AddressAtFault = false
	return o.Unpark(q)
}

// deletePicked deletes those of some waiting, parked or kept letters that a test picks.
func (o Outbox) deletePicked(name bucket, pick func(Queued) bool) error {
	letters, err := scan[Queued](o.tx, name, nil)
	if err != nil {
		return err
	}
	for _, q := range letters {
		if !pick(q) {
			continue
		}
		if err := o.Delete(q); err != nil {
			return err
		}
	}
	return nil
}

// withdraw sees that a letter is not sent, or not sent again. If it has gone, its bounce will still be recognised.
func (o Outbox) withdraw(id uint64) error {
	q := Queued{ID: id}
	msg, err := optional(o.Message(q))
	if err != nil {
		return err
	}
	q.To = msg.Letter.To
	if o.tx.bucket(keptBucket).has(q.parkedKey()) {
		return o.deleteMessage(q)
	}
	return o.Delete(q)
}

// Traffic counts the letters that are waiting, parked and lately sent, and the addresses that are failing.
type Traffic struct{ Waiting, Parked, Failing, Sent int }

// Traffic counts without reading any letter. Its Sent are those after a time, which must be within the last day.
func (o Outbox) Traffic(after time.Time) Traffic {
	return Traffic{
		Waiting: o.tx.bucket(outboxBucket).countFrom(nil),
		Parked:  o.tx.bucket(parkedBucket).countFrom(nil),
		Failing: o.tx.bucket(failingBucket).countFrom(nil),
		Sent:    o.tx.bucket(sentBucket).countFrom(timeKey(after.Add(1))),
	}
}
