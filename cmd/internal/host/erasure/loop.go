package erasure

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/cmd/internal/logbook"
	"github.com/induna/induna/cmd/internal/moderator/purge"
	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// Loop is the daemon's loop that finishes erasures.
type Loop struct {
	Config  config.Config
	Club    *instance.Club
	Account mailer.Account
	// Mailbox is nil if the club keeps its logbook only on disk.
	Mailbox *logbook.Mailbox
	// BackupLock is held while backups are changed, since the daemon also makes them.
	BackupLock sync.Locker
	// Wake is rung when there may be a new task.
	Wake wait.Bell
	Log  *slog.Logger

	// sweepDue calls for a sweep of the mail folders.
	sweepDue atomic.Bool
	// mailMoved is true if a letter has been filed or sent since the last sweep.
	mailMoved atomic.Bool
	// lastSweep and lastErasure are used only by Run's goroutine.
	lastSweep, lastErasure time.Time
}

func (l *Loop) eraser() *purge.Eraser { return purge.New(l.Club.Moderator) }

// Run does each task as it falls due, until the context ends.
func (l *Loop) Run(ctx context.Context) {
	// The rest gathers a busy club's letters, so that it does not log in for each.
	const rest = 500 * time.Millisecond
	if err := l.eraser().AdoptErasures(); err != nil {
		l.Log.Error("cannot finish an earlier erasure", "error", err)
	}
	first := true
	failures := 0
	wait.Loop(ctx, func() wait.Next {
		if !first && !wait.For(ctx, rest, nil) {
			return wait.Next{}
		}
		first = false
		err := l.round(ctx)
		if err == nil || ctx.Err() != nil {
			failures = 0
			return wait.Next{Pause: time.Hour, Wake: l.Wake}
		}
		failures++
		pause := wait.AfterMailError(failures, err)
		l.Log.Warn("cannot yet clear passwords or erased members from everywhere", "error", err, "retry_in", pause)
		return wait.Next{Pause: pause}
	})
}

// round tries every task that is due. One that fails holds up none of the others.
func (l *Loop) round(ctx context.Context) error {
	var purges []store.Purge
	err := l.Club.Store.View(func(tx *store.Tx) (err error) {
		purges, err = tx.Purges().All()
		return err
	})
	if err != nil {
		return err
	}
	l.noteErasures(purges)
	if !slices.ContainsFunc(purges, func(purge store.Purge) bool { return len(purge.Tasks) > 0 }) {
		return l.sweepIfDue(ctx)
	}
	var failures []error
	failures = append(failures, l.runTask(store.PurgeDisk, l.purgeDisk))
	failures = append(failures, l.runTask(store.PurgeMailbox, func(ids []store.MemberID) error { return l.purgeMailbox(ctx, ids) }))
	failures = append(failures, l.runTask(store.PurgeFarewell, l.purgeFarewell))
	failures = append(failures, l.sweepIfDue(ctx))
	failures = append(failures, l.runTask(store.PurgeCopies, func(ids []store.MemberID) error { return l.purgeCopies(ctx, ids) }))
	return errors.Join(failures...)
}

// runTask runs a task, if any members await it.
func (l *Loop) runTask(task store.PurgeTask, work func([]store.MemberID) error) error {
	var ids []store.MemberID
	err := l.Club.Store.View(func(tx *store.Tx) (err error) {
		ids, err = tx.Purges().Awaiting(task)
		return err
	})
	if err == nil && len(ids) > 0 {
		err = work(ids)
	}
	if err != nil {
		return fmt.Errorf("purging (%s): %w", task, err)
	}
	return nil
}

func (l *Loop) finish(ids []store.MemberID, done store.PurgeTask, next ...store.PurgeTask) error {
	return l.Club.Store.Update(func(tx *store.Tx) error { return tx.Purges().FinishTask(ids, done, next...) })
}
