package webmail

import (
	"mime"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/induna/induna/cmd/internal/testing/browsertest"
	"github.com/induna/induna/mailer"
)

const (
	frame  = `document.getElementById("letter-html")`
	framed = frame + ".contentDocument"
	typed  = `document.getElementById("text").value`
)

func TestANewcomerPlaysInABrowser(t *testing.T) {
	c := newClub(t)
	b := browsertest.Start(t)
	b.Go(c.Link)
	b.See("#address", you)
	if at := b.Eval("location.href + document.cookie"); at != c.URL+"/m/you/inbox" {
		t.Errorf("the address bar and cookies show %s", at)
	}

	b.Click("#bot summary")
	b.Click("#play-zuluwar-british")
	const command = "PRACTICE zuluwar british"
	if got := c.received(moderator, 1); got.From != you || got.Machine || got.Subject != command || !slices.Equal(got.Lines, []string{command}) {
		t.Errorf("the moderator got %+v", got)
	}
	b.See("#waiting", "")
	c.deliver(c.inReplyTo(1, report(t, "[practice-1] Turn 1: your move", "In plain words.", reportHTML)))
	b.See("#letter-subject", "Turn 1: your move")
	b.Wait(framed + ".images[0].naturalWidth === 600")
	const fits = frame + ".clientHeight > 400 && Math.abs(" + frame + ".clientHeight - " + framed + ".documentElement.offsetHeight) < 2"
	b.Wait(fits)
	b.Screen(390, 800, true)
	b.Wait(fits + " && document.documentElement.scrollWidth <= 390")
	b.Wait("getComputedStyle(" + framed + `.querySelector("h1")).color === "rgb(251, 252, 253)"`)
	b.Wait(`document.getElementById("send").getBoundingClientRect().bottom <= innerHeight`)
	b.Screen(1280, 800, false)

	// Neither new mail nor leaving the page loses what was typed.
	b.Type("#text", "MOVE Glyn 23\rPASS")
	c.deliver(plain("[other] Hello"))
	b.See(".row.unread", "Hello")
	b.See("#arrival", "Hello")
	b.Wait(typed + ` === "MOVE Glyn 23\nPASS" && document.activeElement.id === "text"`)
	b.Click("#as-text")
	b.See("#letter-text", "In plain words.")
	b.Click("#send")
	if got := c.received(moderator, 2); !slices.Equal(got.Lines, []string{"MOVE Glyn 23", "PASS"}) || len(got.Answered) == 0 {
		t.Errorf("the moderator got %+v", got)
	}

	// The receipt opens, and orders begun there follow their writer to the report.
	c.deliver(c.inReplyTo(2, plain("[practice-1] Received")))
	b.See("#letter-subject", "Received")
	b.Wait(typed + ` === ""`)
	b.Click("#recall")
	b.Wait(typed + `.endsWith("PASS")`)
	b.Type("#text", "REDOUBT Wood")
	c.deliver(plain("[practice-1] Turn 2: your move"))
	b.See("#send", "Send anyway")
	b.Click("#open-newer")
	b.See("#letter-subject", "Turn 2")
	b.Wait(typed + ` === "REDOUBT Wood"`)
	b.See("#carried", "You typed this under “Received”")
	screenshot(b, "carried")

	must(t, c.office.Close())
	b.Click("#send")
	b.See("#error", "The post office failed")
	must(t, c.Close())
	b.Click("#send")
	b.See("#error", "did not answer")
	b.Wait(typed + ` === "REDOUBT Wood"`)
}

func TestTwoTabsWriteToEachOther(t *testing.T) {
	c := newClub(t)
	b := browsertest.Start(t)
	b.Go(c.URL)
	b.Type("#password", "wrong\r")
	b.See("#error", "not this post office's password")
	b.Type("#password", c.office.Password)
	b.Click("#login")
	b.See("#address", you)

	anne := b.NewTab()
	anne.Go(c.URL)
	anne.Click("#switch summary")
	anne.Type("#switch-name", "anne\r")
	anne.See("#address", "anne@club.test")
	anne.Click("#write")
	anne.Type("#to", "you@elsewhere.test")
	anne.Type("#subject", "A game?")
	anne.Type("#text", "Shall we play?")
	anne.Click("#send")
	anne.See("#error", "not at this post office")
	anne.Type("#to", "you")
	anne.Click("#send")
	anne.See(".posted", "gone to "+you)

	b.Click(".row.unread")
	b.See("#letter-text", "Shall we play?")
	b.Type("#text", "Gladly.")
	b.Click("#send")
	anne.See(".row.unread", "Re: A game?")
	anne.Click("#sent")
	anne.See(".row", "To "+you)
}

func TestMarkupInALetterDoesNothing(t *testing.T) {
	var connections atomic.Int32
	outside := httptest.NewUnstartedServer(http.NotFoundHandler())
	outside.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
	outside.Start()
	defer outside.Close()

	const markup = `"><b id=planted>x</b><img src=x onerror="top.ran=1"><script>top.ran=1</script>`
	html := strings.ReplaceAll(`<a id=link href="OUT" target=_top style="display:block;height:3000px">go</a>`+markup+`
		<base href="OUT"><meta http-equiv=refresh content="0;url=OUT"><link rel=preconnect href="OUT"><link rel=stylesheet href="OUT">
		<style>@import "OUT/a"; body { background: url(OUT/b) } @font-face { font-family: f; src: url(OUT/c) } * { font-family: f }</style>
		<img src="OUT/d" srcset="OUT/e 2x"><iframe src="OUT"></iframe><object data="OUT"></object><video src="OUT" poster="OUT"></video>
		<svg onload="top.ran=1"><image href="OUT/f"/></svg><img src="/m/you/inbox/1">
		<form method=post action="/m/you/start"><input name=rules value=zuluwar><input name=role value=zulu><button>go</button></form>`,
		"OUT", outside.URL)
	letter := report(t, markup, markup, html)
	letter = strings.Replace(letter, "Induna", mime.BEncoding.Encode("utf-8", "é"+markup), 1)
	letter = strings.Replace(letter, "rules.txt", `"<b id=planted>.txt"`, 1)

	c := newClub(t)
	b := browsertest.Start(t)
	harmless := func() {
		t.Helper()
		if got := b.Eval(`[window.ran, document.getElementById("planted")]`); got != "," {
			t.Errorf("the letter's markup took effect: %s", got)
		}
	}
	b.Go(c.Link)
	c.deliver(plain("Left unread"), letter)
	b.See(".row .topic", markup)
	b.See(".row .who", markup)
	harmless()
	b.Click(".row")
	b.See("#letter-subject", markup)
	b.See("#files", "<b id=planted>.txt")
	b.Wait(framed + `.getElementById("planted")`)
	b.Eval(framed + `.getElementById("link").click()`)
	b.Eval(framed + `.querySelector("button").click()`)
	harmless()
	b.Click("#as-text")
	b.See("#letter-text", markup)
	harmless()

	// Opened outside its frame, the letter is still in a sandbox.
	b.Go(c.URL + "/m/you/inbox/2/html")
	b.Click("button")
	if b.Eval("window.ran") != "undefined" || connections.Load() != 0 ||
		c.count(moderator, mailer.Filter{}) != 0 || c.count(you, mailer.Filter{Unread: true}) != 1 {
		t.Errorf("the letter ran a script, sent or opened a letter, or reached outside (%d connection events)", connections.Load())
	}
}
