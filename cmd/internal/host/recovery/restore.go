package recovery

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/cmd/internal/host/localmail"
	"github.com/induna/induna/cmd/internal/logbook"
	"github.com/induna/induna/cmd/internal/system/datadir"
	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/atomicfile"
)

// Result is what Restore did.
type Result struct {
	AsOf  time.Time
	Games int
	// Gap is set if the backup is older than the history that the club has kept.
	Gap *store.Gap
	// Aside is where the database that was replaced is kept, if there was one.
	Aside string
	// Running is true if a daemon had the club, and CaughtUp if it has since brought it up to date.
	Running, CaughtUp bool
}

// Restore checks a backup, and puts it in the database's place. Another club's must be forced.
func Restore(ctx context.Context, c config.Config, backup *os.File, force bool) (Result, error) {
	given, err := backup.Stat()
	if err != nil {
		return Result{}, fmt.Errorf("reading the backup: %w", err)
	}
	if live, err := os.Stat(instance.Database(c)); err == nil && os.SameFile(given, live) {
		return Result{}, fmt.Errorf("%s is the club's database itself; name a backup", backup.Name())
	}
	if _, err := datadir.Make(c.Data); err != nil {
		return Result{}, err
	}
	scratch, removeScratch, err := atomicfile.Scratch(c.Data)
	if err != nil {
		return Result{}, err
	}
	defer removeScratch()
	var r Result
	err = instance.UseCopy(c, backup, scratch, func(club *control.Club) (err error) {
		if err := checkBackup(c, club.Store, backup.Name(), force); err != nil {
			return err
		}
		r, err = prepare(c, club)
		return err
	})
	if err != nil {
		return r, fmt.Errorf("%w; nothing was restored", err)
	}

	staged := filepath.Join(filepath.Base(scratch), instance.DatabaseName)
	// Once a daemon has been asked, the staged file must not be taken from under it.
	if err := putInPlace(context.WithoutCancel(ctx), c, staged, &r); err != nil {
		return r, err
	}
	if r.Running {
		r.CaughtUp = wait.Until(ctx, time.Minute, func() bool { return daemonHasCaughtUp(c) })
	}
	return r, nil
}

// checkBackup refuses a backup that is damaged or, unless it is forced, another club's.
func checkBackup(c config.Config, backup *store.Store, name string, force bool) error {
	if err := backup.Check(); err != nil {
		return err
	}
	foreign, err := logbook.Of(c.Data, backup).Foreign()
	if err != nil {
		return err
	}
	if foreign && !force {
		return fmt.Errorf("%s is a backup of another club than the one in %s, which --force would replace", name, c.Data)
	}
	return nil
}

// prepare marks the copy of a backup as one that must catch up, and describes it.
func prepare(c config.Config, backup *control.Club) (Result, error) {
	games, err := control.GameVersions(backup, control.None{})
	if err != nil {
		return Result{}, err
	}
	if err := backup.Store.MarkCopy(); err != nil {
		return Result{}, err
	}
	asOf, err := control.Restored(backup, control.None{})
	if err != nil {
		return Result{}, err
	}
	gap, err := predictGap(c, backup.Store, asOf)
	if err != nil {
		return Result{}, err
	}
	return Result{AsOf: asOf, Games: len(games), Gap: gap}, nil
}

func daemonHasCaughtUp(c config.Config) bool {
	client, err := control.Dial(c.Data)
	if err != nil {
		return false
	}
	defer client.Close() //nolint:errcheck // It has answered.
	asOf, err := control.Restored(client, control.None{})
	if err != nil || !asOf.IsZero() {
		return false
	}
	return c.Mail != nil || localmail.InUse(c.Data)
}
