package purge

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/club/leaving"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/outgoing"
	"github.com/induna/induna/store"
)

// Eraser finds and removes what a club's files and mailbox have of erased members. It is safe for concurrent use.
type Eraser struct{ m *moderator.Moderator }

// New returns the one for a moderator's club.
func New(m *moderator.Moderator) *Eraser { return &Eraser{m: m} }

func erasedMembers(tx *store.Tx) ([]store.Member, error) {
	members, err := tx.Members().All()
	if err != nil {
		return nil, fmt.Errorf("reading the members: %w", err)
	}
	return slices.DeleteFunc(members, func(m store.Member) bool { return m.Membership != store.Erased }), nil
}

// AdoptErasures begins a purge for each erased member who has had none, as after an upgrade.
func (e *Eraser) AdoptErasures() error {
	var ids []store.MemberID
	err := e.m.Store.View(func(tx *store.Tx) error {
		erased, err := erasedMembers(tx)
		for _, member := range erased {
			if _, err := tx.Purges().Get(member.ID); errors.Is(err, store.ErrNotFound) {
				ids = append(ids, member.ID)
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	for _, id := range ids {
		if err := e.m.Update(func(t *moderator.Tx) error { return leaving.EraseContent(t.Club, id) }); err != nil {
			return fmt.Errorf("erasing member %d again: %w", id, err)
		}
	}
	return nil
}

// PurgeDatabase clears erased members from the mail's tables, from letters that
// wait to go to others, and from lines that wait for the logbook.
func (e *Eraser) PurgeDatabase() error {
	if err := outgoing.New(e.m).WithdrawErasedPress(); err != nil {
		return fmt.Errorf("taking erased press out of waiting letters: %w", err)
	}
	return e.m.Store.Update(func(tx *store.Tx) error { return e.purgeTables(tx, tx) })
}

// purgeTables clears a database of those whom the live one has erased. The two may be the same.
func (e *Eraser) purgeTables(live, tx *store.Tx) error {
	if err := tx.Erasure().DeleteMailTraces(live.Erasure().IsErasedMail); err != nil {
		return err
	}
	return tx.Logbook().Rewrite(func(line *store.LogLine) (bool, error) { return e.redactLine(live, line) })
}

// AwaitsFarewell reports whether a letter to an erased member has yet to go.
func (e *Eraser) AwaitsFarewell() (waiting bool, err error) {
	err = e.m.Store.View(func(tx *store.Tx) error {
		queue, err := tx.Outbox().All()
		waiting = slices.ContainsFunc(queue, func(q store.Queued) bool { return tx.Erasure().IsErasedMail(q.To, q.Since) })
		return err
	})
	return waiting, err
}

// LearnFromCopy notes the addresses that a backup or an old database has for erased members.
func (e *Eraser) LearnFromCopy(file string) error {
	var members []store.Member
	var asOf time.Time
	err := e.m.Store.ViewCopy(file, func(tx *store.Tx) (err error) {
		asOf, err = tx.Backups().RestoredAsOf()
		if err != nil {
			return err
		}
		members, err = tx.Members().All()
		return err
	})
	if err != nil {
		return err
	}
	return e.m.UpdateStore(func(tx *store.Tx) error {
		for _, member := range members {
			if !tx.Members().IsErased(member.ID) {
				continue
			}
			for _, address := range member.Addresses {
				if err := tx.Erasure().AddPastAddress(member.ID, address, asOf); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// PurgeCopy erases in a backup or an old database all who are erased here. It
// changes no game and logs no line there, so a restore catches up as it would have.
func (e *Eraser) PurgeCopy(file string) error {
	return e.m.Store.AmendCopy(file, func(backup *store.Store) error {
		older := e.m.Replaying(backup)
		err := e.m.Store.View(func(live *store.Tx) error {
			return backup.Update(func(tx *store.Tx) error { return e.eraseInCopy(live, older.In(tx)) })
		})
		if err != nil {
			return err
		}
		return outgoing.New(older).WithdrawErasedPress()
	})
}

func (e *Eraser) eraseInCopy(live *store.Tx, backup *moderator.Tx) error {
	members, err := backup.Store.Members().All()
	if err != nil {
		return err
	}
	for _, member := range members {
		if !live.Members().IsErased(member.ID) {
			continue
		}
		if err := leaving.EraseInCopy(backup.Club, member); err != nil {
			return fmt.Errorf("erasing member %d: %w", member.ID, err)
		}
	}
	if err := backup.Store.Erasure().DeleteWaitingLetters(live.Erasure().IsErasedMail); err != nil {
		return err
	}
	return e.purgeTables(live, backup.Store)
}

// EraseAfterRestore takes out whatever a backup and the logbook have brought back of erased members.
func (e *Eraser) EraseAfterRestore() error {
	err := e.m.Update(func(t *moderator.Tx) error {
		erased, err := erasedMembers(t.Store)
		if err != nil {
			return err
		}
		for _, member := range erased {
			if err := leaving.EraseAfterRestore(t.Club, member); err != nil {
				return fmt.Errorf("erasing member %d again: %w", member.ID, err)
			}
		}
		return t.Store.Erasure().DeleteWaitingLetters(t.Store.Erasure().IsErasedMail)
	})
	if err != nil {
		return err
	}
	return e.PurgeDatabase()
}
