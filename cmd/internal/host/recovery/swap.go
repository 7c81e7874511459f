package recovery

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/cmd/internal/system/datadir"
	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/store"
)

// putInPlace makes the swap, or has the daemon make it. A daemon that is starting, or busy
// with an earlier restore, has the folder but takes no request, and so is asked again.
func putInPlace(ctx context.Context, c config.Config, staged string, r *Result) error {
	var err error
	done := wait.Until(ctx, time.Minute, func() bool {
		// The daemon may hang up before it answers. That the file has gone is the answer.
		if !exists(filepath.Join(c.Data, staged)) {
			err = nil
			return true
		}
		swap := control.Swap{Staged: staged, Aside: asideName(c)}
		if exists(instance.Database(c)) && exists(filepath.Join(c.Data, staged)) {
			r.Aside = filepath.Join(c.Data, swap.Aside)
		}
		var unlock func()
		unlock, err = datadir.Lock(c.Data)
		r.Running = errors.Is(err, datadir.ErrLocked)
		if r.Running {
			err = askToRestore(c, swap)
			return false
		}
		if err == nil {
			defer unlock()
			err = Replace(c, swap)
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

// asideName chooses a name for the database that is replaced. A restore that was killed may have given it one
// already.
func asideName(c config.Config) string {
	live, _ := os.Stat(instance.Database(c)) // With no database, no file is the same.
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s.replaced-%d", instance.DatabaseName, n)
		taken, err := os.Lstat(filepath.Join(c.Data, name))
		if err != nil || os.SameFile(taken, live) {
			return name
		}
	}
}

// Replace makes a swap, once no command has the database open. The caller must hold the folder's lock.
func Replace(c config.Config, swap control.Swap) (err error) {
	if swap.Release != nil {
		defer swap.Release()
	}
	wait.Until(context.Background(), instance.LockTimeout, func() bool {
		err = store.Replace(instance.Database(c), filepath.Join(c.Data, swap.Staged), filepath.Join(c.Data, swap.Aside))
		return !errors.Is(err, store.ErrLocked)
	})
	return err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
