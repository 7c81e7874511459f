package moderator_test

import (
	"net/mail"
	"net/url"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/testing/providertest"
	"github.com/induna/induna/mailer/message"
)

// replyBy answers a player's newest letter by a route.
func (c *clubhouse) replyBy(route providertest.Route, from, typed string) post {
	c.t.Helper()
	return c.deliver(route.Carry(c.answer(c.newest[from], from, typed)))
}

func (c *clubhouse) unanswered(what, raw string) {
	c.t.Helper()
	if sent := c.deliver(raw); len(sent) > 0 {
		c.t.Errorf("%s was answered: %.400v", what, sent)
	}
}

func TestAKeyAndOrdersOutweighTheMarksOfListsAndPrograms(t *testing.T) {
	for _, route := range providertest.MarkedRoutes {
		t.Run(route.Name, func(t *testing.T) {
			c := zuluWar(t)
			c.says(c.replyBy(route, zola, "MOVE Nobody 3")[zola], "correct your orders")
			c.says(c.replyBy(route, zola, "Hello,\n\nSTATUS\n\nZola")[zola], "your move")
			c.says(c.replyBy(route, zola, "I have been thinking about this one.\nPRESS british: boo")[anne], "boo")
			c.says(c.replyBy(route, zola, "PASS")[anne], "your move")
			c.says(c.replyBy(route, anne, "Here are my orders for this turn.\n\nMOVE Glyn 23")[zola], "your move")

			c = society(t, "Anne")
			c.replyBy(route, anne, "NAME Annette")
			if name := c.member(anne).Name; name != "Annette" {
				t.Errorf("she is called %q", name)
			}
		})
	}
}

func TestMarksStandAgainstAnythingLess(t *testing.T) {
	c := zuluWar(t)
	for _, route := range providertest.MarkedRoutes {
		for _, typed := range []string{
			"", "Thank you for writing to us.", "Ticket 1001 has been opened for you.\n\nStatus: Open", "Ticket 1001 has been opened for you.\n\nHelp Desk",
		} {
			c.unanswered(route.Name+": "+typed, route.Carry(c.answer(c.newest[zola], zola, typed)))
		}
		orders := c.answer(c.newest[zola], zola, "PASS")
		c.unanswered(route.Name+", as an absence notice", route.Carry(strings.Replace(orders, "Subject: Re:", "Subject: Automatic reply:", 1)))
		c.unanswered(route.Name+", as a declared reply", route.Carry("Auto-Submitted: auto-replied\r\n"+orders))
		c.unanswered(route.Name+", with no return path", "Return-Path: <>\r\n"+route.Carry(orders))
		c.unanswered(route.Name+", from another address", route.Carry(c.answer(c.newest[zola], eve, "PASS")))
		c.unanswered(route.Name+", with no key", route.Carry("From: "+zola+"\r\nSubject: [g]\r\n\r\nPASS"))
	}
	if journal := c.journal(); len(journal) != 1 {
		t.Errorf("played %+v", journal)
	}
}

func TestAMarkedLetterThatIsHeldIsPlayedInItsTurn(t *testing.T) {
	c := zuluWar(t)
	c.KeyedPerHour = 1
	c.reply(zola, "STATUS")
	c.replyBy(providertest.MarkedRoutes[0], zola, "PASS")
	c.now = c.now.Add(day)
	_, err := c.ReleaseHeld()
	c.must(err)
	c.says(c.collect()[anne], "your move")
}

func TestANewcomerCanJoinThroughTheClubsGroupOrARelay(t *testing.T) {
	c := society(t)
	for address, fields := range map[string]string{
		anne: "Precedence: list\nList-Id: <" + strings.Replace(c.Address, "@", ".", 1) + ">",
		bob:  "Precedence: bulk\nList-Id: <games.example.org>\nList-Post: <mailto:" + c.Address + ">",
		eve:  "List-Unsubscribe: <https://relay.example/u/1>",
	} {
		route := providertest.Route{Fields: fields}
		c.deliver(route.Carry("From: " + address + "\r\nSubject: Hello\r\n\r\nREGISTER " + address[:3]))
		c.says(c.replyBy(route, address, "CONFIRM")[address], "Welcome")
	}
}

func TestOnlyADMARCFailureThatAsksForActionRefusesALetter(t *testing.T) {
	forged := func(route providertest.Route) bool {
		return message.Read(message.Arrival{Raw: []byte(route.Carry("\r\nPASS"))}, message.DefaultLimits()).Forged
	}
	for _, route := range providertest.ForgedRoutes {
		if !forged(route) {
			t.Errorf("%s: the failure was missed", route.Name)
		}
	}
	for _, route := range providertest.ExcusedRoutes {
		if forged(route) {
			t.Errorf("%s: the letter was taken for forged", route.Name)
		}
	}
	c := zuluWar(t)
	c.inert(providertest.ForgedRoutes[0].Carry(c.answer(c.newest[zola], zola, "PASS")), zola, "DMARC")
	c.says(c.replyBy(providertest.ExcusedRoutes[0], zola, "PASS")[anne], "your move")
}

func TestADamagedBounceIsNeverAnswered(t *testing.T) {
	const nested = "Content-Type: multipart/mixed; boundary=a\n\n--a\nContent-Type: multipart/alternative;\nboundary=b\n\n--b\nContent-Type: text/plain\n\n"
	for name, row := range map[string]struct {
		from, text string
		bounce     bool
	}{
		"james":    {"post_master@example.net", "Error: Invalid user address\n\n550 - no such user here\n\nRCPT TO: " + zola, true},
		"a daemon": {"mailer-daemon@example.net", "<" + zola + ">: 550 5.1.1 unknown", true},
		"a report": {"gateway@example.net", "Final-Recipient: rfc822; " + zola + "\nAction: failed\nStatus: 5.1.1", true},
		"no words": {"post_master@example.net", "Viesti", false},
	} {
		c := zuluWar(t)
		raw := "From: " + row.from + "\nSubject: Re:Turn 1\nIn-Reply-To: <" + c.newest[zola].MessageID + ">\n" + nested + row.text + "\n--b--\n--a--\n"
		letter := message.Read(c.arrival(raw), c.Limits)
		if letter.Fault == nil || (letter.Bounce != nil) != row.bounce || row.bounce && len(letter.Bounce.Postmarks) != 1 {
			t.Errorf("%s: fault %v, bounce %+v", name, letter.Fault, letter.Bounce)
		}
		if _, answered := c.deliver(raw)[row.from]; answered {
			t.Errorf("%s was answered", name)
		}
	}
	c := newClub(t, 1)
	c.start("g", "zuluwar", "zulu=postmaster@club.test", "british="+anne)
	c.inert("From: postmaster@club.test\nSubject: Re: "+string(c.newest["postmaster@club.test"].Key)+"\n"+nested+"PASS\n--a--\n", "postmaster@club.test", "damaged")
}

func TestGmailsWordOfItsLimitIsABounce(t *testing.T) {
	c := zuluWar(t)
	raw := c.answer(c.newest[zola], "nobody@gmail.com", "You have reached a limit for sending mail. Your message was not sent.")
	if letter := message.Read(c.arrival(raw), c.Limits); !letter.SurelyMachine() || letter.Bounce == nil {
		t.Errorf("read as %+v", letter)
	}
}

// answerThroughOutlook replies to a letter whose Message-ID was replaced on its way out.
func (c *clubhouse) answerThroughOutlook(to message.Outgoing, from, typed string) string {
	c.t.Helper()
	raw, err := to.Compose(message.From{Address: c.Address})
	c.must(err)
	raw, err = providertest.AsOutlookSends(raw)
	c.must(err)
	raw, err = message.Reply(raw, from, typed, c.now)
	c.must(err)
	return string(raw)
}

func TestTheSealSurvivesAReplacedMessageID(t *testing.T) {
	c := zuluWar(t)
	b := c.backup()
	c.says(c.deliver(c.answerThroughOutlook(c.newest[zola], zola, "PASS"))[anne], "your move")
	reply := c.answerThroughOutlook(c.newest[anne], anne, "PASS")

	again, _, _ := c.restore(b, nil, nil)
	again.deliver(reply)
	if hold := again.game().Hold; hold == nil || hold.Reached != 1 {
		t.Errorf("the hold is %+v", hold)
	}
}

// pressUnsubscribe sends what a mail program does, from an address that the club does not know.
func (c *clubhouse) pressUnsubscribe(letter message.Outgoing, change *strings.Replacer) post {
	c.t.Helper()
	raw, err := letter.Compose(message.From{Address: c.Address})
	c.must(err)
	parsed, err := mail.ReadMessage(strings.NewReader(string(raw)))
	c.must(err)
	link, err := url.Parse(strings.Trim(parsed.Header.Get("List-Unsubscribe"), "<>"))
	c.must(err)
	if link.Scheme != "mailto" || link.Opaque != c.Address {
		c.t.Fatalf("%q unsubscribes at %q", letter.Subject, link)
	}
	subject := change.Replace(link.Query().Get("subject"))
	return c.deliver("From: alias@example.net\nAuto-Submitted: auto-replied\nSubject: " + subject + "\n\nThis message was automatically generated.")
}

func TestTheUnsubscribeButtonStopsBulkMail(t *testing.T) {
	c := society(t, "Anne", "Bob", "Carol")
	asIs := strings.NewReplacer()
	announced := c.ask(master, "TOURNAMENT cup SWISS")
	c.pressUnsubscribe(announced[anne], strings.NewReplacer("unsubscribe-2-", "unsubscribe-3-"))
	if !c.member(anne).Newsletter || !c.member(bob).Newsletter {
		t.Error("an altered request was obeyed")
	}
	if sent := c.pressUnsubscribe(announced[anne], asIs); len(sent) > 0 || c.member(anne).Newsletter {
		t.Errorf("she still takes the news, or was sent %v", sent)
	}
	announced = c.ask(master, "TOURNAMENT vase SWISS")
	if announced[anne].To != "" || announced[bob].To == "" || announced[master].Unsubscribe != "" {
		t.Errorf("got %.600v", announced)
	}
	c.says(c.deliver(c.answer(announced[bob], bob, "PROFILE"))[bob], "Bob")

	c.start("g", "zuluwar", "zulu="+bob, "british="+anne)
	c.ask(carol, "WATCH g")
	sent := c.order(bob, "g", "PASS")
	if sent[anne].Unsubscribe != "" {
		t.Error("a player's report is marked as bulk mail")
	}
	for range 2 {
		if answers := c.pressUnsubscribe(sent[carol], asIs); len(answers) > 0 || len(c.game().Watchers) > 0 {
			t.Errorf("watched by %v, with %d answers", c.game().Watchers, len(answers))
		}
	}
}
