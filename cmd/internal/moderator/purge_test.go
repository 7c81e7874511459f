package moderator_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

func (c *clubhouse) erase(address string) {
	c.t.Helper()
	_, err := c.Command(admin.MasterCommand{Lines: []string{"ERASE " + address}})
	c.must(err)
}

// postLogbook does for the purges what the daemon would, so that letters may be deleted.
func (c *clubhouse) postLogbook() {
	c.must(c.LearnFromLines(c.logbook()))
	c.must(c.Store.Update(func(tx *store.Tx) error {
		ids, err := tx.Purges().Awaiting(store.PurgeMailbox)
		c.must(err)
		return tx.Purges().FinishTask(ids, store.PurgeMailbox)
	}))
}

func (c *clubhouse) verdictOn(a message.Arrival) mailer.Verdict {
	verdict, err := c.JudgeReceived(mailer.Filed{Received: a.Received, Start: a.Raw, Whole: func() (message.Arrival, error) { return a, nil }})
	c.must(err)
	return verdict
}

func (c *clubhouse) letterFrom(address string) message.Arrival {
	return c.arrival(fmt.Sprintf("From: %s\r\n\r\nHello\r\n", address))
}

func TestWaitingLettersLoseErasedPress(t *testing.T) {
	c := society(t, "Anne", "Bob")
	game := c.match(anne, bob, "")
	for from, typed := range map[string]string{anne: "PRESS all: Anne's own words", bob: "PRESS all: ok, Xanadu"} {
		_, err := c.Receive(c.arrival(c.answer(c.about[from+" "+game], from, typed)))
		c.must(err)
	}
	c.erase(bob)
	c.must(c.PurgeDatabase())
	var waiting string
	c.must(c.Store.View(func(tx *store.Tx) error {
		queue, err := tx.Outbox().All()
		for _, q := range queue {
			queued, err := tx.Outbox().Message(q)
			c.must(err)
			waiting += queued.Letter.Text
			if queued.Draft != nil {
				waiting += string(queued.Draft.Letter)
			}
		}
		return err
	}))
	if strings.Contains(waiting, "Xanadu") || !strings.Contains(waiting, "This has been erased") {
		t.Errorf("these wait:\n%s", waiting)
	}
}

func TestOnlyAnErasedMembersOwnMailIsDeleted(t *testing.T) {
	c := society(t, "Anne", "Bob")
	c.does(bob, "ADDRESS ADD "+anne)
	c.reply(bob, "CONFIRM")
	early := c.letterFrom("BOB@club.test")
	c.erase(bob)
	c.collect()
	if c.verdictOn(early).Delete {
		t.Error("his letter went before the logbook was safe")
	}
	c.postLogbook()
	c.now = c.now.Add(time.Hour)
	c.register(bob, "Anew")
	if !c.verdictOn(early).Delete || c.verdictOn(c.letterFrom(bob)).Delete || c.verdictOn(c.letterFrom(anne)).Delete {
		t.Error("his old letter stays, or his new one goes, or that of the member whose address he claimed")
	}
	verdict := c.verdictOn(message.Arrival{Raw: []byte("From: " + anne + "\r\nCc: " + bob + "\r\n\r\nAsk " + bob + ".\r\n"), Received: early.Received})
	if bytes.Contains(verdict.Replacement, []byte(bob)) || !bytes.Contains(verdict.Replacement, []byte("Ask [erased].")) {
		t.Errorf("a letter that names him became\n%s", verdict.Replacement)
	}
}

// The release left no purge and no past addresses, so all that is known of such a member is in the logbook.
func TestAMemberErasedByTheReleaseIsPurged(t *testing.T) {
	c := society(t, "Anne", "Bob")
	letter := c.letterFrom(bob)
	erased := store.Member{ID: c.member(bob).ID, Membership: store.Erased}
	c.must(c.UpdateStore(func(tx *store.Tx) error { return tx.Members().Put(&erased) }))
	c.must(c.AdoptErasures())
	c.postLogbook()
	c.must(c.PurgeDatabase())
	var logged string
	for _, line := range c.logbook() {
		for _, row := range line.Rows {
			logged += string(row.Key) + string(row.Value)
		}
	}
	if !c.verdictOn(letter).Delete || strings.Contains(logged, bob) || strings.Contains(logged, "Bob") || !strings.Contains(logged, anne) {
		t.Errorf("his letter stays, or the logbook has\n%q", logged)
	}
}

func TestAPurgedBackupWithNoLogbookStillEndsHisGames(t *testing.T) {
	c := society(t, "Anne", "Bob")
	game := c.match(anne, bob, "")
	b := c.backup()
	id := c.member(bob).ID
	c.erase(bob)
	c.must(c.PurgeCopy(b.file))
	if bytes.Contains(c.read(b.file), []byte(bob)) {
		t.Error("the backup has his address")
	}
	again, _, _ := c.restore(b, nil, nil)
	again.wait(0)
	again.sound()
	if !again.summary(game).Over {
		t.Errorf("the game still waits for member %d", id)
	}
}

func TestATranscriptIsPlayedAsItsLetterAndOnlyByItsClub(t *testing.T) {
	c := zuluWar(t)
	b := c.backup()
	c.reply(zola, "SIGNON Zg swordfish\nPASS")
	original := c.filed[len(c.filed)-1]
	transcript := message.Arrival{Raw: append([]byte("Induna-Replaces: 1\r\n"), c.verdictOn(original).Replacement...), Received: original.Received}
	if bytes.Contains(transcript.Raw, []byte("swordfish")) || c.verdictOn(transcript).Delete {
		t.Errorf("the transcript has the password, or is replaced in its turn:\n%s", transcript.Raw)
	}
	// A kill can leave both in the folder.
	again, report, _ := c.restore(b, nil, []message.Arrival{transcript, original, transcript})
	if report.Reread != 1 || again.game().Ledger.Head != c.game().Ledger.Head {
		t.Errorf("%d letters were played again, or the journal differs", report.Reread)
	}
	if !c.Filed(transcript).Released || zuluWar(t).Filed(transcript).Released {
		t.Error("it must be opened by its own club, and by no other")
	}
}

func TestTheLogNamesMembersByNumberAndNoneInAnAnonymousGame(t *testing.T) {
	c := zuluWar(t)
	c.reply(zola, "STATUS")
	c.afresh(eve, "", "HELP")
	if log := c.log.String(); strings.Contains(log, "@") || !strings.Contains(log, "member=1 game=g role=zulu") {
		t.Errorf("logged\n%s", log)
	}
	g := c.game()
	g.Terms.Anonymous = true
	c.must(c.Store.Update(func(tx *store.Tx) error { return tx.Games().Put(g) }))
	c.log.Reset()
	c.reply(zola, "PASS")
	if log := c.log.String(); strings.Contains(log, "member=") || strings.Contains(log, "role=") || !strings.Contains(log, "game=g") {
		t.Errorf("logged\n%s", log)
	}
}
