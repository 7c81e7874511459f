package pruning_test

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/recovery"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

const (
	anne = "anne@club.test"
	bob  = "bob@club.test"
	// step is the days between moves.
	step = 10
	// twoBackups are kept, so the oldest is one step old.
	twoBackups = "[backup]\nkeep = 2\nkeep_months = 0\n"
)

func (c *club) beginTable(name, second string) {
	c.begin(admin.NewGame{Name: name, Rules: "table", Pace: 30 * clock.Day, Players: []admin.Player{
		{Role: "north", Address: anne}, {Role: "south", Address: second},
	}})
}

// play has Anne roll dice at the table g for some days, with the backups and the pruning going on.
func (c *club) play(days int) {
	for range days / step {
		c.elapse(step * clock.Day)
		c.backUp()
		c.write(anne, "g", "ROLL 3d6")
		c.prune()
	}
}

func (c *club) oldestBackup() (time.Time, string) {
	made, err := c.config.Backups.Made()
	must(c.t, err)
	return made[0], c.config.Backups.File(made[0])
}

func (c *club) head(game string) (head string) {
	must(c.t, c.Store.View(func(tx *store.Tx) error {
		g, err := tx.Games().Get(game)
		head = fmt.Sprint(g.Ledger.Head)
		return err
	}))
	return head
}

func TestTheOldestKeptBackupRestoresAfterPruning(t *testing.T) {
	t.Parallel()
	loseDisk := func(c *club) { must(t, os.RemoveAll(c.disk.Path)) }
	loseCopy := func(c *club) { must(t, c.provider.user.Delete(string(mailbox.Logbook))) }
	for name, losses := range map[string][]func(*club){
		"the logbook on disk": {loseCopy}, "the logbook in the mailbox": {loseDisk}, "the letters alone": {loseDisk, loseCopy},
	} {
		t.Run("from "+name, func(t *testing.T) {
			t.Parallel()
			c := newClub(t, 250, "", false)
			c.beginTable("g", bob)
			c.play(250)
			made, backup := c.oldestBackup()
			needed := int(c.Now().Sub(made) / clock.Day)
			for _, folder := range []mailbox.Folder{mailbox.Handled, mailbox.Logbook} {
				if kept := c.daysKept(folder); kept < needed || kept > needed+step+3 {
					t.Errorf("%s goes back %d days, and the backups %d", folder, kept, needed)
				}
			}
			if days, _ := os.ReadDir(c.disk.Path); len(days) > needed/step+3 {
				t.Errorf("the logbook on disk has %d files", len(days))
			}
			want := c.head("g")
			for _, lose := range losses {
				lose(c)
			}
			if done := c.restore(backup); done.Gap != nil {
				t.Errorf("it is said to lack %v", done.Gap)
			}
			report := strings.Join(strings.Fields(c.delivered(anne, "[g]")), " ")
			if !strings.Contains(report, "brought up to date") || !strings.Contains(report, want[:12]) {
				t.Errorf("the game should end in the hash %s:\n%s", want, report)
			}
		})
	}
}

func holds(t *testing.T, c *club) map[string]store.HoldCause {
	causes := map[string]store.HoldCause{}
	c.use(func(endpoint control.Endpoint) {
		all, err := control.List(endpoint, control.None{})
		must(t, err)
		for _, game := range all {
			if game.Hold != nil {
				causes[game.Name] = game.Hold.Cause
			}
		}
	})
	return causes
}

func TestABackupOlderThanTheHistorySaysSoAndRollsNothingTwice(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		settings string
		newDisk  bool
		ongoing  store.HoldCause
	}{
		"on the same disk":               {twoBackups, false, store.HoldBehind},
		"on a new disk":                  {twoBackups, true, store.HoldBehind},
		"on a new disk, with no logbook": {twoBackups + "logbook_in_mailbox = false", true, store.HoldPruned},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newClub(t, 150, test.settings, false)
			c.beginTable("g", bob)
			c.beginTable("early", bob)
			c.elapse(time.Hour)
			backup := c.backUpByHand()
			c.elapse(time.Hour)
			c.write(anne, "early", "ROLL 1d20")
			c.play(150)
			if test.newDisk {
				must(t, os.RemoveAll(c.disk.Path))
			}
			done := c.restore(backup)
			// With the disk goes the only logbook that the command itself can read.
			if foreseen := !test.newDisk || !c.config.LogbookInMailbox; foreseen != (done.Gap != nil) {
				t.Errorf("the command found the gap %v", done.Gap)
			}
			if got := holds(t, c); got["early"] != store.HoldPruned || got["g"] != test.ongoing {
				t.Errorf("the holds are %v", got)
			}
			letter := c.delivered(master, "on hold")
			if !regexp.MustCompile(`What happened from .+ to .+ is missing`).MatchString(strings.Join(strings.Fields(letter), " ")) {
				t.Errorf("the master was told:\n%s", letter)
			}
		})
	}
}

func TestAKeptBackupCanStillBeRestoredAfterOneThatWasTooOld(t *testing.T) {
	t.Parallel()
	c := newClub(t, 120, twoBackups, false)
	c.beginTable("g", bob)
	c.beginTable("idle", bob)
	tooOld := c.backUpByHand()
	c.play(120)
	_, kept := c.oldestBackup()
	backup, err := os.Open(kept)
	must(t, err)
	defer backup.Close()
	c.restore(tooOld)
	done, err := recovery.Restore(t.Context(), c.config, backup, false)
	must(t, err)
	if got := holds(t, c); len(got) > 0 || done.Gap != nil || !done.CaughtUp {
		t.Errorf("the holds are %v, after %+v", got, done)
	}
}

func TestAnErasureOutlivesItsPagesOfTheLogbook(t *testing.T) {
	t.Parallel()
	const leaver = "leaver@club.test"
	c := newClub(t, 130, twoBackups, false)
	c.beginTable("g", bob)
	c.beginTable("left", leaver)
	backup := c.backUpByHand()
	c.elapse(time.Hour)
	must(t, c.Store.Update(func(tx *store.Tx) error {
		member, err := tx.Members().ByAddress(leaver)
		must(t, err)
		must(t, tx.Members().Erase(member, c.Now()))
		return tx.Logbook().AddRows(c.Now())
	}))
	c.settle()
	c.play(130)
	c.restore(backup)
	c.use(func(endpoint control.Endpoint) {
		game, err := control.Show(endpoint, store.SeatRef{Game: "left"})
		must(t, err)
		if slices.ContainsFunc(game.Players, func(p admin.Player) bool { return p.Address == leaver }) {
			t.Errorf("the erased member is back: %v", game.Players)
		}
	})
}

func TestHistoryIsKeptForWhateverBackupThereMayBe(t *testing.T) {
	t.Parallel()
	const off = "[backup]\nkeep = 0\n"
	for name, test := range map[string]struct {
		settings string
		// before is done after 20 days, and 140 more follow.
		before func(*club)
		kept   int
	}{
		"by default, 90 days":         {twoBackups, func(*club) {}, 90},
		"longer if the host says":     {twoBackups + "[mailbox]\nkeep_history = '120d'", func(*club) {}, 120},
		"for ever if the host says":   {twoBackups + "[mailbox]\nkeep_history = 'forever'", func(*club) {}, 150},
		"no longer than need be":      {twoBackups + "[mailbox]\nkeep_history = '0'", func(*club) {}, step},
		"all, with no backup known":   {off, func(*club) {}, 150},
		"back to the last by hand":    {off, func(c *club) { c.backUpByHand() }, 140},
		"back to those before a stop": {twoBackups, func(c *club) { c.config.Backups.Keep = 0 }, 150},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newClub(t, 160, test.settings, false)
			c.beginTable("g", bob)
			c.play(20)
			test.before(c)
			c.play(140)
			if kept := c.daysKept(mailbox.Handled); kept != test.kept {
				t.Errorf("the letters go back %d days, and not %d", kept, test.kept)
			}
			if sent := c.provider.count(sentItems); sent > 0 {
				t.Errorf("%d letters are still in Sent", sent)
			}
		})
	}
}

func TestALetterThatWaitedIsKeptForTheBackupThatLacksIt(t *testing.T) {
	t.Parallel()
	c := newClub(t, 40, twoBackups+"[mailbox]\nkeep_history = '0'", false)
	c.beginTable("g", bob)
	raw := c.replyTo(anne, "g", "ROLL 2d6")
	received := c.Now()
	c.elapse(30 * clock.Day)
	c.backUp()
	c.receive(raw, received)
	c.prune()
	if kept := c.provider.count(mailbox.Handled); kept != 1 {
		t.Fatalf("%d letters are kept", kept)
	}
	c.play(3 * step)
	if kept := c.daysKept(mailbox.Handled); kept != step {
		t.Errorf("once no backup needs it, the letters go back %d days", kept)
	}
}

func plainLetter(from, subject, more, text string) []byte {
	return fmt.Appendf(nil, "From: %s\r\nTo: someone@club.test\r\nSubject: %s\r\n%s\r\n%s\r\n", from, subject, more, text)
}

func TestOnlyTheClubsOwnMailIsPruned(t *testing.T) {
	t.Parallel()
	c := newClub(t, 120, twoBackups, false)
	c.beginTable("g", bob)
	report := c.letters(sentItems)[0].Raw
	words := strings.ReplaceAll(message.Unpack(message.Arrival{Raw: report}, message.DefaultLimits()).Text, "\n", "\r\n")
	answer, err := message.Reply(report, clubAddress, "I will look into it.", c.Now())
	must(t, err)
	theirs := map[mailbox.Folder][][]byte{
		sentItems: {
			plainLetter(clubAddress, "Dinner", "", "See you at eight."),
			plainLetter(clubAddress, "[g] Your report again", "", words),
			plainLetter(clubAddress, "Away", "Auto-Submitted: auto-replied\r\n", "I am away.\r\n\r\n"+words),
			answer,
		},
		mailbox.Handled: {plainLetter("bank@example.test", "Filed here by hand", "", "HELP")},
		mailbox.Logbook: {plainLetter(clubAddress, "Induna logbook", "", "A note of mine on how this works.")},
	}
	for folder, letters := range theirs {
		for _, raw := range letters {
			c.provider.file(folder, raw)
		}
	}
	for _, raw := range [][]byte{
		plainLetter("security@example.test", "New sign-in", "Auto-Submitted: auto-generated\r\n", "Was this you?"),
		plainLetter("aunt@example.test", "News", "", "Dear nephew,\r\nWe have moved.\r\nHelp\r\nwas hard to find.\r\nThe garden is big.\r\nCome soon.\r\nWith love"),
		plainLetter(bob, "Photographs", "", "Here they are."),
	} {
		c.receive(raw, c.Now())
		theirs[mailbox.Handled] = append(theirs[mailbox.Handled], raw)
	}
	c.receive(plainLetter("stranger@example.test", "Hello", "", "HELP"), c.Now())
	c.receive(plainLetter(bob, "[g] Where are we?", "", "STATUS"), c.Now())
	c.write(bob, "g", "PRESS north: hello")

	// Outlook.com replaces the Message-ID, and Exchange may keep only the HTML.
	renamed, err := message.WithMessageID(report, "AB12CD@outlook.test")
	must(t, err)
	c.provider.file(sentItems, renamed)
	c.provider.file(sentItems, plainLetter(clubAddress, "[g] Report", "Auto-Submitted: auto-generated\r\nContent-Type: text/html\r\n",
		"<html><head><title>Report</title><style>p{}</style></head><body><div>~~ Induna ~~</div><p>Your turn.</p></body></html>"))

	began := c.Now()
	c.play(120)
	for folder, want := range theirs {
		left := slices.DeleteFunc(c.letters(folder), func(a message.Arrival) bool { return a.Received.After(began) })
		if !slices.EqualFunc(left, want, func(a message.Arrival, raw []byte) bool { return bytes.Equal(a.Raw, raw) }) {
			t.Errorf("%s has %d old letters, and should have the host's %d", folder, len(left), len(want))
		}
	}
}

func TestSentIsKeptForAsLongAsTheHostSays(t *testing.T) {
	t.Parallel()
	c := newClub(t, 50, "[mailbox]\nkeep_sent = '25d'", false)
	c.beginTable("g", bob)
	c.provider.fileAt(sentItems, c.letters(sentItems)[0].Raw, c.Now().AddDate(9, 0, 0))
	c.play(50)
	if kept := c.daysKept(sentItems); kept != 20 {
		t.Errorf("Sent goes back %d days", kept)
	}
}

func TestADaysPruningCostsTheSameHoweverMuchIsKept(t *testing.T) {
	t.Parallel()
	cost := func(letters int) int64 {
		c := newClub(t, 120, twoBackups, true)
		c.beginTable("g", bob)
		for range letters {
			c.provider.file(sentItems, plainLetter(clubAddress, "Mine", "", "The host's own."))
		}
		c.play(100)
		young := c.letters(mailbox.Handled)[8].Raw
		for range letters {
			c.provider.file(mailbox.Handled, young)
		}
		c.play(step)
		before := c.provider.served.Load()
		c.play(step)
		return c.provider.served.Load() - before
	}
	small := cost(600)
	large := cost(3000)
	if large > small+small/20 {
		t.Errorf("the server sent %d bytes, and %d with five times the letters", small, large)
	}
}

func TestAFullMailboxIsPrunedHarder(t *testing.T) {
	t.Parallel()
	for settings, want := range map[string]int{
		twoBackups: step,
		twoBackups + "[mailbox]\nkeep_history = '60d'": 60,
		twoBackups + "logbook_in_mailbox = false":      90,
		"[backup]\nkeep = 0":                           90,
	} {
		c := newClub(t, 120, settings, true)
		c.beginTable("g", bob)
		c.play(120)
		c.provider.limit.Store(c.provider.used())
		quota := c.prune()
		if kept := c.daysKept(mailbox.Handled); kept != want || quota.Bytes.Used != c.provider.used()>>10<<10 {
			t.Errorf("with %q the letters go back %d days, and not %d; the quota is %v", settings, kept, want, quota)
		}
	}
}

func TestTheDaemonEmptiesSentAndWarnsOfAFullMailbox(t *testing.T) {
	t.Parallel()
	spare := listen(t)
	must(t, spare.Close())
	c := newClub(t, 0, fmt.Sprintf("[health]\nalert_after = '1s'\nport = %d", spare.Addr().(*net.TCPAddr).Port), true)
	c.beginTable("g", bob)
	c.provider.file(sentItems, plainLetter(clubAddress, "Photographs", "", strings.Repeat("0123456789abcdef\r\n", 50_000)))
	c.provider.limit.Store(1 << 20)
	must(t, c.Store.Close())
	c.serve()
	letter := c.delivered(master, "room in the mailbox")
	if !regexp.MustCompile(`the mailbox is 8\d% full, with \d+ KB of 1 MB`).MatchString(letter) {
		t.Errorf("the host was told:\n%s", letter)
	}
	if left := c.provider.count(sentItems); left != 1 {
		t.Errorf("Sent has %d letters", left)
	}
	page, err := http.Get("http://" + spare.Addr().String() + "/metrics")
	must(t, err)
	defer page.Body.Close()
	metrics, err := io.ReadAll(page.Body)
	must(t, err)
	for _, want := range []string{"induna_mailbox_limit_bytes 1048576", "induna_mailbox_used_bytes 9", `induna_failing{part="mailbox"} 1`} {
		if !strings.Contains(string(metrics), want) {
			t.Errorf("the metrics lack %s:\n%s", want, metrics)
		}
	}
	c.use(func(endpoint control.Endpoint) {
		status, err := control.Status(endpoint, control.None{})
		must(t, err)
		if status.Mailbox == nil || status.Mailbox.Bytes.Limit != 1<<20 || status.Healthy {
			t.Errorf("the status is %+v", status)
		}
	})
}
