package outbox

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// rig is an outbox with a fake clock and a scripted server. A letter's name is its address and a number.
type rig struct {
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

func newRig(t *testing.T, budget Budget) *rig {
	r := &rig{t: t, now: time.Date(2027, 1, 11, 9, 0, 0, 0, time.UTC), answer: func(string) error { return nil }}
	db, err := store.Open(filepath.Join(t.TempDir(), "db"), r.now)
	r.must(err)
	t.Cleanup(func() { _ = r.Store.Close() })
	r.Outbox = &Outbox{Store: db, Budget: budget}
	r.restart()
	return r
}

func (r *rig) restart() {
	r.Outbox = &Outbox{
		Store: r.Store, Budget: r.Budget, Renderer: r, Serves: func(to string) bool { return to != "x" },
		Connect: func(context.Context) (Sender, error) { r.logins++; return r, r.login },
		Now:     func() time.Time { return r.now }, Log: slog.New(slog.DiscardHandler),
	}
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) Close() {}

func (r *rig) Send(o mailer.Outgoing) error {
	if r.tried = append(r.tried, o.Subject); o.HTML == "" {
		r.plain = append(r.plain, o.Subject)
	}
	return r.answer(o.Subject)
}

func (r *rig) RenderRich(p store.QueuedMessage) mailer.Outgoing {
	if p.Draft == nil || !p.Draft.TextOnly {
		p.Letter.HTML = "<p>"
	}
	return p.Letter
}

func (r *rig) Combine([]store.Queued, store.Queued) error {
	return errors.New("these letters have no drafts")
}

func (r *rig) Dispatched(_ *store.Tx, q store.Queued) error {
	r.dispatched += q.To
	return nil
}

func (*rig) Recalled(_ *store.Tx, q store.Queued) (*store.ClockTrigger, error) { return q.Summons, nil }

func (r *rig) Undeliverable(tx *store.Tx, to store.Addressee, reason string) error {
	r.alerts = append(r.alerts, to.To+": "+reason)
	return tx.MarkFailing(store.Failing{Address: to.To})
}

func (r *rig) queue(rank store.Rank, names string) {
	r.must(r.Store.Update(func(tx *store.Tx) (err error) {
		for name := range strings.FieldsSeq(names) {
			letter := mailer.Outgoing{To: name[:1], Subject: name}
			letter.Stamp("m@club.test", r.now)
			err = errors.Join(err, tx.Enqueue(store.QueuedMessage{Letter: letter, Draft: &store.Draft{}}, "g", rank, nil))
		}
		return err
	}))
}

// refuse has the server refuse all letters whose names start with one of some prefixes.
func (r *rig) refuse(fault mailer.Fault, prefixes ...string) {
	r.answer = func(name string) error {
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			return &mailer.Refusal{Fault: fault, Cause: errors.New("no " + string(mailer.NewKey([10]byte{})))}
		}
		return nil
	}
}

// work does all that is due, and returns the pause that follows.
func (r *rig) work() (pause time.Duration) {
	r.tried = nil
	for pause <= 0 {
		pause, _ = r.Round(r.t.Context())
	}
	return pause
}

// tries checks what is tried now, and moves the clock to the end of the pause that follows.
func (r *rig) tries(want string) time.Duration {
	r.t.Helper()
	pause := r.work()
	if got := strings.Join(r.tried, " "); got != want {
		r.t.Errorf("tried %q, want %q", got, want)
	}
	r.now = r.now.Add(pause)
	return pause
}

func (r *rig) list() (listing Listing) {
	r.must(r.Store.View(func(tx *store.Tx) (err error) { listing, err = List(tx, r.Budget, r.now); return err }))
	return listing
}

func (r *rig) states(want string) {
	r.t.Helper()
	var got []string
	for _, l := range r.list().Letters {
		got = append(got, l.To+" "+string(l.State))
	}
	if strings.Join(got, ", ") != want {
		r.t.Errorf("listed %q, want %q", got, want)
	}
}

func (r *rig) retry(names ...string) (count int, err error) {
	err = r.Store.Update(func(tx *store.Tx) (err error) { count, err = Retry(tx, names); return err })
	return count, err
}

func TestOneAddressHoldsUpOnlyItself(t *testing.T) {
	r := newRig(t, Budget{})
	r.queue(store.Reply, "x1 a1 a2 b1 b2")
	r.refuse(mailer.Deferred, "a")
	first := r.tries("a1 b1 b2")
	for range 30 {
		if pause := r.work(); len(r.tried) > 1 {
			t.Fatalf("tried %q", r.tried)
		} else {
			r.now = r.now.Add(pause)
		}
	}
	if r.alerts != nil || first > 15*time.Second {
		t.Errorf("after %s, alerts: %q", first, r.alerts)
	}
	r.now = r.now.Add(day)
	r.work()
	if r.states("x due, a retrying, a behind another"); !slices.Equal(r.alerts, []string{"a: no [key removed]"}) {
		t.Errorf("after a day, alerts: %q", r.alerts)
	}
	r.refuse(mailer.Deferred)
	r.now = r.now.Add(2 * time.Hour)
	if r.tries("a1 a2"); len(r.list().Failing) > 0 {
		t.Error("the address is still marked")
	}
	r.Serves = func(string) bool { return true }
	r.tries("x1")
}

func TestABadRecipientIsParkedUntilTheHostRetries(t *testing.T) {
	r := newRig(t, Budget{})
	r.queue(store.Report, "a1 b1 a2")
	r.refuse(mailer.BadRecipient, "a")
	r.tries("a1 b1 a2")
	r.tries("")
	r.states("a parked, a parked")
	r.refuse(mailer.BadRecipient)
	if _, err := r.retry("2"); err == nil {
		t.Error("a letter that has gone was retried")
	}
	_, err := r.retry("3")
	r.must(err)
	r.tries("a2")
	if n, err := r.retry("A"); n != 1 || err != nil {
		t.Errorf("retried %d, %v", n, err)
	}
	r.tries("a1")
	r.states("")
}

func TestARejectedLetterIsTriedAsPlainTextAndThenParked(t *testing.T) {
	r := newRig(t, Budget{})
	r.queue(store.Report, "a1 a2")
	r.refuse(mailer.Rejected, "a1")
	r.tries("a1")
	r.tries("a1")
	r.tries("a1 a2")
	if r.states("a parked"); !slices.Equal(r.plain, []string{"a1", "a1"}) || len(r.alerts) != 1 {
		t.Errorf("plain %q, alerts %q", r.plain, r.alerts)
	}
}

func TestAFaultOfTheAccountStopsEverythingAndBlamesNobody(t *testing.T) {
	for cause, c := range map[store.Cause]struct {
		fault mailer.Fault
		login error
		first string
	}{
		store.AccountBlocked: {fault: mailer.Rejected, first: "a1 probe"},
		store.LoginRefused:   {login: &mailer.LoginError{Cause: errors.New("535")}}, store.Unreachable: {login: errors.New("refused")},
	} {
		r := newRig(t, Budget{})
		r.queue(store.Report, "a1 b1 c1 d1")
		r.refuse(c.fault, "")
		r.login = c.login
		r.Probe = func() mailer.Outgoing {
			letter := mailer.Outgoing{To: "m", Subject: "probe"}
			letter.Stamp("m@club.test", r.now)
			return letter
		}
		began := r.now
		for r.tries(c.first); r.now.Sub(began) < 2*day; {
			r.now = r.now.Add(r.work())
		}
		listing := r.list()
		if s := listing.Stopped; s == nil || s.Cause != cause || !s.Since.Equal(began) || r.alerts != nil || len(listing.Letters) != 4 {
			t.Errorf("%s: %+v, alerts %q", cause, listing, r.alerts)
		}
		if cause != store.Unreachable && r.logins > 75 {
			t.Errorf("%s: %d logins in two days", cause, r.logins)
		}
		r.refuse("")
		r.login, r.now = nil, r.now.Add(time.Hour)
		r.work()
		r.states("")
		if r.queue(store.Report, "a2"); r.list().Stopped != nil {
			t.Errorf("%s is still shown", cause)
		}
	}
}

func TestQuotaWordsAboutOneRecipientStopNobodyElse(t *testing.T) {
	r := newRig(t, Budget{})
	r.queue(store.Report, "a1 b1 a2 c1")
	r.refuse(mailer.OverQuota, "a")
	r.tries("a1 b1 c1")
}

func TestALetterThatBreaksTheConnectionGoesToTheBack(t *testing.T) {
	r := newRig(t, Budget{})
	r.answer = func(name string) error { return map[string]error{"a1": errors.New("EOF")}[name] }
	r.queue(store.Report, "a1")
	for r.list().Letters[0].Tries < 12 {
		r.now = r.now.Add(r.work())
	}
	r.queue(store.Report, "b1")
	r.now = r.now.Add(time.Hour)
	if pause := r.tries("a1"); pause > time.Second {
		t.Errorf("the others waited %s", pause)
	}
	r.tries("b1")
}

func TestReportsGoFirstAndAddressesTakeTurns(t *testing.T) {
	r := newRig(t, Budget{PerMinute: 3})
	r.queue(store.Courtesy, "s1")
	r.queue(store.Reply, "a1 a2 a3 b1 c1")
	r.queue(store.Report, "c2 d1")
	if pause := r.tries("c1 d1 c2"); pause != time.Minute {
		t.Errorf("paused %s", pause)
	}
	r.tries("a1 b1 a2")
	r.tries("a3 s1")
}

func TestTheEndOfTheDaysBudgetIsKeptForReports(t *testing.T) {
	r := newRig(t, Budget{PerDay: 10})
	r.queue(store.Reply, "a1 a2 a3 a4 a5 a6 a7 a8 a9")
	r.work()
	r.restart()
	r.queue(store.Report, "a10 b1 c1 d1")
	if r.work(); !slices.Equal(r.tried, []string{"b1", "c1"}) {
		t.Errorf("tried %q", r.tried)
	}
	r.states("a over budget, a behind another, d over budget")
	r.now = r.now.Add(day)
	r.tries("a9 d1 a10")
}

func TestNoWindowEverHoldsMoreThanItsBudget(t *testing.T) {
	r, rng := newRig(t, Budget{PerMinute: 4, PerDay: 30}), rand.New(rand.NewPCG(1, 2))
	var times []time.Time
	last := map[string]string{}
	r.answer = func(name string) error {
		if rng.IntN(5) == 0 {
			return []error{errors.New("EOF"), &mailer.Refusal{Fault: mailer.Deferred, Cause: errors.New("later")}}[rng.IntN(2)]
		}
		if name <= last[name[:1]] {
			t.Errorf("%s went after %s", name, last[name[:1]])
		}
		times, last[name[:1]] = append(times, r.now), name
		return nil
	}
	const letters = 150
	for n := 0; len(times) < letters; {
		for more := rng.IntN(6); more > 0 && n < letters; more, n = more-1, n+1 {
			r.queue(store.Rank(rng.IntN(3)), fmt.Sprintf("%c%03d", 'a'+rng.IntN(5), n))
		}
		if rng.IntN(10) == 0 {
			r.restart()
		}
		r.now = r.now.Add(r.work())
	}
	for i, at := range times {
		if i >= 4 && at.Sub(times[i-4]) < time.Minute || i >= 30 && at.Sub(times[i-30]) < day {
			t.Fatalf("letter %d broke the budget", i)
		}
	}
}

func TestALetterSentWhileTheDiskIsFullIsNotSentAgain(t *testing.T) {
	r := newRig(t, Budget{})
	r.queue(store.Report, "a1 b1")
	good := r.Store
	closed, err := store.Open(filepath.Join(t.TempDir(), "db"), r.now)
	r.must(errors.Join(err, closed.Close()))
	r.answer = func(string) error { r.Store = closed; return nil }
	r.tries("a1")
	r.tries("")
	r.refuse("")
	r.Store = good
	r.tries("b1")
}

func TestClocksStartOnlyOnceALetterHasGoneOrNeverCan(t *testing.T) {
	r := newRig(t, Budget{})
	r.queue(store.Report, "a1 b1 c1 c2 d1")
	r.answer = func(name string) error {
		if fault, refused := map[string]mailer.Fault{"b1": mailer.BadRecipient, "c1": mailer.Deferred, "d1": mailer.OverQuota}[name]; refused {
			return &mailer.Refusal{Fault: fault, Cause: errors.New(string(fault))}
		}
		return nil
	}
	for end := r.now.Add(23 * time.Hour); r.now.Before(end); {
		r.now = r.now.Add(r.work())
	}
	before := r.dispatched
	r.now = r.now.Add(3 * time.Hour)
	if r.work(); before != "ab" || r.dispatched != "ab" {
		t.Errorf("within a day %q were dispatched, and after it %q", before, r.dispatched)
	}
	// The rest are in doubt until another letter shows that the account works.
	r.queue(store.Report, "e1")
	r.work()
	r.now = r.now.Add(2 * time.Hour)
	if r.work(); !strings.Contains(r.dispatched, "cc") || !strings.Contains(r.dispatched, "d") {
		t.Errorf("%q were dispatched", r.dispatched)
	}
}
