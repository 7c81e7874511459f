package webmail

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/induna/induna/mailer"
)

const stranger = "Cookie: "

var start = url.Values{"rules": {"zuluwar"}, "role": {"zulu"}}

func TestNothingIsShownOrSentWithoutLoggingIn(t *testing.T) {
	c := newClub(t)
	c.deliver(report(t, "Secret", "Secret", "Secret"))
	for _, cookie := range []string{stranger, stranger + c.credentials.cookie + "=", stranger + c.credentials.cookie + "=" + c.credentials.token} {
		for _, path := range []string{"inbox", "sent", "inbox/1", "inbox/1/html", "inbox/1/part/1", "news", "start", "write", "posted"} {
			c.ask("/m/you/"+path, nil, cookie).want(t, http.StatusUnauthorized, `id="password"`).lacks(t, "Secret", c.office.Password)
		}
		c.ask("/m/you/start", start, cookie).want(t, http.StatusUnauthorized)
		c.ask("/m/you/inbox/1", url.Values{"text": {"PASS"}}, cookie).want(t, http.StatusUnauthorized, ">PASS</textarea>")
	}
	if c.count(moderator, mailer.Filter{}) != 0 || c.count(you, mailer.Filter{Unread: true}) != 1 {
		t.Error("a stranger changed a mailbox")
	}
}

func TestLoggingIn(t *testing.T) {
	c := newClub(t)
	password := func(text, next string) answer {
		return c.ask("/login", url.Values{"password": {text}, "next": {next}}, stranger)
	}
	for _, good := range []struct {
		answer
		next string
	}{
		{c.ask(strings.TrimPrefix(c.Link, c.URL), nil, stranger), "/"},
		{password(c.office.Password+" ", "/m/anne/inbox/3"), "/m/anne/inbox/3"},
		{password(c.office.Password, "//elsewhere.test/"), "/"},
		{password(c.office.Password, `/m/../\elsewhere.test`), "/"},
	} {
		cookie, err := http.ParseSetCookie(good.want(t, http.StatusSeeOther).header.Get("Set-Cookie"))
		must(t, err)
		if !cookie.HttpOnly || cookie.Path != "/m/" || cookie.SameSite != http.SameSiteLaxMode || good.header.Get("Location") != good.next {
			t.Errorf("got %v, want a guarded cookie and %s", good.header, good.next)
		}
		c.ask("/m/you/inbox", nil, stranger+cookie.Name+"="+cookie.Value).want(t, http.StatusOK)
	}
	for _, bad := range []answer{
		password("", ""), password(c.credentials.token, ""), c.ask("/login", nil, stranger),
		c.ask("/login?token="+c.office.Password, nil, stranger).want(t, http.StatusUnauthorized, "out of date"),
	} {
		if bad.want(t, http.StatusUnauthorized).header.Get("Set-Cookie") != "" {
			t.Error("a failed login set a cookie")
		}
	}
}

func TestASecondClubHasItsOwnPortAndCookie(t *testing.T) {
	first := newClub(t)
	port, err := strconv.Atoi(strings.TrimPrefix(first.URL, "http://127.0.0.1:"))
	must(t, err)
	second := newClub(t, func(o *Options) { o.Port = port })
	if second.URL == first.URL || second.credentials.cookie == first.credentials.cookie {
		t.Errorf("both are at %s with the cookie %s", first.URL, first.credentials.cookie)
	}
	second.ask("/m/you/inbox", nil, stranger+second.credentials.cookie+"="+first.credentials.session).want(t, http.StatusUnauthorized)
}

func TestOtherSitesAreKeptOut(t *testing.T) {
	c := newClub(t)
	for _, host := range []string{"rebound.test", "127.0.0.1.rebound.test:8025", "localhost:80;x"} {
		c.ask("/m/you/inbox", nil, "Host: "+host).want(t, http.StatusMisdirectedRequest)
	}
	c.ask("/m/you/inbox", nil, "Host: localhost:9000").want(t, http.StatusOK)
	for _, from := range []string{"Sec-Fetch-Site: cross-site", "Sec-Fetch-Site: same-site", "Origin: http://127.0.0.1:1", "Origin: null"} {
		c.ask("/m/you/start", start, from, "Sec-Fetch-Dest: document").want(t, http.StatusForbidden)
		c.ask("/login", url.Values{"password": {c.office.Password}}, from).want(t, http.StatusForbidden)
	}
	c.ask("/m/you/inbox", nil, "Sec-Fetch-Site: same-site", "Sec-Fetch-Dest: image").want(t, http.StatusForbidden)
	page := c.ask("/m/you/inbox", nil, "Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: document").want(t, http.StatusOK)
	if policy := page.header.Get("Content-Security-Policy"); !strings.Contains(policy, "frame-ancestors 'none'") {
		t.Errorf("the page can be framed: %s", policy)
	}
	if c.count(moderator, mailer.Filter{}) != 0 {
		t.Error("another site sent a letter")
	}
}

func TestAnOversizedFormIsRefused(t *testing.T) {
	c := newClub(t)
	c.ask("/m/you/write", url.Values{"to": {"anne"}, "text": {strings.Repeat("x", maxFormBytes)}}).
		want(t, http.StatusRequestEntityTooLarge, "1 MB")
}

func TestALetterIsServedDisarmed(t *testing.T) {
	c := newClub(t)
	c.deliver(
		report(t, "x", "x", `<link rel=preconnect href="//a.test"><meta http-equiv=refresh content=0><noscript><link href=x></noscript>
			<script>x()</script><iframe src=x></iframe><a href="//a.test">go</a><img src="cid:map%40club.test">`),
		header("x")+"Content-Type: image/svg+xml\n\n<svg/>",
		header("x")+"Content-Type: text/html\n\n"+strings.Repeat("<div>", 1000),
	)
	frame := c.ask("/m/you/inbox/1/html", nil).want(t, http.StatusOK, `<img src="/m/you/inbox/1/part/1"`, `<a title="//a.test">`)
	frame.lacks(t, "<link", "<meta", "<script", "<iframe", "href")
	if policy := frame.header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "sandbox allow-same-origin; default-src 'none';") {
		t.Errorf("the letter's policy is %s", policy)
	}
	if h := c.ask("/m/you/inbox/2/part/1", nil).want(t, http.StatusOK).header; h.Get("Content-Type") != "application/octet-stream" ||
		!strings.HasPrefix(h.Get("Content-Disposition"), "attachment") {
		t.Errorf("a picture that can hold a script is served with %v", h)
	}
	c.ask("/m/you/inbox/3/html", nil).want(t, http.StatusOK, "Choose Plain text")
}
