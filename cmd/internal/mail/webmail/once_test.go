package webmail

import (
	"flag"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/testing/browsertest"
	"github.com/induna/induna/mailer"
)

var screenshots = flag.String("screenshots", "", "a folder in which to save what the page shows")

func screenshot(b *browsertest.Tab, name string) {
	if *screenshots != "" {
		b.Screenshot(filepath.Join(*screenshots, name+".png"))
	}
}

// ready is true once the script of the page has run.
const ready = `document.readyState === "complete"`

func TestAnAnswerStaysWithItsQuestion(t *testing.T) {
	c := newClub(t)
	b := browsertest.Start(t)
	b.Go(c.Link)
	for i, letters := range []struct{ first, typed, second string }{
		{"[Induna] Offer 1: a challenge from Anne", "yes", "[Induna] Offer 2: a challenge from Carol"},
		{"[Induna] Please confirm", "CONFIRM\rNAME Anne", "[Induna] Please confirm"},
		{"[Induna] Welcome", "STOP", "[Induna] Standings"},
		{"[g] Please confirm your letter", "Thanks.\rConfirm", "[g] Please confirm your letter"},
		{"[g] Turn 1", "PASS", "[h] Turn 1"},
	} {
		first := 2*i + 1
		second := 2*i + 2
		c.deliver(plain(letters.first), plain(letters.second))
		b.Go(c.letterURL(first))
		b.Wait(ready)
		b.Type("#text", letters.typed)
		b.Go(c.letterURL(second))
		b.Wait(ready)
		if got := b.Eval(typed); got != "" {
			t.Errorf("%q was carried from %q to %q", got, letters.first, letters.second)
		}
		b.Go(c.letterURL(first))
		b.Wait(typed + " === `" + strings.ReplaceAll(letters.typed, "\r", "\n") + "`")
	}
}

func (c *club) letterURL(n int) string { return c.URL + "/m/you/inbox/" + strconv.Itoa(n) }

func TestTheClubIsNotTakenForAGame(t *testing.T) {
	c := newClub(t)
	c.deliver(plain("[Induna] Offer 1: a challenge from Anne"), plain("[Induna] Offer 2: a challenge from Carol"))
	c.ask("/m/you/inbox/1", nil).want(t, http.StatusOK).lacks(t, "moved on", "Reply with your orders")
	c.ask("/m/you/inbox/1", url.Values{"text": {"yes"}}).want(t, http.StatusSeeOther)
	if got := c.received(moderator, 1); !strings.Contains(got.Subject, "Offer 1") {
		t.Errorf("the reply was to %q", got.Subject)
	}
}

// loseNextResponse lets the page's next letter reach the server, and then fails as a broken connection does.
const loseNextResponse = `(() => {
	const real = fetch;
	window.fetch = async (url, options) => {
		const response = await real(url, options);
		if (options?.method !== "POST") return response;
		window.fetch = real;
		throw new TypeError("lost");
	};
})()`

func TestALostResponseRollsOnce(t *testing.T) {
	c := newClub(t)
	b := browsertest.Start(t)
	c.deliver(plain("[g] The table is open"))
	b.Go(c.Link)
	b.Go(c.letterURL(1))
	b.Wait(ready)
	b.Eval(loseNextResponse)
	b.Type("#text", "ROLL 2d6")
	b.Click("#send")
	b.See("#error", "may or may not have gone")
	c.deliver(c.inReplyTo(1, plain("[g] You rolled 7")))
	b.See("#open-newer", "You rolled 7")
	screenshot(b, "lost")
	b.Click("#open-newer")
	b.See("#letter-subject", "You rolled 7")
	b.Wait(ready)
	if got := b.Eval(typed); got != "" {
		t.Errorf("%q was carried over, though it had been sent", got)
	}

	b.Go(c.letterURL(1))
	b.Wait(typed + ` === "ROLL 2d6"`)
	b.Click("#send")
	b.See("#letter-subject", "You rolled 7")
	if n := c.count(moderator, mailer.Filter{}); n != 1 {
		t.Fatalf("the moderator got %d letters", n)
	}

	// To roll again on purpose is another letter.
	b.Wait(ready)
	b.Click("#recall")
	b.Click("#send")
	if got := c.received(moderator, 2); !slices.Equal(got.Lines, []string{"ROLL 2d6"}) {
		t.Errorf("the moderator got %q", got.Lines)
	}
}

func TestATicketSendsOneLetter(t *testing.T) {
	c := newClub(t)
	form := url.Values{"to": {moderator}, "text": {"PRACTICE"}, "ticket": {"ABCDEFGHIJKLMNOPQRSTUVWXYZ"}}
	var together sync.WaitGroup
	for range 3 {
		together.Go(func() { c.ask("/m/you/write", form) })
	}
	together.Wait()

	// The ticket is still spent after the page has been restarted.
	restarted, err := Open(c.options)
	must(t, err)
	defer restarted.Close()
	c.Server = restarted
	c.ask("/m/you/write", form).want(t, http.StatusSeeOther)
	form.Set("text", "PRACTICE\nHELP")
	c.ask("/m/you/write", form).want(t, http.StatusPreconditionFailed, "had already gone", "PRACTICE\nHELP")
	if n := c.count(moderator, mailer.Filter{}); n != 1 {
		t.Errorf("the moderator got %d letters", n)
	}
}

func TestOnlyAReplyOpensAsTheAnswer(t *testing.T) {
	c := newClub(t, func(o *Options) { o.KeylessLimitSet = true })
	b := browsertest.Start(t)
	location := c.ask("/m/you/write", url.Values{"to": {moderator}, "text": {"HELP"}}).header.Get("Location")
	if c.received(moderator, 1).FromPage() {
		t.Error("the letter would escape the limit that the host set")
	}
	c.deliver(plain("[Induna] Offer 1: a challenge from Anne"))

	// The letter is dated so that its answer falls overdue while the page is open.
	posted, err := url.Parse(location)
	must(t, err)
	query := posted.Query()
	b.Go(c.Link)
	query.Set("at", strconv.FormatInt(time.Now().Add(3*answerWait-answerOverdue).Unix(), 10))
	b.Go(c.URL + posted.Path + "?" + query.Encode())
	b.Wait(`document.getElementById("waiting").hidden && !document.getElementById("unanswered").hidden`)
	b.See("#unanswered", "write the same in a reply")
	screenshot(b, "unanswered")

	c.deliver(c.inReplyTo(1, plain("[Induna] Help")))
	b.See("#letter-subject", "Help")
}
