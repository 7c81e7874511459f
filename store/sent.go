package store

import "time"

// SentLetter is a letter that the server accepted, as the budget counts it.
type SentLetter struct {
	At time.Time `json:"at"`
	To string    `json:"to"`
	// These are as on its label.
	Game  string   `json:"game,omitempty"`
	Cause MemberID `json:"cause,omitempty"`
	Rank  Rank     `json:"rank,omitempty"`
	Haste Urgency  `json:"haste,omitempty"`
}

// Sent is the letter as the budget counts it, if it goes at some time.
func (q Queued) Sent(at time.Time) SentLetter {
	return SentLetter{At: at, To: q.To, Game: q.Game, Cause: q.Cause, Rank: q.Rank, Haste: q.Haste}
}

func timeKey(at time.Time) []byte { return numbered(nil, uint64(at.UnixNano())) }

// Add forgets a letter, and counts it against the day's budget.
func (self Sent) Add(q Queued, at time.Time) error {
	if err := self.tx.OutboxTable().Delete(q); err != nil {
		return err
	}
	return self.tx.Sent().CountInBudget(q, at)
}

// CountInBudget counts a letter against the day's budget.
func (self Sent) CountInBudget(q Queued, at time.Time) error {
	if err := self.tx.dropBefore(sentBucket, timeKey(at.Add(-24*time.Hour))); err != nil {
		return err
	}
	return put(self.tx, sentBucket, numbered(timeKey(at), q.ID), q.Sent(at))
}

// Recent returns at least the last day's, oldest first.
func (self Sent) Recent() ([]SentLetter, error) { return scan[SentLetter](self.tx, sentBucket, nil) }
