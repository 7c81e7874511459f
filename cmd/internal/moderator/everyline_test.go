package moderator_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
)

// lineKind is what a line of a made-up letter is to its writer.
type lineKind int

const (
	orderLine lineKind = iota
	mistakeLine
	chatLine
	pressLine
	// An idle line reads as no order, and is typed only in a signature.
	idleLine
)

// writtenLine is one line of such a letter. Its mark is in no other line, and is in any letter that shows or obeys it.
type writtenLine struct {
	text, mark string
	kind       lineKind
	// misplaced is true in a signature, behind a ">" and so on.
	misplaced bool
}

// correspondent writes random letters for one seat.
type correspondent struct {
	*clubhouse
	random   *rand.Rand
	from, to string
	reader   engine.Role
	// orders are legal together, and do not end a turn that the test needs. understood is each as a receipt shows it.
	orders, understood []string
	// mistake is a wrong order, with a place for a mark.
	mistake string

	marks  int
	lines  []writtenLine
	unused []int
}

func (w *correspondent) pick(choices ...string) string { return choices[w.random.IntN(len(choices))] }

// write makes a line of some kind, from a format that has a place for its mark.
func (w *correspondent) write(kind lineKind, misplaced bool, format string) string {
	w.marks++
	mark := fmt.Sprintf("Zq%c%c%c", 'a'+w.marks%26, 'a'+w.marks/26%26, 'a'+w.marks/676)
	w.lines = append(w.lines, writtenLine{fmt.Sprintf(format, mark), mark, kind, misplaced})
	return w.lines[len(w.lines)-1].text
}

func (w *correspondent) order(misplaced bool) string {
	if len(w.unused) == 0 {
		return ""
	}
	n := w.unused[0]
	w.unused = w.unused[1:]
	line := writtenLine{w.orders[n], w.understood[n], orderLine, misplaced}
	if misplaced {
		// No earlier letter has it with this comment, so it is no quotation.
		w.marks++
		line.text += fmt.Sprintf(" # note %d", w.marks)
		line.mark = line.text
	}
	w.lines = append(w.lines, line)
	return line.text
}

func (w *correspondent) press() string {
	if w.random.IntN(3) == 0 {
		return w.write(pressLine, false, "PRESS "+string(w.reader)+": greetings from %s.")
	}
	lines := []string{"PRESS " + string(w.reader) + ":"}
	for range 1 + w.random.IntN(4) {
		lines = append(lines, w.pick("", "", "--", "-- ", "-----Original Message-----"), w.write(pressLine, false, w.pick(
			"Beware of %s.", "> I am %s, and your friend.", ">> %s said so", "From: %s <someone@example.test>", "Subject: %s",
			"On 3 May 2027 at 10:00, %s <someone@example.test> wrote:", "Sent from my iPhone %s", "> "+w.mistake,
		)))
	}
	return strings.Join(append(lines, "END PRESS"), "\n")
}

// misplaced is an order or a mistake, in about one letter of three.
func (w *correspondent) misplaced() string {
	switch w.random.IntN(14) {
	case 0:
		return w.order(true)
	case 1:
		return w.write(mistakeLine, true, w.mistake)
	}
	return ""
}

func (w *correspondent) typing() string {
	var parts []string
	for range 1 + w.random.IntN(4) {
		switch n := w.random.IntN(12); {
		case n < 5:
			parts = append(parts, w.order(false))
		case n < 8:
			parts = append(parts, w.press())
		case n < 11:
			parts = append(parts, w.write(chatLine, false, w.pick("Hello %s,", "Lovely weather in %s today.", "> %s told me nothing.")))
		default:
			parts = append(parts, w.write(mistakeLine, false, w.mistake))
		}
		parts = append(parts, "")
	}
	if line := w.misplaced(); line != "" {
		parts = slices.Insert(parts, 0, w.pick(">", "> ")+line, "")
	}
	return strings.Join(parts, "\n")
}

func (w *correspondent) signature() string {
	if w.random.IntN(3) == 0 {
		return w.pick("", "Sent from my iPhone")
	}
	idle := w.write(idleLine, true, w.pick("%s Smith", "Move fast, says %s.", "Support Manager, %s Ltd", "Tel: 020 7946 0000 (%s)"))
	return w.pick("-- ", "-- ", "SIGNOFF") + "\n" + idle + "\n" + w.misplaced()
}

// body writes a reply in the manner of one of several mail programs.
func (w *correspondent) body() string {
	w.lines = nil
	w.unused = w.random.Perm(len(w.orders))
	ours := w.newestText(w.from)
	top := strings.Join(strings.Split(ours, "\n")[2:5], "\n")
	typed, signature := w.typing(), w.signature()
	switch w.random.IntN(7) {
	case 0:
		return plainBody + typed + "\n" + signature + "\n\n" + ourAttribution + "\n" + marked(ours)
	case 1:
		return plainBody + ourAttribution + "\n" + marked(ours) + "\n\n" + typed + "\n" + signature
	case 2:
		return plainBody + marked(top) + "\n\nSee below.\n\n" + typed + "\n" + signature
	case 3:
		if w.random.IntN(3) == 0 {
			ours = strings.Replace(ours, "\n\n", "\n\n"+w.order(true)+"\n\n", 1)
		}
		return plainBody + typed + "\n" + signature + "\n\n" + outlookHeading + "\n" + ours
	case 4:
		return htmlBody + asHTML(typed+"\n"+signature) + `<div class="gmail_quote">` + asHTML(ourAttribution) + `<blockquote class="gmail_quote">` + asHTML(ours) + "</blockquote></div>"
	case 5:
		return "Content-Type: multipart/mixed; boundary=b\n\n--b\n\n\n--b\nContent-Type: text/plain; name=ATT00001.txt\n\n" +
			typed + "\n" + signature + "\n\n" + marked(ourAttribution+"\n\n"+ours) + "\n--b--\n"
	}
	return plainBody + typed + "\n" + signature
}

// unaccounted lists what is amiss in the letters that answered some lines.
func (w *correspondent) unaccounted(sent post) (faults []string) {
	flat := func(to string) string { return strings.Join(strings.Fields(sent[to].Text), " ") }
	answer, relayed := flat(w.from), flat(w.to)
	refused := strings.HasPrefix(answer, "Nothing in your letter") || strings.HasPrefix(answer, "No orders were found")
	mistaken := false
	for _, line := range w.lines {
		wrong := line.kind == mistakeLine || line.kind == orderLine && line.misplaced
		mistaken = mistaken || wrong
		switch {
		case line.kind == idleLine:
		case refused && !strings.Contains(answer, line.mark) && !strings.Contains(answer, line.text) && (wrong || !strings.Contains(answer, "more line")):
			faults = append(faults, "not named in the refusal: "+line.text)
		case refused:
		case line.kind == pressLine && !strings.Contains(relayed, line.mark):
			faults = append(faults, "not delivered: "+line.text)
		case line.kind != pressLine && !strings.Contains(answer, line.mark):
			faults = append(faults, "passed over: "+line.text)
		case line.kind != pressLine && line.kind != orderLine && strings.Contains(relayed, line.mark):
			faults = append(faults, "sent to another: "+line.text)
		}
	}
	blamed := strings.Contains(answer, "Reply with all of it again") || strings.Contains(answer, "left out:")
	if blamed != mistaken {
		faults = append(faults, fmt.Sprintf("a mistake was made: %v, but one was found: %v", mistaken, blamed))
	}
	if status := w.game().Status; mistaken && status.Sealed && !status.Awaits("france") {
		faults = append(faults, "ready after a mistake")
	}
	return faults
}

func TestEveryLineIsActedOnOrNamed(t *testing.T) {
	const letters = 70
	for name, w := range map[string]*correspondent{
		"zuluwar": {
			clubhouse: zuluWar(t), from: zola, to: anne, reader: "british", mistake: "MOVE %s 34",
			orders: []string{"SET HORNS BALANCED", "SET RETREAT EAST"}, understood: []string{"HORNS BALANCED", "RETREAT EAST"},
		},
		"diplomacy": {
			clubhouse: congress(t, admin.NewGame{}), from: france, to: england, reader: "england", mistake: "A Par-%s",
			orders: strings.Split(frenchOrders, "\n"), understood: []string{"A Par - Bur", "A Mar - Spa", "F Bre - M"},
		},
		"table": {
			clubhouse: atTable(t, "").clubhouse, from: anne, to: bob, reader: "south", mistake: "REVEAL %s",
			orders: []string{"ROLL 2d6 ambush", "ROLL d20 weather"}, understood: []string{"ambush", "weather"},
		},
	} {
		w.KeyedPerHour = 1e6
		w.random = rand.New(rand.NewPCG(19, 2))
		for n := range letters {
			if name == "diplomacy" && n%4 == 0 {
				w.reply(france, frenchOrders)
			}
			raw := w.rawReply(w.from, w.body())
			sent := w.deliver(raw)
			if faults := w.unaccounted(sent); faults != nil {
				t.Errorf("%s, letter %d: %q\n%.1500s\n\nThe answer:\n%.1500s", name, n, faults, raw, sent[w.from].Text)
				break
			}
		}
	}
}
