package store

import (
	"slices"
	"time"
)

// Purge is what remains to be done, outside any transaction, about one erased member. It stays once all is done.
type Purge struct {
	Member MemberID    `json:"member"`
	Begun  time.Time   `json:"begun"`
	Tasks  []PurgeTask `json:"tasks,omitempty"`
	// Unsettled is true in a backup in which the member was erased later. They still have their seats and offers there.
	Unsettled bool `json:"unsettled,omitempty"`
}

// PurgeTask is a place that an erasure has yet to reach.
type PurgeTask string

const (
	// PurgeDisk is for the database's waiting letters and lines, and the logbook on disk.
	PurgeDisk PurgeTask = "disk"
	// PurgeMailbox is for the logbook in the mailbox. No letter of theirs is deleted until it is done.
	PurgeMailbox PurgeTask = "mailbox"
	// PurgeFarewell is for the traces of the last letter to them, once that has gone.
	PurgeFarewell PurgeTask = "farewell"
	// PurgeCopies is for the backups, and the database's free pages.
	PurgeCopies PurgeTask = "copies"
)

// Begin sets every task for a member, afresh if any was done before.
func (self Purges) Begin(id MemberID, now time.Time) error {
	purge := Purge{Member: id, Begun: now.UTC(), Tasks: []PurgeTask{PurgeDisk, PurgeMailbox, PurgeFarewell, PurgeCopies}}
	return putRow(self.tx, purgesBucket, id.key(), purge)
}

// Get returns a member's, or ErrNotFound.
func (self Purges) Get(id MemberID) (Purge, error) {
	return get[Purge](self.tx, purgesBucket, id.key())
}

// All lists them all, done or not.
func (self Purges) All() ([]Purge, error) { return scan[Purge](self.tx, purgesBucket, nil) }

// Put stores a change to one. The logbook is not told, since a restored club does every task again.
func (self Purges) Put(p Purge) error { return put(self.tx, purgesBucket, p.Member.key(), p) }

// Awaiting lists the members for whom a task has yet to be done.
func (self Purges) Awaiting(task PurgeTask) (ids []MemberID, err error) {
	purges, err := self.tx.PurgesTable().All()
	for _, p := range purges {
		if slices.Contains(p.Tasks, task) {
			ids = append(ids, p.Member)
		}
	}
	return ids, err
}

// FinishTask marks a task as done for some members, and sets any that must follow it.
func (self Purges) FinishTask(ids []MemberID, done PurgeTask, next ...PurgeTask) error {
	for _, id := range ids {
		p, err := self.tx.PurgesTable().Get(id)
		if err != nil {
			return err
		}
		p.Tasks = slices.DeleteFunc(p.Tasks, func(task PurgeTask) bool { return task == done || slices.Contains(next, task) })
		p.Tasks = append(p.Tasks, next...)
		if err := self.tx.PurgesTable().Put(p); err != nil {
			return err
		}
	}
	return nil
}
