package outbox

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

func TestOneAddressHoldsUpOnlyItself(t *testing.T) {
	r := newFixture(t, Budget{})
	r.queue(store.Reply, "x1 a1 a2 b1 b2")
	r.refuse(message.Deferred, "a")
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
	r.states("x due, a retrying, a behind another")
	if !slices.Equal(r.alerts, []string{"a: no [key removed]"}) {
		t.Errorf("after a day, alerts: %q", r.alerts)
	}
	r.refuse(message.Deferred)
	r.now = r.now.Add(2 * time.Hour)
	r.tries("a1 a2")
	if len(r.list().Failing) > 0 {
		t.Error("the address is still marked")
	}
	r.Serves = func(string) bool { return true }
	r.tries("x1")
}

func TestABadRecipientIsParkedUntilTheHostRetries(t *testing.T) {
	r := newFixture(t, Budget{})
	r.queue(store.Report, "a1 b1 a2")
	r.refuse(message.BadRecipient, "a")
	r.tries("a1 b1 a2")
	r.tries("")
	r.states("a parked, a parked")
	r.refuse(message.BadRecipient)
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
	r := newFixture(t, Budget{})
	r.queue(store.Report, "a1 a2")
	r.refuse(message.Rejected, "a1")
	r.tries("a1")
	r.tries("a1")
	r.tries("a1 a2")
	r.states("a parked")
	if !slices.Equal(r.plain, []string{"a1", "a1"}) || len(r.alerts) != 1 {
		t.Errorf("plain %q, alerts %q", r.plain, r.alerts)
	}
}

func TestAFaultOfTheAccountStopsEverythingAndBlamesNobody(t *testing.T) {
	for cause, c := range map[store.StoppageCause]struct {
		fault message.DeliveryFault
		login error
		first string
	}{
		store.AccountBlocked: {fault: message.Rejected, first: "a1 probe"},
		store.LoginRefused:   {login: &mailer.LoginError{Cause: errors.New("535")}}, store.Unreachable: {login: errors.New("refused")},
	} {
		r := newFixture(t, Budget{})
		r.queue(store.Report, "a1 b1 c1 d1")
		r.refuse(c.fault, "")
		r.login = c.login
		r.Probe = func() message.Outgoing {
			letter := message.Outgoing{To: "m", Subject: "probe"}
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
		r.login = nil
		r.now = r.now.Add(time.Hour)
		r.work()
		r.states("")
		r.queue(store.Report, "a2")
		if r.list().Stopped != nil {
			t.Errorf("%s is still shown", cause)
		}
	}
}

func TestQuotaWordsAboutOneRecipientStopNobodyElse(t *testing.T) {
	r := newFixture(t, Budget{})
	r.queue(store.Report, "a1 b1 a2 c1")
	r.refuse(message.OverQuota, "a")
	r.tries("a1 b1 c1")
}

func TestALetterThatBreaksTheConnectionGoesToTheBack(t *testing.T) {
	r := newFixture(t, Budget{})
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
	r := newFixture(t, Budget{PerMinute: 3})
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
	r := newFixture(t, Budget{PerDay: 10})
	r.queue(store.Reply, "a1 a2 a3 a4 a5 a6 a7 a8 a9")
	r.work()
	r.restart()
	r.queue(store.Report, "a10 b1 c1 d1")
	r.work()
	if !slices.Equal(r.tried, []string{"b1", "c1"}) {
		t.Errorf("tried %q", r.tried)
	}
	r.states("a over budget, a behind another, d over budget")
	r.now = r.now.Add(day)
	r.tries("a9 d1 a10")
}

func TestNoWindowEverHoldsMoreThanItsBudget(t *testing.T) {
	r := newFixture(t, Budget{PerMinute: 4, PerDay: 30})
	rng := rand.New(rand.NewPCG(1, 2))
	var times []time.Time
	last := map[string]string{}
	r.answer = func(name string) error {
		if rng.IntN(5) == 0 {
			return []error{errors.New("EOF"), &mailer.Refusal{Fault: message.Deferred, Cause: errors.New("later")}}[rng.IntN(2)]
		}
		if name <= last[name[:1]] {
			t.Errorf("%s went after %s", name, last[name[:1]])
		}
		times = append(times, r.now)
		last[name[:1]] = name
		return nil
	}
	const letters = 150
	for n := 0; len(times) < letters; {
		for more := rng.IntN(6); more > 0 && n < letters; more-- {
			r.queue(store.Rank(rng.IntN(3)), fmt.Sprintf("%c%03d", 'a'+rng.IntN(5), n))
			n++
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
	r := newFixture(t, Budget{})
	r.queue(store.Report, "a1 b1")
	good := r.Store
	closed, err := store.Open(filepath.Join(t.TempDir(), "db"), r.now)
	r.must(err)
	r.must(closed.Close())
	r.answer = func(string) error { r.Store = closed; return nil }
	r.tries("a1")
	r.tries("")
	r.refuse("")
	r.Store = good
	r.tries("b1")
}

func TestClocksStartOnlyOnceALetterHasGoneOrNeverCan(t *testing.T) {
	r := newFixture(t, Budget{})
	r.queue(store.Report, "a1 b1 c1 c2 d1")
	r.answer = func(name string) error {
		if fault, refused := map[string]message.DeliveryFault{"b1": message.BadRecipient, "c1": message.Deferred, "d1": message.OverQuota}[name]; refused {
			return &mailer.Refusal{Fault: fault, Cause: errors.New(string(fault))}
		}
		return nil
	}
	for end := r.now.Add(23 * time.Hour); r.now.Before(end); {
		r.now = r.now.Add(r.work())
	}
	before := r.dispatched
	r.now = r.now.Add(3 * time.Hour)
	r.work()
	if before != "ab" || r.dispatched != "ab" {
		t.Errorf("within a day %q were dispatched, and after it %q", before, r.dispatched)
	}
	// The rest are in doubt until another letter shows that the account works.
	r.queue(store.Report, "e1")
	r.work()
	r.now = r.now.Add(2 * time.Hour)
	r.work()
	if !strings.Contains(r.dispatched, "cc") || !strings.Contains(r.dispatched, "d") {
		t.Errorf("%q were dispatched", r.dispatched)
	}
}

func TestALongQueueIsNotReadWhileNoLetterCanGo(t *testing.T) {
	r := newFixture(t, Budget{PerMinute: 2})
	r.queue(store.Report, strings.Repeat("a1 b1 c1 ", batchSize))
	r.work()
	considered := 0
	r.Serves = func(string) bool {
		considered++
		return true
	}
	r.now = r.now.Add(time.Second)
	if pause := r.tries(""); pause != time.Minute-time.Second || considered > 0 {
		t.Errorf("it looked at %d letters, and paused for %s", considered, pause)
	}
	r.tries("c1 a1")
}
