package erasure

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/store"
)

// purgeFarewell removes an erased member's address once the last letter to them has gone. Until then it leaves its
// task undone.
func (l *Loop) purgeFarewell(ids []store.MemberID) error {
	waiting, err := l.eraser().AwaitsFarewell()
	if err != nil || waiting {
		return err
	}
	if err := l.eraser().PurgeDatabase(); err != nil {
		return err
	}
	l.sweepDue.Store(true)
	return l.finish(ids, store.PurgeFarewell, store.PurgeCopies)
}

// purgeCopies compacts the database, whose free pages may still hold an erased member, and then purges every copy of
// it that the club made.
func (l *Loop) purgeCopies(ctx context.Context, ids []store.MemberID) error {
	// A backup that is being made may date from before the erasure.
	l.BackupLock.Lock()
	defer l.BackupLock.Unlock()
	if err := l.Club.Store.Compact(ctx); err != nil {
		return err
	}
	copies, err := l.copies()
	if err != nil {
		return err
	}
	var failures []error
	for _, file := range copies {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		err := l.eraser().PurgeCopy(file)
		if _, damaged := errors.AsType[*store.DamageError](err); damaged {
			l.Log.Warn("a damaged copy of the database may still hold an erased member, so delete it if it is not needed", "file", file)
		} else if err != nil && !errors.Is(err, store.ErrOtherClub) {
			failures = append(failures, fmt.Errorf("%s: %w", file, err))
		}
	}
	if failures != nil {
		return errors.Join(failures...)
	}
	l.Log.Info("erased members are gone from the database and its backups", "members", ids)
	return l.finish(ids, store.PurgeCopies)
}

var oldDatabase = regexp.MustCompile(`^` + regexp.QuoteMeta(instance.DatabaseName) + `\.(replaced|format)-\d+$`)

// copies lists the backups that the daemon made, and the databases that restores and upgrades left.
func (l *Loop) copies() (files []string, err error) {
	made, err := l.Config.Backups.Made()
	if err != nil {
		return nil, err
	}
	for _, at := range made {
		files = append(files, l.Config.Backups.File(at))
	}
	entries, err := os.ReadDir(l.Config.Data)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if oldDatabase.MatchString(entry.Name()) {
			files = append(files, filepath.Join(l.Config.Data, entry.Name()))
		}
	}
	return files, nil
}
