package store

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/induna/induna/mailer"
)

// Queued is a letter that has not yet been accepted by the mail server.
type Queued struct {
	ID     uint64          `json:"id"`
	Letter mailer.Outgoing `json:"letter"`
	// Draft is nil for a letter that is plain text only.
	Draft *Draft `json:"draft,omitempty"`
	// Refusals counts the server's refusals of this letter, the last for Reason.
	Refusals  int       `json:"refusals,omitempty"`
	Reason    string    `json:"reason,omitempty"`
	NotBefore time.Time `json:"not_before,omitzero"`
}

// Draft is what a letter's HTML and pictures are made from when it is sent: what
// it had to say, and its game's saved state at the time.
type Draft struct {
	Letter json.RawMessage `json:"letter"`
	State  json.RawMessage `json:"state"`
}

func (q Queued) key() []byte { return numbered(nil, q.ID) }

// Enqueue adds a letter to the outbox.
func (tx *Tx) Enqueue(letter mailer.Outgoing, draft *Draft) error {
	id, err := tx.bucket(outboxBucket).NextSequence()
	if err != nil {
		return err
	}
	return tx.Requeue(Queued{ID: id, Letter: letter, Draft: draft})
}

// Outbox returns the waiting letters, oldest first.
func (tx *Tx) Outbox() ([]Queued, error) { return scan[Queued](tx, outboxBucket, nil) }

// Requeue stores a change to a waiting letter, which keeps its place.
func (tx *Tx) Requeue(q Queued) error { return put(tx, outboxBucket, q.key(), q) }

// Dequeue forgets a letter that has been sent.
func (tx *Tx) Dequeue(q Queued) error { return tx.bucket(outboxBucket).Delete(q.key()) }

// Park takes an undeliverable letter out of the outbox, and keeps it.
func (tx *Tx) Park(q Queued) error {
	return errors.Join(tx.Dequeue(q), put(tx, parkedBucket, q.key(), q))
}

// Parked returns the undeliverable letters, oldest first.
func (tx *Tx) Parked() ([]Queued, error) { return scan[Queued](tx, parkedBucket, nil) }
