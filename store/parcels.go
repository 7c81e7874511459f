package store

import "github.com/induna/induna/mailer"

// QueuedMessage is a queued letter itself. It is kept apart, so that a long queue is quick to read.
type QueuedMessage struct {
	Letter mailer.Outgoing `json:"letter"`
	// Draft is nil for a letter that is plain text only.
	Draft *Draft `json:"draft,omitempty"`
}

func (p *QueuedMessage) annexes() []*[]byte {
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
	// NoFiles is set for one try, at a letter that the server has rejected with them.
	NoFiles bool `json:"-"`
}

// Message returns a waiting, parked or kept letter.
func (self Outbox) Message(q Queued) (QueuedMessage, error) {
	p, err := get[QueuedMessage](self.tx, parcelsBucket, q.key())
	if err != nil || p.Draft == nil || len(p.Draft.State) > 0 {
		return p, err
	}
	p.Draft.State, err = optional(self.tx.sharedState(q))
	return p, err
}

// HasMessage is false of a letter that has been forgotten, or that has only its label left.
func (self Outbox) HasMessage(q Queued) bool {
	return self.tx.bucket(parcelsBucket).Get(q.key()) != nil
}

func (tx *Tx) putParcel(q Queued, p QueuedMessage) error {
	if p.Draft != nil && len(p.Draft.State) > 0 {
		if err := tx.shareState(q, p.Draft.State); err != nil {
			return err
		}
		draft := *p.Draft
		draft.State = nil
		p.Draft = &draft
	}
	return put(tx, parcelsBucket, q.key(), p)
}

func (tx *Tx) dropParcel(q Queued) error {
	if err := tx.releaseState(q); err != nil {
		return err
	}
	return tx.bucket(parcelsBucket).Delete(q.key())
}

// ReplaceMessage changes a letter. It does nothing if that has been forgotten.
func (self Outbox) ReplaceMessage(q Queued, p QueuedMessage) error {
	if !self.tx.OutboxTable().HasMessage(q) {
		return nil
	}
	if err := self.tx.releaseState(q); err != nil {
		return err
	}
	return self.tx.putParcel(q, p)
}
