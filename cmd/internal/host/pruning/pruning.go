// Package pruning keeps the club's mailbox from filling. It deletes the server's copies of
// our letters, and the club's history, which is its handled letters and its logbook,
// from before the oldest backup. Each folder has a bookmark, so a letter is looked at about once.
package pruning

import (
	"errors"
	"fmt"
	"time"

	"github.com/induna/induna/cmd/internal/host/backups"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/mailer"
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

// Logbook is what a Pruner needs of the logbook's keeper.
type Logbook interface {
	// Flush writes the waiting lines to the disk, and tries to post them in the mailbox.
	Flush() error
	// Forget removes the disk's files from before a day.
	Forget(before time.Time) error
}

// Round prunes everything, and returns the quota as it then stands. If room
// is short, it keeps only what is sure to be needed. A folder that fails holds up no other.
func (p *Pruner) Round(client *mailer.Client) (mailer.Quota, error) {
	errSent := p.PruneSent(client)
	errHistory := p.pruneHistory(client, false)
	quota, errQuota := client.Quota()
	if errQuota == nil && isShort(quota) && errHistory == nil {
		errHistory = p.pruneHistory(client, true)
		quota, errQuota = client.Quota()
	}
	if errQuota == nil {
		errQuota = p.record(quota)
	}
	return quota, errors.Join(errSent, errHistory, errQuota)
}

// PruneSent deletes our letters, which hold the players' keys, from the folder of sent mail.
func (p *Pruner) PruneSent(client *mailer.Client) error {
	if p.Sent >= Forever {
		return nil
	}
	now := p.Club.Now()
	judge := func(filed mailer.Filed) (mailer.Verdict, error) {
		if p.Sent == 0 || !wasSent(filed) {
			return judgeSent(filed)
		}
		return oursBefore(filed, now.Add(-p.Sent), now)
	}
	// The trash comes first. It has whatever an earlier deletion left half done.
	errTrash := p.sweep(client, mailer.Sweep{Folder: mailer.Trash, Glance: true, Judge: judgeSent})
	errSent := p.sweep(client, mailer.Sweep{Folder: mailer.Sent, Glance: true, Judge: judge})
	return errors.Join(errTrash, errSent)
}

func judgeSent(filed mailer.Filed) (mailer.Verdict, error) {
	return mailer.Verdict{Delete: wasSent(filed)}, nil
}

// wasSent is false of a page of the logbook or a transcript. Where folders are labels, the one in Sent may be the only copy.
func wasSent(filed mailer.Filed) bool {
	return mailer.Composed(filed.Start) && !mailer.IsDeposit(filed.Start)
}

// oursBefore deletes a letter that Induna wrote, if it was filed before a time.
func oursBefore(filed mailer.Filed, before, now time.Time) (mailer.Verdict, error) {
	switch {
	// One that a wrong clock has dated far ahead must not hold up all the rest.
	case !mailer.Composed(filed.Start), filed.Received.After(now.AddDate(0, 0, 2)):
		return mailer.Verdict{}, nil
	case !filed.Received.Before(before):
		return mailer.Verdict{}, mailer.ErrNotYet
	}
	return mailer.Verdict{Delete: true}, nil
}

// PruneDisk deletes the days of the logbook on disk that are no longer needed.
func (p *Pruner) PruneDisk() error {
	now := p.Club.Now()
	known, err := p.knownBackups(now)
	if err != nil {
		return err
	}
	horizon := horizonFor(earliest(append(known, p.Promised(p.Backups, now))...))
	if !horizon.After(p.Club.Store.Founded()) {
		return nil
	}
	// With no backup known, the mailbox keeps all that the disk lets go.
	if len(known) > 0 {
		if err := p.announce(horizon); err != nil {
			return err
		}
	}
	return p.Logbook.Forget(horizon)
}

func (p *Pruner) pruneHistory(client *mailer.Client, short bool) error {
	now := p.Club.Now()
	horizon, err := p.horizon(now, short)
	if err != nil || !horizon.After(p.finished) || !horizon.After(p.Club.Store.Founded()) {
		return err
	}
	if err := p.announce(horizon); err != nil {
		return err
	}
	errHandled := p.sweep(client, mailer.Sweep{Folder: mailer.Handled, Judge: func(filed mailer.Filed) (mailer.Verdict, error) {
		return p.Club.JudgeHandled(filed, horizon)
	}})
	errLogbook := p.sweep(client, mailer.Sweep{Folder: mailer.Logbook, Glance: true, Judge: func(filed mailer.Filed) (mailer.Verdict, error) {
		return oursBefore(filed, horizon, now)
	}})
	if err := errors.Join(errHandled, errLogbook); err != nil {
		return err
	}
	p.finished = horizon
	return nil
}

// announce has the logbook say what is about to go, for any older backup that is ever restored.
func (p *Pruner) announce(horizon time.Time) error {
	var announced time.Time
	err := p.Club.Store.View(func(tx *store.Tx) (err error) {
		announced, err = tx.Logbook().Horizon()
		return err
	})
	if err == nil && horizon.After(announced) {
		err = p.Club.Store.Update(func(tx *store.Tx) error { return tx.Logbook().MoveHorizon(horizon, p.Club.Now()) })
	}
	if err == nil {
		err = p.Logbook.Flush()
	}
	if err != nil {
		return fmt.Errorf("noting in the logbook what is to be pruned: %w", err)
	}
	return nil
}

// sweep goes on from the folder's bookmark.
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
	sweep.Save = func(progress mailer.Progress) error {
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
