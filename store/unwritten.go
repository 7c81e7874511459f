package store

import (
	"slices"
	"strings"
)

// RenderJob is a letter that has its place in the outbox, but whose long answer has yet to be made.
type RenderJob struct {
	ID uint64 `json:"id"`
	// Version rises each time that the letter must be written afresh, so that one which was already under way is not kept.
	Version int `json:"version,omitempty"`
}

func (u RenderJob) key() []byte { return numbered(nil, u.ID) }

// AddForLastQueued keeps the letter that was queued last from going until it has been written.
func (self RenderJobs) AddForLastQueued() error {
	return self.tx.RenderJobs().Add(Queued{ID: self.tx.bucket(outboxBucket).Sequence()})
}

// Add keeps a letter from going until it has been written afresh.
func (self RenderJobs) Add(q Queued) error {
	u, err := optional(get[RenderJob](self.tx, unwrittenBucket, q.key()))
	if err != nil {
		return err
	}
	return put(self.tx, unwrittenBucket, q.key(), RenderJob{ID: q.ID, Version: u.Version + 1})
}

// Has reports whether a letter is.
func (self RenderJobs) Has(q Queued) bool { return self.tx.bucket(unwrittenBucket).Get(q.key()) != nil }

// All lists them, oldest first.
func (self RenderJobs) All() ([]RenderJob, error) {
	return scan[RenderJob](self.tx, unwrittenBucket, nil)
}

// Letter returns that of a waiting letter, or ErrNotFound.
func (self RenderJobs) Letter(u RenderJob) (Queued, error) {
	return get[Queued](self.tx, outboxBucket, u.key())
}

// Finish lets a letter go. It reports false, and does nothing, if the letter has to be written again.
func (self RenderJobs) Finish(u RenderJob) (bool, error) {
	stored, err := optional(get[RenderJob](self.tx, unwrittenBucket, u.key()))
	if err != nil || stored != u {
		return false, err
	}
	return true, self.tx.bucket(unwrittenBucket).Delete(u.key())
}

// Sendable is the Outbox without the letters that are unwritten, or that are behind one to the same address.
func (self Outbox) Sendable() ([]Queued, error) {
	queue, err := self.tx.OutboxTable().All()
	if err != nil {
		return nil, err
	}
	waiting := map[string]bool{}
	return slices.DeleteFunc(queue, func(q Queued) bool {
		to := strings.ToLower(q.To)
		if self.tx.RenderJobs().Has(q) {
			waiting[to] = true
		}
		return waiting[to]
	}), nil
}
