package webmail

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/mailer/postoffice"
)

const (
	moderator = "moderator@club.test"
	you       = "you@club.test"
)

// club is a post office and its page. The test plays the moderator.
type club struct {
	*Server
	t      *testing.T
	office *postoffice.Office
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newClub lets a test change the page's options.
func newClub(t *testing.T, changes ...func(*Options)) *club {
	t.Helper()
	log := slog.New(slog.DiscardHandler)
	office, err := postoffice.Open(postoffice.Options{File: filepath.Join(t.TempDir(), "mail"), Log: log})
	must(t, err)
	t.Cleanup(func() { _ = office.Close() })
	options := Options{Office: office.Details, Moderator: moderator, Games: games.All(), Courses: games.Kits().Taught(), Log: log}
	for _, change := range changes {
		change(&options)
	}
	s, err := Open(options)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return &club{s, t, office}
}

// deliver sends letters to the first mailbox.
func (c *club) deliver(letters ...string) {
	c.t.Helper()
	sender, err := c.office.Account(moderator).Connect(c.t.Context())
	must(c.t, err)
	defer sender.Close()
	for _, raw := range letters {
		must(c.t, sender.Submit(you, []byte(raw)))
	}
}

func (c *club) browse(address string) *mailer.Client {
	c.t.Helper()
	client, err := c.office.Account(address).Browse(c.t.Context())
	must(c.t, err)
	c.t.Cleanup(client.Close)
	return client
}

// received waits for a mailbox's nth letter, and reads it as the moderator would.
func (c *club) received(address string, n uint32) message.Letter {
	c.t.Helper()
	client := c.browse(address)
	_, err := client.Await(c.t.Context(), mailer.Filter{After: n - 1}, time.Minute)
	must(c.t, err)
	arrival, err := client.Fetch(mailbox.Incoming, n)
	must(c.t, err)
	return message.Read(arrival, message.DefaultLimits())
}

func (c *club) count(address string, filter mailer.Filter) int {
	c.t.Helper()
	ids, err := c.browse(address).Search(mailbox.Incoming, filter)
	must(c.t, err)
	return len(ids)
}

type answer struct {
	status int
	header http.Header
	body   string
}

// ask posts a form, or gets a page if there is none. It is logged in unless a
// header says otherwise, and follows no redirect.
func (c *club) ask(path string, form url.Values, headers ...string) answer {
	c.t.Helper()
	method := http.MethodGet
	if form != nil {
		method = http.MethodPost
	}
	return c.request(method, path, strings.NewReader(form.Encode()), headers...)
}

func (c *club) request(method, path string, sent io.Reader, headers ...string) answer {
	c.t.Helper()
	r, err := http.NewRequestWithContext(c.t.Context(), method, c.URL+path, sent)
	must(c.t, err)
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	r.Header.Set("Cookie", c.credentials.cookie+"="+c.credentials.session)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		r.Header.Set(name, value)
	}
	r.Host = r.Header.Get("Host")
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(r)
	must(c.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(c.t, err)
	return answer{response.StatusCode, response.Header, string(body)}
}

func (a answer) want(t *testing.T, status int, texts ...string) answer {
	t.Helper()
	if a.status != status {
		t.Fatalf("status %d, want %d:\n%s", a.status, status, a.body)
	}
	for _, text := range texts {
		if !strings.Contains(a.body, text) {
			t.Errorf("no %q in:\n%s", text, a.body)
		}
	}
	return a
}

func (a answer) lacks(t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(a.body, text) {
			t.Errorf("%q in:\n%s", text, a.body)
		}
	}
}

var lastKey atomic.Int64

// header is stamped as the moderator would: with a tag, unless the letter is about the club or a lesson.
// Each letter to a seat has a new key, unless its subject gives one.
func header(subject string) string {
	letter := message.Outgoing{Key: "key-0123456789abcdfg"}
	if strings.HasPrefix(subject, "[Induna]") || strings.HasPrefix(subject, "[zuluwar ") {
		letter.Stamp(moderator, time.Now())
	} else {
		letter.Stamp(moderator, time.Now(), "s1x0")
	}
	if strings.HasPrefix(subject, "[") && !strings.Contains(subject, "(key-") {
		subject += fmt.Sprintf(" (key-%016d)", lastKey.Add(1))
	}
	return "From: Induna <" + moderator + ">\nTo: " + you + "\nMessage-ID: <" + letter.MessageID + ">\nSubject: " + subject + "\n"
}

// inReplyTo makes a letter the answer to the moderator's nth.
func (c *club) inReplyTo(n uint32, letter string) string {
	c.t.Helper()
	return "In-Reply-To: <" + c.received(moderator, n).MessageID() + ">\n" + letter
}

func plain(subject string) string { return header(subject) + "\nSome text.\n" }

// report is a letter in both forms, with a picture 600 pixels wide and a file.
func report(t *testing.T, subject, text, html string) string {
	t.Helper()
	var picture bytes.Buffer
	must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 600, 900))))
	return header(subject) + fmt.Sprintf(`Content-Type: multipart/mixed; boundary=m

--m
Content-Type: multipart/alternative; boundary=a

--a
Content-Type: text/plain; charset=utf-8

%s
--a
Content-Type: multipart/related; boundary=r

--r
Content-Type: text/html; charset=utf-8

%s
--r
Content-Type: image/png
Content-ID: <map@club.test>
Content-Disposition: inline; filename=map.png
Content-Transfer-Encoding: base64

%s
--r--
--a--
--m
Content-Type: text/plain
Content-Disposition: attachment; filename=rules.txt

The rules.
--m--
`, text, html, base64.StdEncoding.EncodeToString(picture.Bytes()))

}

const reportHTML = `<style>h1 { color: rgb(1, 2, 3) } @media (prefers-color-scheme: dark) { h1 { color: rgb(251, 252, 253) } }</style>
<h1>Your move</h1><img src="cid:map@club.test" alt="The map"><p>The end.</p>`
