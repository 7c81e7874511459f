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
	// PurgeCopies is for the backups, and the database's unused pages.
	PurgeCopies PurgeTask = "copies"
)

// Purges stores the tasks that remain after each erasure, so that a kill only delays them.
type Purges struct{ tx *Tx }

// Purges gives access to the purges.
func (tx *Tx) Purges() Purges { return Purges{tx} }

// Begin sets every task for a member, afresh if any was done before.
func (ps Purges) Begin(id MemberID, now time.Time) error {
	purge := Purge{Member: id, Begun: now.UTC(), Tasks: []PurgeTask{PurgeDisk, PurgeMailbox, PurgeFarewell, PurgeCopies}}
	return putRow(ps.tx, purgesBucket, id.key(), purge)
}

// Get returns a member's purge, or ErrNotFound.
func (ps Purges) Get(id MemberID) (Purge, error) {
	return get[Purge](ps.tx, purgesBucket, id.key())
}

// All lists every purge, done or not.
func (ps Purges) All() ([]Purge, error) { return scan[Purge](ps.tx, purgesBucket, nil) }

// Put stores a change to a purge. The logbook is not told, since a restored club does every task again.
func (ps Purges) Put(p Purge) error { return put(ps.tx, purgesBucket, p.Member.key(), p) }

// Awaiting lists the members for whom a task has yet to be done.
func (ps Purges) Awaiting(task PurgeTask) ([]MemberID, error) {
	purges, err := ps.All()
	if err != nil {
		return nil, err
	}
	var ids []MemberID
	for _, p := range purges {
		if slices.Contains(p.Tasks, task) {
			ids = append(ids, p.Member)
		}
	}
	return ids, nil
}

// Repeat sets a task for a member again, whether or not it has been done.
func (ps Purges) Repeat(id MemberID, task PurgeTask) error {
	p, err := optional(ps.Get(id))
	if err != nil || slices.Contains(p.Tasks, task) {
		return err
	}
	p.Member = id
	p.Tasks = append(p.Tasks, task)
	return ps.Put(p)
}

// FinishTask marks a task as done for some members, and sets any that must follow it.
func (ps Purges) FinishTask(ids []MemberID, done PurgeTask, next ...PurgeTask) error {
	for _, id := range ids {
		p, err := ps.Get(id)
		if err != nil {
			return err
		}
		p.Tasks = slices.DeleteFunc(p.Tasks, func(task PurgeTask) bool { return task == done || slices.Contains(next, task) })
		p.Tasks = append(p.Tasks, next...)
		if err := ps.Put(p); err != nil {
			return err
		}
	}
	return nil
}
