package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/datadir"
	"github.com/induna/induna/cmd/internal/host/logbook"
	"github.com/induna/induna/cmd/internal/host/wait"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/atomicfile"
)

// AtCopy does business on a scratch copy of a database, made in a folder, and so leaves the file itself alone.
func AtCopy(c config.Config, file *os.File, scratch string, business func(*control.Club) error) error {
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder; name the backup's file", file.Name())
	}
	staged := filepath.Join(scratch, databaseName)
	if err := stage(file, staged); err != nil {
		return fmt.Errorf("copying %s: %w", file.Name(), err)
	}
	db, err := store.Open(staged, time.Now())
	if err == nil {
		err = errors.Join(business(&control.Club{Moderator: newModerator(c, db, silent)}), db.Close())
	} else if wrong := wrongKind(file.Name(), staged, err); wrong != nil {
		return wrong
	}
	if err != nil {
		return errors.New(strings.ReplaceAll(err.Error(), staged, file.Name()))
	}
	return nil
}

func stage(file *os.File, staged string) error {
	draft, err := atomicfile.New(staged, 0o600)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if _, err := io.Copy(draft, file); err != nil {
		return err
	}
	return draft.Commit()
}

// AtWreck does business on whatever can still be read of a damaged database.
func AtWreck(c config.Config, business func(control.Endpoint) error) error {
	db, err := store.Salvage(database(c))
	if err != nil {
		return err
	}
	return errors.Join(business(&control.Club{Moderator: newModerator(c, db, silent)}), db.Close())
}

// Restoration is what Restore did.
type Restoration struct {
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
func Restore(ctx context.Context, c config.Config, backup *os.File, force bool) (r Restoration, err error) {
	file := backup.Name()
	given, err := backup.Stat()
	if err != nil {
		return r, fmt.Errorf("reading the backup: %w", err)
	}
	if live, err := os.Stat(database(c)); err == nil && os.SameFile(given, live) {
		return r, fmt.Errorf("%s is the club's database itself; name a backup", file)
	}
	if _, err := datadir.Make(c.Data); err != nil {
		return r, err
	}
	scratch, removeScratch, err := atomicfile.Scratch(c.Data)
	if err != nil {
		return r, err
	}
	defer removeScratch()
	err = AtCopy(c, backup, scratch, func(club *control.Club) (err error) {
		if err := club.Store.Check(); err != nil {
			return err
		}
		if foreign, err := logbook.Of(c.Data, club.Store).Foreign(); err != nil || foreign && !force {
			return cmp.Or(err, fmt.Errorf("%s is a backup of another club than the one in %s, which --force would replace", file, c.Data))
		}
		games, errGames := club.Editions()
		if err := errors.Join(errGames, club.Store.MarkCopy()); err != nil {
			return err
		}
		r.Games = len(games)
		r.AsOf, err = control.Restored(club, control.None{})
		if err != nil {
			return err
		}
		r.Gap, err = foreseeGap(c, club.Store, r.AsOf)
		return err
	})
	if err != nil {
		return r, fmt.Errorf("%w; nothing was restored", err)
	}

	staged := filepath.Join(filepath.Base(scratch), databaseName)
	// Once a daemon has been asked, the staged file must not be taken from under it.
	if err := putInPlace(context.WithoutCancel(ctx), c, staged, &r); err != nil {
		return r, err
	}
	if r.Running {
		r.CaughtUp = wait.Until(ctx, time.Minute, func() bool { return caughtUp(c) })
	}
	return r, nil
}

// putInPlace makes the swap, or has the daemon make it. A daemon that is starting, or busy
// with an earlier restore, has the folder but takes no request, and so is asked again.
func putInPlace(ctx context.Context, c config.Config, staged string, r *Restoration) error {
	var err error
	done := wait.Until(ctx, time.Minute, func() bool {
		// The daemon may hang up before it answers. That the file has gone is the answer.
		if !exists(filepath.Join(c.Data, staged)) {
			err = nil
			return true
		}
		swap := control.Swap{Staged: staged, Aside: asideName(c)}
		if exists(database(c)) && exists(filepath.Join(c.Data, staged)) {
			r.Aside = filepath.Join(c.Data, swap.Aside)
		}
		var release func()
		release, err = datadir.Lock(c.Data)
		r.Running = errors.Is(err, datadir.ErrLocked)
		if r.Running {
			err = askToRestore(c, swap)
			return false
		}
		if err == nil {
			defer release()
			err = replace(c, swap)
		}
		return true
	})
	if !done {
		return errors.Join(errors.New("the running daemon did not take the backup; stop it, and restore again"), err)
	}
	return err
}

func askToRestore(c config.Config, swap control.Swap) error {
	client, err := control.Dial(c.Data)
	if err != nil {
		return err
	}
	defer client.Close() //nolint:errcheck // The daemon may have hung up.
	_, err = control.Restore(client, swap)
	return err
}

// asideName is for the database that is replaced. A restore that was killed may have given it one already.
func asideName(c config.Config) string {
	live, _ := os.Stat(database(c)) // With no database, no file is the same.
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s.replaced-%d", databaseName, n)
		taken, err := os.Lstat(filepath.Join(c.Data, name))
		if err != nil || os.SameFile(taken, live) {
			return name
		}
	}
}

func caughtUp(c config.Config) bool {
	client, err := control.Dial(c.Data)
	if err != nil {
		return false
	}
	defer client.Close() //nolint:errcheck // It has answered.
	asOf, err := control.Restored(client, control.None{})
	return err == nil && asOf.IsZero() && (c.Mail != nil || exists(filepath.Join(c.Data, PostOfficeFile)))
}

func replace(c config.Config, swap control.Swap) (err error) {
	if swap.Release != nil {
		defer swap.Release()
	}
	wait.Until(context.Background(), lockPatience, func() bool {
		err = store.Replace(database(c), filepath.Join(c.Data, swap.Staged), filepath.Join(c.Data, swap.Aside))
		return !errors.Is(err, store.ErrLocked)
	})
	return err
}
