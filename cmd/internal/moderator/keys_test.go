package moderator_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/mailer/message"
)

func fresh(from, subject, body string, header ...string) string {
	return strings.Join(append(header, "From: "+from, "To: moderator@club.test", "Subject: "+subject, "", body), "\r\n")
}

func TestAKeyCountsWhereverItSurvives(t *testing.T) {
	for name, letter := range map[string]func(key string) string{
		"subject":     func(key string) string { return fresh(zola, "AW: "+strings.ToUpper(key), "PASS") },
		"In-Reply-To": func(key string) string { return fresh(zola, "", "PASS", "In-Reply-To: <"+key+".1@club.test>") },
		"References":  func(key string) string { return fresh(zola, "", "PASS", "References: <"+key+".1@club.test>") },
		"quote":       func(key string) string { return fresh(zola, "", "PASS\r\n> Reply key: "+key) },
		"typed":       func(key string) string { return fresh("ZOLA@Club.Test", "", key+"\r\nPASS") },
	} {
		c := zuluWar(t)
		c.deliver(letter(string(c.newest[zola].Key)))
		if !c.game().Status.Awaits("british") {
			t.Errorf("a key in the %s did not count", name)
		}
	}
}

func TestTheKeyOfTheLetterAnsweredWins(t *testing.T) {
	c := zuluWar(t)
	old := string(c.newest[anne].Key)
	c.reply(zola, "PASS")
	current := string(c.newest[anne].Key)
	c.inert(fresh(anne, "Re: "+old, "PASS\r\n> "+current), anne, "old letter")
	c.inert(fresh(anne, "Re: "+current, "CHECK\r\nPASS\r\n> "+old, "References: <"+old+"@club.test>"), anne, "would be accepted")
	c.says(c.deliver(fresh(anne, "Re:", "PASS\r\n>> "+old+"\r\n> "+current, "References: <"+old+"@club.test>"))[zola], "Turn 2")
}

func TestStaleReplies(t *testing.T) {
	c := zuluWar(t)
	first := c.newest[zola]
	waiting := c.reply(zola, "PASS")[zola]
	c.reply(anne, "PASS")
	// Orders written before the British moved are not played after.
	for _, typed := range []string{"MOVE Godide 34", "RESIGN", "DRAW"} {
		c.inert(c.answer(waiting, zola, typed), zola, "You replied to an old letter", "It is your move")
	}
	c.inert(c.answer(waiting, zola, "STATUS"), zola, "YOUR IMPIS")
	c.inert(c.answer(first, zola, "STATUS"), zola, "old letter", "!YOUR IMPIS")
	c.inert(c.answer(first, zola, "HELP"), zola, "HOW TO PLAY")
	c.inert(c.answer(first, zola, "PRESS british: hi"), zola, "old letter")
	c.says(c.deliver(c.answer(waiting, zola, "PRESS british: hi"))[anne], "| hi")
	c.says(c.reply(zola, "MOVE Godide 34")[anne], "Turn 2: your move")
}

func TestAKeyFromAnotherAddress(t *testing.T) {
	c := zuluWar(t)
	c.start("other", "zuluwar", "zulu="+eve, "british=bot")
	stolen := c.newest[zola]
	for _, typed := range []string{"MOVE Godide 34", "STATUS"} {
		answer := c.inert(c.answer(stolen, eve, typed), eve, "does not hold the seat", "!Godide", "!"+zola, "![other]")
		if raw, _ := answer.Compose(message.From{Address: c.Address}); strings.Contains(string(raw), string(stolen.Key)) {
			t.Errorf("a stranger was sent the key:\n%s", raw)
		}
	}
	own := c.newest[anne].Key
	if answer := c.inert(c.answer(stolen, anne, "STATUS"), anne, "does not hold the seat", "!IMPIS"); answer.Key != own {
		t.Errorf("the opponent was sent the key %q", answer.Key)
	}
}

func TestReplyToIsIgnored(t *testing.T) {
	c := zuluWar(t)
	c.inert("Reply-To: "+eve+"\r\n"+c.answer(c.newest[zola], zola, "STATUS"), zola, "YOUR IMPIS")
}

func TestDMARCFailure(t *testing.T) {
	c := zuluWar(t)
	c.inert("Authentication-Results: mx.club.test; dmarc=fail\r\n"+c.answer(c.newest[zola], zola, "PASS"), zola, "DMARC")
}

func TestACopiedKeyIsReplaced(t *testing.T) {
	c := zuluWar(t)
	exposed := c.newest[zola]
	c.inert("Cc: "+zola+"\r\n"+c.answer(exposed, zola, "HELP"), zola, "!no longer works")
	c.says(c.deliver("Cc: " + eve + "\r\n" + c.answer(exposed, zola, "HELP"))[zola], "no longer works")
	c.inert(c.answer(exposed, zola, "PASS"), zola, "old letter")
	c.inert(c.answer(exposed, zola, "PRESS british: I am a fool"), zola, "old letter")
	c.says(c.reply(zola, "PASS")[anne], "your move")
}

func TestLettersWithoutAKey(t *testing.T) {
	c := zuluWar(t)
	c.inert(fresh(eve, "[g] orders", "PASS"), eve, "had no key", "not a member's", "!Turn 1")
	c.inert(fresh(eve, "key-0000000000000000", "PASS"), eve, "had no key")
	c.inert(fresh(eve, "help", ""), eve, "HOW THE CLUB WORKS", "REGISTER", "!had no key")
	c.inert(fresh(eve, "", "Hello\r\nRULES zuluwar"), eve, "Erich Faust", "!had no key")
	c.inert(fresh(zola, "", "HELP\r\nPASS"), zola, "Reply CONFIRM", "| HELP | PASS")
	c.inert(fresh(zola, "[EXTERNAL] hello", "STATUS"), zola, "[g]", "Reply CONFIRM", "!IMPIS")

	c.start("h", "zuluwar", "zulu="+zola, "british=bot")
	c.inert(fresh(zola, "orders", "PASS"), zola, "You are playing in g and h")
	c.inert(fresh(zola, "[G] orders", "PASS"), zola, "[g] Please confirm")
	c.says(c.reply(zola, "PASS")[anne], "your move")
}

func TestAnswersWithoutAKeyAreRationed(t *testing.T) {
	c := zuluWar(t)
	answers := func(letters int, from func(int) string) (n int) {
		for i := range letters {
			n += len(c.deliver(fresh(from(i), "hello", "buy now")))
		}
		return n
	}
	if n := answers(7, func(int) string { return zola }); n != 5 {
		t.Errorf("one address got %d answers", n)
	}
	if n := answers(50, func(i int) string { return fmt.Sprint("s", i, "@club.test") }); n != 45 {
		t.Errorf("the rest got %d answers", n)
	}
	c.says(c.reply(zola, "PASS")[anne], "your move")
	c.now = c.now.Add(24 * time.Hour)
	if n := answers(1, func(int) string { return zola }); n != 1 {
		t.Error("the allowance was not renewed")
	}
}

func TestMachinesAreNeitherAnsweredNorObeyed(t *testing.T) {
	c := zuluWar(t)
	for _, raw := range []string{
		"Auto-Submitted: auto-replied\r\n" + c.answer(c.newest[zola], zola, "PASS"),
		"Return-Path: <>\r\n" + c.answer(c.newest[zola], zola, "PASS"),
		fresh(c.Address, "help", "HELP"),
		"\x00\xff not a letter at all",
	} {
		if sent := c.deliver(raw); len(sent) > 0 || len(c.journal()) > 1 {
			t.Errorf("%.60q was heeded", raw)
		}
	}
}

func TestLettersOverALimit(t *testing.T) {
	c := zuluWar(t)
	c.inertReply(zola, "PASS\n"+strings.Repeat("hello\n", 1000), "too much text")
	if long := c.inertReply(zola, strings.Repeat("MOVE "+strings.Repeat("x", 50)+"\n", 1000), "1000 lines are wrong"); len(long.Text) > 12000 {
		t.Errorf("the refusal has %d bytes", len(long.Text))
	}
	c.Limits.LetterBytes = 100
	c.inertReply(zola, "PASS", "too large")
	c.inert(fresh(eve, "", strings.Repeat("x", 100)), eve, "too large")
}
