package moderator_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

const master = "master@club.test"

// bounce is a delivery report that blames an address, and returns some text.
func bounce(blamed, returned string) string {
	return strings.ReplaceAll(`From: MAILER-DAEMON@club.test
Subject: Undelivered Mail
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b

It could not be delivered.
--b
Content-Type: message/delivery-status

Reporting-MTA: dns; club.test

Final-Recipient: rfc822; `+blamed+`
Action: failed
Status: 5.1.1
Diagnostic-Code: smtp; 550 5.1.1 No such user

--b
Content-Type: text/rfc822-headers

`+returned+"\n\n--b--\n", "\n", "\r\n")
}

func (c *clubhouse) failing() (addresses []string) {
	c.must(c.Store.View(func(tx *store.Tx) error {
		marks, err := tx.FailingAddresses().All()
		for _, mark := range marks {
			addresses = append(addresses, mark.Address)
		}
		return err
	}))
	return addresses
}

func TestABounceOfOurLetterMarksItsAddressAndTellsTheMaster(t *testing.T) {
	for name, proof := range map[string]func(message.Outgoing) string{
		"postmark": func(o message.Outgoing) string { return "Message-ID: <" + string(o.Postmark()) + "@club.test>" },
		"key":      func(o message.Outgoing) string { return "Subject: [g] (" + string(o.Key) + ")" },
	} {
		c := zuluWar(t)
		c.Master = master
		// Whom a bounce blames proves nothing.
		returned := bounce(anne, proof(c.newest[zola]))
		alert := c.inert(returned, master, "not reaching "+zola, "g, where they play zulu and it is their move", "No such user", "!key-")
		if fmt.Sprint(c.failing()) != "["+zola+"]" || alert.Key != "" || c.ranks[master] != store.Report {
			t.Errorf("%s: failing %q", name, c.failing())
		}
		c.reply(zola, "STATUS")
		if c.failing() != nil || len(c.deliver(returned)) > 0 {
			t.Errorf("%s: the mark stayed, or the master was told twice in a day", name)
		}
		c.now = c.now.Add(24 * time.Hour)
		c.inert(returned, master)
		// An alert that bounces has nobody to be reported to.
		if len(c.deliver(bounce(master, "Message-ID: <"+alert.MessageID+">"))) > 0 {
			t.Errorf("%s: a bounced alert was answered", name)
		}
	}
}

func TestABounceThatProvesNothingDoesNothing(t *testing.T) {
	c := zuluWar(t)
	c.Master = master
	exposed := c.newest[zola]
	c.deliver("Cc: " + eve + "\r\n" + c.answer(exposed, zola, "STATUS"))
	for _, returned := range []string{"To: " + zola, "Message-ID: <20270111.0123456789abcdef@club.test>", "Subject: " + string(exposed.Key)} {
		if sent := c.deliver(bounce(zola, returned)); len(sent) > 0 || c.failing() != nil {
			t.Errorf("%s: sent %d, failing %q", returned, len(sent), c.failing())
		}
	}
}

func TestAGamesOwnMasterIsToldOfOnlyTheirGames(t *testing.T) {
	c := zuluWar(t)
	c.Master = master
	_, err := c.Start(admin.NewGame{Name: "other", Rules: "zuluwar", Master: eve, Players: []admin.Player{{Role: "zulu", Address: admin.Bot}, {Role: "british", Address: zola}}})
	c.must(err)
	c.collect()
	c.must(c.Store.Update(func(tx *store.Tx) error {
		return c.Undeliverable(tx, store.Addressee{To: zola, Game: "other"}, "550 Who?")
	}))
	sent := c.collect()
	c.says(sent[eve], "other, where they play british", "!their move", "!- g,", "550 Who?", "induna outbox")
	if len(sent) != 1 {
		t.Errorf("sent %d", len(sent))
	}
}

func TestParkedLettersGoAgainWhenTheirPlayerWrites(t *testing.T) {
	c := zuluWar(t)
	var queue []store.Queued
	_, err := c.Receive(c.arrival(c.answer(c.newest[zola], zola, "PASS")))
	c.must(err)
	c.must(c.Store.Update(func(tx *store.Tx) error {
		queue, err = tx.Outbox().All()
		queue[1].Fault = message.BadRecipient
		c.must(tx.Outbox().Delete(queue[0]))
		return tx.Outbox().Park(queue[1])
	}))
	_, err = c.Receive(c.arrival(c.answer(c.newest[anne], anne, "HELP")))
	c.must(err)
	c.must(c.Store.View(func(tx *store.Tx) (err error) { queue, err = tx.Outbox().All(); return err }))
	if len(queue) != 2 || queue[0].Rank != store.Report || queue[1].Rank != store.Reply {
		t.Errorf("queued %+v", queue)
	}
}

func TestOldMailAndJunkAreLeftUnlessTheyAreTheClubs(t *testing.T) {
	c := zuluWar(t)
	fresh := func(from, text string) string { return "From: " + from + "\r\nSubject: Hello\r\n\r\n" + text }
	for _, letter := range []struct {
		raw       string
		old, junk bool
		answers   int
	}{
		{fresh(eve, "HELP"), true, false, 0},
		{fresh(zola, "HELP"), true, false, 0},
		{fresh(eve, "Cheap pills"), false, true, 0},
		{"Precedence: bulk\r\n" + fresh(eve, "HELP"), false, true, 0},
		{"Authentication-Results: mx.club.test; dmarc=fail\r\n" + fresh(eve, "HELP"), false, true, 0},
		{fresh(eve, "HELP"), false, true, 1},
		{fresh(zola, "PASS"), false, true, 1},
		{c.answer(c.newest[anne], anne, "STATUS"), true, false, 1},
		{c.answer(c.newest[zola], zola, "PASS"), false, true, 2},
	} {
		a := c.arrival(letter.raw)
		a.Old = letter.old
		a.Junk = letter.junk
		folder, err := c.Receive(a)
		if sent := c.collect(); err != nil || len(sent) != letter.answers || (folder == mailbox.Stay) != (letter.answers == 0) {
			t.Errorf("%.70q: filed in %q with %d answers, %v", letter.raw, folder, len(sent), err)
		}
	}
	if c.ranks[eve] != store.Courtesy || c.ranks[zola] != store.Report {
		t.Errorf("ranks: %v", c.ranks)
	}
}

func TestLettersOverTheRateAreDelayedAndNeverDropped(t *testing.T) {
	c := zuluWar(t)
	c.KeyedPerHour = 3
	for range 3 {
		c.now = c.now.Add(10 * time.Minute)
		c.reply(zola, "STATUS")
	}
	arrived := c.now
	c.inertReply(zola, "PRESS british: one", "waiting their turn", "10:10")
	if sent := c.reply(zola, "PASS"); len(sent) > 0 {
		t.Errorf("a second notice: %+v", sent)
	}
	c.says(c.reply(anne, "STATUS")[anne], "waiting for")

	release := func() (time.Time, post) {
		next, err := c.ReleaseHeld()
		c.must(err)
		return next, c.collect()
	}
	next, sent := release()
	if want := arrived.Add(40 * time.Minute); !next.Equal(want) || len(sent) > 0 {
		t.Fatalf("next at %s, with %d sent", next, len(sent))
	}
	// A letter that comes when there is room again must not pass those that wait.
	c.now = next
	if sent := c.reply(zola, "HELP"); len(sent) > 0 {
		t.Errorf("it passed them: %+v", sent)
	}
	for _, want := range []string{"Your press has gone", "waiting for", "HOW TO PLAY"} {
		_, sent = release()
		c.says(sent[zola], want)
		c.now, sent = release()
		if len(sent) > 0 {
			t.Errorf("released too soon after %q", want)
		}
	}
	if journal := c.journal(); len(journal) != 3 || !journal[2].At.Equal(arrived) || !c.now.IsZero() {
		t.Errorf("journal %+v, next at %s", journal, c.now)
	}
}

func TestASecondCopyOfAnEarlierLetterDoesNothing(t *testing.T) {
	c := zuluWar(t)
	first := c.answer(c.newest[zola], zola, "PRESS british: boo")
	c.deliver(first)
	c.reply(zola, "PRESS british: hoo")
	c.inert(first, zola, "came twice")
	c.says(c.reply(zola, "PRESS british: boo")[anne], "boo")
}

func TestALetterThatCannotBeReadIsToldWhy(t *testing.T) {
	c := zuluWar(t)
	key := c.newest[zola].Key
	for body, why := range map[string]string{
		"-----BEGIN PGP MESSAGE-----\n\nhQEMA\n-----END PGP MESSAGE-----": "without encryption",
		fmt.Sprintf("PASS\n\nReply key: %s\n~~ End of letter ~~", key):    "no telling which lines",
	} {
		c.inert(fmt.Sprintf("From: %s\nSubject: %s\n\n%s\n", zola, key, body), zola, why)
	}
}

func TestIndentedLinesAreOrdersAndPressKeepsItsShape(t *testing.T) {
	c := zuluWar(t)
	sent := c.reply(zola, "  PRESS british:\na\n   b\n\tEND PRESS\n\t MOVE Godide 39")
	c.says(sent[anne], "your move")
	if !strings.Contains(sent[anne].Text, "| a\n  |    b\n") {
		t.Errorf("got %.900s", sent[anne].Text)
	}
}

func TestAResponderThatPassesForAPersonIsSoonLeftUnanswered(t *testing.T) {
	for typed, want := range map[string]int{"Olen poissa.%.0s": 3, "Ticket %s is open.": 20, "MOVE Nobody 3%.0s": 20} {
		c, answers := zuluWar(t), 0
		for answers < 50 && len(c.reply(zola, fmt.Sprintf(typed, fmt.Sprint(1000+answers)))) > 0 {
			answers++
		}
		c.says(c.newest[zola], "will not be answered")
		if answers != want {
			t.Errorf("%q was answered %d times", typed, answers)
		}
		c.now = c.now.Add(25 * time.Hour)
		c.inertReply(zola, fmt.Sprintf(typed, "1"), "!will not be answered")
	}
	c := zuluWar(t)
	for range 5 {
		c.reply(zola, "Olen poissa.")
	}
	c.inertReply(zola, "MOVE Nobody 3", "correct your orders")
	c.says(c.reply(zola, "PASS")[anne], "your move")
}

func TestOnlyAnswersAreMarkedAsReplies(t *testing.T) {
	c := zuluWar(t)
	c.deliver("From: " + eve + "\n\nHELP")
	c.deliver(fmt.Sprintf("From: %s\nSubject: %s\n\nPASS", zola, c.newest[zola].Key))
	for to, want := range map[string]string{eve: "auto-replied", zola: "auto-replied", anne: "auto-generated"} {
		raw, err := c.newest[to].Compose(message.From{Address: c.Address})
		c.must(err)
		if !strings.Contains(string(raw), "Auto-Submitted: "+want) {
			t.Errorf("the letter to %s is not %s", to, want)
		}
	}
}
