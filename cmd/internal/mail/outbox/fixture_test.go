package outbox

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// fixture is an outbox with a fake clock and a scripted server. A letter's name is its address and a number.
type fixture struct {
	*Outbox
	t   *testing.T
	now time.Time
	// answer gives the server's reply to a letter, and login that to a connection.
	answer     func(name string) error
	login      error
	logins     int
	tried      []string
	plain      []string
	alerts     []string
	dispatched string
}

func newFixture(t *testing.T, budget Budget) *fixture {
	r := &fixture{t: t, now: time.Date(2027, 1, 11, 9, 0, 0, 0, time.UTC), answer: func(string) error { return nil }}
	db, err := store.Open(filepath.Join(t.TempDir(), "db"), r.now)
	r.must(err)
	t.Cleanup(func() { _ = r.Store.Close() })
	r.Outbox = &Outbox{Store: db, Budget: budget}
	r.restart()
	return r
}

func (r *fixture) restart() {
	r.Outbox = &Outbox{
		Store: r.Store, Budget: r.Budget, Renderer: r, Serves: func(to string) bool { return to != "x" },
		Connect: func(context.Context) (Sender, error) { r.logins++; return r, r.login },
		Now:     func() time.Time { return r.now }, Log: slog.New(slog.DiscardHandler),
	}
}

func (r *fixture) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *fixture) Close() {}

func (r *fixture) Send(o message.Outgoing) error {
	r.tried = append(r.tried, o.Subject)
	if o.HTML == "" {
		r.plain = append(r.plain, o.Subject)
	}
	return r.answer(o.Subject)
}

func (r *fixture) RenderRich(p store.QueuedMessage) message.Outgoing {
	if p.Draft == nil || !p.Draft.TextOnly {
		p.Letter.HTML = "<p>"
	}
	return p.Letter
}

func (r *fixture) Combine([]store.Queued, store.Queued) error {
	return errors.New("these letters have no drafts")
}

func (r *fixture) Dispatched(_ *store.Tx, q store.Queued) error {
	r.dispatched += q.To
	return nil
}

func (*fixture) Recalled(_ *store.Tx, q store.Queued) (*store.ClockTrigger, error) {
	return q.Trigger, nil
}

func (r *fixture) Undeliverable(tx *store.Tx, to store.Addressee, reason string) error {
	r.alerts = append(r.alerts, to.To+": "+reason)
	return tx.FailingAddresses().Put(store.FailingAddress{Address: to.To})
}

func (r *fixture) queue(rank store.Rank, names string) {
	r.must(r.Store.Update(func(tx *store.Tx) error {
		for name := range strings.FieldsSeq(names) {
			letter := message.Outgoing{To: name[:1], Subject: name}
			letter.Stamp("m@club.test", r.now)
			r.must(tx.Outbox().Enqueue(store.QueuedMessage{Letter: letter, Draft: &store.Draft{}}, "g", rank, nil))
		}
		return nil
	}))
}

// refuse has the server refuse all letters whose names start with one of some prefixes.
func (r *fixture) refuse(fault message.DeliveryFault, prefixes ...string) {
	r.answer = func(name string) error {
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			return &mailer.Refusal{Fault: fault, Cause: errors.New("no " + string(message.NewKey([10]byte{})))}
		}
		return nil
	}
}

// work does all that is due, and returns the pause that follows.
func (r *fixture) work() (pause time.Duration) {
	r.tried = nil
	for pause <= 0 {
		pause, _ = r.Round(r.t.Context())
	}
	return pause
}

// tries checks what is tried now, and moves the clock to the end of the pause that follows.
func (r *fixture) tries(want string) time.Duration {
	r.t.Helper()
	pause := r.work()
	if got := strings.Join(r.tried, " "); got != want {
		r.t.Errorf("tried %q, want %q", got, want)
	}
	r.now = r.now.Add(pause)
	return pause
}

func (r *fixture) list() (listing Listing) {
	r.must(r.Store.View(func(tx *store.Tx) (err error) { listing, err = List(tx, r.Budget, r.now); return err }))
	return listing
}

func (r *fixture) states(want string) {
	r.t.Helper()
	var got []string
	for _, l := range r.list().Letters {
		got = append(got, l.To+" "+string(l.State))
	}
	if strings.Join(got, ", ") != want {
		r.t.Errorf("listed %q, want %q", got, want)
	}
}

func (r *fixture) retry(names ...string) (count int, err error) {
	err = r.Store.Update(func(tx *store.Tx) (err error) { count, err = Retry(tx, names); return err })
	return count, err
}
