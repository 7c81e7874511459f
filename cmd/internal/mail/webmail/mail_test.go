package webmail

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/mailer"
)

func TestReadingALetter(t *testing.T) {
	c := newClub(t)
	c.deliver(report(t, "[g] Turn 1 (key-0123456789abcdfg)", "In plain words.", reportHTML), "no header at all")
	c.ask("/m/you/inbox", nil).want(t, http.StatusOK, "<title>(2) you@club.test", "Turn 1", "Unknown sender", "(no subject)")
	c.ask("/m/you/inbox/1", nil).want(t, http.StatusOK, "<title>(1) ", "<iframe", "rules.txt").lacks(t, "map.png", "In plain words.")
	c.ask("/m/you/inbox/1?as=text", nil).want(t, http.StatusOK, "In plain words.", "map.png").lacks(t, "<iframe")
	c.ask("/m/you/inbox/1/part/2", nil).want(t, http.StatusOK, "The rules.")
	c.ask("/m/you/inbox/2", nil).want(t, http.StatusOK).lacks(t, `id="reply"`)
	for _, path := range []string{"inbox/0", "inbox/3", "inbox/x", "inbox/0/html", "inbox/1/part/0", "inbox/1/part/3", "sent/1", "junk", "a/b/c"} {
		c.ask("/m/you/"+path, nil).want(t, http.StatusNotFound)
	}
}

func TestALongMailboxComesInPages(t *testing.T) {
	c := newClub(t)
	var letters []string
	for n := range 2*pageLength + 1 {
		letters = append(letters, plain(fmt.Sprintf("Letter %d.", n+1)))
	}
	c.deliver(letters...)
	first := c.ask("/m/you/inbox", nil).want(t, http.StatusOK, "1–50 of 101", "Letter 52.", "?page=2")
	first.lacks(t, "Letter 51.")
	if strings.Index(first.body, "Letter 100.") > strings.Index(first.body, "Letter 99.") {
		t.Error("the newest letter is not first")
	}
	c.ask("/m/you/inbox?page=99", nil).want(t, http.StatusOK, "101–101 of 101", "Letter 1.").lacks(t, "older-page")
	c.ask("/m/you/inbox/7", nil).want(t, http.StatusOK, "51–100 of 101")
}

func TestAnyNameHasAMailbox(t *testing.T) {
	c := newClub(t)
	for _, name := range []string{"Anne", "anne@club.test", "o'brien", "a/b?c#d%e", "anne+chess"} {
		home := c.ask("/?name="+url.QueryEscape(name), nil).want(t, http.StatusSeeOther).header.Get("Location")
		c.ask(home, nil).want(t, http.StatusOK, "No letters yet")
	}
	c.ask("/?name=anne@elsewhere.test", nil).want(t, http.StatusBadRequest, "not at this post office")
	c.ask("/?name=two+words", nil).want(t, http.StatusBadRequest, "not a mail address")
}

func TestAFreshLetterIsSentAsAPersonsAndKept(t *testing.T) {
	c := newClub(t)
	form := url.Values{"to": {"anne"}, "subject": {"Café\r\nBcc: zola@club.test"}, "text": {"One\r\n.\r\nTwo"}}
	posted := c.ask("/m/you/write", form).want(t, http.StatusSeeOther).header.Get("Location")
	c.ask(posted, nil).want(t, http.StatusOK, "gone to anne@club.test").lacks(t, "Waiting")
	got := c.received("anne@club.test", 1)
	if got.From != you || got.Machine || got.Subject != "Café Bcc: zola@club.test" || !slices.Equal(got.Lines, []string{"One", ".", "Two"}) {
		t.Errorf("got %+v", got)
	}
	c.ask("/m/you/sent/1", nil).want(t, http.StatusOK, "To anne@club.test", "One\n.\nTwo").lacks(t, `id="reply"`, "row unread")
}

func TestALetterThatCannotGoIsHandedBack(t *testing.T) {
	// The IMAP port greets in a way that no SMTP client accepts.
	c := newClub(t, func(o *Options) { o.Office.SMTP = o.Office.IMAP })
	letter := func(to string) url.Values { return url.Values{"to": {to}, "text": {"My <words>"}} }
	c.ask("/m/you/write", letter("anne")).want(t, http.StatusBadGateway, "SMTP", "My &lt;words&gt;")
	c.ask("/m/you/write", letter("anne@elsewhere.test")).want(t, http.StatusBadRequest, "club.test", "My &lt;words&gt;")
	c.ask("/m/you/inbox/9", letter("")).want(t, http.StatusNotFound, "My &lt;words&gt;")
	c.ask("/m/you/write", url.Values{"to": {"anne"}}).want(t, http.StatusBadRequest, "Type something")
	c.ask("/m/you/start", url.Values{"rules": {"chess"}}).want(t, http.StatusBadRequest, "no rules called")
	c.ask("/m/you/start", url.Values{"rules": {"zuluwar"}, "role": {"zulu\nPASS"}}).want(t, http.StatusBadRequest, "no role")
	c.ask("/m/you/sent", nil).want(t, http.StatusOK, "Nothing sent yet")
}

func TestAReplyToAnOlderLetterNeedsAWarningFirst(t *testing.T) {
	c := newClub(t)
	c.deliver(
		plain("[g] Received"), plain("[g] Turn 2"), plain("[g2] About [g]"),
		strings.Replace(plain("[g] From a friend"), moderator, "not-the-"+moderator, 1),
	)
	c.ask("/m/you/inbox/1", nil).want(t, http.StatusOK, `name="despite" value="2"`)
	c.ask("/m/you/inbox/2", nil).want(t, http.StatusOK).lacks(t, "despite")
	c.ask("/m/you/inbox/1", url.Values{"text": {"PASS"}}).want(t, http.StatusConflict, "not sent", "PASS")
	if c.count(moderator, mailer.Filter{}) != 0 {
		t.Fatal("the reply went without a warning")
	}
	posted := c.ask("/m/you/inbox/1", url.Values{"text": {"PASS"}, "despite": {"2"}}).want(t, http.StatusSeeOther).header.Get("Location")
	c.deliver(c.inReplyTo(1, plain("[g] Not done")), plain("[g] Turn 3"))
	if to := c.ask(posted, nil).want(t, http.StatusSeeOther).header.Get("Location"); to != "/m/you/inbox/5" {
		t.Errorf("led to %s, which is not the answer", to)
	}
}

func TestParagraphsKeepTheirShape(t *testing.T) {
	full := strings.Repeat("word ", 14)
	for text, want := range map[string]shape{
		full + "\n" + full + "\nend.": prose, "MOVE Glyn 23\nPASS": lines, "> " + full + "\n> end.": lines,
		"Glyn    23\nWood    5": grid, "+----+----+\n| 1  | 2  |": grid,
	} {
		if got := paragraphs(text + "\n"); !slices.Equal(got, []paragraph{{want, text}}) {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}
