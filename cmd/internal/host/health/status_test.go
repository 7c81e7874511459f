package health

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/store"
)

func TestAGameIsOverdueFromItsDeadlineUntilItMovesOn(t *testing.T) {
	h := newHarness(t)
	began := h.now
	h.start("Ulundi")
	overdue := func(want int) {
		t.Helper()
		if o := h.status().Overdue; o.Count != want || len(o.Games) != want || want > 0 && o.Games[0] != (LateGame{"Ulundi", began.Add(3 * day)}) {
			t.Errorf("after %v: %+v", h.now.Sub(began), o)
		}
	}
	h.pass(3*day-time.Hour, h.drain)
	overdue(0)
	h.pass(2*time.Hour, h.drain)
	overdue(1)
	_, err := admin.New(h.m).Command(admin.MasterCommand{Lines: []string{"END ulundi"}})
	h.must(err)
	overdue(0)
	h.must(h.m.Store.View(func(tx *store.Tx) error {
		_, marked, err := tx.Games().Overdue(0)
		if marked > 0 {
			t.Error("a finished game is still in the index")
		}
		return err
	}))
}

func TestAStoppedClubShowsHowItWasLeft(t *testing.T) {
	h := newHarness(t)
	began := h.now
	h.start("ulundi")
	h.must(os.WriteFile(h.Watch.Backups.File(began), nil, 0o600))
	h.pass(10*time.Minute, h.drain, h.reporting(store.PartArchive, errors.New("read-only file system")))
	h.start("hlobane")
	s, err := h.open().Status()
	h.must(err)
	if s.Running || s.Healthy || s.Reading.LastSuccess != began.Add(5*time.Minute) || s.Sending.LastSuccess != began || s.Backup.LastSuccess != began ||
		s.Outbox != (Queue{Waiting: 1, Oldest: h.now}) || s.Budget.Sent != 1 || !s.BehindSince.IsZero() || s.Failures[0].Reason != "read-only file system" {
		t.Errorf("%+v", s)
	}
	h.now = h.now.Add(9 * day)
	s, err = h.open().Status()
	if err != nil || s.Budget.Sent != 0 || s.Sending.LastSuccess != began || s.BehindSince != began.Add(2*day) {
		t.Errorf("%+v, %v", s, err)
	}
}

// Decoding a game allocates, so a scan would show without any timing.
func TestTheCostDoesNotGrowWithTheGames(t *testing.T) {
	h := newHarness(t)
	h.start("ulundi")
	cost := func() float64 { return testing.AllocsPerRun(5, func() { h.status(); h.Review(t.Context()) }) }
	few := cost()
	h.must(h.m.Store.Update(func(tx *store.Tx) error {
		for n := range 5000 {
			name := fmt.Sprint("g", n)
			h.must(tx.Games().Put(store.Game{Name: name, Rules: "zuluwar", Version: 1}))
			h.must(tx.Timers().Set(store.Timer{At: h.now.Add(time.Hour), Kind: store.GameTimer, Name: name}))
		}
		return nil
	}))
	if many := cost(); many > 2*few {
		t.Errorf("%v allocations with one game, and %v with 5,000", few, many)
	}
}

func TestTheEndpointsTellOfAFailureAndNameNothing(t *testing.T) {
	h := newHarness(t)
	check := func(method, path string, code int, lines ...string) {
		t.Helper()
		answer := httptest.NewRecorder()
		h.Watch.handler().ServeHTTP(answer, httptest.NewRequest(method, path, nil))
		body := answer.Body.String()
		for _, line := range lines {
			if !strings.Contains("\n"+body, "\n"+line+"\n") {
				t.Errorf("%s lacks %q:\n%s", path, line, body)
			}
		}
		if answer.Code != code || strings.Contains(body, "ulundi") || strings.Contains(body, "club.test") || strings.Contains(body, "535") {
			t.Errorf("%s: %d\n%s", path, answer.Code, body)
		}
	}
	h.drain()
	check("GET", "/healthz", http.StatusOK, "ok")
	check("GET", "/metrics", http.StatusOK, "induna_healthy 1", `induna_last_success_timestamp_seconds{part="sending"} 0`,
		fmt.Sprintf(`induna_last_success_timestamp_seconds{part="reading"} %d`, h.now.Unix()))
	h.start("ulundi")
	h.unreachable = errors.New("535 not for zola@club.test")
	h.Watch.OnFailure(store.FailureKey{Part: store.PartOrders, Kind: store.GameTimer, Name: "ulundi"}, h.now)
	h.out.Round(t.Context())
	check("GET", "/healthz", http.StatusServiceUnavailable, "failing: sending, orders")
	check("GET", "/metrics", http.StatusOK, "induna_healthy 0", `induna_failing{part="sending"} 1`, `induna_failing{part="reading"} 0`,
		`induna_outbox_letters{state="waiting"} 1`, "induna_budget_letters 450")
	check("POST", "/healthz", http.StatusMethodNotAllowed)
	check("GET", "/", http.StatusNotFound)
	h.must(h.m.Store.Close())
	check("GET", "/healthz", http.StatusServiceUnavailable, unreadable)
}
