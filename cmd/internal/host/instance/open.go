package instance

import (
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/health"
	"github.com/induna/induna/cmd/internal/host/localmail"
	"github.com/induna/induna/cmd/internal/logbook"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/system/datadir"
	"github.com/induna/induna/cmd/internal/system/sandbox"
	"github.com/induna/induna/mailer/postoffice"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/atomicfile"
)

const (
	// DatabaseName is the name of the database in a data folder.
	DatabaseName = "induna.db"
	// LockTimeout covers another command's use of the database, or a daemon
	// that has it but is not yet listening.
	LockTimeout = 10 * time.Second
)

// Database is the path of a club's database.
func Database(c config.Config) string { return filepath.Join(c.Data, DatabaseName) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, os.ErrNotExist)
}

// Founded reports whether a data folder holds a club, or has held one.
func Founded(c config.Config) bool {
	if exists(Database(c)) || exists(filepath.Join(c.Data, logbook.Name)) {
		return true
	}
	made, _ := c.Backups.Made() // A folder that cannot be read shows no backups.
	return made != nil
}

// Club is a club whose database this process has open. The caller closes its Store.
type Club struct {
	*control.Club
	Logbook *logbook.Writer
}

// Open opens a data folder's club, and founds it if it is new. If a daemon
// has the club already, Open returns a client of that daemon in its place.
func Open(c config.Config, log *slog.Logger) (*Club, *control.Client, error) {
	if _, err := datadir.Make(c.Data); err != nil {
		return nil, nil, err
	}
	atomicfile.Sweep(c.Data)
	if err := dropUnwrittenDatabase(c); err != nil {
		return nil, nil, err
	}
	giveUp := time.Now().Add(LockTimeout)
	for {
		if client, err := control.Dial(c.Data); err == nil {
			return nil, client, nil
		}
		club, err := openDatabase(c, log)
		if !errors.Is(err, store.ErrLocked) || time.Now().After(giveUp) {
			return club, nil, err
		}
	}
}

func openDatabase(c config.Config, log *slog.Logger) (*Club, error) {
	if Founded(c) && !exists(Database(c)) {
		return nil, &store.DamageError{File: Database(c), Cause: "it is missing, though the club has a logbook or backups"}
	}
	db, err := store.Open(Database(c), time.Now())
	if err != nil {
		return nil, err
	}
	club, err := newClub(c, db, log)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return club, nil
}

func newClub(c config.Config, db *store.Store, log *slog.Logger) (*Club, error) {
	if err := dropUnwrittenPostOffice(c, db); err != nil {
		return nil, err
	}
	writer, err := logbook.NewWriter(c.Data, db)
	if err != nil {
		return nil, err
	}
	m := newModerator(c, db, log)
	m.Pages, err = LoadTemplates(c, log)
	if err != nil {
		return nil, err
	}
	watch, err := health.Open(health.Club{
		Store: db, Budget: c.Budget, Backups: c.Backups, Poll: c.Poll, Now: m.Now, Rules: m.Rules,
		FreeSpace: func() (int64, bool) { return datadir.FreeSpace(c.Data) },
		Serves:    func(address string) bool { return c.Mail != nil || postoffice.Serves(address) },
	})
	if err != nil {
		return nil, err
	}
	// Whoever has the database runs the campaigns' programs, so any copy of a world that is there was left by a kill.
	sandbox.Remove(m.Scratch)
	return &Club{Club: &control.Club{Moderator: m, Budget: c.Budget, Watch: watch, Data: c.Data}, Logbook: writer}, nil
}

// newModerator makes a moderator with no templates, which can read games but write no letter.
func newModerator(c config.Config, db *store.Store, log *slog.Logger) *moderator.Moderator {
	c.LettersPerDay = c.PerDay
	return &moderator.Moderator{
		Settings: c.Settings, Store: db, Rules: c.Rules, Now: time.Now, Entropy: rand.Reader, Log: log, Scratch: filepath.Join(c.Data, "running"),
	}
}

var discardLog = slog.New(slog.DiscardHandler)

// Use runs a command's work on a club: through the daemon if one is running, and straight on the database if not.
func Use(c config.Config, do func(endpoint control.Endpoint, running bool) error) error {
	club, client, err := Open(c, discardLog)
	if err != nil {
		return WithAdvice(c, err)
	}
	if client != nil {
		err := do(client, true)
		return errors.Join(err, client.Close())
	}
	err = do(club.Club, false)
	if club.Store.Damage() == nil {
		_ = club.Logbook.ToDisk() // The lines are still in the database, and the daemon will try again.
	}
	return WithAdvice(c, errors.Join(err, club.Store.Close()))
}

// WithAdvice adds to an error about a damaged file what to do about it. It returns any other as it is.
func WithAdvice(c config.Config, err error) error {
	damage, ok := errors.AsType[*store.DamageError](err)
	if !ok {
		return err
	}
	if damage.File == filepath.Join(c.Data, localmail.MailFile) {
		return fmt.Errorf("%w; restore it from a copy, or move it away to start with empty mailboxes", damage)
	}
	made, _ := c.Backups.Made() // A folder that cannot be read shows no backups.
	if made == nil {
		return fmt.Errorf("%w; restore it from a backup, or use another folder to start a new club. "+
			"To restore it, add the backup's name to: `induna restore`", damage)
	}
	return fmt.Errorf("%w; restore it from the newest backup, %s, with: `induna restore`", damage, c.Backups.File(made[len(made)-1]))
}
