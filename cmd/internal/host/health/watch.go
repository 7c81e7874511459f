package health

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/induna/induna/cmd/internal/host/backups"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// Club is what a Watch looks at.
type Club struct {
	Store   *store.Store
	Budget  outbox.Budget
	Backups backups.Plan
	// Rules are the games that this program can play.
	Rules engine.Library
	// Serves is false of an address that the mail server in use never delivers to.
	Serves func(address string) bool
	// Poll is the longest time between looks at the inbox.
	Poll time.Duration
	// FreeSpace gives the free bytes on the database's disk, if they are known.
	FreeSpace func() (int64, bool)
	Now       func() time.Time
}

// Watch keeps a club's present failures. It is safe for concurrent use.
type Watch struct {
	Club
	changed wait.Bell

	mu sync.Mutex
	// started is zero unless a daemon has the club.
	started time.Time
	// password is kept out of reasons.
	password string
	state    store.Health
	// seen has the failures seen since the start. The others may have been mended meanwhile.
	seen map[store.FailureKey]bool
	// unwritable has those that failed for want of the database.
	unwritable map[store.FailureKey]bool
	// lastRead is when the inbox was last read to its end.
	lastRead time.Time
	// stopped is true while no letter at all can be sent. If that is because the account is blocked, the server can
	// still be asked.
	stopped, blocked bool
}

const (
	// mostPerPart keeps a fault that hits every game from filling the record and the letter.
	mostPerPart = 20
	// leastFreeSpace gives warning while a letter can still be queued.
	leastFreeSpace = 50 << 20
)

// Open returns a Watch that starts from the failures that were last recorded.
func Open(c Club) (*Watch, error) {
	w := &Watch{Club: c, changed: wait.NewBell(), seen: map[store.FailureKey]bool{}, unwritable: map[store.FailureKey]bool{}}
	err := c.Store.View(func(tx *store.Tx) (err error) {
		w.state, err = tx.Health()
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("reading the club's recorded failures: %w", err)
	}
	return w, nil
}

// Start says that a daemon has the club. The password is cut from any reason that quotes it.
func (w *Watch) Start(password string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.started = w.now()
	w.password = password
}

// now has no monotonic reading, which stands still while a machine sleeps.
func (w *Watch) now() time.Time { return w.Now().UTC() }

// Report takes the outcome of one try at a part's work.
func (w *Watch) Report(part store.Part, err error) { w.report(store.FailureKey{Part: part}, err) }

// ReportBot takes the outcome of a bot's turn.
func (w *Watch) ReportBot(game string, err error) {
	w.report(store.FailureKey{Part: store.PartBot, Kind: store.GameTimer, Name: game}, err)
}

// report takes the outcome of one try. A try that was only cancelled shows nothing.
func (w *Watch) report(key store.FailureKey, err error) {
	if errors.Is(err, context.Canceled) {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if err == nil {
		w.endFailure(key)
		if key.Part == store.PartReading {
			w.lastRead = w.now()
		}
		return
	}
	// The logbook's copy needs the same server as reading, and is tried so seldom that its failure would seem
	// to outlast the server's. So it is not counted while reading fails.
	if key.Part == store.PartLogbookCopy && w.seen[store.FailureKey{Part: store.PartReading}] {
		return
	}
	if key.Part == store.PartReading && !slices.ContainsFunc(w.of(store.PartLogbookCopy), lasting) {
		w.endFailure(store.FailureKey{Part: store.PartLogbookCopy})
	}
	f := store.Failure{FailureKey: key, Since: w.now()}
	// A game's error may quote orders, and the host may be playing in it.
	if key.Kind == "" {
		f.Reason = err.Error()
	}
	if !w.fail(f) {
		return
	}
	w.seen[key] = true
	// A backup is a database too, and may be on another disk.
	if errors.Is(err, store.ErrUnavailable) && key.Part != store.PartBackup {
		w.unwritable[key] = true
	} else {
		delete(w.unwritable, key)
	}
}

// cleanReason makes an error's text fit to store and show: one short line, with no password or key.
func (w *Watch) cleanReason(reason string) string {
	const longest = 300
	reason = message.StripKeys(mailer.Redact(errors.New(reason), w.password).Error())
	text := []rune(strings.Join(strings.FieldsFunc(reason, isSpaceOrControl), " "))
	return string(text[:min(len(text), longest)])
}

// OnFailure takes a failure for which no later success will be reported. See store.Failure for the mark.
func (w *Watch) OnFailure(key store.FailureKey, mark time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.fail(store.Failure{FailureKey: key, Since: w.now(), Mark: mark.UTC()})
}

func (w *Watch) find(key store.FailureKey) int {
	return slices.IndexFunc(w.state.Failures, func(f store.Failure) bool { return f.FailureKey == key })
}

// fail begins a failure or carries one on, and reports whether there was room for it.
func (w *Watch) fail(f store.Failure) bool {
	f.Reason = w.cleanReason(f.Reason)
	if i := w.find(f.FailureKey); i >= 0 {
		old := &w.state.Failures[i]
		if !old.Mended.IsZero() {
			w.changed.Ring()
		}
		old.Reason = f.Reason
		old.Mark = f.Mark
		old.Mended = time.Time{}
		return true
	}
	if len(w.of(f.Part)) >= mostPerPart {
		return false
	}
	w.state.Failures = append(w.state.Failures, f)
	w.changed.Ring()
	return true
}

// isSpaceOrControl includes the codes with which a server's words could take over a terminal.
func isSpaceOrControl(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }

// endFailure ends a failure. A lasting one is kept, until it is sure not to come straight back.
func (w *Watch) endFailure(key store.FailureKey) {
	i := w.find(key)
	if i < 0 || !w.state.Failures[i].Mended.IsZero() {
		return
	}
	w.state.Failures[i].Mended = w.now()
	if !w.state.Failures[i].Lasting {
		w.state.Failures = slices.Delete(w.state.Failures, i, i+1)
	}
	delete(w.seen, key)
	delete(w.unwritable, key)
	w.changed.Ring()
}

func lasting(f store.Failure) bool { return f.Lasting }

func (w *Watch) of(part store.Part) (failures []store.Failure) {
	for _, f := range w.state.Failures {
		if f.Part == part {
			failures = append(failures, f)
		}
	}
	return failures
}
