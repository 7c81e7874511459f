package daemon

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/datadir"
	"github.com/induna/induna/cmd/internal/host/health"
	"github.com/induna/induna/cmd/internal/host/logbook"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/mailer/postoffice"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/atomicfile"
)

const (
	databaseName = "induna.db"
	// lockPatience covers another command's use of the database, or a daemon
	// that has it but is not yet listening.
	lockPatience = 10 * time.Second
)

// club is an open one.
type club struct {
	*control.Club
	scribe *logbookWriter
}

func database(c config.Config) string { return filepath.Join(c.Data, databaseName) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, os.ErrNotExist)
}

// Founded reports whether a data folder holds a club, or has held one.
func Founded(c config.Config) bool {
	if exists(database(c)) || exists(filepath.Join(c.Data, logbook.Name)) {
		return true
	}
	made, _ := c.Backups.Made() // A folder that cannot be read shows no backups.
	return made != nil
}

// reach returns a client if a daemon has the club, and otherwise opens it.
func reach(c config.Config, log *slog.Logger) (*control.Client, *club, error) {
	if _, err := datadir.Make(c.Data); err != nil {
		return nil, nil, err
	}
	atomicfile.Sweep(c.Data)
	if err := dropUnwrittenDatabase(c); err != nil {
		return nil, nil, err
	}
	for giveUp := time.Now().Add(lockPatience); ; {
		if client, err := control.Dial(c.Data); err == nil {
			return client, nil, nil
		}
		if Founded(c) && !exists(database(c)) {
			return nil, nil, &store.DamageError{File: database(c), Cause: "it is missing, though the club has a logbook or backups"}
		}
		db, err := store.Open(database(c), time.Now())
		if err == nil {
			m, err := newClub(c, db, log)
			if err != nil {
				err = errors.Join(err, db.Close())
			}
			return nil, m, err
		}
		if !errors.Is(err, store.ErrLocked) || time.Now().After(giveUp) {
			return nil, nil, err
		}
	}
}

func newClub(c config.Config, db *store.Store, log *slog.Logger) (*club, error) {
	if err := dropUnwrittenPostOffice(c, db); err != nil {
		return nil, err
	}
	m := newModerator(c, db, log)
	scribe, err := newScribe(c, db)
	if err == nil {
		m.Pages, err = loadPages(c, log)
	}
	watch, errWatch := health.Open(health.Club{
		Store: db, Budget: c.Budget, Backups: c.Backups, Poll: c.Poll, Now: m.Now, FreeSpace: func() (int64, bool) { return datadir.FreeSpace(c.Data) },
		Rules: m.Rules, Serves: func(address string) bool { return c.Mail != nil || postoffice.Serves(address) },
	})
	return &club{&control.Club{Moderator: m, Budget: c.Budget, Watch: watch, Data: c.Data}, scribe}, cmp.Or(err, errWatch)
}

// newModerator makes one with no templates, which can read games but write no letter.
func newModerator(c config.Config, db *store.Store, log *slog.Logger) *moderator.Moderator {
	return &moderator.Moderator{Settings: c.Settings, Store: db, Rules: c.Rules, Now: time.Now, Entropy: rand.Reader, Log: log}
}

var silent = slog.New(slog.DiscardHandler)

// AtDesk does a host's business through the daemon if one is running, and
// straight on the database if not.
func AtDesk(c config.Config, business func(desk control.Endpoint, running bool) error) error {
	client, m, err := reach(c, silent)
	switch {
	case err != nil:
		return advise(c, err)
	case client != nil:
		return errors.Join(business(client, true), client.Close())
	}
	err = business(m.Club, false)
	if m.Store.Damage() == nil {
		_ = m.scribe.toDisk() // The lines are still in the database, and the daemon will try again.
	}
	return advise(c, errors.Join(err, m.Store.Close()))
}

// advise adds to news of a damaged file what to do about it.
func advise(c config.Config, err error) error {
	damage, ok := errors.AsType[*store.DamageError](err)
	if !ok {
		return err
	}
	if damage.File == filepath.Join(c.Data, PostOfficeMail) {
		return fmt.Errorf("%w; restore it from a copy, or move it away to start with empty mailboxes", damage)
	}
	made, _ := c.Backups.Made() // A folder that cannot be read shows no backups.
	if made == nil {
		return fmt.Errorf("%w; restore it from a backup, or use another folder to start a new club. To restore it, add the backup's name to: `induna restore`", damage)
	}
	return fmt.Errorf("%w; restore it from the newest backup, %s, with: `induna restore`", damage, c.Backups.File(made[len(made)-1]))
}
