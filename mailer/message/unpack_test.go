package message

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestUnpack(t *testing.T) {
	const mixed = "Content-Type: multipart/mixed; boundary=b\n\n--b\n\nFirst\n--b\n"
	for name, c := range map[string]struct {
		raw  string
		want Contents
	}{
		"no type":   {"Subject: x\r\n\r\nOne\r\nTwo", Contents{Text: "One\nTwo"}},
		"charset":   {"Content-Type: text/plain; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n\nCaf=E9", Contents{Text: "Café"}},
		"flowed":    {"Content-Type: text/plain; format=flowed\n\nOne \nline", Contents{Text: "One line"}},
		"only HTML": {"Content-Type: text/html\n\n<b>Bold</b>", Contents{Text: "Bold", HTML: "<b>Bold</b>"}},
		"picture": {
			mixed + "Content-Type: image/png; name=m.png\nContent-ID: <m@x>\nContent-Transfer-Encoding: base64\n\nUE5H\n--b--\n",
			Contents{Text: "First", Enclosures: []Enclosure{{Name: "m.png", MediaType: "image/png", ContentID: "m@x", Data: []byte("PNG")}}},
		},
		"second text": {mixed + "\nMore\n--b--\n", Contents{Text: "First", Enclosures: []Enclosure{{MediaType: "text/plain", Data: []byte("More")}}}},
		"cut short":   {mixed + "Content-Type: text/html\n\n<b>Bo", Contents{Text: "First", HTML: "<b>Bo", Fault: ErrGarbled}},
		"too deep":    {mixed + "Content-Type: multipart/mixed; boundary=c\n\n--c\n\nx\n--c--\n--b--\n", Contents{Text: "First", Fault: ErrTooDeep}},
		"too large":   {"\n" + strings.Repeat("x", 1000), Contents{Fault: ErrTooLarge}},
	} {
		got := Unpack(Arrival{Raw: []byte(c.raw)}, Limits{LetterBytes: 1000, Depth: 1, Parts: 5})
		got.Text = strings.TrimSpace(got.Text)
		if diff := cmp.Diff(c.want, got, cmp.Comparer(errors.Is)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestAReplyQuotesWhatTheReaderWasShown(t *testing.T) {
	for kind, body := range map[string]string{
		"text/plain":                "Hold the drift.",
		"text/plain; format=flowed": "Hold the \r\ndrift.",
		"text/html":                 "<p>Hold the <b>drift</b>.</p>",
	} {
		raw, err := Reply([]byte("From: a@example.org\r\nContent-Type: "+kind+"\r\n\r\n"+body), "b@example.org", "PASS", time.Unix(0, 0))
		if got := Unpack(Arrival{Raw: raw}, DefaultLimits()).Text; err != nil || !strings.Contains(got, "\n> Hold the drift.") {
			t.Errorf("%s: the reply is %q, %v", kind, got, err)
		}
	}
}
