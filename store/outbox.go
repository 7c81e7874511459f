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

// Queued is the label on a letter that the mail server has not yet accepted.
type Queued struct {
	ID   uint64 `json:"id"`
	To   string `json:"to"`
	Game string `json:"game,omitempty"`
	Rank Rank   `json:"rank"`
	// Summons is set if the game's clock waits for the letter to go.
	Summons *Summons `json:"summons,omitempty"`
	// Since is when it was written.
	Since time.Time `json:"since"`
	// Tries counts failures to send it, and Rejections those that claimed to be final.
	Tries      int `json:"tries,omitempty"`
	Rejections int `json:"rejections,omitempty"`
	// Fault and Reason are of the last failure, and Stuck is when its address was first blamed.
	Fault     mailer.Fault `json:"fault,omitempty"`
	Reason    string       `json:"reason,omitempty"`
	Stuck     time.Time    `json:"stuck,omitzero"`
	NotBefore time.Time    `json:"not_before,omitzero"`
}

// Summons says whose orders a letter calls for, and under which Serial of its game's Clock or, if they are held, for which Slip.
type Summons struct {
	Role   engine.Role `json:"role"`
	Serial int         `json:"serial"`
	Slip   string      `json:"slip,omitempty"`
}

// Parcel is a queued letter itself. It is kept apart, so that a long queue is quick to read.
type Parcel struct {
	Letter mailer.Outgoing `json:"letter"`
	// Draft is nil for a letter that is plain text only.
	Draft *Draft `json:"draft,omitempty"`
}

func (p *Parcel) annexes() []*[]byte {
	if p.Draft == nil {
		return nil
	}
	return []*[]byte{&p.Draft.Letter, &p.Draft.State}
}

// Draft is what a letter's HTML and pictures are made from when it is sent: what
// it had to say, and its game's saved state and length of journal at the time.
type Draft struct {
	Letter  []byte `json:"-"`
	State   []byte `json:"-"`
	Entries int    `json:"entries,omitempty"`
	// Zone and TextOnly are the reader's. Serial is that of the game's Clock.
	Zone     string `json:"zone,omitempty"`
	TextOnly bool   `json:"text_only,omitempty"`
	Serial   int    `json:"serial,omitempty"`
}

func (q Queued) key() []byte { return numbered(nil, q.ID) }

// Enqueue adds a stamped letter to the outbox, and notes its postmark. The summons may be nil.
func (tx *Tx) Enqueue(p Parcel, game string, rank Rank, summons *Summons) error {
	id, err := tx.bucket(outboxBucket).NextSequence()
	if err != nil {
		return err
	}
	q := Queued{ID: id, To: p.Letter.To, Game: game, Rank: rank, Summons: summons, Since: p.Letter.Date.UTC()}
	return errors.Join(tx.Requeue(q), put(tx, parcelsBucket, q.key(), p),
		put(tx, postmarksBucket, key(string(p.Letter.Postmark())), Addressee{q.To, game}))
}

// Outbox returns the waiting letters, oldest first.
func (tx *Tx) Outbox() ([]Queued, error) { return scan[Queued](tx, outboxBucket, nil) }

// Parcel returns a waiting or parked letter.
func (tx *Tx) Parcel(q Queued) (Parcel, error) { return get[Parcel](tx, parcelsBucket, q.key()) }

// Requeue stores a change to a waiting letter, which keeps its place.
func (tx *Tx) Requeue(q Queued) error { return put(tx, outboxBucket, q.key(), q) }

// Dequeue forgets a waiting or parked letter.
func (tx *Tx) Dequeue(q Queued) error {
	return errors.Join(tx.bucket(outboxBucket).Delete(q.key()), tx.bucket(parkedBucket).Delete(q.parkedKey()), tx.bucket(parcelsBucket).Delete(q.key()))
}

func (q Queued) parkedKey() []byte { return numbered(addressKey(q.To), q.ID) }

// Park takes an undeliverable letter out of the outbox, and keeps it.
func (tx *Tx) Park(q Queued) error {
	return errors.Join(tx.bucket(outboxBucket).Delete(q.key()), put(tx, parkedBucket, q.parkedKey(), q))
}

// Parked returns all undeliverable letters, by address.
func (tx *Tx) Parked() ([]Queued, error) { return scan[Queued](tx, parkedBucket, nil) }

// ParkedFor returns one address's undeliverable letters, oldest first.
func (tx *Tx) ParkedFor(address string) ([]Queued, error) {
	return scan[Queued](tx, parkedBucket, addressKey(address))
}

// Revive makes a waiting or parked letter due now, in its old place and with a clean slate.
func (tx *Tx) Revive(q Queued) error {
	fresh := Queued{ID: q.ID, To: q.To, Game: q.Game, Rank: q.Rank, Summons: q.Summons, Since: q.Since}
	return errors.Join(tx.bucket(parkedBucket).Delete(q.parkedKey()), tx.Requeue(fresh))
}

// Sending is a letter that the server accepted.
type Sending struct {
	At time.Time `json:"at"`
	To string    `json:"to"`
}

func timeKey(at time.Time) []byte { return numbered(nil, uint64(at.UnixNano())) }

// MarkSent forgets a letter, and counts it against the day's budget.
func (tx *Tx) MarkSent(q Queued, at time.Time) error {
	return errors.Join(tx.Dequeue(q), tx.dropBefore(sentBucket, timeKey(at.Add(-24*time.Hour))),
		put(tx, sentBucket, numbered(timeKey(at), q.ID), Sending{at, q.To}))
}

// Sendings returns at least the last day's, oldest first.
func (tx *Tx) Sendings() ([]Sending, error) { return scan[Sending](tx, sentBucket, nil) }

// Stoppage is why no letter at all is being sent.
type Stoppage struct {
	Cause  Cause     `json:"cause"`
	Reason string    `json:"reason"`
	Since  time.Time `json:"since"`
	Until  time.Time `json:"next_try"`
}

// Cause is a kind of Stoppage.
type Cause string

// What can stop the whole outbox.
const (
	Unreachable   Cause = "unreachable"
	LoginRefused  Cause = "login refused"
	SenderRefused Cause = "sender refused"
	QuotaSpent    Cause = "quota spent"
)

// Stoppage returns nil if there is none.
func (tx *Tx) Stoppage() (*Stoppage, error) {
	return optional(get[*Stoppage](tx, clubBucket, key("stoppage")))
}

// PutStoppage records one, or with nil that there is none.
func (tx *Tx) PutStoppage(s *Stoppage) error { return put(tx, clubBucket, key("stoppage"), s) }
