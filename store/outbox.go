package store

import (
	"errors"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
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
	Role   engine.Role `json:"role,omitempty"`
	NewKey int         `json:"new_key,omitempty"`
	Haste  Urgency     `json:"haste,omitempty"`
	// Carries is true if earlier letters can be put inside it. Bytes is the size of its text and files.
	Carries bool  `json:"carries,omitempty"`
	Bytes   int64 `json:"bytes,omitempty"`
	// Slow is true if it may bring much more than that, such as a record, which is made as it goes.
	Slow bool `json:"slow,omitempty"`
	// Cause is the member whose letter led to it, if any.
	Cause MemberID `json:"cause,omitempty"`
	// Summons is set if the game's clock waits for the letter to go.
	Summons *ClockTrigger `json:"summons,omitempty"`
	// Since is when it was written.
	Since time.Time `json:"since"`
	// Tries counts failures to send it, and Rejections those that claimed to be final.
	Tries      int `json:"tries,omitempty"`
	Rejections int `json:"rejections,omitempty"`
	// Fault and Reason are of the last failure, and Stuck is when it was first refused or lost.
	Fault     mailer.Fault `json:"fault,omitempty"`
	Reason    string       `json:"reason,omitempty"`
	Stuck     time.Time    `json:"stuck,omitzero"`
	NotBefore time.Time    `json:"not_before,omitzero"`
	// Failed is when it was last refused or came back. It is zero while the letter is no evidence of anything.
	Failed time.Time `json:"failed,omitzero"`
	// Went is when the server last accepted it, and Bounces how often it has come back.
	Went    time.Time `json:"went,omitzero"`
	Bounces int       `json:"bounces,omitempty"`
	// Excused is the likeness of a failure for which the account is to blame. Convicted is true if its address is.
	Excused   string `json:"excused,omitempty"`
	Convicted bool   `json:"convicted,omitempty"`
}

// MaxBounces is how often a letter may come back, for no fault of the account's, before only the host can send it again.
const MaxBounces = 4

// Likeness is the same for letters that last failed in the same way.
func (q Queued) Likeness() string { return mailer.Likeness(q.Reason) }

// ClockTrigger says whose orders a letter calls for, and under which Serial of its game's Clock or, if they are held, for which Slip.
type ClockTrigger struct {
	Role   engine.Role `json:"role"`
	Serial int         `json:"serial"`
	Slip   string      `json:"slip,omitempty"`
	// Debt numbers one of the Clock's, if the letter only stops the clock until it goes, and does not start it.
	Debt int `json:"debt,omitempty"`
}

func (q Queued) key() []byte { return numbered(nil, q.ID) }

// Enqueue adds a stamped letter to the outbox, and notes its postmark. The summons may be nil.
func (self Outbox) Enqueue(p QueuedMessage, game string, rank Rank, summons *ClockTrigger) error {
	return self.tx.OutboxTable().EnqueueAs(p, Queued{Game: game, Rank: rank, Summons: summons})
}

// EnqueueAs is Enqueue with a label, in which it fills in what the letter and the transaction say.
func (self Outbox) EnqueueAs(p QueuedMessage, q Queued) (err error) {
	q.ID, err = self.tx.bucket(outboxBucket).NextSequence()
	if err != nil {
		return err
	}
	q.To = p.Letter.To
	q.Since = p.Letter.Date.UTC()
	q.Cause = self.tx.Cause
	if err := self.tx.OutboxTable().Put(q); err != nil {
		return err
	}
	if err := self.tx.putParcel(q, p); err != nil {
		return err
	}
	return self.tx.Sent().PutPostmark(p.Letter.Postmark(), Addressee{To: q.To, Game: q.Game, Letter: q.ID})
}

// Has reports whether a letter is still in the outbox.
func (self Outbox) Has(q Queued) bool { return self.tx.bucket(outboxBucket).Get(q.key()) != nil }

// All returns the waiting letters, oldest first.
func (self Outbox) All() ([]Queued, error) { return scan[Queued](self.tx, outboxBucket, nil) }

// Put stores a change to a waiting letter, which keeps its place.
func (self Outbox) Put(q Queued) error { return put(self.tx, outboxBucket, q.key(), q) }

// Delete forgets a waiting, parked or kept letter.
func (self Outbox) Delete(q Queued) error {
	if err := self.tx.bucket(outboxBucket).Delete(q.key()); err != nil {
		return err
	}
	for _, name := range []bucket{parkedBucket, keptBucket} {
		if err := self.tx.bucket(name).Delete(q.parkedKey()); err != nil {
			return err
		}
	}
	return self.tx.dropParcel(q)
}

func (q Queued) parkedKey() []byte { return numbered(addressKey(q.To), q.ID) }

// Park takes an undeliverable letter out of the outbox, and keeps it.
func (self Outbox) Park(q Queued) error {
	return errors.Join(self.tx.bucket(outboxBucket).Delete(q.key()), put(self.tx, parkedBucket, q.parkedKey(), q))
}

// Parked returns all undeliverable letters, by address.
func (self Outbox) Parked() ([]Queued, error) { return scan[Queued](self.tx, parkedBucket, nil) }

// ParkedFor returns one address's undeliverable letters, oldest first.
func (self Outbox) ParkedFor(address string) ([]Queued, error) {
	return scan[Queued](self.tx, parkedBucket, addressKey(address))
}

// Retry makes a waiting or parked letter due now, in its old place and with a clean slate.
func (self Outbox) Retry(q Queued) error {
	fresh := q
	fresh.Tries = 0
	fresh.Rejections = 0
	fresh.Fault = ""
	fresh.Reason = ""
	fresh.Stuck = time.Time{}
	fresh.NotBefore = time.Time{}
	fresh.Failed = time.Time{}
	fresh.Convicted = false
	return self.tx.OutboxTable().Unpark(fresh)
}

// Unpark puts a letter in its old place in the outbox. One that has only its label left is forgotten.
func (self Outbox) Unpark(q Queued) error {
	if !self.tx.OutboxTable().HasMessage(q) {
		return self.tx.OutboxTable().Delete(q)
	}
	if err := self.tx.bucket(parkedBucket).Delete(q.parkedKey()); err != nil {
		return err
	}
	return self.tx.OutboxTable().Put(q)
}
