package quote_test

import (
	"errors"
	"html"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/induna/induna/mailer/message"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/induna/induna/mailer/quote"
)

const (
	replyHeader = "From: Anne Example <anne@club.test>\nTo: Ulundi Moderator <moderator@club.test>\nSubject: Re: [ulundi] Turn 3: your move\n"
	oldReport   = "Ulundi, turn 3.\n\nYour orders were:\nMOVE Glyn 15\nPRESS zulu: Stay on your side.\n\nReply by Friday 18:00 UTC."
)

const closer = "~~ End of letter ~~"

var key1 = message.NewKey([10]byte{1})

// read goes through package message, so that a text reaches this package as a real letter's would.
func read(raw string) message.Letter {
	return message.Read(message.Arrival{Raw: []byte(raw)}, message.DefaultLimits())
}

func typedLines(l message.Letter) string {
	return strings.Join(slices.DeleteFunc(l.Lines, func(line string) bool { return line == "" }), "\n")
}

// asReceived composes a letter of ours, and returns what its reader is shown.
func asReceived(t *testing.T, o message.Outgoing) message.Contents {
	t.Helper()
	from := message.From{Name: "Induna", Address: "moderator@club.test"}
	o.Stamp(from.Address, time.Unix(0, 0))
	raw, err := o.Compose(from)
	if err != nil {
		t.Fatal(err)
	}
	return message.Unpack(message.Arrival{Raw: raw}, message.DefaultLimits())
}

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
		kind := "text/plain"
		us := "Ulundi Moderator <moderator@club.test>"
		report := oldReport
		if strings.HasSuffix(file.Name, ".html") {
			kind = "text/html"
			us = html.EscapeString(us)
			report = strings.ReplaceAll(report, "\n", "<br>")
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
func ourReport(t *testing.T) message.Contents {
	report, err := os.ReadFile("testdata/report.txt")
	if err != nil {
		t.Fatal(err)
	}
	text := string(report) + "  | " + closer + "\n  | RESIGN\n  | -- \n  | From: Ulundi Moderator <moderator@club.test>\n"
	page := "<html><head><style>p{}</style></head><body><table><tr><td><p>" + strings.ReplaceAll(html.EscapeString(text), "\n", "<br>") + "</table></body></html>"
	return asReceived(t, message.Outgoing{To: "anne@club.test", Text: text, HTML: page, Key: key1})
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
		if l := read(replyHeader + "\nPASS\n" + strings.Join(lines[n:], "\n") + "\nCHECK"); !errors.Is(l.Fault, message.ErrUnclear) || l.Lines != nil {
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
		c := asReceived(t, message.Outgoing{To: "a@club.test", Text: text, HTML: strings.ReplaceAll(text, "\n", "<br>")})
		for _, body := range []string{"\n" + c.Text, "Content-Type: text/html\n\n" + c.HTML} {
			if l := read(body); l.Lines != nil || !strings.Contains(body, "|8n ~~~|") {
				t.Errorf("%q: got %q from %q", press, l.Lines, body)
			}
		}
	}
}

func TestTypingThatLooksLikeQuotingIsKept(t *testing.T) {
	for _, body := range []string{
		"PRESS zulu: meet at 10:30\nPRESS zulu: or write to a@club.test\nPRESS zulu: in 2027\nPASS",
		"PRESS zulu: this message is confidential and intended solely for you\nPASS",
		"My orders:\nMOVE Glyn 23\nPRESS zulu:",
	} {
		if got := typedLines(read("From: a@club.test\n\n" + body + "\n> quoted")); got != body {
			t.Errorf("got %q, want %q", got, body)
		}
	}
}

func TestHTMLTypedAroundAQuotation(t *testing.T) {
	got := typedLines(read("Content-Type: text/html\n\n" + `<div>MOVE <b>Glyn</b> 23</div>
		<blockquote style="margin:0 0 0 40px;border:none;padding:0px">MOVE Wood 2</blockquote>
		<div class="gmail_quote"><div class="gmail_attr">On 1 May 2026, &lt;m@club.test&gt; wrote:</div>
		<blockquote class="gmail_quote">MOVE Glyn 15</blockquote><div>REDOUBT <s>Glyn</s> Wood</div></div>
		<pre>PRESS zulu:` + "\nhi\n" + `END PRESS</pre><div class="gmail_signature">Move mountains</div>`))
	if want := "MOVE Glyn 23\nMOVE Wood 2\nREDOUBT Wood\nPRESS zulu:\nhi\nEND PRESS"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestAVastQuotationIsNotTypedText(t *testing.T) {
	if l := read("\nPASS\n" + strings.Repeat("> MOVE Glyn 15\n>\n\n", 300_000) + "CHECK"); typedLines(l) != "PASS\nCHECK" {
		t.Errorf("got %.100q, %v", l.Lines, l.Fault)
	}
}

func TestShorthandOrdersOutlastTwoDashes(t *testing.T) {
	for typed, want := range map[string]int{"Hi\n--\nA Par - Bur\nF Bre-Mao": 3, "A Par H\n--\nA Mar S A Par": 2, "A Par H\n--\nJ Doe\nA Big Firm": 1} {
		if l := read("From: anne@club.test\n\n" + typed); len(l.Lines) != want {
			t.Errorf("%q was read as %q", typed, l.Lines)
		}
	}
}

func TestSymbolsAndCells(t *testing.T) {
	row := func(cells ...string) string { return "<tr><td>" + strings.Join(cells, "</td><td>") + "</td></tr>" }
	for page, want := range map[string]string{
		`A Par <span style='font-family:Wingdings'>à</span> Bur <span style='font-family:"Wingdings",serif'>J</span>`: "A Par → Bur ☺",
		`A Par <font face=Symbol>&reg;<font face=Arial> à</font></font> &#61664;`:                                     "A Par → à →",
		`<span style="font-family:'Segoe UI Symbol'">J à</span>`:                                                      "J à",
		row("<p>A Par<o:p></o:p></p>", "<p>&nbsp;</p>", "<div><p>Bur</p></div>") + row("A Mar<br>", "<p>H</p>"):       "A Par   Bur\nA Mar H",
		row("<p>France</p>", "<p>A Par H</p><p>A Mar H</p>", "<p>done</p>"):                                           "France\nA Par H\nA Mar H\ndone",
		row("<p>A Par-Bur</p>", "<p>A Mar-Spa</p>") + row("<p>A Mar S</p>", "<p>A Par-Bur</p>"):                       "A Par-Bur\nA Mar-Spa\nA Mar S A Par-Bur",
		row("<p>PASS</p>", "<blockquote type=cite><p>MOVE Glyn 15</p></blockquote>"):                                  "PASS",
	} {
		if got := typedLines(read("Content-Type: text/html; charset=utf-8\n\n" + page)); got != want {
			t.Errorf("%s: got %q, want %q", page, got, want)
		}
	}
}

func FuzzTyped(f *testing.F) {
	for _, h := range habits(f) {
		_, body, _ := strings.Cut(h.raw, "\n\n")
		f.Add(body, strings.HasSuffix(h.name, ".html"))
	}
	parties := quote.Parties{Addresses: []string{"moderator@club.test"}, Subject: "[ulundi] turn 3: your move"}
	f.Fuzz(func(t *testing.T, text string, isHTML bool) {
		page := quote.NewPage(quote.Limits{Bytes: 500, Lines: 12}, func(string) {})
		if isHTML {
			page.AddHTML(text)
		} else {
			page.AddText(text)
		}
		typed, err := page.Typed(parties)
		if err != nil && typed.Lines != nil {
			t.Errorf("got both %q and %v", typed.Lines, err)
		}
		for _, line := range typed.Lines {
			if !utf8.ValidString(line) || strings.ContainsAny(line, "\r\n\x00") {
				t.Errorf("unclean line %q", line)
			}
		}
	})
}
