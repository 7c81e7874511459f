package store

import (
	"time"
)

// Part is a part of the daemon's work that can fail. Hosts' scripts rely on its values.
type Part string

// Those from PartRules on fail for one game or timer at a time.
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

// Parts lists them all, the most serious first.
func Parts() []Part {
	return []Part{
		PartDisk, PartReading, PartSending, PartBudget, PartMailbox, PartBackup, PartLogbook, PartLogbookCopy, PartArchive,
		PartRules, PartHold, PartDelivery, PartBot, PartOrders, PartSchedule,
	}
}

// FailureKey is one thing that can fail: a part, and any game or timer that it fails for.
type FailureKey struct {
	Part Part      `json:"part"`
	Kind TimerKind `json:"errand,omitempty"`
	Name string    `json:"name,omitempty"`
}

// Failure is a run of failures of one thing.
type Failure struct {
	FailureKey
	Since  time.Time `json:"since"`
	Reason string    `json:"reason,omitempty"`
	// Mark is the time that a game's last change, or a timer, must pass to show that it has mended.
	Mark time.Time `json:"mark,omitzero"`
	// Lasting is true once it has gone on long enough to tell the host of. It is then kept for a while after it has Mended.
	Lasting bool      `json:"lasting,omitempty"`
	Mended  time.Time `json:"mended,omitzero"`
}

// Health is what is failing, and what the host has heard of it.
type Health struct {
	Failures []Failure `json:"troubles"`
	// Told are the parts that the host last heard were failing, and Letters the times of the last few letters.
	Told    []Part      `json:"told"`
	Letters []time.Time `json:"letters"`
}

// Health returns the last report that was stored, which is empty if none was.
func (tx *Tx) Health() (Health, error) { return optional(get[Health](tx, clubBucket, key("health"))) }

// PutHealth replaces the report.
func (tx *Tx) PutHealth(h Health) error { return put(tx, clubBucket, key("health"), h) }
