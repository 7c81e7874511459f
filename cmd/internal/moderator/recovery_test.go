package moderator_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/archive/reportcheck"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/cmd/internal/moderator/restore"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

var players = map[engine.Role]string{"zulu": zola, "british": anne}

// backup is a copy of a club, with how many letters had been filed when it was made.
type backup struct {
	file    string
	letters int
}

func (c *clubhouse) backup() backup {
	b := backup{filepath.Join(c.t.TempDir(), "backup"), len(c.filed)}
	c.must(c.Store.Backup(b.file, c.now))
	c.now = c.now.Add(time.Minute)
	return b
}

func (c *clubhouse) logbook() (lines []store.LogLine) {
	c.must(c.Store.View(func(tx *store.Tx) (err error) { lines, err = tx.Logbook().Lines(0); return err }))
	return lines
}

// restore returns the club as a backup, some lines and some letters make it. Its players still have their old mail.
func (c *clubhouse) restore(b backup, lines []store.LogLine, letters []message.Arrival) (*clubhouse, restore.Report, post) {
	c.t.Helper()
	again := clubIn(c.t, b.file, 99)
	again.now = c.now.Add(time.Hour)
	again.posted = c.posted
	again.Master = master
	again.Rules = c.Rules
	again.Pages = c.Pages
	again.Poll = c.Poll
	var asOf time.Time
	c.must(again.Store.View(func(tx *store.Tx) (err error) { asOf, err = tx.Backups().RestoredAsOf(); return err }))
	r, err := restore.Begin(again.Moderator, asOf, lines, again.Store.Stage())
	c.must(err)
	for _, letter := range letters {
		c.must(r.Reread(letter))
	}
	told := post{}
	again.Committed = func() { maps.Copy(told, again.collect()) }
	report, err := r.Finish(lines != nil)
	again.Committed = nil
	c.must(err)
	again.newest = maps.Clone(c.newest)
	again.about = maps.Clone(c.about)
	return again, report, told
}

// turn plays one turn of the game "g", whoever's it is.
func (c *clubhouse) turn() post {
	c.t.Helper()
	seat := store.SeatRef{Game: "g", Role: c.game().Status.WaitingFor[0]}
	c.now = c.now.Add(time.Hour)
	if jobs, _ := c.Jobs(); slices.Contains(jobs, seat) {
		c.must(c.PlayBot(seat))
		return c.collect()
	}
	advice, err := c.Advise(moderator.AdviceRequest{seat, engine.Plain})
	c.must(err)
	return c.reply(players[seat.Role], strings.Join(advice.Orders, "\n"))
}

// meddle sends something that is not a turn.
func (c *clubhouse) meddle(rng *rand.Rand, from string) {
	typed := []string{
		"STATUS", "MOVE nobody", "DRAW\nPRESS all: peace?", "NO DRAW", fmt.Sprint("PRESS: note ", rng.Int()), "CHECK\nPASS",
		map[string]string{zola: "SET BLUFF +2", anne: "SET PROBE FIGHT"}[from],
	}[rng.IntN(7)]
	if strings.HasPrefix(typed, "DRAW") && len(c.game().Ledger.Draw) > 0 {
		return
	}
	raw := c.answer(c.newest[from], from, typed)
	if rng.IntN(6) == 0 {
		raw = "Cc: " + eve + "\r\n" + raw
	}
	for range 1 + rng.IntN(5)/4 {
		c.deliver(raw)
	}
}

// playPastABackup plays into a game with a backup on the way. Every third has a bot.
func playPastABackup(t *testing.T, seed uint64) (*clubhouse, backup) {
	c, rng, british, people := newClub(t, byte(seed)), rand.New(rand.NewPCG(seed, 5)), anne, []string{zola, anne}
	if seed%3 == 0 {
		british = admin.Bot
		people = people[:1]
	}
	c.start("g", "zuluwar", "zulu="+zola, "british="+british)
	var b backup
	for n, at := 0, rng.IntN(3); n < 7 && !c.game().Status.Over(); n++ {
		if n == at {
			b = c.backup()
		}
		// A person writes only once the bot has moved, as that takes a moment.
		for jobs, _ := c.Jobs(); len(jobs) == 0 && rng.IntN(2) == 0; {
			c.meddle(rng, people[rng.IntN(len(people))])
		}
		c.turn()
	}
	if jobs, _ := c.Jobs(); len(jobs) > 0 {
		c.turn()
	}
	return c, b
}

func (c *clubhouse) private() []byte {
	return c.privateRecord().Bytes()
}

// privateRecord is that of the game "g", with all its secrets.
func (c *clubhouse) privateRecord() (whole record.Record) {
	g := c.game()
	c.must(c.View(func(tx *moderator.Tx) (err error) {
		whole, err = tx.Games.Record(g)
		return err
	}))
	return whole
}

func TestARestoredGameIsTheSameGame(t *testing.T) {
	for seed := range uint64(12) {
		c, b := playPastABackup(t, seed)
		lines, letters, rng := c.logbook(), c.filed, rand.New(rand.NewPCG(seed, 6))
		from := []string{"letters alone", "the logbook alone", "both", "letters and a logbook with holes"}[seed%4]
		switch seed % 4 {
		case 0:
			lines = nil
		case 1:
			letters = nil
		case 3:
			// A transaction's lines share a page, and are lost together.
			lost := map[time.Time]bool{}
			for _, line := range lines {
				lost[line.At] = rng.IntN(3) == 0
			}
			lines = slices.DeleteFunc(lines, func(line store.LogLine) bool { return lost[line.At] })
		}
		again, report, told := c.restore(b, lines, letters)
		if !bytes.Equal(again.private(), c.private()) || len(report.Updated) != 1 || report.Held != nil || report.Lost != nil {
			t.Fatalf("seed %d, from %s: the game differs: %+v\n%s", seed, from, report, &again.log)
		}
		again.must(again.CheckGame("g"))
		again.says(told[zola], "restored from a copy", c.game().Ledger.Mark.String(), "!on hold, since")
		if c.game().Status.Over() {
			continue
		}
		// The old letters can be answered, and both clubs go on alike.
		c.now = again.now
		if a, b := c.turn(), again.turn(); withoutNewWords(a[zola]) != withoutNewWords(b[zola]) || !bytes.Equal(again.private(), c.private()) {
			t.Errorf("seed %d, from %s: the next turn differs", seed, from)
		}
	}
}

// With no logbook, whichever letter has gone, the game is either exact or held
// before anything more is played.
func TestAMissingLetterNeverGoesUnnoticed(t *testing.T) {
	held := 0
	for seed := range uint64(14) {
		c, b := playPastABackup(t, seed)
		if c.game().Status.Over() {
			continue
		}
		gone := b.letters + rand.New(rand.NewPCG(seed, 7)).IntN(len(c.filed)-b.letters)
		again, _, _ := c.restore(b, nil, slices.Delete(slices.Clone(c.filed), gone, gone+1))
		entries := len(again.journal())
		mover := players[c.game().Status.WaitingFor[0]]
		answer := again.reply(mover, "PASS")[mover]
		c.now = again.now
		switch {
		case again.game().Hold == nil:
			c.reply(mover, "PASS")
			if again.game().Ledger.Mark != c.game().Ledger.Mark {
				t.Errorf("seed %d: without letter %d the game went another way, and nobody was told", seed, gone)
			}
		case len(again.journal()) != entries:
			t.Errorf("seed %d: a held game was played", seed)
		default:
			held++
			again.says(answer, "on hold", "could not be brought back exactly")
		}
	}
	if held < 5 {
		t.Errorf("only %d games were held", held)
	}
}

// shortOfALetter is a game that reached step 4, restored without its second turn.
func shortOfALetter(t *testing.T) (c, again *clubhouse, told post) {
	c = zuluWar(t)
	b := c.backup()
	for range 4 {
		c.turn()
	}
	lines := slices.DeleteFunc(c.logbook(), func(l store.LogLine) bool { return l.Change != nil && l.Change.Step == 2 })
	again, report, told := c.restore(b, lines, nil)
	if !slices.Equal(report.Held, []string{"g"}) {
		t.Fatalf("got %+v", report)
	}
	return c, again, told
}

func TestAHeldGameSaysWhatDiffers(t *testing.T) {
	_, c, told := shortOfALetter(t)
	for _, to := range []string{zola, anne, master} {
		c.says(told[to], "on hold", "stands at step 1, but had reached step 4", "!SAMPLE ORDERS", "!It is your move")
	}
	c.says(told[master], "RESUME and its name", "from the player of british")
	for _, typed := range []string{"PASS", "PRESS: hello", "RESIGN"} {
		c.inertReply(anne, typed, "on hold", "Nothing in your letter was played")
	}
	c.inertReply(anne, "HISTORY", "STEP 1, TURN 1", "!STEP 2")
	if _, err := c.Depart(admin.MoveRequest{Game: "g"}); err == nil {
		t.Error("a held game was moved")
	}
}

func TestAResumedGameRollsUnderNoOldKey(t *testing.T) {
	before, c, _ := shortOfALetter(t)
	old := c.newest[anne]
	b := c.backup()
	_, err := c.Resume("g")
	c.must(err)
	c.says(c.collect()[anne], "This game has been resumed", "under a new seed", "It is your move", "!THE DICE AT")
	c.inert(c.answer(old, anne, "PASS"), anne, "old letter")
	var reports []reportcheck.Report
	c.playOut(func(string, []string, post) {
		more, err := reportcheck.Reports("a report", c.received(anne))
		c.must(err)
		reports = append(reports, more...)
	})
	for _, e := range c.journal()[2:] {
		if e.Proof != nil && slices.ContainsFunc(before.journal(), func(seen engine.Entry) bool { return e.Proof.Key != engine.Digest{} && seen.Proof.Key == e.Proof.Key }) {
			t.Errorf("step %d used a key that had been shown", e.Proof.Step)
		}
	}
	v, err := record.Verify(c.export(engine.Public), record.Open(c.Rules))
	c.must(err)
	if _, err := reportcheck.Compare(reports, map[string]record.Record{"the record": v.Record}); err != nil || len(v.Seeds) != 2 {
		t.Errorf("%d seeds, %v", len(v.Seeds), err)
	}
	void, err := reportcheck.Reports("old.eml", before.received(anne))
	c.must(err)
	if _, err := reportcheck.Compare(append(reports, void...), map[string]record.Record{"the record": v.Record}); err == nil ||
		!strings.HasSuffix(err.Error(), "gave up the play that these show; leave them out to check the rest:\n  old.eml") {
		t.Errorf("a report that was given up gave %v", err)
	}
	if _, err := c.Resume("g"); err == nil {
		t.Error("a game that was not held was resumed")
	}

	// A second restore follows the resumed game, and not the one given up.
	again, report, _ := c.restore(b, append(before.logbook(), c.logbook()...), append(before.filed, c.filed...))
	if !bytes.Equal(again.private(), c.private()) || report.Held != nil {
		t.Errorf("the second restore gave %+v", report)
	}
}

func TestAProviderThatRewritesMessageIDsStillShowsALaterKey(t *testing.T) {
	c := zuluWar(t)
	b := c.backup()
	c.turn()
	again, _, told := c.restore(b, nil, nil)
	again.says(told[anne], "stands at step 0", "reply to that report")
	report := c.newest[anne]
	report.MessageID = "rewritten@example.org"
	sent := again.deliver(c.answer(report, anne, "PASS"))
	for _, to := range []string{zola, anne, master} {
		again.says(sent[to], "on hold", "stands at step 0, but had gone further")
	}
}

func TestNoPlayerCanForgeAHold(t *testing.T) {
	c := zuluWar(t)
	c.turn()
	for _, forged := range []string{"s9x", "s1x0"} {
		report := c.newest[anne]
		report.MessageID = strings.Replace(report.MessageID, replykey.Stamp(c.game())[:len(forged)], forged, 1)
		c.deliver(c.answer(report, anne, "STATUS"))
		if c.game().Hold != nil {
			t.Fatalf("%s held the game", report.MessageID)
		}
	}
}

func TestGamesBegunSinceTheBackup(t *testing.T) {
	begin := func() (*clubhouse, backup) {
		c := newClub(t, 1)
		b := c.backup()
		// These take the first numbers, which must not change.
		for n := range 4 {
			c.start(fmt.Sprint("earlier", n), "zuluwar", fmt.Sprintf("zulu=p%d@club.test", n), "british=bot")
		}
		c.start("g", "zuluwar", "zulu=Zola <"+zola+">", "british="+anne)
		c.turn()
		c.turn()
		return c, b
	}
	c, b := begin()
	if again, _, _ := c.restore(b, c.logbook(), c.filed); !bytes.Equal(again.private(), c.private()) {
		t.Error("the logbook did not bring the game back")
	}
	for name, lines := range map[string]func(*clubhouse) []store.LogLine{
		"no logbook": func(*clubhouse) []store.LogLine { return nil }, "no founding": func(c *clubhouse) []store.LogLine {
			return slices.DeleteFunc(c.logbook(), func(l store.LogLine) bool { return l.Change != nil && l.Change.Record != nil && l.Change.Name == "g" })
		},
	} {
		c, b := begin()
		again, report, told := c.restore(b, lines(c), c.filed)
		if !slices.Equal(report.Lost, []string{"g"}) {
			t.Errorf("with %s: %+v", name, report)
		}
		for _, to := range []string{zola, anne, master} {
			again.says(told[to], "older than the game g", "could not be brought back")
		}
	}
}

func TestAnUntouchedGameIsLeftInPeace(t *testing.T) {
	c := zuluWar(t)
	c.turn()
	if _, report, told := c.restore(c.backup(), c.logbook(), c.filed); len(told) > 0 || report.Updated != nil || report.Reread > 0 {
		t.Errorf("%+v, and %d letters", report, len(told))
	}
}

func TestLettersHeldInTheBackupCountOnce(t *testing.T) {
	for _, logged := range []bool{true, false} {
		c := zuluWar(t)
		c.KeyedPerHour = 1
		c.reply(zola, "STATUS")
		c.reply(zola, "PRESS: wait for it")
		b := c.backup()
		c.now = c.now.Add(2 * time.Hour)
		_, err := c.ReleaseHeld()
		c.must(err)
		c.collect()
		c.now = c.now.Add(2 * time.Hour)
		c.turn()
		var lines []store.LogLine
		if logged {
			lines = c.logbook()
		}
		again, _, _ := c.restore(b, lines, c.filed)
		if next, _ := again.ReleaseHeld(); len(c.journal()) != 3 || !bytes.Equal(again.private(), c.private()) || !next.IsZero() {
			t.Errorf("logged %v: %d entries, want %d", logged, len(again.journal()), len(c.journal()))
		}
	}
}
