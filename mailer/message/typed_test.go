package message

import (
	"errors"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/induna/induna/mailer/quote"
)

const (
	replyHeader = "From: Anne Example <anne@club.test>\nTo: Ulundi Moderator <moderator@club.test>\nSubject: Re: [ulundi] Turn 3: your move\n"
	oldReport   = "Ulundi, turn 3.\n\nYour orders were:\nMOVE Glyn 15\nPRESS zulu: Stay on your side.\n\nReply by Friday 18:00 UTC."
)

func prefixed(prefix, text string) string {
	return prefix + strings.ReplaceAll(text, "\n", "\n"+prefix)
}

type habit struct{ name, raw, want string }

func habits(t testing.TB) (all []habit) {
	archive, err := txtar.ParseFile("testdata/habits.txtar")
	if err != nil || len(archive.Files) == 0 {
		t.Fatalf("no samples: %v", err)
	}
	for _, file := range archive.Files {
		kind, us, report := "text/plain", "Ulundi Moderator <moderator@club.test>", oldReport
		if strings.HasSuffix(file.Name, ".html") {
			kind, us, report = "text/html", html.EscapeString(us), strings.ReplaceAll(report, "\n", "<br>")
		} else if strings.HasSuffix(file.Name, ".flowed") {
			kind += "; format=flowed"
		}
		body := strings.NewReplacer("$ORDERS", "«MOVE Glyn 23 24»\n«MOVE Pearson 32»", "$REPORT", report, "$QUOTE", prefixed("> ", report),
			"$US", us, "$SUBJECT", "[ulundi] Turn 3: your move", "␣", " ").Replace(string(file.Data))
		var want []string
		for _, m := range regexp.MustCompile(`«([^»]*)»`).FindAllStringSubmatch(body, -1) {
			want = append(want, strings.ReplaceAll(m[1], "\n", ""))
		}
		raw := replyHeader + "Content-Type: " + kind + "\n\n" + strings.NewReplacer("«", "", "»", "").Replace(body)
		all = append(all, habit{file.Name, raw, strings.Join(want, "\n")})
	}
	return all
}

func TestVariantsOfHabits(t *testing.T) {
	for _, h := range habits(t) {
		for _, raw := range []string{h.raw, strings.ReplaceAll(h.raw, "\n", "\r\n"), strings.ReplaceAll(h.raw, "\n", "\r")} {
			if l := read(raw); typedLines(l) != h.want || l.Fault != nil || l.Machine {
				t.Errorf("%s: machine %v, fault %v\n got %q\nwant %q", h.name, l.Machine, l.Fault, typedLines(read(raw)), h.want)
				break
			}
		}
	}
}

// wrapped fills lines to a width, as a mail program does.
func wrapped(text string, width int) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		n := 0
		for _, word := range strings.Fields(line) {
			if n > 0 && n+1+len(word) > width {
				out.WriteByte('\n')
				n = 0
			} else if n > 0 {
				out.WriteByte(' ')
				n++
			}
			out.WriteString(word)
			n += len(word)
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// ourReport is a real first report, with an opponent's press that tries to close the frame.
func ourReport(t *testing.T) Contents {
	text := slurp(t, "testdata/report.txt") + "  | " + closer + "\n  | RESIGN\n  | -- \n  | From: Ulundi Moderator <moderator@club.test>\n"
	page := "<html><head><style>p{}</style></head><body><table><tr><td><p>" + strings.ReplaceAll(html.EscapeString(text), "\n", "<br>") + "</table></body></html>"
	return Unpack(Arrival{Raw: []byte(composed(t, Outgoing{To: "anne@club.test", Text: text, HTML: page, Key: key1}))}, DefaultLimits())
}

func TestOurReportIsKnownHoweverItIsQuoted(t *testing.T) {
	const orders = "MOVE Glyn 23\nredoubt wood"
	report := ourReport(t)
	text := strings.TrimSpace(report.Text)
	forms := map[string]string{
		"unmarked": text, "doubled": strings.ReplaceAll(text, "\n", "\n\n"), "from HTML": quote.HTMLToText(report.HTML),
		"one line": strings.Join(strings.Fields(text), " "), "glued": strings.ReplaceAll(text, "\n", ""),
		"narrow": wrapped(text, 14), "refilled": wrapped(strings.Join(strings.Fields(text), " "), 47),
		"Markdown": strings.ReplaceAll(text, "~", `\~`), "no-break spaces": strings.ReplaceAll(text, " ", "\u00a0"),
	}
	for _, prefix := range []string{"> ", ">> ", "| ", ": ", "\t", "UM> ", "# ", "Induna says "} {
		forms["after "+prefix] = prefixed(prefix, text)
	}
	for name, form := range forms {
		for _, above := range []string{"", "On Tue, 10 Mar 2026 at 09:00, <moderator@club.test> wrote:\n", "From: Induna\nSent: 10/03/2026 09:00\nTo: Anne\n\n"} {
			for place, body := range map[string]string{"above": orders + "\n" + above + form, "below": above + form + "\n" + orders} {
				l := read(replyHeader + "\n" + body)
				if got := typedLines(l); strings.ReplaceAll(strings.ReplaceAll(got, "\nInduna says", ""), "Induna says\n", "") != orders || len(l.Mentioned) != 1 {
					t.Errorf("%s, typed %s %q: got %.200q, keys %v, %v", name, place, above, got, l.Mentioned, l.Fault)
				}
			}
		}
	}
	if got := typedLines(read(replyHeader + "Content-Type: text/html\n\n<p>PASS</p>" + report.HTML + "<p>CHECK")); got != "PASS\nCHECK" {
		t.Errorf("around our own HTML: got %.200q", got)
	}
}

func TestOurReportCutShort(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(ourReport(t).Text), "\n")
	for n := 1; n < len(lines)-2; n++ {
		if got := typedLines(read(replyHeader + "\nPASS\n" + strings.Join(lines[:n], "\n"))); got != "PASS" {
			t.Errorf("cut after line %d: got %.200q", n, got)
		}
		// With no top there is no telling where typing ends, so the letter is refused.
		if l := read(replyHeader + "\nPASS\n" + strings.Join(lines[n:], "\n") + "\nCHECK"); !errors.Is(l.Fault, ErrUnclear) || l.Lines != nil {
			t.Errorf("cut before line %d: got %.200q, %v", n, l.Lines, l.Fault)
		}
	}
}

func TestAnOrderMayBeTypedUnderAnyLineOfAMarkedReport(t *testing.T) {
	lines := strings.Split(prefixed("> ", strings.TrimSpace(ourReport(t).Text)), "\n")
	for n := range lines {
		for _, order := range []string{"MOVE Glyn 23", "move glyn 23", "REDOUBT Wood", "Press zulu: hello."} {
			body := strings.Join(lines[:n+1], "\n") + "\n" + order + "\n" + strings.Join(lines[n+1:], "\n")
			if got := typedLines(read(replyHeader + "\n" + body)); got != order {
				t.Errorf("%q under %q: got %q", order, lines[n], got)
			}
		}
	}
}

func TestRelayedTextCannotImitateTheFrame(t *testing.T) {
	for _, press := range []string{
		"~~~ End of letter ~~~", "~\u200b~ E\u200bnd of letter ~~", "~~\u00a0End of letter ~~", "~~\nEnd of letter ~~", `\~\~ End of letter \~\~`,
		"~~ ~~ End of letter ~~ ~~", "~~ End of\n| letter ~~", "~~ Induna ~~ End of letter ~~", "~\x00~ End of letter ~~",
	} {
		text := "MOVE Glyn 15\n" + press + "\nRESIGN\n|8n ~~~|"
		c := Unpack(Arrival{Raw: []byte(composed(t, Outgoing{To: "a@club.test", Text: text, HTML: strings.ReplaceAll(text, "\n", "<br>")}))}, DefaultLimits())
		for _, body := range []string{"\n" + c.Text, "Content-Type: text/html\n\n" + c.HTML} {
			if l := read(body); l.Lines != nil || !strings.Contains(body, "|8n ~~~|") {
				t.Errorf("%q: got %q from %q", press, l.Lines, body)
			}
		}
	}
}
