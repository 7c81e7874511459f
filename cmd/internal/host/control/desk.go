package control

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/host/health"
	"github.com/induna/induna/cmd/internal/host/logbook"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/atomicfile"
	"github.com/induna/induna/templates"
)

// Endpoint is where a host's business is done: a *Club that this process has open,
// or a *Client of the daemon that has.
type Endpoint interface {
	do(Request) (json.RawMessage, error)
	stream(Request, Pipe) (json.RawMessage, error)
}

// Club is an open club.
type Club struct {
	*moderator.Moderator
	Budget outbox.Budget
	Watch  *health.Watch
	// Retried, if set, is called when the host wants mail tried at once.
	Retried func()
	// Restart, in a daemon, stops it so that a backup can be put in place.
	Restart func(Swap)
	// Data is the club's folder.
	Data string

	// restarting is set once Restart has been called.
	restarting atomic.Bool
}

func (c *Club) do(r Request) (json.RawMessage, error) { return offered[r.Business](c, r.Input) }

// Swap names a database that is to take the club's place, and where the old one goes. Both are in the club's folder.
type Swap struct {
	Staged, Aside string
	// Release is set by the daemon, which holds the club's folder until the swap is made.
	Release func() `json:"-"`
}

// None is the input of business that needs none.
type None struct{}

// All that a host can ask of a club.
var (
	Start  = offer("start", (*Club).Start)
	List   = offer("list", func(c *Club, _ None) ([]moderator.Summary, error) { return c.List() })
	Show   = offer("show", (*Club).Show)
	Advise = offer("advise", (*Club).Advise)
	Status = offer("status", func(c *Club, _ None) (health.Status, error) { return c.Watch.Status() })
	Outbox = offer("outbox", (*Club).outbox)
	Retry  = offer("retry", (*Club).retry)
	Resume = offer("resume", (*Club).Resume)
	People = offer("people", func(c *Club, _ None) ([]moderator.Person, error) { return c.People() })
	Rename = offer("rename", (*Club).Rename)

	Admit     = offer("admit", (*Club).Admit)
	Command   = offer("command", (*Club).Command)
	Standings = offer("standings", (*Club).Standings)
	Tables    = offer("tables", func(c *Club, _ None) (templates.Tables, error) { return c.Tables() })

	Export  = offerOutput("export", (*Club).WriteRecord)
	Mailbox = offerOutput("mailbox", (*Club).WriteMbox)
	Depart  = offerOutput("depart", (*Club).HandOver)
	File    = offerOutput("file", (*Club).writeFile)
	Import  = offerStream("import", func(c *Club, name string, pipe Pipe) (moderator.Imported, error) {
		return c.ImportRecord(pipe.From, name)
	})

	Editions = offer("editions", func(c *Club, _ None) ([]record.GameVersion, error) { return c.Editions() })
	Dossier  = offer("dossier", (*Club).ArchiveRecord)

	Backup       = offer("backup", (*Club).backup)
	Restore      = offer("restore", (*Club).restore)
	Restored     = offer("restored", (*Club).restored)
	CheckStore   = offer("check store", func(c *Club, _ None) (None, error) { return None{}, c.Store.Check() })
	CheckLogbook = offer("check logbook", (*Club).checkLogbook)
	CheckRatings = offer("check ratings", func(c *Club, _ None) (None, error) { return None{}, c.CheckRatings() })
	CheckGame    = offer("check game", func(c *Club, name string) (None, error) { return None{}, c.CheckGame(name) })
)

var offered = map[string]func(*Club, json.RawMessage) (json.RawMessage, error){}

// offer returns a function that does one piece of business at any desk.
func offer[In, Out any](name string, do func(*Club, In) (Out, error)) func(Endpoint, In) (Out, error) {
	offered[name] = func(c *Club, input json.RawMessage) (json.RawMessage, error) {
		return answerWith(input, func(in In) (Out, error) { return do(c, in) })
	}
	return func(desk Endpoint, in In) (Out, error) { return askWith[Out](name, in, desk.do) }
}

// answerWith is the club's side of some business, from JSON to JSON.
func answerWith[In, Out any](input json.RawMessage, do func(In) (Out, error)) (json.RawMessage, error) {
	var in In
	if err := json.Unmarshal(input, &in); err != nil {
		return nil, err
	}
	out, err := do(in)
	if err != nil {
		return nil, err
	}
	return json.Marshal(out)
}

// askWith is the host's side.
func askWith[Out any](name string, in any, ask func(Request) (json.RawMessage, error)) (out Out, err error) {
	input, err := json.Marshal(in)
	if err != nil {
		return out, err
	}
	output, err := ask(Request{name, input})
	if err != nil {
		return out, err
	}
	err = json.Unmarshal(output, &out)
	return out, err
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

// backup writes in the club's own folder, since a daemon may be kept out of all others. It returns
// the file's name there. That is a temporary one, so the caller must hold the folder until it has taken the file.
func (c *Club) backup(None) (string, error) {
	name := atomicfile.TempName()
	return name, c.Store.Backup(filepath.Join(c.Data, name), c.Now())
}

// restore stops the daemon only for a database that is sure to be there: the command
// that staged it may be killed, and the next one would then sweep it away.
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

// restored returns the date of the backup that the club has yet to catch up from, if any.
func (c *Club) restored(None) (asOf time.Time, err error) {
	err = c.Store.View(func(tx *store.Tx) error { asOf, err = tx.Backups().RestoredAsOf(); return err })
	return asOf, err
}

// checkLogbook counts the pages on disk that cannot be read.
func (c *Club) checkLogbook(None) (int, error) {
	return logbook.Of(c.Data, c.Store).Spoilt()
}
