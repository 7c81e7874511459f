// Package pruning keeps the club's mailbox from filling.
//
// It deletes the server's copies of our letters (sent.go), and the club's history, which is its handled letters and
// its logbook (history.go). A restore needs the history that follows its backup, so history goes only from before a
// horizon that the oldest backup sets (horizon.go), and the logbook first records that it is going. Each folder has a
// bookmark, so a letter is looked at about once.
package pruning

import (
	"errors"
	"fmt"
	"time"

	"github.com/induna/induna/cmd/internal/host/backups"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// Pruner prunes one club. It is not safe for concurrent use.
type Pruner struct {
	Club *moderator.Moderator
	Policy
	Backups          backups.Plan
	LogbookInMailbox bool
	Logbook          Logbook

	// finished is the horizon that the mailbox's history was last cleared up to.
	finished time.Time
}

// Logbook is what a Pruner needs of the logbook's writer.
type Logbook interface {
	// Flush writes the waiting lines to the disk, and tries to post them in the mailbox.
	Flush() error
	// Forget removes the disk's files from before a day.
	Forget(before time.Time) error
}

// Round prunes everything, and returns the quota as it then stands. If room
// is short, it keeps only what is sure to be needed. A folder that fails holds up no other.
func (p *Pruner) Round(client *mailer.Client) (mailbox.Quota, error) {
	errSent := p.PruneSent(client)
	errHistory := p.pruneHistory(client, false)
	quota, errQuota := client.Quota()
	if errQuota == nil && isShort(quota) && errHistory == nil {
		errHistory = p.pruneHistory(client, true)
		quota, errQuota = client.Quota()
	}
	if errQuota == nil {
		errQuota = p.recordQuota(quota)
	}
	return quota, errors.Join(errSent, errHistory, errQuota)
}

// deleteOursBefore deletes a letter that Induna wrote, if it was filed before a time.
func deleteOursBefore(filed mailer.Filed, before, now time.Time) (mailer.Verdict, error) {
	switch {
	// One that a wrong clock has dated far ahead must not hold up all the rest.
	case !message.Composed(filed.Start), filed.Received.After(now.AddDate(0, 0, 2)):
		return mailer.Verdict{}, nil
	case !filed.Received.Before(before):
		return mailer.Verdict{}, mailer.ErrNotYet
	}
	return mailer.Verdict{Delete: true}, nil
}

// sweep goes through a folder from its bookmark, and moves the bookmark on.
func (p *Pruner) sweep(client *mailer.Client, sweep mailer.Sweep) error {
	m := p.Club
	err := m.Store.View(func(tx *store.Tx) (err error) {
		sweep.After, err = tx.Mailboxes().PruneProgress(m.Address, sweep.Folder)
		return err
	})
	if err != nil {
		return err
	}
	sweep.Limits = m.Limits
	sweep.Save = func(progress mailbox.Progress) error {
		return m.Store.Update(func(tx *store.Tx) error { return tx.Mailboxes().PutPruneProgress(m.Address, sweep.Folder, progress) })
	}
	removed, err := client.Sweep(sweep)
	if removed > 0 {
		m.Log.Info("deleted letters of the club's that are no longer needed", "folder", sweep.Folder, "letters", removed)
	}
	if err != nil {
		return fmt.Errorf("pruning %s: %w", sweep.Folder, err)
	}
	return nil
}
