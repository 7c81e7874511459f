package moderator

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/store"
)

// An erasure takes a member out of the database's own tables in one transaction, and
// leaves a store.Purge for all that no transaction can reach. The daemon does its tasks,
// with what is here for the database and its copies, redaction.go for the logbook, and
// sweep.go for the mail folders. Each can be done twice with no harm.

// AdoptErasures begins a purge for each erased member who has had none.
func (m *Moderator) AdoptErasures() error {
	var ids []store.MemberID
	err := m.Store.View(func(tx *store.Tx) error {
		members, err := tx.Members()
		for _, member := range members {
			if member.Membership != store.Erased {
				continue
			}
			if _, err := tx.Purge(member.ID); errors.Is(err, store.ErrNotFound) {
				ids = append(ids, member.ID)
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	for _, id := range ids {
		err := m.update(func(tx *store.Tx) error {
			s := m.convene(tx)
			if err := s.meeting.EraseContent(id); err != nil {
				return err
			}
			return s.settle()
		})
		if err != nil {
			return fmt.Errorf("erasing member %d again: %w", id, err)
		}
	}
	return nil
}

// PurgeDatabase clears erased members from the mail's tables, from letters that
// wait to go to others, and from lines that wait for the logbook.
func (m *Moderator) PurgeDatabase() error {
	if err := m.withdrawErasedPress(); err != nil {
		return fmt.Errorf("taking erased press out of waiting letters: %w", err)
	}
	return m.Store.Update(func(tx *store.Tx) error {
		if err := tx.DropTracesOf(tx.Forgotten); err != nil {
			return err
		}
		return tx.RewriteLines(func(line *store.Line) (bool, error) { return m.redact(tx, line) })
	})
}

// AwaitsFarewell reports whether a letter to an erased member has yet to go.
func (m *Moderator) AwaitsFarewell() (waiting bool, err error) {
	err = m.Store.View(func(tx *store.Tx) error {
		queue, err := tx.Outbox()
		waiting = slices.ContainsFunc(queue, func(q store.Queued) bool { return tx.Forgotten(q.To, q.Since) })
		return err
	})
	return waiting, err
}

// LearnFromCopy notes the addresses that a backup or an old database has for erased members.
func (m *Moderator) LearnFromCopy(file string) error {
	var members []store.Member
	var asOf time.Time
	err := m.Store.ViewCopy(file, func(tx *store.Tx) (err error) {
		asOf, err = tx.Restored()
		if err != nil {
			return err
		}
		members, err = tx.Members()
		return err
	})
	if err != nil {
		return err
	}
	return m.update(func(tx *store.Tx) error {
		for _, member := range members {
			if !tx.IsErased(member.ID) {
				continue
			}
			for _, address := range member.Addresses {
				if err := tx.NotePastAddress(member.ID, address, asOf); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// PurgeCopy erases in a backup or an old database all who are erased here. It
// changes no game and logs no line there, so a restore catches up as it would have.
func (m *Moderator) PurgeCopy(file string) error {
	return m.Store.AmendCopy(file, func(backup *store.Store) error {
		older := m.quietOn(backup)
		err := m.Store.View(func(live *store.Tx) error {
			return backup.Update(func(tx *store.Tx) error { return older.eraseAsIn(live, tx) })
		})
		if err != nil {
			return err
		}
		return older.withdrawErasedPress()
	})
}

// eraseAsIn erases in a copy those whom the live database has erased.
func (m *Moderator) eraseAsIn(live, tx *store.Tx) error {
	members, err := tx.Members()
	if err != nil {
		return err
	}
	for _, member := range members {
		if !live.IsErased(member.ID) {
			continue
		}
		if err := m.convene(tx).meeting.EraseInCopy(member); err != nil {
			return fmt.Errorf("erasing member %d: %w", member.ID, err)
		}
	}
	if err := tx.DropLettersTo(live.Forgotten); err != nil {
		return err
	}
	if err := tx.DropTracesOf(live.Forgotten); err != nil {
		return err
	}
	return tx.RewriteLines(func(line *store.Line) (bool, error) { return m.redact(live, line) })
}

// eraseAgain takes out whatever the backup and the logbook have brought back of erased members.
func (r *Recovery) eraseAgain() error {
	m := r.loud
	err := m.update(func(tx *store.Tx) error {
		members, err := tx.Members()
		if err != nil {
			return err
		}
		s := m.convene(tx)
		for _, member := range members {
			if member.Membership != store.Erased {
				continue
			}
			if err := s.meeting.EraseAfterRestore(member); err != nil {
				return fmt.Errorf("erasing member %d again: %w", member.ID, err)
			}
		}
		if err := tx.DropLettersTo(tx.Forgotten); err != nil {
			return err
		}
		return s.adjourn()
	})
	if err != nil {
		return err
	}
	return m.PurgeDatabase()
}
