// Package health knows which parts of the daemon's work are failing, and since
// when. It shows that as a status and as metrics, and tells the host of what lasts.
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
	"github.com/induna/induna/cmd/internal/host/wait"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer"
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
	// Room gives the free bytes on the database's disk, if they are known.
	Room func() (int64, bool)
	Now  func() time.Time
}

// Watch is a club's troubles. It is safe for concurrent use.
type Watch struct {
	Club
	changed wait.Bell

	mu sync.Mutex
	// started is zero unless a daemon has the club.
	started time.Time
	// password is kept out of reasons.
	password string
	state    store.Health
	// met has the troubles seen since the start. The others may have been mended meanwhile.
	met map[store.FailureKey]bool
	// unwritable has those that failed for want of the database.
	unwritable map[store.FailureKey]bool
	read       time.Time
	// stopped is true while no letter at all can be sent. If that is because the account is blocked, the server can still be asked.
	stopped, blocked bool
}

const (
	// mostPerPart keeps a fault that hits every game from filling the record and the letter.
	mostPerPart = 20
	// leastRoom gives warning while a letter can still be queued.
	leastRoom = 50 << 20
)

// Open takes up the troubles that were last recorded.
func Open(c Club) (*Watch, error) {
	w := &Watch{Club: c, changed: wait.NewBell(), met: map[store.FailureKey]bool{}, unwritable: map[store.FailureKey]bool{}}
	return w, c.Store.View(func(tx *store.Tx) (err error) { w.state, err = tx.Health(); return err })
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

func (w *Watch) report(m store.FailureKey, err error) {
	if errors.Is(err, context.Canceled) {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if err == nil {
		w.mend(m)
		if m.Part == store.PartReading {
			w.read = w.now()
		}
		return
	}
	// The copy needs the same server as reading, and is tried so seldom that it would seem to outlast the failure.
	if m.Part == store.PartLogbookCopy && w.met[store.FailureKey{Part: store.PartReading}] {
		return
	} else if c := (store.FailureKey{Part: store.PartLogbookCopy}); m.Part == store.PartReading && !slices.ContainsFunc(w.of(c.Part), lasting) {
		w.mend(c)
	}
	t := store.Failure{FailureKey: m, Since: w.now()}
	// A game's error may quote orders, and the host may be playing in it.
	if m.Kind == "" {
		t.Reason = err.Error()
	}
	if !w.fail(t) {
		return
	}
	// A backup is a database too, and may be on another disk.
	w.met[m] = true
	if errors.Is(err, store.ErrUnavailable) && m.Part != store.PartBackup {
		w.unwritable[m] = true
	} else {
		delete(w.unwritable, m)
	}
}

// OnFailure takes a failure that no later success will be reported for. See store.Trouble for the mark.
func (w *Watch) OnFailure(m store.FailureKey, mark time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.fail(store.Failure{FailureKey: m, Since: w.now(), Mark: mark.UTC()})
}

func (w *Watch) find(m store.FailureKey) int {
	return slices.IndexFunc(w.state.Troubles, func(t store.Failure) bool { return t.FailureKey == m })
}

// fail begins a trouble or carries one on, and reports whether there was room for it.
func (w *Watch) fail(t store.Failure) bool {
	const longest = 300
	text := []rune(strings.Join(strings.FieldsFunc(mailer.StripKeys(mailer.Redact(errors.New(t.Reason), w.password).Error()), blank), " "))
	t.Reason = string(text[:min(len(text), longest)])
	if i := w.find(t.FailureKey); i >= 0 {
		old := &w.state.Troubles[i]
		if !old.Mended.IsZero() {
			w.changed.Ring()
		}
		old.Reason = t.Reason
		old.Mark = t.Mark
		old.Mended = time.Time{}
		return true
	}
	if len(w.of(t.Part)) >= mostPerPart {
		return false
	}
	w.state.Troubles = append(w.state.Troubles, t)
	w.changed.Ring()
	return true
}

// blank includes the codes with which a server's words could take over a terminal.
func blank(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }

// mend ends a trouble. A lasting one is kept, until it is sure not to come straight back.
func (w *Watch) mend(m store.FailureKey) {
	i := w.find(m)
	if i < 0 || !w.state.Troubles[i].Mended.IsZero() {
		return
	}
	w.state.Troubles[i].Mended = w.now()
	if !w.state.Troubles[i].Lasting {
		w.state.Troubles = slices.Delete(w.state.Troubles, i, i+1)
	}
	delete(w.met, m)
	delete(w.unwritable, m)
	w.changed.Ring()
}

func lasting(t store.Failure) bool { return t.Lasting }

func (w *Watch) of(part store.Part) (troubles []store.Failure) {
	for _, t := range w.state.Troubles {
		if t.Part == part {
			troubles = append(troubles, t)
		}
	}
	return troubles
}

// inspect brings the troubles up to date, and then reads them under the same lock.
func (w *Watch) inspect(tx *store.Tx, read func()) error {
	// The daemon's loops must not wait for this search to report.
	stalls, err := w.findStalls(tx)
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.noteStalls(stalls)
	if err := w.look(tx); err != nil {
		return err
	}
	read()
	return nil
}

// look finds out about the parts that report nothing. It reads a few records, however large the club.
func (w *Watch) look(tx *store.Tx) error {
	w.lookAtDisk()
	err := w.lookAtSending(tx)
	for _, t := range slices.Clone(w.state.Troubles) {
		if t.Kind == "" || !t.Mended.IsZero() || slices.Contains(stallParts, t.Part) {
			continue
		}
		over, errOver := isOver(tx, t)
		err = errors.Join(err, errOver)
		if over {
			w.mend(t.FailureKey)
		}
	}
	return err
}

func (w *Watch) lookAtDisk() {
	t := store.Failure{FailureKey: store.FailureKey{Part: store.PartDisk}, Since: w.now()}
	if free, known := w.Room(); known && free < leastRoom {
		t.Reason = fmt.Sprintf("only %s is free", spelling.Size(int(free)))
	} else if len(w.unwritable) > 0 {
		t.Reason = store.ErrUnavailable.Error()
	} else {
		w.mend(t.FailureKey)
		return
	}
	w.fail(t)
}

func (w *Watch) lookAtSending(tx *store.Tx) error {
	first, errFirst := tx.OutboxTable().First()
	sent, errSent := tx.Sent().LastTime()
	stoppage, err := tx.Delivery().EffectiveStoppage()
	if err = errors.Join(err, errFirst, errSent); err != nil {
		return err
	}
	m := store.FailureKey{Part: store.PartSending}
	w.stopped = stoppage != nil && !stoppage.Partial
	w.blocked = w.stopped && slices.Contains([]store.StoppageCause{store.AccountBlocked, store.QuotaSpent, store.SenderRefused}, stoppage.Cause)
	switch {
	case stoppage != nil:
		w.fail(store.Failure{FailureKey: m, Since: stoppage.Since.UTC(), Reason: stoppage.Reason})
	// With letters for only one address, the outbox may have no evidence that the account is at fault.
	case first != nil && (first.Fault == mailer.OverQuota || first.Fault == mailer.BadSender) && sent.Before(first.Since):
		w.fail(store.Failure{FailureKey: m, Since: w.now(), Reason: first.Reason})
	default:
		w.mend(m)
	}
	return nil
}

// isOver reports whether a game or errand has got past its trouble, perhaps by a master's ruling.
func isOver(tx *store.Tx, t store.Failure) (bool, error) {
	switch t.Part {
	case store.PartBot:
		return !tx.BotJobs().HasAny(t.Name), nil
	case store.PartOrders:
		g, err := tx.Games().Get(t.Name)
		if errors.Is(err, store.ErrNotFound) {
			return true, nil
		}
		return err == nil && (g.Status.Over() || g.Changed.After(t.Mark)), err
	default:
		alarm, err := tx.Timers().Get(t.Kind, t.Name)
		return err == nil && (alarm.At.IsZero() || alarm.At.After(t.Mark)), err
	}
}
