package message

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"mime"
	"net/mail"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"
)

var awkwardPieces = []string{
	"\r\nBcc: eve@club.test", "\nBcc: eve@club.test", "\rBcc: eve@club.test", "\r\n\r\n", "\n.\n", "\x00", "\x7f", "\xff\xc3", "\u2028", "\u0085",
	"=?utf-8?q?=0D=0ABcc:_eve?=", "=?", "?=", `"`, `\`, "<", ">", ",", ";", "(", ":", "@", " ", "\t", "é", "😀", "plain", "a@club.test", "--", closer,
	strings.Repeat("x", 1200), strings.Repeat("界", 400), strings.Repeat(" ", 1200), strings.Repeat("word ", 300), strings.Repeat("😀", 250),
}

// The standard library is the judge, since it has no part in writing the letter.
func TestNoTextBecomesAHeader(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	awkward := func() (text string) {
		for range random.IntN(5) {
			text += awkwardPieces[random.IntN(len(awkwardPieces))]
		}
		return text
	}
	for n := range 1000 {
		o := Outgoing{To: "anne@club.test", Subject: awkward(), Text: awkward(), HTML: awkward(), Key: key1, Thread: []string{awkward(), "id@club.test"}}
		o.Enclosures = []Enclosure{{Name: "a" + awkward(), MediaType: "text/plain", Data: []byte(awkward())}}
		o.Stamp(moderator.Address, time.Unix(0, 0))
		raw, err := o.Compose(From{Name: awkward(), Address: moderator.Address})
		if err == nil {
			err = checkComposed(raw)
		}
		if err != nil {
			t.Fatalf("letter %d: %v\n%.3000s", n, err, raw)
		}
		o.To = awkward()
		if raw, err := o.Compose(moderator); err == nil && checkComposed(raw) != nil {
			t.Fatalf("letter %d went to %q: %v", n, o.To, checkComposed(raw))
		}
	}
}

func checkComposed(raw []byte) error {
	for line := range strings.SplitSeq(string(raw), "\r\n") {
		if len(line) > 998 || strings.ContainsFunc(line, func(r rune) bool { return r > '~' || r < ' ' && r != '\t' }) {
			return fmt.Errorf("unsafe line %.100q", line)
		}
	}
	m, err := mail.ReadMessage(bytes.NewReader(raw))
	if err != nil {
		return err
	}
	const fields = "Auto-Submitted Content-Type Date From In-Reply-To Message-Id Mime-Version References Subject To X-Auto-Response-Suppress"
	if got := strings.Join(slices.Sorted(maps.Keys(m.Header)), " "); got != fields {
		return fmt.Errorf("its fields are %s", got)
	}
	for _, field := range []string{"From", "To"} {
		if list, err := m.Header.AddressList(field); err != nil || len(list) != 1 || len(m.Header[field]) != 1 {
			return fmt.Errorf("%s is %q", field, m.Header[field])
		}
	}
	subject, err := new(mime.WordDecoder).DecodeHeader(m.Header.Get("Subject"))
	if err != nil || strings.ContainsFunc(subject, unicode.IsControl) || !strings.HasSuffix(subject, "("+string(key1)+")") {
		return fmt.Errorf("the subject is %q", subject)
	}
	if m.Header.Get("Auto-Submitted") != "auto-replied" || m.Header.Get("In-Reply-To") != "<id@club.test>" {
		return fmt.Errorf("it is not marked as an answer: %v", m.Header)
	}
	if l := read(string(raw)); !l.Machine || l.From != moderator.Address || l.Lines != nil || l.Fault != nil {
		return fmt.Errorf("it reads back as %.100q from %q, with fault %w", l.Lines, l.From, l.Fault)
	}
	return nil
}

func TestALetterThatAnswersNothingIsMarkedAsGenerated(t *testing.T) {
	if raw := composed(t, Outgoing{To: "a@club.test"}); !strings.Contains(raw, "Auto-Submitted: auto-generated") || strings.Contains(raw, "In-Reply-To") {
		t.Errorf("got\n%s", raw)
	}
}

func TestThreads(t *testing.T) {
	for header, want := range map[string]string{
		"References: <a@x> junk,<b@x>\nMessage-ID: <c@x> (comment)":                "a@x b@x c@x",
		"In-Reply-To: <b@x>\nMessage-ID: <c@x>":                                    "b@x c@x",
		"References: <a@x>":                                                        "",
		"References: <a@x>" + strings.Repeat(" <b@x>", 30) + "\nMessage-ID: <c@x>": "a@x" + strings.Repeat(" b@x", maxThread-2) + " c@x",
	} {
		if got := strings.Join(read(header+"\n\n").Thread, " "); got != want {
			t.Errorf("%q: got %q", header, got)
		}
	}
}
