package moderator_test

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/mailer/message"
)

const (
	ourAttribution = "On Mon, 11 Jan 2027 at 09:00, Induna <moderator@club.test> wrote:"
	outlookHeading = "-----Original Message-----\nFrom: Induna <moderator@club.test>\nSent: 11 January 2027 09:00\nSubject: Your game\n"
	plainBody      = "Content-Type: text/plain; charset=utf-8\n\n"
	htmlBody       = "Content-Type: text/html; charset=utf-8\n\n"
)

// sentAs returns a player's newest letter as it reaches them.
func (c *clubhouse) sentAs(to string, rich bool) message.Contents {
	c.t.Helper()
	letter := c.newest[to]
	if rich {
		letter = c.RenderRich(c.queued[to])
	}
	raw, err := letter.Compose(message.From{Address: c.Address})
	c.must(err)
	return message.Unpack(message.Arrival{Raw: raw}, c.Limits)
}

func (c *clubhouse) newestText(to string) string { return strings.TrimSpace(c.sentAs(to, false).Text) }

func marked(text string) string { return "> " + strings.ReplaceAll(text, "\n", "\n> ") }

func asHTML(text string) string {
	return "<div>" + strings.ReplaceAll(html.EscapeString(text), "\n", "<br>") + "</div>"
}

// rawReply answers a player's newest letter with a body, which starts with its own header fields.
func (c *clubhouse) rawReply(from, body string) string {
	to := c.newest[from]
	return fmt.Sprintf("From: %s\nTo: moderator@club.test\nSubject: Re: %s\nMessage-ID: <%d@player.test>\nIn-Reply-To: <%s>\n%s", from, to.Subject, c.posted, to.MessageID, body)
}

// topPost types above the whole of the newest letter.
func (c *clubhouse) topPost(from, typed string) post {
	c.t.Helper()
	return c.deliver(c.rawReply(from, plainBody+typed+"\n\n"+ourAttribution+"\n"+marked(c.newestText(from))))
}

func (c *clubhouse) ready(want bool) {
	c.t.Helper()
	if c.game().Status.Awaits("france") == want {
		c.t.Errorf("France's being ready is not %v:\n%s", want, c.newest[france].Text)
	}
}

const frenchOrders = "A Par-Bur\nA Mar-Spa\nF Bre-Mid"

func TestWhatOthersWroteArrivesInPress(t *testing.T) {
	c := congress(t, admin.NewGame{})
	for _, inside := range []string{
		"Here is what France wrote to me:\n> I will stab England in the fall.\n> A Par-Pic\nDraw your own conclusions.",
		"Look:\nFrom: Carol <carol@example.test>\nTo: Anne\nSubject: Our plan\nSent: 11 January 2027 08:00\nWe attack at dawn.",
		"On Mon, 11 Jan 2027 at 08:00, Carol <carol@example.test> wrote:\n> PRESS austria:\n> Trust me.\n> END PRESS\nI do not.",
		"-----Original Message-----\nPress from France:\n| Trust me.",
		"One.\n--\nTwo.\n-- \nThree.\nSent from my iPhone\n-----",
	} {
		sent := c.topPost(austria, "PRESS england:\n"+inside+"\nEND PRESS\nA Vie-Gal")
		c.says(sent[england], strings.Join(strings.Fields("| "+strings.ReplaceAll(inside, "\n", "\n| ")), " "), "!Gal", "!Induna")
		c.says(sent[austria], "A Vie - Gal", "!left out", "!not read as")
	}
	long := strings.Repeat("and so on ", 60) + "to the end."
	body := asHTML("PRESS england:") + "<blockquote type=cite>" + long + "</blockquote>" + asHTML("END PRESS")
	c.says(c.deliver(c.rawReply(austria, htmlBody+body))[england], "| > and so on", "the end.")
}

func TestOurOwnWordsNeverGoWithPress(t *testing.T) {
	c := congress(t, admin.NewGame{})
	c.topPost(germany, "PRESS france: Shall we share Belgium?")
	relayed := c.newestText(france)
	c.topPost(france, frenchOrders)
	receipt := c.newestText(france)
	for i, quotation := range []string{
		ourAttribution + "\n" + marked(receipt),
		outlookHeading + "\n" + receipt,
		"> Your orders, as understood:\n>   A Par - Bur\n> Reply key: " + string(c.newest[france].Key),
	} {
		sent := c.deliver(c.rawReply(france, fmt.Sprintf("%sPRESS england:\nHello %d.\n%s\nGoodbye.\nEND PRESS", plainBody, i, quotation)))
		c.says(sent[england], "| Hello", "| Goodbye.", "!Bur", "!key", "!moderator@")
	}
	pasted := regexp.MustCompile(`Press from Germany.*\n.*`).FindString(relayed)
	c.says(c.topPost(france, "PRESS england:\n"+marked(pasted)+"\nEND PRESS")[england], "> Press from Germany", "Shall we share Belgium?")
	c.ready(true)
}

func TestQuotedLinesArriveInMovesSealsAndAppeals(t *testing.T) {
	c := atTable(t, "")
	c.says(c.topPost(anne, "MOVE:\nYou wrote:\n> 7th Armoured to Tobruk\n-- \nI follow it.\nEND MOVE")[bob], "> 7th Armoured to Tobruk", "I follow it.")
	c.topPost(anne, "SEAL plan:\n> the old plan\nstands\nEND SEAL")
	c.says(c.topPost(anne, "REVEAL plan")[bob], "> the old plan")

	club := society(t, "Bob")
	club.says(club.topPost(bob, "APPEAL: Carol wrote this.\n> I saw your orders.\nIs that allowed?")[master], "> I saw your orders.", "Is that allowed?", "!Induna <")
	club.says(club.topPost(master, "ANSWER Bob:\n> Is that allowed?\n--\nNo.\nEND ANSWER")[bob], "> Is that allowed?", "No.")
}

func TestAMisplacedOrderIsAMistake(t *testing.T) {
	inside := func(letter, line string) string {
		return strings.Replace(letter, "\nDiplomacy,", "\n"+line+"\nDiplomacy,", 1)
	}
	for name, body := range map[string]func(ours string) string{
		"below the signature": func(string) string { return plainBody + "A Mar-Spa\n-- \nCarol\nA Par-Pic" },
		"behind a mark":       func(ours string) string { return plainBody + ">A Par-Pic\n\n" + ourAttribution + "\n" + marked(ours) },
		"after the quotation": func(ours string) string { return plainBody + ourAttribution + "\n" + marked(ours) + "\n>A Par-Pic" },
		"beside press":        func(string) string { return plainBody + "PRESS england: hello\n\n> A Par-Pic" },
		"after SIGNOFF":       func(string) string { return plainBody + "A Mar-Spa\nSIGNOFF\nA Par-Pic" },
		"in a blockquote":     func(string) string { return htmlBody + "<p>A Mar-Spa<blockquote>A Par-Pic</blockquote>" },
		"in Outlook's quotation": func(ours string) string {
			return plainBody + outlookHeading + "\n" + inside(ours, "A Par-Pic")
		},
		"in a marked quotation": func(ours string) string {
			return plainBody + ourAttribution + "\n" + marked(inside(ours, "A Par-Pic"))
		},
		"below a pasted header": func(string) string {
			return plainBody + "A Mar-Spa\n\nFrom: Dave <dave@example.test>\nSent: 11 January 2027 08:00\nSubject: Belgium\n\nIt is yours.\n\nA Par-Pic"
		},
	} {
		t.Log(name)
		c := congress(t, admin.NewGame{})
		c.topPost(france, frenchOrders)
		c.ready(true)
		// The second time, our own answer has shown the line.
		for range 2 {
			sent := c.deliver(c.rawReply(france, body(c.newestText(france))))
			c.says(sent[france], "A Par-Pic", "does not count", "!A Par - Pic")
			c.ready(false)
		}
	}
}

func TestAMisplacedOrderRefusesATurnOrACommand(t *testing.T) {
	c := zuluWar(t)
	c.inertReply(zola, "MOVE Godide 34\n-- \nCHECK", "CHECK", "stands in your signature")
	c.inertReply(zola, "PASS\n> move godide 34", "move godide 34", "is quoted")
	c.inertReply(zola, "-- \nMove fast and hold the ford.", "No orders were found", "Move fast")
	atTable(t, "").inertReply(anne, "DONE\n-- \nROLL 2d6 attack", "ROLL 2d6 attack", "does not count")

	club := society(t, "Anne")
	club.says(club.reply(anne, "ZONE Europe/Paris\n-- \nVACATION 3 days")[anne], "Nothing in your letter was done", "VACATION 3 days")
}

func TestAMisplacedOrderIsNotLostWhileItsLetterWaits(t *testing.T) {
	c := congress(t, admin.NewGame{})
	keyless := "From: " + france + "\nTo: moderator@club.test\nSubject: [g] orders\n\n" + frenchOrders + "\n-- \nA Par-Pic"
	c.says(c.deliver(keyless)[france], "A Par-Pic", "does not count")
	c.reply(france, "CONFIRM")
	c.ready(false)

	c.KeyedPerHour = 1
	c.says(c.topPost(france, frenchOrders+"\n>A Par-Gas")[france], "waiting their turn")
	c.now = c.now.Add(2 * time.Hour)
	_, err := c.ReleaseHeld()
	c.must(err)
	c.says(c.collect()[france], ">A Par-Gas", "does not count")
	c.ready(false)
}

func TestOrdinaryRepliesAreNotRefused(t *testing.T) {
	c := congress(t, admin.NewGame{})
	c.topPost(france, "A Paris to Picardy\nA Mar H\nF Bre H")
	own := "On Mon, 11 Jan 2027 at 08:00, " + france + " wrote:\n"
	for _, rest := range []string{
		">   A Par - Pic",
		"> A Paris to Picardy",
		ourAttribution + "\n> Your orders, as understood:\n>   A Par - Pic",
		own + marked("A Par-Gas\n\n"+ourAttribution+"\n"+marked(c.newestText(france))+"\nA Mar-Pie"),
		"-- \nCarol Smith, Support Manager\nHELP DESK\nParis - London - New York\nPress office: 020 7946 0000\nCheck out my blog",
	} {
		c.says(c.deliver(c.rawReply(france, plainBody+frenchOrders+"\n\n"+rest))[france], "!does not count")
		c.ready(true)
	}
}

// Our HTML is not our plain text, by which a quotation is recognised.
func TestNoLineOfOurHTMLPassesForATypedOne(t *testing.T) {
	d := congress(t, admin.NewGame{})
	for from, orders := range map[string]string{france: frenchOrders, germany: "A Mun-Bur\nA Ber H\nF Kie-Den", italy: "A Ven H\nA Rom H\nF Nap H"} {
		d.topPost(from, orders)
	}
	z := zuluWar(t)
	z.topPost(zola, "MOVE Godide 34")
	table := atTable(t, "sampler")
	table.topPost(anne, "ROLL 2d6 attack\nMOVE: PASS\nDONE")
	quoteBack := func(c *clubhouse, from string) {
		for _, typed := range []string{"HELP", "STATUS"} {
			body := asHTML(typed+"\n\n"+outlookHeading) + c.sentAs(from, true).HTML
			c.says(c.deliver(c.rawReply(from, htmlBody+body))[from], "!does not count", "!not read as")
		}
	}
	quoteBack(z, anne)
	quoteBack(table.clubhouse, bob)
	d.pass()
	quoteBack(d, france)
	d.pass()
	d.at("Winter 1901 adjustments")
	quoteBack(d, france)
}

func withFile(typed, name string) string {
	return "Content-Type: multipart/mixed; boundary=b\n\n--b\n\n" + typed + "\n--b\nContent-Type: application/octet-stream; name=\"" + name + "\"\n\ndata\n--b--\n"
}

func TestAFileThatIsNotReadIsNamed(t *testing.T) {
	c := congress(t, admin.NewGame{})
	c.says(c.deliver(c.rawReply(france, withFile(frenchOrders, "map.pdf")))[france], "map.pdf (attached, and not read)")
	c.ready(true)
	c.says(c.deliver(c.rawReply(france, withFile("Some changes.", "Document1.docx")))[france], "Document1.docx", "no orders in it count")
	c.ready(false)

	z := zuluWar(t)
	z.inert(z.rawReply(zola, withFile("MOVE Godide 34\nThe rest are attached.", "a.rtf")), zola, "a.rtf", "no orders in it count")
	z.inert(z.rawReply(zola, withFile("", "scan.jpg")), zola, "No orders were found", "scan.jpg")
}

func TestEveryWrongLineIsNamed(t *testing.T) {
	var lines []string
	for n := range 25 {
		lines = append(lines, fmt.Sprintf("MOVE Nobody%c 3", 'a'+n))
	}
	c := zuluWar(t)
	c.inertReply(zola, strings.Join(slices.Concat([]string{"PASS", "-- "}, lines), "\n"), lines...)
}

func TestOutlooksAddressKeepsTheKey(t *testing.T) {
	c := zuluWar(t)
	raw := strings.Replace(c.rawReply(zola, "\nSTATUS"), "To: moderator@club.test", `To: "'moderator@club.test'" <moderator@club.test>`, 1)
	c.says(c.deliver(raw)[zola], "!You copied your letter")
}

func TestAHeadingWithSignsStartsPress(t *testing.T) {
	c := congress(t, admin.NewGame{})
	for i, heading := range []string{"PRESS -R", "press to -r", "press all -R", "press all -russia -turkey"} {
		sent := c.topPost(austria, fmt.Sprintf("%s\n> we all stab Russia in 190%d\nENDPRESS", heading, i))
		c.says(sent[england], "> we all stab Russia")
		if _, told := sent[russia]; told {
			t.Errorf("%q went to Russia", heading)
		}
		c.inertReply(austria, "PRESS russia\nDear friend\n"+heading+"\nwe all stab Russia\nENDPRESS", "never closed")
	}
}
