package health

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// shows checks that the status, /healthz and systemd's line agree on what is failing, and names the games.
func (h *harness) shows(line string, games ...string) {
	h.t.Helper()
	status := h.status()
	var named []string
	for _, t := range status.Failures {
		if t.Name != "" {
			named = append(named, t.Name)
		}
	}
	answer := httptest.NewRecorder()
	h.Watch.handler().ServeHTTP(answer, httptest.NewRequest("GET", "/healthz", nil))
	h.Review(h.t.Context())
	healthy := line == "ok"
	if status.Healthy != healthy || fmt.Sprint(named) != fmt.Sprint(games) {
		h.t.Errorf("want %q for %v, but the status is %+v", line, games, status)
	}
	if (answer.Code == http.StatusOK) != healthy || answer.Body.String() != line+"\n" || h.line != line {
		h.t.Errorf("want %q, but /healthz has %d %q and systemd %q", line, answer.Code, answer.Body, h.line)
	}
}

func (h *harness) update(change func(*store.Tx) error) {
	h.t.Helper()
	h.must(h.m.Store.Update(change))
}

func (h *harness) alter(game string, change func(*store.Game)) {
	h.t.Helper()
	h.update(func(tx *store.Tx) error {
		g, err := tx.Games().Get(game)
		h.must(err)
		change(&g)
		return tx.Games().Put(g)
	})
}

func (h *harness) end(game string) {
	h.t.Helper()
	_, err := admin.New(h.m).Command(admin.MasterCommand{Lines: []string{"END " + game}})
	h.must(err)
}

type refusingServer struct{ fault message.DeliveryFault }

func (s refusingServer) Send(message.Outgoing) error {
	return &mailer.Refusal{Fault: s.fault, Cause: fmt.Errorf("refused as %s", s.fault)}
}

func (refusingServer) Close() {}

func (h *harness) refuse(fault message.DeliveryFault) {
	h.out.Connect = func(context.Context) (outbox.Sender, error) { return refusingServer{fault}, nil }
}

func TestAnUndeliverableFirstReportIsAFailureWhileItsGameRuns(t *testing.T) {
	h := newHarness(t)
	h.start("ulundi")
	h.shows("ok")
	h.refuse(message.BadRecipient)
	h.pass(2 * time.Hour)
	h.shows("failing: delivery", "ulundi")
	// The player has written, but the report is still parked.
	h.update(func(tx *store.Tx) error { return tx.FailingAddresses().Delete(zola) })
	h.shows("failing: delivery", "ulundi")
	if h.status().Failures[0].Alerted {
		t.Error("the host is told of what the master has been")
	}
	h.end("ulundi")
	h.pass(time.Hour)
	h.shows("ok")
}

func TestABounceIsAFailureOnlyForASeatedPlayer(t *testing.T) {
	h := newHarness(t)
	h.start("ulundi")
	h.pass(time.Minute)
	h.update(func(tx *store.Tx) error {
		return tx.FailingAddresses().Put(store.FailingAddress{Address: "spam@example.org", Since: h.now})
	})
	h.shows("ok")
	h.update(func(tx *store.Tx) error {
		return tx.FailingAddresses().Put(store.FailingAddress{Address: zola, Since: h.now, Bounced: true})
	})
	h.shows("failing: delivery", "ulundi")
	h.update(func(tx *store.Tx) error { return tx.FailingAddresses().Delete(zola) })
	h.shows("ok")
}

func TestAReportThatIsPutOffIsAFailureAfterAnHour(t *testing.T) {
	h := newHarness(t)
	h.start("ulundi")
	h.refuse(message.Deferred)
	h.pass(30 * time.Minute)
	h.shows("ok")
	h.pass(time.Hour)
	h.shows("failing: delivery", "ulundi")
}

func TestASpentBudgetIsAFailureUntilItHasRoom(t *testing.T) {
	h := newHarness(t)
	h.Watch.Budget = outbox.Budget{PerDay: 5}
	h.out.Budget = h.Watch.Budget
	for n := range 4 {
		h.start(fmt.Sprint("g", n))
	}
	h.pass(time.Minute)
	h.shows("ok")
	// The last fifth is not for an address that has had as much.
	h.start("late")
	h.pass(2 * time.Hour)
	h.shows("failing: budget")
	h.pass(day)
	h.shows("ok")
	h.notTold()

	h.Watch.Budget = outbox.Budget{PerDay: 1}
	h.shows("failing: budget")
}

func TestARunningGameWithoutItsRulesIsAFailure(t *testing.T) {
	h := newHarness(t)
	h.start("ulundi")
	h.start("hlobane")
	h.end("hlobane")
	h.update(func(tx *store.Tx) error {
		return tx.Games().Put(store.Game{Name: "future", Rules: "zuluwar", Version: 1000})
	})
	h.shows("failing: rules", "future")
	h.Watch.Rules = nil
	h.shows("failing: rules", "future", "ulundi")
	h.pass(2 * time.Hour)
	h.told("Trouble with missing rules", "the game ulundi", "!hlobane")
}

func TestAGameOnHoldIsAFailureUnlessItHasMoved(t *testing.T) {
	h := newHarness(t)
	h.Commands.Data = "/srv/a club with a name so long that no line of a letter could hold this command"
	h.start("ulundi")
	h.start("hlobane")
	h.alter("hlobane", func(g *store.Game) { g.Hold = &store.Hold{Cause: store.HoldMoved, Since: h.now} })
	h.shows("ok")
	h.alter("ulundi", func(g *store.Game) { g.Hold = &store.Hold{Cause: store.HoldBehind, Since: h.now} })
	h.shows("failing: hold", "ulundi")
	h.pass(2 * time.Hour)
	line := "\n    " + h.Commands.Line("status") + "\n"
	if letters := h.mail[host]; len(letters) == 0 || !strings.Contains(letters[0].Text, line) {
		t.Errorf("no letter has the line %q", line)
	}
	h.told("Trouble with a game on hold", "the game ulundi")
	h.alter("ulundi", func(g *store.Game) { g.Hold = nil })
	h.shows("ok")
	h.pass(time.Hour)
	h.told("Mended: a game on hold")
}

// Decoding a record allocates, so a scan would show without any timing.
func TestFindingStallsCostsNoMoreWithManyRunningGames(t *testing.T) {
	h := newHarness(t)
	h.start("ulundi")
	cost := func() float64 { return testing.AllocsPerRun(5, func() { h.status() }) }
	few := cost()
	h.update(func(tx *store.Tx) error {
		for n := range 2000 {
			h.must(tx.Games().Put(store.Game{Name: fmt.Sprint("g", n), Rules: "diplomacy", Version: 1}))
		}
		return nil
	})
	if many := cost(); many > 2*few {
		t.Errorf("%v allocations with one game, and %v with 2,000", few, many)
	}
}
