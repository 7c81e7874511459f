package store

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/induna/induna/mailer/message"
)

// QueuedMessage is a queued letter itself. It is kept apart from its label, so that a long queue is quick to read.
type QueuedMessage struct {
	Letter message.Outgoing `json:"letter"`
	// Draft is nil for a letter that is plain text only.
	Draft *Draft `json:"draft,omitempty"`
}

func (m *QueuedMessage) rawFields() []*[]byte {
	if m.Draft == nil {
		return nil
	}
	return []*[]byte{&m.Draft.Letter, &m.Draft.State}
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
	// Campaign is set for a letter about one.
	Campaign *CampaignDraft `json:"campaign,omitempty"`
	// NoFiles is set for one try, at a letter that the server has rejected with them.
	NoFiles bool `json:"-"`
}

// Message returns a waiting, parked or kept letter, or ErrNotFound.
func (o Outbox) Message(q Queued) (QueuedMessage, error) {
	msg, err := get[QueuedMessage](o.tx, messagesBucket, q.key())
	if err != nil || msg.Draft == nil || len(msg.Draft.State) > 0 {
		return msg, err
	}
	msg.Draft.State, err = optional(o.sharedState(q))
	return msg, err
}

// HasMessage is false of a letter that has been deleted, or that has only its label left.
func (o Outbox) HasMessage(q Queued) bool {
	return o.tx.bucket(messagesBucket).has(q.key())
}

// ReplaceMessage changes a letter. It does nothing if the letter has been deleted.
func (o Outbox) ReplaceMessage(q Queued, msg QueuedMessage) error {
	if !o.HasMessage(q) {
		return nil
	}
	if err := o.releaseState(q); err != nil {
		return err
	}
	return o.putMessage(q, msg)
}

func (o Outbox) putMessage(q Queued, msg QueuedMessage) error {
	if msg.Draft != nil && len(msg.Draft.State) > 0 {
		if err := o.shareState(q, msg.Draft.State); err != nil {
			return err
		}
		draft := *msg.Draft
		draft.State = nil
		msg.Draft = &draft
	}
	return put(o.tx, messagesBucket, q.key(), msg)
}

func (o Outbox) deleteMessage(q Queued) error {
	if err := o.releaseState(q); err != nil {
		return err
	}
	return o.tx.bucket(messagesBucket).delete(q.key())
}

// The game's state that waits with a letter is compressed, and stored once however many letters have it.
// statesBucket has each state under its digest, a record after it for each of its letters, and the digest under each letter.

func stateKey(digest []byte) []byte { return append(key("state"), digest...) }

func (q Queued) stateLink() []byte { return numbered(key("letter"), q.ID) }

func (o Outbox) shareState(q Queued, state []byte) error {
	digest := sha256.Sum256(state)
	if !o.tx.bucket(statesBucket).has(stateKey(digest[:])) {
		if err := put(o.tx, statesBucket, stateKey(digest[:]), blob{Data: compress(state)}); err != nil {
			return err
		}
	}
	if err := put(o.tx, statesBucket, numbered(stateKey(digest[:]), q.ID), true); err != nil {
		return err
	}
	return put(o.tx, statesBucket, q.stateLink(), blob{Data: digest[:]})
}

// sharedState returns ErrNotFound for a letter that has none, or that has its own, as in format 1.
func (o Outbox) sharedState(q Queued) ([]byte, error) {
	digest, err := get[blob](o.tx, statesBucket, q.stateLink())
	if err != nil {
		return nil, err
	}
	compressed, err := get[blob](o.tx, statesBucket, stateKey(digest.Data))
	if errors.Is(err, ErrNotFound) {
		return nil, fmt.Errorf("the game's state for letter %d is missing", q.ID)
	}
	if err != nil {
		return nil, err
	}
	state, err := decompress(compressed.Data)
	if err != nil {
		return nil, fmt.Errorf("decompressing the game's state for letter %d: %w", q.ID, err)
	}
	return state, nil
}

// releaseState deletes a letter's state if no other letter has it.
func (o Outbox) releaseState(q Queued) error {
	digest, err := optional(get[blob](o.tx, statesBucket, q.stateLink()))
	if err != nil || digest.Data == nil {
		return err
	}
	states := o.tx.bucket(statesBucket)
	if err := states.delete(q.stateLink()); err != nil {
		return err
	}
	if err := states.delete(numbered(stateKey(digest.Data), q.ID)); err != nil {
		return err
	}
	other, _ := states.seek(numbered(stateKey(digest.Data), 0))
	if bytes.HasPrefix(other, stateKey(digest.Data)) {
		return nil
	}
	return states.delete(stateKey(digest.Data))
}
