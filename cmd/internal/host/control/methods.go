package control

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/host/health"
	"github.com/induna/induna/cmd/internal/logbook"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/atomicfile"
	"github.com/induna/induna/templates"
)

// These are all the requests that a host can make of a club.
var (
	Start  = adminMethod("start", (*admin.Admin).Start)
	List   = method("list", func(c *Club, _ None) ([]admin.Summary, error) { return c.Admin().List() })
	Show   = adminMethod("show", (*admin.Admin).Show)
	Advise = method("advise", (*Club).Advise)
	Status = method("status", func(c *Club, _ None) (health.Status, error) { return c.Watch.Status() })
	Outbox = method("outbox", (*Club).outbox)
	Retry  = method("retry", (*Club).retry)
	Resume = adminMethod("resume", (*admin.Admin).Resume)
	People = method("people", func(c *Club, _ None) ([]admin.Person, error) { return c.Admin().People() })
	Rename = adminMethod("rename", (*admin.Admin).Rename)

	ImportRoster = adminMethod("admit", (*admin.Admin).ImportRoster)
	Command      = adminMethod("command", (*admin.Admin).Command)
	Standings    = adminMethod("standings", (*admin.Admin).Standings)
	Tables       = method("tables", func(c *Club, _ None) (templates.Tables, error) { return c.Admin().Tables() })

	Export  = adminOutputMethod("export", (*admin.Admin).WriteRecord)
	Mailbox = adminOutputMethod("mailbox", (*admin.Admin).WriteMbox)
	Depart  = adminOutputMethod("depart", (*admin.Admin).HandOver)
	File    = outputMethod("file", (*Club).writeFile)
	Import  = streamMethod("import", func(c *Club, name string, pipe Pipe) (admin.Imported, error) {
		return c.Admin().ImportRecord(pipe.From, name)
	})

	GameVersions  = method("editions", func(c *Club, _ None) ([]record.GameVersion, error) { return c.Admin().GameVersions() })
	ArchiveRecord = adminMethod("dossier", (*admin.Admin).ArchiveRecord)

	Backup           = method("backup", (*Club).backup)
	NoteBackupByHand = method("note backup by hand", (*Club).noteBackupByHand)
	Restore          = method("restore", (*Club).restore)
	Restored         = method("restored", (*Club).restored)
	CheckStore       = method("check store", func(c *Club, _ None) (None, error) { return None{}, c.Store.Check() })
	CheckLogbook     = method("check logbook", (*Club).checkLogbook)
	CheckRatings     = method("check ratings", func(c *Club, _ None) (None, error) { return None{}, c.Admin().CheckRatings() })
	CheckGame        = method("check game", func(c *Club, name string) (None, error) { return None{}, c.Admin().CheckGame(name) })
)

// adminMethod is method for a request that is about the club's games or members.
func adminMethod[In, Out any](name string, do func(*admin.Admin, In) (Out, error)) func(Endpoint, In) (Out, error) {
	return method(name, func(c *Club, in In) (Out, error) { return do(c.Admin(), in) })
}

// adminOutputMethod is adminMethod for a request whose answer is a file.
func adminOutputMethod[In any](name string, write func(*admin.Admin, io.Writer, In) error) func(Endpoint, io.Writer, In) error {
	return outputMethod(name, func(c *Club, to io.Writer, in In) error { return write(c.Admin(), to, in) })
}

// FileRef names one of a game's files.
type FileRef struct {
	Game   string
	SHA256 engine.Digest
}

// writeFile writes nothing for a file that was erased, or never came.
func (c *Club) writeFile(to io.Writer, ref FileRef) error {
	data, err := c.Store.File(ref.Game, ref.SHA256)
	if err != nil {
		return err
	}
	_, err = to.Write(data)
	return err
}

func (c *Club) outbox(None) (listing outbox.Listing, err error) {
	err = c.Store.View(func(tx *store.Tx) error {
		listing, err = outbox.List(tx, c.Budget, c.Now())
		return err
	})
	return listing, err
}

func (c *Club) retry(names []string) (count int, err error) {
	err = c.Store.Update(func(tx *store.Tx) error {
		count, err = outbox.Retry(tx, names)
		return err
	})
	if err == nil && c.Retried != nil {
		c.Retried()
	}
	return count, err
}

// backup writes a copy of the database, and returns its name in the club's own folder, since a daemon may be kept
// out of all others. The name is a temporary one, so the caller must hold the folder until it has taken the file.
func (c *Club) backup(None) (string, error) {
	name := atomicfile.TempName()
	return name, c.Store.Backup(filepath.Join(c.Data, name), c.Now())
}

// noteBackupByHand records when the host took a backup, so that the club keeps the mail which that one needs.
func (c *Club) noteBackupByHand(made time.Time) (None, error) {
	return None{}, c.Store.Update(func(tx *store.Tx) error { return tx.Backups().PutLastByHand(made) })
}

// restore has the daemon stop and swap in a backup. It does so only for a file that is sure to stay: the command that
// staged it may be killed, and the next one would then sweep it away.
func (c *Club) restore(swap Swap) (None, error) {
	swap.Release = atomicfile.Hold(c.Data)
	if _, err := os.Stat(filepath.Join(c.Data, swap.Staged)); err != nil {
		swap.Release()
		return None{}, fmt.Errorf("looking for the backup: %w", err)
	}
	if c.restarting.Swap(true) {
		swap.Release()
		return None{}, errors.New("the daemon is taking another backup")
	}
	c.Restart(swap)
	return None{}, nil
}

// restored returns the date of the backup that the club has yet to catch up from, or the zero time if there is none.
func (c *Club) restored(None) (asOf time.Time, err error) {
	err = c.Store.View(func(tx *store.Tx) error {
		asOf, err = tx.Backups().RestoredAsOf()
		return err
	})
	return asOf, err
}

// checkLogbook counts the pages on disk that cannot be read.
func (c *Club) checkLogbook(None) (int, error) {
	return logbook.Of(c.Data, c.Store).CountDamaged()
}

// Swap names a database that is to take the club's place, and where the old one goes. Both are in the club's folder.
type Swap struct {
	Staged, Aside string
	// Release is set by the daemon, which holds the club's folder until the swap is made.
	Release func() `json:"-"`
}
