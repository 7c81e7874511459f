package message

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	replyHeader = "From: Anne Example <anne@club.test>\nTo: Ulundi Moderator <moderator@club.test>\nSubject: Re: [ulundi] Turn 3: your move\n"
	opener      = "~~ Induna ~~"
	closer      = "~~ End of letter ~~"
)

func read(raw string) Letter { return Read(Arrival{Raw: []byte(raw)}, DefaultLimits()) }

func typedLines(l Letter) string {
	return strings.Join(slices.DeleteFunc(l.Lines, func(line string) bool { return line == "" }), "\n")
}

func readFile(t testing.TB, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// publicData lists files of the public test data, which is kept outside the project.
func publicData(t *testing.T, pattern string) []string {
	t.Helper()
	files, _ := filepath.Glob("../../../shared/mail/" + pattern)
	if len(files) == 0 && os.Getenv("CI") == "" {
		t.Skip("skipped: the public mail samples are not in ../shared")
	} else if len(files) == 0 {
		t.Fatal("the public mail samples are not in ../shared")
	}
	return files
}

func TestHabitsOfMailPrograms(t *testing.T) {
	files, _ := filepath.Glob("testdata/orders/*.eml")
	if len(files) < 40 {
		t.Fatalf("found %d samples", len(files))
	}
	for _, file := range files {
		l := read(readFile(t, file))
		want := strings.TrimSpace(readFile(t, strings.TrimSuffix(file, "eml")+"want"))
		if got := typedLines(l); got != want || l.Machine || l.From != "anne@club.test" || !strings.Contains(l.Subject, "[ulundi]") {
			t.Errorf("%s: %+v\n got %q\nwant %q", file, l, got, want)
		}
	}
}

func TestRealReplies(t *testing.T) {
	for _, file := range publicData(t, "replies/*.eml") {
		got := strings.Fields(typedLines(read(readFile(t, file))))
		if want := strings.Fields(readFile(t, strings.TrimSuffix(file, "eml")+"want")); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", file, got, want)
		}
	}
}

func TestRealMachineMail(t *testing.T) {
	for _, file := range append(publicData(t, "machine/*.eml"), publicData(t, "machine/not-bounce/*.eml")...) {
		if got := read(readFile(t, file)).Machine; got == strings.Contains(file, "not-bounce") {
			t.Errorf("%s: machine is %v", file, got)
		}
	}
}

func TestMachineHeaders(t *testing.T) {
	for header, want := range map[string]bool{
		"From: a@club.test\nAuto-Submitted: auto-replied":      true,
		"From: a@club.test\nAuto-Submitted: No (a person did)": false,
		"From: a@club.test\nReturn-Path: <>":                   true,
		"From: a@club.test\nPrecedence: bulk":                  true,
		"From: MAILER-DAEMON":                                  true,
		"From: Postmaster General <anne@club.test>":            false,
	} {
		if got := read(header + "\n\nPASS").Machine; got != want {
			t.Errorf("%q: got %v", header, got)
		}
	}
}

func TestDMARC(t *testing.T) {
	for results, want := range map[string]bool{
		"mx.example.org; dkim=pass; dmarc=fail (p=REJECT) header.from=club.test": true,
		"spf=fail (sender IP is 192.0.2.1); dkim=none;dmarc=fail action=oreject": true,
		"mx.example.org; dmarc=pass(p=REJECT)":                                   false,
		"mx.example.org; spf=pass (was; dmarc=fail); dmarc=pass":                 false,
		"mx.example.org; dmarc=pass|relay.example.net; dmarc=fail":               false,
		"mx.example.org; dmarc=fail|mx.example.org; dmarc=pass":                  true,
		"mx.example.org; arc=none|mx.example.org; dmarc=fail":                    true,
	} {
		header := "Authentication-Results: " + strings.ReplaceAll(results, "|", "\nAuthentication-Results: ")
		if got := read(header + "\n\nPASS").Forged; got != want {
			t.Errorf("%q: got %v", results, got)
		}
	}
}

func TestSender(t *testing.T) {
	for header, want := range map[string]string{
		"From: Anne <anne@club.test>":                     "anne@club.test",
		"From: \"bob@club.test\" <anne@club.test>":        "anne@club.test",
		"From: Anne [work] <anne@club.test>":              "anne@club.test",
		"From: anne@club.test, bob@club.test":             "",
		"From: anne@club.test\nFrom: bob@club.test":       "",
		"From: \"anne\\\"> x\"@club.test":                 "",
		"Reply-To: anne@club.test\nSender: bob@club.test": "",
	} {
		if got := read(header + "\n\nPASS").From; got != want {
			t.Errorf("%q: got %q, want %q", header, got, want)
		}
	}
}

var (
	key1, key2 = NewKey([10]byte{1}), NewKey([10]byte{2})
	moderator  = From{Name: "Induna", Address: "moderator@club.test"}
)

func composed(t *testing.T, o Outgoing) string {
	t.Helper()
	o.Stamp(moderator.Address, time.Unix(0, 0))
	raw, err := o.Compose(moderator)
	if err != nil {
		t.Fatal(err)
	}
	return string(raw)
}

func TestKeysAreFoundWhereverTheySurvive(t *testing.T) {
	l := read(fmt.Sprintf("In-Reply-To: <%s.1@club.test>\nSubject: Re: (%s)\nReferences: <%s.2@club.test>\n\n> %s",
		key1, strings.ToUpper(string(key2)), key2, key1))
	if !slices.Equal(l.Answered, []Key{key1, key2}) || !slices.Equal(l.Mentioned, []Key{key1, key2}) {
		t.Errorf("got %v and %v", l.Answered, l.Mentioned)
	}
	if got := StripKeys("use " + strings.ToUpper(string(key1)) + "!"); got != "use [key removed]!" {
		t.Errorf("got %q", got)
	}
}

func TestComposedLetter(t *testing.T) {
	raw := composed(t, Outgoing{
		To: "anne@club.test", Subject: "[g] Café\r\nBcc: eve@club.test", Text: "Café\n.\n" + strings.Repeat("x", 2000), Key: key1,
		Thread: []string{"old@club.test", "bad>\r\nBcc: eve@club.test", "theirs@club.test"},
	})
	for line := range strings.SplitSeq(raw, "\r\n") {
		if len(line) > 998 || strings.HasPrefix(line, "Bcc") || strings.ContainsFunc(line, func(r rune) bool { return r > '~' || r == '\n' }) {
			t.Errorf("unsafe line %q", line)
		}
	}
	for _, want := range []string{
		"Message-Id: <" + string(key1), "Reply key: " + string(key1), "Auto-Submitted: auto-replied",
		"In-Reply-To: <theirs@club.test>", "References: <old@club.test> <theirs@club.test>",
	} {
		if !strings.Contains(raw, want) {
			t.Errorf("no %q in\n%s", want, raw)
		}
	}
	if l := read(raw); !l.Machine || !slices.Contains(findKeys(l.Subject), key1) || len(l.Lines) != 0 {
		t.Errorf("our own letter reads as %+v", l)
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) (raw string) {
		raw = "\nPASS\n"
		for i := range depth {
			raw = fmt.Sprintf("Content-Type: multipart/mixed; boundary=b%dx\n\n--b%[1]dx\n%s\n--b%[1]dx--\n", i, raw)
		}
		return raw
	}
	parts := func(n int) string {
		return "Content-Type: multipart/mixed; boundary=b\n\n" + strings.Repeat("--b\n\nhi\n", n) + "--b--\n"
	}
	for name, c := range map[string]struct {
		at, past string
		want     error
	}{
		"depth": {nested(20), nested(21), ErrTooDeep},
		"parts": {parts(200), parts(201), ErrTooDeep},
		"lines": {"\n" + strings.Repeat("hi\n\n", 1000), "\n" + strings.Repeat("hi\n", 1001), ErrTooLong},
		"bytes": {"\n" + strings.Repeat("x", 64<<10), "\n" + strings.Repeat("x", 64<<10+1), ErrTooLong},
		"cut":   {parts(2), strings.TrimSuffix(parts(2), "--b--\n"), ErrGarbled},
	} {
		at := read(c.at)
		past := read(c.past)
		if at.Fault != nil || !errors.Is(past.Fault, c.want) || past.Lines != nil {
			t.Errorf("%s: got %v at the limit and %v past it", name, at.Fault, past.Fault)
		}
	}
	if l := Read(Arrival{Raw: []byte("From: a@club.test\n\n"), Size: 25<<20 + 1}, DefaultLimits()); !errors.Is(l.Fault, ErrTooLarge) || l.From == "" {
		t.Errorf("got %+v", l)
	}
}
