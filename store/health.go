package store

import (
	"bytes"
	"time"
)

// Part is a part of the daemon's work that can fail. Its values are a promise.
type Part string

// Those from Rules on fail for one game or errand at a time.
const (
	PartReading     Part = "reading"
	PartSending     Part = "sending"
	PartDisk        Part = "disk"
	PartBackup      Part = "backup"
	PartLogbook     Part = "logbook"
	PartLogbookCopy Part = "logbook_copy"
	PartArchive     Part = "archive"
	PartBudget      Part = "budget"
	PartMailbox     Part = "mailbox"
	PartRules       Part = "rules"
	PartHold        Part = "hold"
	PartDelivery    Part = "delivery"
	PartBot         Part = "bot"
	PartOrders      Part = "orders"
	PartSchedule    Part = "schedule"
)

// Parts lists them, the gravest first.
func Parts() []Part {
	return []Part{
		PartDisk, PartReading, PartSending, PartBudget, PartMailbox, PartBackup, PartLogbook, PartLogbookCopy, PartArchive,
		PartRules, PartHold, PartDelivery, PartBot, PartOrders, PartSchedule,
	}
}

// FailureKey is one thing that can fail: a part, and any game or other errand that it fails for.
type FailureKey struct {
	Part Part      `json:"part"`
	Kind TimerKind `json:"errand,omitempty"`
	Name string    `json:"name,omitempty"`
}

// Failure is a run of failures in one matter.
type Failure struct {
	FailureKey
	Since  time.Time `json:"since"`
	Reason string    `json:"reason,omitempty"`
	// Mark is the time that a game's last change, or an errand's alarm, must pass to show that it has mended.
	Mark time.Time `json:"mark,omitzero"`
	// Lasting is true once it has gone on long enough to tell the host of. It is then kept for a while after it has Mended.
	Lasting bool      `json:"lasting,omitempty"`
	Mended  time.Time `json:"mended,omitzero"`
}

// Health is what is failing, and what the host has heard of it.
type Health struct {
	Troubles []Failure `json:"troubles"`
	// Told are the parts that the host last heard were failing, and Letters the times of the last few letters.
	Told    []Part      `json:"told"`
	Letters []time.Time `json:"letters"`
}

// Health returns what PutHealth was last given.
func (tx *Tx) Health() (Health, error) { return optional(get[Health](tx, clubBucket, key("health"))) }

// PutHealth replaces it.
func (tx *Tx) PutHealth(h Health) error { return put(tx, clubBucket, key("health"), h) }

// MarkOverdue keeps the index of games that are past their deadline, and writes only if that changes.
func (self Games) MarkOverdue(game string, overdue bool) error {
	return keepIf(self.tx, overdue, append(key("overdue"), gameKey(game)...), game)
}

// Overdue names the first few marked games, and counts them all.
func (self Games) Overdue(most int) (names []string, count int, err error) {
	prefix := key("overdue")
	c := self.tx.bucket(clubBucket).Cursor()
	for k, stored := c.Seek(prefix); bytes.HasPrefix(k, prefix) && err == nil; k, stored = c.Next() {
		count++
		if count <= most {
			var name string
			name, err = decode[string](self.tx, clubBucket, k, stored)
			names = append(names, name)
		}
	}
	return names, count, err
}

// HasAny reports whether a bot has a turn to take in a game.
func (self BotJobs) HasAny(game string) bool {
	k, _ := self.tx.bucket(jobsBucket).Cursor().Seek(gameKey(game))
	return bytes.HasPrefix(k, gameKey(game))
}

// First returns the oldest waiting letter, or nil.
func (self Outbox) First() (*Queued, error) {
	k, stored := self.tx.bucket(outboxBucket).Cursor().First()
	if k == nil {
		return nil, nil
	}
	return decode[*Queued](self.tx, outboxBucket, k, stored)
}

// Oldest returns the first few waiting letters.
func (self Outbox) Oldest(most int) ([]Queued, error) {
	return firstFew[Queued](self.tx, outboxBucket, nil, most)
}

// LastTime returns when the server last accepted a letter, or the zero time.
func (self Sent) LastTime() (time.Time, error) {
	k, stored := self.tx.bucket(sentBucket).Cursor().Last()
	if k == nil {
		return time.Time{}, nil
	}
	sending, err := decode[SentLetter](self.tx, sentBucket, k, stored)
	return sending.At, err
}

// Traffic counts letters and addresses.
type Traffic struct{ Waiting, Parked, Failing, Sent int }

// Traffic reads no letter. Its Sent are those after a time in the last day.
func (self Outbox) Traffic(after time.Time) Traffic {
	count := func(name bucket, first []byte) (n int) {
		c := self.tx.bucket(name).Cursor()
		for k, _ := c.Seek(first); k != nil; k, _ = c.Next() {
			n++
		}
		return n
	}
	return Traffic{count(outboxBucket, nil), count(parkedBucket, nil), count(failingBucket, nil), count(sentBucket, timeKey(after.Add(1)))}
}
