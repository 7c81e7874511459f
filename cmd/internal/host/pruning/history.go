package pruning

import (
	"errors"
	"fmt"
	"time"

	"github.com/induna/induna/cmd/internal/moderator/purge"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/store"
)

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
		if err := p.logHorizon(horizon); err != nil {
			return err
		}
	}
	return p.Logbook.Forget(horizon)
}

// pruneHistory deletes the handled letters and the pages of the logbook that lie before the horizon.
func (p *Pruner) pruneHistory(client *mailer.Client, short bool) error {
	now := p.Club.Now()
	horizon, err := p.horizon(now, short)
	if err != nil {
		return err
	}
	if !horizon.After(p.finished) || !horizon.After(p.Club.Store.Founded()) {
		return nil
	}
	if err := p.logHorizon(horizon); err != nil {
		return err
	}
	oldLetters := func(filed mailer.Filed) (mailer.Verdict, error) {
		return purge.New(p.Club).JudgeHandled(filed, horizon)
	}
	oldPages := func(filed mailer.Filed) (mailer.Verdict, error) { return deleteOursBefore(filed, horizon, now) }
	errHandled := p.sweep(client, mailer.Sweep{Folder: mailbox.Handled, Judge: oldLetters})
	errLogbook := p.sweep(client, mailer.Sweep{Folder: mailbox.Logbook, ShortStart: true, Judge: oldPages})
	if err := errors.Join(errHandled, errLogbook); err != nil {
		return err
	}
	p.finished = horizon
	return nil
}

// logHorizon has the logbook say what is about to go, for any older backup that is ever restored.
func (p *Pruner) logHorizon(horizon time.Time) error {
	if err := p.moveHorizon(horizon); err != nil {
		return fmt.Errorf("noting in the logbook what is to be pruned: %w", err)
	}
	return nil
}

func (p *Pruner) moveHorizon(horizon time.Time) error {
	db := p.Club.Store
	var logged time.Time
	err := db.View(func(tx *store.Tx) (err error) {
		logged, err = tx.Logbook().Horizon()
		return err
	})
	if err != nil {
		return err
	}
	if horizon.After(logged) {
		err := db.Update(func(tx *store.Tx) error { return tx.Logbook().MoveHorizon(horizon, p.Club.Now()) })
		if err != nil {
			return err
		}
	}
	return p.Logbook.Flush()
}
