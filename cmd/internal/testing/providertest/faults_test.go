package providertest_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/cmd/internal/moderator/purge"
	"github.com/induna/induna/cmd/internal/testing/providertest"
	"github.com/induna/induna/store"
)

const (
	zola = "zola@example.org"
	anne = "anne@example.net"
)

func (w *world) hostHeard(phrase string) bool {
	return slices.ContainsFunc(w.mail[host], func(l providertest.Letter) bool { return strings.Contains(textOf(l), phrase) })
}

// hasWholePace checks that the Zulus have their first report, and all their time from when it came.
func (w *world) hasWholePace(game, address string) {
	w.t.Helper()
	letters := w.mail[address]
	if len(letters) == 0 || !strings.Contains(textOf(letters[0]), "your move") {
		w.t.Fatalf("%s has %d letters, and no report; the outbox has %+v", address, len(letters), w.outbox())
	}
	if g := w.game(game); g.Over || g.Deadline.Before(letters[0].At.Add(pace-time.Minute)) {
		w.t.Errorf("the report came at %v, and the game is %+v with the deadline %v", letters[0].At, g.Status, g.Deadline)
	}
}

func (w *world) isClear() {
	w.t.Helper()
	if listing := w.outbox(); len(listing.Letters)+len(listing.Failing) > 0 || listing.Stopped != nil || !w.status().Healthy {
		w.t.Errorf("the outbox has %+v, and the failures are %+v", listing, w.status().Failures)
	}
}

func TestEachBlockIsTheAccountsFault(t *testing.T) {
	for _, reply := range slices.Concat(providertest.Blocks, providertest.MisleadingBlocks) {
		t.Run(reply.Name, func(t *testing.T) {
			t.Parallel()
			w, _ := newWorld(t)
			w.Block(reply)
			w.start("g", zola, anne)
			w.step(0)
			w.step(time.Minute)
			w.pass(day)
			w.restart()
			w.pass(2 * day)

			listing := w.outbox()
			if listing.Stopped == nil || listing.Stopped.Partial != reply.OutsideOnly || len(listing.Failing) > 0 {
				t.Fatalf("the outbox has %+v, stopped by %+v", listing, listing.Stopped)
			}
			if status := w.status(); status.Healthy || !strings.Contains(status.Sending.Reason, reply.Text[:9]) {
				t.Errorf("the status is %+v", status)
			}
			if reply.OutsideOnly && !w.hostHeard("Trouble with sending mail") {
				t.Error("the host could have been told, and was not")
			}
			w.Lift()
			w.pass(day)
			w.hasWholePace("g", zola)
			w.isClear()
			if len(w.mail[zola]) != 1 || len(w.mail[anne]) != 1 || !w.hostHeard("trouble with sending mail is over") {
				t.Errorf("the players have %d and %d letters, and the host %d", len(w.mail[zola]), len(w.mail[anne]), len(w.mail[host]))
			}
		})
	}
}

func TestOneWaitingLetterIsEnoughToFindABlock(t *testing.T) {
	for _, reply := range []providertest.Reply{
		providertest.Named(t, "outlook spam"), providertest.Named(t, "gmail limit"), providertest.Named(t, "postfix relay"),
		{Name: "in the words for a dead address", Stage: providertest.Recipient, Text: "550 5.1.1 User unknown"},
	} {
		t.Run(reply.Name, func(t *testing.T) {
			t.Parallel()
			w, _ := newWorld(t)
			w.Block(reply)
			w.start("g", zola, admin.Bot)
			w.step(0)
			if reply.OutsideOnly {
				w.Break(host, reply) // Nothing can then show that the account works.
			}
			w.pass(3 * day)
			if w.status().Healthy {
				t.Error("the status says that all is well")
			}
			w.Lift()
			w.pass(12 * time.Hour)
			w.hasWholePace("g", zola)
		})
	}
}

func TestLateBouncesAreSentAgainInOrderAndTheirMarksUndone(t *testing.T) {
	w, _ := newWorld(t)
	w.start("g", zola, anne)
	w.step(0)
	w.DelayBounces(12 * time.Hour)
	w.Block(providertest.Named(t, "365 tenant limit"))
	w.reply(w.mail[zola][0], "PRESS british: first")
	w.step(time.Minute)
	w.reply(w.mail[zola][0], "PASS")
	w.step(time.Minute)
	w.Lift()
	clear(w.mail)
	w.pass(2 * day)

	got := w.mail[anne]
	if len(got) < 2 || !strings.Contains(textOf(got[0]), "first") || !strings.Contains(textOf(got[1]), "your move") {
		t.Fatalf("%d letters came again", len(got))
	}
	if deadline := w.game("g").Deadline; deadline.Before(got[1].At.Add(pace - time.Minute)) {
		t.Errorf("the report came at %v, and the deadline is %v", got[1].At, deadline)
	}
	w.reply(got[1], "PASS")
	w.step(time.Minute)
	if g := w.game("g"); !g.Awaits("zulu") || w.hostHeard("not reaching") {
		t.Errorf("after a reply to the second copy the game is %+v, and the host has %d letters", g.Status, len(w.mail[host]))
	}
	w.pass(4 * time.Hour)
	w.isClear()
}

func TestABlockStopsTheClockOfAPlayerWhoIsOwedARefusal(t *testing.T) {
	w, _ := newWorld(t)
	w.start("g", zola, anne)
	w.step(0)
	w.pass(pace - 4*time.Hour)
	w.Block(providertest.Named(t, "gmail limit"))
	w.reply(w.mail[zola][0], "MOVE Nobody 3")
	w.step(time.Minute)
	w.pass(day)
	w.Lift()
	w.step(4 * time.Hour)
	if g := w.game("g"); g.Over || g.Deadline.Sub(w.now()).Round(time.Hour) != 4*time.Hour {
		t.Errorf("at %v the game is %+v, with the deadline %v", w.now(), g.Status, g.Deadline)
	}
}

func TestDeadAddressesAndDomainsStopNobodyElse(t *testing.T) {
	for _, reply := range providertest.AddressFaults {
		t.Run(reply.Name, func(t *testing.T) {
			t.Parallel()
			w, _ := newWorld(t)
			w.Break("@dead.example", reply)
			w.start("dead", "one@dead.example", "two@dead.example")
			w.start("g", zola, anne)
			w.step(0)
			if deadline := w.game("g").Deadline; len(w.mail[zola]) != 1 || !deadline.Equal(w.now().Add(pace)) {
				t.Errorf("another game has %d reports, and the deadline %v", len(w.mail[zola]), deadline)
			}
			w.pass(6 * day)
			if listing := w.outbox(); !w.game("dead").Over || len(listing.Failing) != 2 || !w.hostHeard("not reaching one@dead.example") {
				t.Errorf("the game is %+v, and the outbox has %+v", w.game("dead").Status, listing)
			}
			if tried := w.Counts().Letters; tried > 100 {
				t.Errorf("%d letters were tried", tried)
			}
		})
	}
}

func TestForgedBouncesStopNoClockAndResendLittle(t *testing.T) {
	for _, name := range []string{"365 tenant limit", "gmail limit", "gmail limit, by subject", "gmail limit, bare"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, _ := newWorld(t)
			w.start("g", zola, anne)
			w.step(0)
			deadline := w.game("g").Deadline
			const accomplice = "other@example.com"
			for range pace / (4 * time.Hour) {
				w.Post([]byte("From: " + accomplice + "\r\nSubject: Hello\r\n\r\nHELP " + w.now().String() + "\r\n"))
				for _, letter := range slices.Concat(w.mail[zola], w.mail[accomplice]) {
					w.Post(providertest.Bounce(providertest.Named(t, name), letter.To, letter.Raw))
				}
				if got := w.game("g").Deadline; !got.Equal(deadline) || w.outbox().Stopped != nil {
					t.Fatalf("the deadline has moved from %v to %v, and the outbox has %+v", deadline, got, w.outbox())
				}
				w.step(4 * time.Hour)
			}
			if !w.game("g").Over || len(w.mail[zola]) > 3*store.MaxBounces || len(w.mail[anne]) != 2 {
				t.Errorf("the game is %+v, and the players have %d and %d letters", w.game("g").Status, len(w.mail[zola]), len(w.mail[anne]))
			}
		})
	}
}

func TestAThrottleIsNamedAndBackedOffFrom(t *testing.T) {
	for name, cause := range map[string]store.StoppageCause{
		"gmail busy": store.ServerBusy, "gmail busy at the door": store.ServerBusy, "gmail logins": store.LoginThrottled, "exchange connections": store.ServerBusy,
	} {
		w, d := newWorld(t)
		w.Block(providertest.Named(t, name))
		w.start("g", zola, anne)
		for end := w.now().Add(time.Hour); w.now().Before(end); {
			pause, stopped := d.out.Round(t.Context())
			if s := w.outbox().Stopped; !stopped || pause < 20*time.Second || s.Cause != cause {
				t.Fatalf("%s: a pause of %v, for %+v", name, pause, s)
			}
			w.clock.Add(int64(pause / time.Second))
		}
		if calls := w.Counts().Connections; calls > 11 {
			t.Errorf("%s: %d connections in an hour", name, calls)
		}
		w.Lift()
		w.step(time.Hour)
		w.hasWholePace("g", zola)
	}
}

func TestALongQueueKeepsToThreeConnections(t *testing.T) {
	w, d := newWorld(t)
	d.out.Connections = 10
	for n := range 20 {
		w.start(fmt.Sprint("g", n), fmt.Sprintf("z%d@example.org", n), fmt.Sprintf("b%d@example.org", n))
	}
	w.step(0)
	if counts := w.Counts(); counts.MostAtOnce != outbox.MostConnections || counts.Logins != 3 || len(w.mail) != 40 {
		t.Errorf("%d addresses were reached, by %+v", len(w.mail), counts)
	}
}

func TestRetrySendsAtOnceAfterABlock(t *testing.T) {
	for _, name := range []string{"outlook spam", "365 bad sender", "365 tenant limit"} {
		w, _ := newWorld(t)
		w.Block(providertest.Named(t, name))
		w.start("g", zola, anne)
		w.pass(8 * time.Hour)
		w.Lift()
		_, err := control.Retry(w.endpoint(), nil)
		w.must(err)
		w.step(0)
		if len(w.mail[zola]) != 1 || len(w.mail[anne]) != 1 || w.outbox().Stopped != nil {
			t.Errorf("%s: the outbox has %+v", name, w.outbox())
		}
	}
}

func TestAReportLostAroundAnErasureIsWrittenAfresh(t *testing.T) {
	w, d := newWorld(t)
	w.DelayBounces(4 * time.Hour)
	w.Block(providertest.Named(t, "365 tenant limit"))
	w.start("g", zola, anne)
	w.step(0)
	w.Lift()
	w.must(purge.New(d.club.Moderator).PurgeDatabase())
	w.must(d.club.Store.View(func(tx *store.Tx) error {
		kept, err := tx.Sent().Kept()
		if len(kept) != 2 || slices.ContainsFunc(kept, tx.Outbox().HasMessage) {
			t.Errorf("an erasure left %+v", kept)
		}
		return err
	}))
	w.pass(8 * time.Hour)
	if got := w.mail[zola]; len(got) != 1 || !bytes.Contains(got[0].Raw, []byte("your move")) || w.game("g").Deadline.Before(got[0].At.Add(pace-4*time.Hour)) {
		t.Errorf("the player has %d letters, and the deadline is %v", len(got), w.game("g").Deadline)
	}
}

func TestLateBouncesInARowAreTheAccountsThoughOthersHaveHadMailSince(t *testing.T) {
	w, _ := newWorld(t)
	w.DelayBounces(12 * time.Hour)
	w.Block(providertest.Named(t, "nobody exists, later"))
	w.start("g", zola, anne)
	w.step(0)
	w.step(time.Minute)
	w.Lift()
	w.start("other", "one@example.org", "two@example.org")
	w.step(time.Minute)
	w.pass(2 * day)
	if len(w.mail[zola]) == 0 || len(w.mail[anne]) != 1 {
		t.Fatalf("the players have %d and %d letters, and the outbox %+v", len(w.mail[zola]), len(w.mail[anne]), w.outbox())
	}
	if deadline := w.game("g").Deadline; deadline.Before(w.mail[zola][0].At.Add(pace - time.Minute)) {
		t.Errorf("the report came at %v, and the deadline is %v", w.mail[zola][0].At, deadline)
	}
	w.isClear()
}
