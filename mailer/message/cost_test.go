package message

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/induna/induna/mailer/internal/prose"
)

// spareBytes is the room that package quote has for an unmarked quotation.
const spareBytes = 1 << 20

// costlyLetters are at each limit, one past it, and of every shape that was feared to be slow.
func costlyLetters() map[string]func() string {
	const (
		page   = "Content-Type: text/html\n\n"
		daemon = "From: MAILER-DAEMON@club.test\nSubject: Undeliverable\n"
	)
	size := int(DefaultLimits().LetterBytes)
	fill := func(head, piece string, n int) string { return head + strings.Repeat(piece, (n-len(head))/len(piece)) }
	nested := func(depth int) string {
		raw := fill("\nPASS\n", "--"+strings.Repeat("b", 21)+"x\n", size-4000)
		for i := range depth {
			raw = fmt.Sprintf("Content-Type: multipart/mixed; boundary=%s\n\n--%[1]s\n%s\n--%[1]s--\n", strings.Repeat("b", i+1), raw)
		}
		return raw
	}
	parts := func(n int, head, piece string) string {
		return multipartOf("mixed", slices.Repeat([]string{fill(head, piece, size/n-20)}, n)...)
	}
	letters := map[string]func() string{
		"depth at":       func() string { return nested(20) },
		"depth past":     func() string { return nested(21) },
		"parts at":       func() string { return parts(200, "\n", "> old\n") },
		"parts past":     func() string { return parts(201, "\n", "> old\n") },
		"part headers":   func() string { return parts(200, "", "a:b\n") },
		"files":          func() string { return parts(200, "Content-Type: text/plain; name=a.txt\n\n", "> old\n") },
		"pages":          func() string { return parts(200, page, "<b></b>") },
		"enclosures":     func() string { return daemon + parts(199, "Content-Type: message/rfc822\n\n", "a: =?x?q?y?=\n") },
		"enclosed depth": func() string { return fill(daemon, "Content-Type: message/rfc822\n\n", size) },
		"lines at":       func() string { return "\n" + strings.Repeat("MOVE Glyn 23\n", 1000) },
		"lines past":     func() string { return "\n" + strings.Repeat("MOVE Glyn 23\n", 1001) },
		"text at":        func() string { return fill("\n", "x", 64<<10+1) },
		"text past":      func() string { return fill("\n", "x", 64<<10+2) },
		"near headers": func() string {
			var block string
			for _, label := range "abcdefghijklmnopqrstuvwxyz" {
				block += "A" + string(label) + ": " + strings.Repeat("1", 50) + "@b\n"
			}
			return fill("\n", block, spareBytes)
		},
		"size past": func() string { return fill("\n", "x", size+1) },
	}
	for name, c := range map[string]struct {
		head, piece string
		size        int
	}{
		"picture":          {"Content-Type: image/png\nContent-Transfer-Encoding: base64\n\n", "AAAA", size},
		"base64":           {"Content-Transfer-Encoding: base64\n\n", "Cg==\n", size},
		"quoted-printable": {"Content-Transfer-Encoding: quoted-printable\n\n", "=\n=x", size},
		"empty lines":      {"\n", "\n", size},
		"quoted lines":     {"\n", ">\n", size},
		"quoted keys":      {"\n>", string(key1), size},
		"alternating":      {"\n", ">\n\n", size},
		"flowed":           {"Content-Type: text/plain; format=flowed\n\n", "\xe9 \r\n", size},
		"header":           {"", "a:\n", size},
		"subject":          {"Subject: ", "=?a?q?", 200 << 10},
		"recipients":       {"To: ", "a@b,", 200 << 10},
		"inline picture":   {page + `<img src="data:image/png;base64,`, "AAAA", size},
		"tags":             {page, "<b>", maxHTMLBytes},
		"misnested":        {page, "<i><div></i>", maxHTMLBytes},
		"wrappers":         {page, "<div class=gmail_quote>x", maxHTMLBytes},
		"attributes":       {page + "<a ", "a ", maxHTMLBytes},
		"bounce":           {daemon + "\n", "20260310.0 550 =?\n", size},
		"labels":           {"\n", "Date: 10/03/2026\nTo: a@b\nCc: 9:00\n", spareBytes},
		"dates":            {"\n", "On 10 March 2026 at 09:00, someone <a@b.test> said this\n", spareBytes},
		"attributions":     {"\n", "a@b wrote:\n> x\n", 120 << 10},
		"openers":          {"\n", opener + "\n", 250 << 10},
		"closers":          {"\n", "Reply key: " + closer + "\n", 600 << 10},
		"half markers":     {"\n", "~~ Induna ~~ Induna\n", 400 << 10},
		"rules":            {"\n", "---\n", 80 << 10},
		"notices":          {"\n", "Mail a@b.\n", 120 << 10},
		"insets":           {"\n", "  From: a <moderator@club.test>\n  x\n", 350 << 10},
		"line separators":  {"\n", "x\u2028", spareBytes},
	} {
		letters[name] = func() string { return fill(c.head, c.piece, c.size) }
	}
	return letters
}

// Each should take under 2 s, and B/op, which bounds the memory used, should be under 200 MB.
func BenchmarkCostlyLetters(b *testing.B) {
	letters := costlyLetters()
	for _, name := range slices.Sorted(maps.Keys(letters)) {
		b.Run(name, func(b *testing.B) {
			a := Arrival{Raw: []byte(letters[name]())}
			b.ReportAllocs()
			for b.Loop() {
				Read(a, DefaultLimits())
			}
		})
	}
}

func addSeeds(f *testing.F) {
	files, _ := filepath.Glob("testdata/orders/*.eml")
	for _, file := range files {
		f.Add([]byte(readFile(f, file)))
	}
	for _, c := range shapesOfLetter() {
		f.Add([]byte(prose.UpTo(c.raw, 1000)))
	}
	f.Add([]byte("From: MAILER-DAEMON\n" + multipartOf("report", "\n550 no", "Content-Type: message/delivery-status\n\nAction: failed",
		"Content-Type: message/rfc822\n\nSubject: [g] "+string(key1))))
}

var smallLimits = Limits{LetterBytes: 1 << 16, Depth: 3, Parts: 8, TextBytes: 500, TextLines: 12}

func FuzzRead(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, raw []byte) {
		l := Read(Arrival{Raw: raw}, smallLimits)
		if l.Fault != nil && l.Lines != nil || !smallLimits.text().Allow(l.Lines) || l.From != "" && !plainAddress(l.From) {
			t.Errorf("got %+v", l)
		}
		for _, line := range append(l.Lines, l.Subject) {
			if !utf8.ValidString(line) || strings.ContainsAny(line, "\r\n\x00") || !strings.HasSuffix(line, strings.TrimSpace(line)) || line != "" && strings.TrimSpace(line) == "" {
				t.Errorf("unclean line %q", line)
			}
		}
		if b := l.Bounce; b != nil && (!l.Machine || b.Reason != StripKeys(b.Reason) || strings.Contains(b.Reason, "\n")) {
			t.Errorf("got %+v", b)
		}
		if text := string(raw); (findKeys(text) == nil) != (StripKeys(text) == text) && !strings.ContainsAny(text, "\u212a\u017f") {
			t.Errorf("findKeys and StripKeys disagree")
		}
	})
}

func FuzzUnpack(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, raw []byte) {
		c := Unpack(Arrival{Raw: raw}, smallLimits)
		if !utf8.ValidString(c.Text) || !utf8.ValidString(c.HTML) || len(c.Enclosures) > smallLimits.Parts+1 {
			t.Errorf("got %+v", c)
		}
	})
}
