package health

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

var errRefused = errors.New("535 \x1b[2Jno such password as " + password)

func TestTheHostHearsOnceOfALastingFailureAndOnceOfItsEnd(t *testing.T) {
	for part, words := range map[store.Part]string{
		store.PartReading: "reading mail", store.PartBackup: "backups", store.PartLogbook: "the logbook",
		store.PartLogbookCopy: "the logbook's copy", store.PartArchive: "the archive",
	} {
		h := newHarness(t)
		h.pass(time.Hour, h.reporting(part, errRefused))
		h.notTold()
		if h.line != "failing: "+string(part) {
			t.Errorf("the line is %q", h.line)
		}
		h.restart()
		h.pass(5*time.Minute, h.reporting(part, errRefused))
		h.told("Trouble with "+words, "since Monday 11 January, 09:00", "535", "!"+password, "!\x1b")
		for range 3 {
			h.restart()
			h.pass(day, h.reporting(part, errRefused))
		}
		h.notTold()
		if !h.status().Failures[0].Alerted {
			t.Error("the status does not say that the host was told")
		}
		h.pass(10*time.Minute, h.reporting(part, nil))
		h.notTold()
		if h.line != "ok" || !h.status().Healthy {
			t.Errorf("the line is %q", h.line)
		}
		h.restart()
		h.pass(day, h.reporting(part, nil))
		h.told("Mended: "+words, "from Monday 11 January, 09:00 UTC to Thursday 14 January, 10:05 UTC")
	}
}

func TestShortFailuresAreNotWorthALetter(t *testing.T) {
	h := newHarness(t)
	for range 10 {
		h.pass(50*time.Minute, h.reporting(store.PartReading, errRefused))
		h.pass(5*time.Minute, h.reporting(store.PartReading, nil))
	}
	// Nor is one that a restart has mended, however long the daemon was down.
	h.pass(5*time.Minute, h.reporting(store.PartBackup, errRefused))
	h.now = h.now.Add(day)
	h.restart()
	h.pass(30 * time.Minute)
	h.pass(time.Hour, h.reporting(store.PartBackup, nil))
	h.notTold()
}

func TestAFailureThatComesAndGoesMakesNoFlood(t *testing.T) {
	h := newHarness(t)
	for range 20 {
		h.pass(70*time.Minute, h.reporting(store.PartReading, errRefused))
		h.pass(5*time.Minute, h.reporting(store.PartReading, nil))
	}
	h.told("Trouble with reading mail")

	h = newHarness(t)
	for range 16 {
		h.pass(70*time.Minute, h.reporting(store.PartReading, errRefused))
		h.pass(20*time.Minute, h.reporting(store.PartReading, nil))
		h.restart()
	}
	if n := len(h.mail[host]); n != mostLettersADay {
		t.Errorf("%d letters in a day", n)
	}
	clear(h.mail)
	h.pass(day)
	h.told("Mended: reading mail")
}

func TestWhatFailsTogetherMakesOneLetter(t *testing.T) {
	h := newHarness(t)
	h.pass(2*time.Hour, h.reporting(store.PartArchive, errRefused), h.reporting(store.PartReading, errRefused), h.reporting(store.PartBackup, errRefused))
	h.told("Trouble with reading mail, backups and the archive")
}

func TestTheLogbooksCopyIsNotBlamedForTheServer(t *testing.T) {
	h := newHarness(t)
	h.pass(50*time.Minute, h.reporting(store.PartLogbookCopy, errRefused), h.reporting(store.PartReading, errRefused))
	h.pass(time.Hour, h.reporting(store.PartReading, nil))
	h.notTold()
}

func TestWhenSendingFailsTheLetterGoesOnceItCan(t *testing.T) {
	h := newHarness(t)
	h.start("ulundi")
	h.unreachable = errors.New("connection refused")
	h.pass(3*time.Hour, h.reporting(store.PartBackup, errRefused))
	h.restart()
	h.pass(time.Hour, h.reporting(store.PartBackup, errRefused))
	s := h.status()
	if s.Healthy || s.Sending.FailingSince.Hour() != 9 || s.Sending.Reason != "connection refused" || s.Outbox.Waiting != 1 || h.line != "failing: sending, backup" {
		t.Errorf("the line is %q, and the status %+v", h.line, s)
	}
	if n := strings.Count(h.log.String(), `failing for a long time" part=sending`); n != 1 {
		t.Errorf("it was logged %d times", n)
	}
	h.unreachable = nil
	h.pass(10*time.Minute, h.reporting(store.PartBackup, errRefused))
	h.told("Trouble with backups")
	h.pass(time.Hour, h.reporting(store.PartBackup, errRefused))
	h.told("Mended: sending mail", "from Monday 11 January, 09:00 UTC to Monday 11 January, 13:05 UTC", "connection refused")
}

func TestAQuotaThatHoldsUpTheOnlyLetterIsAFailure(t *testing.T) {
	h := newHarness(t)
	h.start("ulundi")
	h.must(h.m.Store.Update(func(tx *store.Tx) error {
		q, err := tx.Outbox().First()
		h.must(err)
		q.Fault = message.OverQuota
		q.Reason = "550 daily limit"
		return tx.Outbox().Put(*q)
	}))
	if s := h.status(); s.Sending.Reason != "550 daily limit" {
		t.Errorf("%+v", s)
	}
}

func TestTheHostIsWarnedOfADiskThatIsFilling(t *testing.T) {
	h := newHarness(t)
	h.room = 3 << 20
	h.pass(2 * time.Hour)
	h.told("Trouble with the disk", "only 3 MB is free")
	h.room = 1 << 30
	h.pass(time.Hour)
	h.told("Mended: the disk")
}

func TestALetterGoesRoundADatabaseThatCannotBeWritten(t *testing.T) {
	h := newHarness(t)
	h.Review(t.Context())
	file := h.folder + "/db"
	h.must(h.m.Store.Close())
	readOnly, err := store.Salvage(file)
	h.must(err)
	h.Watch.Store = readOnly
	rounds := func(n int) {
		for range n {
			h.Watch.Report(store.PartReading, fmt.Errorf("%w: no space left on device", store.ErrUnavailable))
			h.Review(t.Context())
			h.now = h.now.Add(5 * time.Minute)
		}
	}
	h.unreachable = errRefused
	rounds(13)
	h.unreachable = nil
	rounds(2)
	h.notTold()
	rounds(50)
	h.told("Trouble with the disk and reading mail", "no space left on device")

	h.must(readOnly.Close())
	h.m.Store, err = store.Open(file, h.now)
	h.must(err)
	defer h.m.Store.Close()
	h.Watch.Store = h.m.Store
	h.out.Store = h.m.Store
	h.Watch.Report(store.PartReading, nil)
	h.Review(t.Context())
	h.pass(time.Hour)
	h.told("Mended: the disk and reading mail")
}

func TestAGameWhoseDeadlineCannotBeKept(t *testing.T) {
	h := newHarness(t)
	h.start("ulundi")
	h.m.Rules = engine.Library{}
	h.pass(2*day+30*time.Minute, h.drain)
	h.notTold()
	h.restart()
	h.pass(6*time.Hour, h.drain)
	h.told("Trouble with timekeeping", "- the game ulundi")
	h.m.Rules = games.All()
	h.pass(2*time.Hour, h.drain)
	h.told("Mended: timekeeping")
}

func TestAGameWhoseOrdersCannotBePlayed(t *testing.T) {
	h := newHarness(t)
	h.start("ulundi")
	h.pass(5 * time.Minute)
	report, err := h.mail[zola][0].Compose(message.From{Address: h.From})
	h.must(err)
	pass := func() mailbox.Folder {
		raw, err := message.Reply(report, zola, "PASS", h.now)
		h.must(err)
		folder, err := h.m.Receive(message.Arrival{Raw: raw, Received: h.now})
		h.must(err)
		return folder
	}
	h.m.Rules = engine.Library{}
	if pass() != mailbox.SetAside {
		t.Fatal("the letter was played")
	}
	h.pass(2 * time.Hour)
	h.told("Trouble with a player's letter", "- the game ulundi", "!zola")
	h.m.Rules = games.All()
	pass()
	h.pass(time.Hour)
	h.told("Mended: a player's letter")
}

func TestBotsThatFailInEveryGameMakeOneShortLetterWithNoOrdersInIt(t *testing.T) {
	h := newHarness(t)
	jobs := func(do func(*store.Tx, store.SeatRef) error) {
		h.must(h.m.Store.Update(func(tx *store.Tx) error {
			for n := range 100 {
				h.must(do(tx, store.SeatRef{Game: fmt.Sprint("g", n), Role: "zulu"}))
			}
			return nil
		}))
	}
	jobs(func(tx *store.Tx, seat store.SeatRef) error { return tx.BotJobs().Add(seat) })
	failing := 0
	h.pass(day, func() {
		failing = min(failing+1, 100)
		for n := range failing {
			h.Watch.ReportBot(fmt.Sprint("g", n), errors.New("MOVE Godide 39 is wrong"))
		}
	})
	h.told("Trouble with the bot", "- the game g0", "!Godide")
	if s := h.status(); len(s.Failures) != mostPerPart || s.Failures[0].Reason != "" {
		t.Errorf("%+v", s.Failures)
	}
	// As if a master had ended them.
	jobs(func(tx *store.Tx, seat store.SeatRef) error { return tx.BotJobs().Delete(seat) })
	h.pass(time.Hour)
	h.told("Mended: the bot")
}

func TestWithNobodyToTellNothingIsSentOrKept(t *testing.T) {
	h := newHarness(t)
	h.To = ""
	h.pass(2*time.Hour, h.reporting(store.PartReading, errRefused))
	h.pass(time.Hour, h.reporting(store.PartReading, nil))
	if kept := h.open().state; len(h.mail) > 0 || len(kept.Failures) > 0 || !strings.Contains(h.log.String(), "has mended") {
		t.Errorf("sent %v, kept %v, and logged %s", h.mail, kept, &h.log)
	}
}

func TestNothingIsWrittenWhileNothingChanges(t *testing.T) {
	h := newHarness(t)
	tries := 0
	for _, round := range []func(){
		h.reporting(store.PartReading, nil),
		func() { tries++; h.Watch.Report(store.PartReading, fmt.Errorf("refused, from port %d", tries)) },
	} {
		h.pass(2*time.Hour, round)
		before := h.database()
		h.pass(5*time.Hour, round, func() { h.status() })
		if !bytes.Equal(before, h.database()) {
			t.Errorf("the database was written, after %d failures", tries)
		}
	}
}
