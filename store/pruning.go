package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/induna/induna/mailer"
)

// Founded is when the club's database was made.
func (s *Store) Founded() time.Time { return s.club.Founded }

func prunedKey(address string, folder mailer.Folder) []byte {
	return key("pruned", strings.ToLower(address), string(folder))
}

// PruneProgress returns how far a folder has been cleared of the club's old mail.
func (self Mailboxes) PruneProgress(address string, folder mailer.Folder) (mailer.Progress, error) {
	return optional(get[mailer.Progress](self.tx, clubBucket, prunedKey(address, folder)))
}

// PutPruneProgress replaces that.
func (self Mailboxes) PutPruneProgress(address string, folder mailer.Folder, progress mailer.Progress) error {
	return put(self.tx, clubBucket, prunedKey(address, folder), progress)
}

// LastByHand returns when the host last took one, or the zero time.
func (self Backups) LastByHand() (time.Time, error) {
	return optional(get[time.Time](self.tx, clubBucket, key("backup by hand")))
}

// PutLastByHand replaces that.
func (self Backups) PutLastByHand(made time.Time) error {
	return put(self.tx, clubBucket, key("backup by hand"), made.UTC())
}

var horizonKey = key("horizon")

// Horizon returns the time before which the logbook and the handled letters may have been deleted.
func (self Logbook) Horizon() (time.Time, error) {
	return optional(get[time.Time](self.tx, clubBucket, horizonKey))
}

// MoveHorizon must come before anything is deleted. It tells the logbook, so that an older backup finds
// out what it lacks. It also repeats there what must hold even then: who has been erased, and which numbers are taken.
func (self Logbook) MoveHorizon(horizon, now time.Time) error {
	if err := putRow(self.tx, clubBucket, horizonKey, horizon.UTC()); err != nil {
		return err
	}
	if err := repeatRows(self.tx, clubBucket, key("count"), func(int) bool { return true }); err != nil {
		return err
	}
	if err := repeatRows(self.tx, membersBucket, nil, func(m Member) bool { return m.Membership == Erased }); err != nil {
		return err
	}
	if err := repeatRows(self.tx, pastAddressesBucket, nil, func(p pastAddress) bool { return self.tx.MembersTable().IsErased(p.Member) }); err != nil {
		return err
	}
	return self.tx.Logbook().AddRows(now)
}

// repeatRows gives the logbook again those records under a prefix that a test picks.
func repeatRows[T any](tx *Tx, name bucket, prefix []byte, pick func(T) bool) error {
	return each(tx, name, prefix, prefix, func(k []byte, value T) error {
		if !pick(value) {
			return nil
		}
		data, err := json.Marshal(value)
		if err != nil {
			return fmt.Errorf("repeating a record of %s: %w", name, err)
		}
		tx.rows = append(tx.rows, Row{Table: string(name), Key: bytes.Clone(k), Value: data})
		return nil
	})
}
