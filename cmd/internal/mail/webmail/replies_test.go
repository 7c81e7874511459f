package webmail

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/testing/browsertest"
)

func TestOnlyANewKeyMakesALetterOld(t *testing.T) {
	c := newClub(t)
	c.deliver(plain("[g] Turn 1 (key-one)"), plain("[g] Help (key-one)"), plain("[g] Press from Italy (key-one)"))
	c.ask("/m/you/inbox/1", nil).want(t, http.StatusOK, "Reply with your orders").lacks(t, "moved on")
	c.ask("/m/you/inbox/1", url.Values{"text": {"PASS"}}).want(t, http.StatusSeeOther)

	// The way on is to the report, and not to the press that followed it.
	c.deliver(plain("[g] Turn 2 (key-two)"), plain("[g] Turn 3 (key-three)"), plain("[g] Press from Italy (key-three)"))
	c.ask("/m/you/inbox/1", nil).want(t, http.StatusOK, "moved on", "Open “Turn 3”")
}

func TestTheNoticeOfANewerLetterIsSmallAndCloses(t *testing.T) {
	c := newClub(t)
	b := browsertest.Start(t)
	b.Screen(360, 640, false)
	c.deliver(plain("[g] Turn 1"), plain("[g] Spring 1902 moves: your orders are due, and this subject is long"))
	c.open(b, 1)
	b.Wait(`document.getElementById("newer").offsetHeight < 64`)
	screenshot(b, "newer")
	b.Click("#dismiss")
	b.Wait(`document.getElementById("newer").offsetHeight === 0`)
	b.See("#send", "Send anyway")
	c.deliver(plain("[g] Turn 3"))
	b.See("#open-newer", "Turn 3")
}

func TestHelpDisturbsNeitherTheDraftNorTheLastReply(t *testing.T) {
	c := newClub(t)
	b := browsertest.Start(t)
	c.deliver(plain("[g] Turn 1 (key-one)"), plain("[g] Help (key-one)"))
	for _, text := range []string{"MOVE Glyn 99", "help move"} {
		c.open(b, 1)
		b.Type("#text", text)
		b.Click("#send")
		b.See(".posted", "")
	}
	c.open(b, 1)
	b.Click("#recall")
	hasTyped(b, "MOVE Glyn 99")
	c.open(b, 2)
	hasTyped(b)
	c.open(b, 1)
	hasTyped(b, "MOVE Glyn 99")
}

func TestAFinishedGameAsksForNoOrders(t *testing.T) {
	c := newClub(t)
	c.deliver(plain("[g] Turn 15"), plain("[g] Game over"), plain("[g] History"), plain("[h] Turn 1"), plain("[h] Press about [h] Game over"))
	for _, n := range []string{"1", "2", "3"} {
		c.ask("/m/you/inbox/"+n, nil).want(t, http.StatusOK, `id="reply"`).lacks(t, "our orders", "chooser")
	}
	c.ask("/m/you/inbox/4", nil).want(t, http.StatusOK, "Reply with your orders")
}

func TestSomeLettersAreAnsweredInAWord(t *testing.T) {
	c := newClub(t)
	c.deliver(
		plain("[zuluwar lesson 3] Probes"), plain("[zuluwar tutorial] The last lesson"), plain("[Induna] Offer 1: a challenge from Anne"),
		strings.Replace(plain("[zuluwar lesson 3] Probes"), moderator, "anne@club.test", 1),
	)
	c.ask("/m/you/inbox/1", nil).want(t, http.StatusOK, `value="HINT"`, `value="SKIP"`, `value="BACK"`, `value="REPEAT"`, "Reply with your answer")
	c.ask("/m/you/inbox/2", nil).want(t, http.StatusOK, "Play the bot")
	c.ask("/m/you/inbox/3", nil).want(t, http.StatusOK, `value="ACCEPT"`, `value="DECLINE"`)
	c.ask("/m/you/inbox/4", nil).want(t, http.StatusOK).lacks(t, "short-replies")
}

func TestAnErrorLeadsBackToItsOwnInbox(t *testing.T) {
	c := newClub(t)
	for _, path := range []string{"/m/anne/inbox/9", "/m/anne/a/b/c/d", "/?from=anne@club.test&name=two+words"} {
		if got := c.ask(path, nil); !strings.Contains(got.body, `id="back" href="/m/anne/inbox"`) {
			t.Errorf("%s gave:\n%s", path, got.body)
		}
	}
}

func TestEachWayToStartSendsOneLine(t *testing.T) {
	c := newClub(t)
	c.ask("/m/you/inbox", nil).want(t, http.StatusOK, "learn-zuluwar", "learn-diplomacy", "learn-table", "play-table", "diplomacy BOARD france-austria")
	for i, way := range []struct{ path, form, line string }{
		{"learn", "rules=table", "TUTORIAL table"},
		{"start", "rules=table", "PRACTICE table"},
		{"challenge", "friend=Anne&terms=table", "CHALLENGE anne@club.test table"},
	} {
		form, err := url.ParseQuery(way.form)
		must(t, err)
		c.ask("/m/you/"+way.path, form).want(t, http.StatusSeeOther)
		if got := c.received(moderator, uint32(i+1)); !slices.Equal(got.Lines, []string{way.line}) {
			t.Errorf("got %q, want %s", got.Lines, way.line)
		}
	}
	c.ask("/m/you/challenge", url.Values{"friend": {"you"}, "terms": {"table"}}).want(t, http.StatusBadRequest, "a mailbox of their own")
	c.ask("/m/you/challenge", url.Values{"friend": {"anne"}, "terms": {"table\nSTOP"}}).want(t, http.StatusBadRequest, "games for two")
}
