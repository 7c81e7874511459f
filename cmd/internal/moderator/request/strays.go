package request

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/mailer/quote"
)

// A stray is a line that stood where nothing is obeyed: in a signature, behind a ">", and so on.
// To obey one could play an old order, and to pass it over could lose a new one. So a stray that
// reads as an order is a mistake, and one that only might is named in the answer.

// likeness is how much a line reads as an order, a command or press.
type likeness int

const (
	unlikeAnOrder likeness = iota
	// perhapsAnOrder starts like one, as the motto "Move fast and hold the ford." does.
	perhapsAnOrder
	// aWrongOrder has the form of one, and would be refused.
	aWrongOrder
	anOrder
)

// Unread is what an answer must say of the text and files that were not read.
type Unread struct {
	// Mistakes count against the letter, and those Named are only listed.
	Mistakes []engine.Line
	Named    []string
}

// mostStrays bounds what a letter costs, since its game is asked about each.
const mostStrays = 1000

var strayNotes = map[quote.Place]string{
	quote.InSignature: "This reads as an order, but stands in your signature or in a notice added to your letter, so it does not count. " +
		"Type it above the signature. If it is no order, reword it.",
	quote.InIntroduction: "This reads as an order, but stands among the lines that introduce a quotation, so it does not count. " +
		"Type it at the top of your letter, with an empty line below.",
	quote.AfterSignOff: "This comes after SIGNOFF, so it does not count. Type it above that line.",
	quote.InOurLetter:  insideQuotation,
	quote.InQuotation:  insideQuotation,
	quote.Unattributed: "This reads as an order, but is quoted, so it does not count. If it is yours, type it at the top of your letter, with no > or indent. " +
		"If not, delete it or put it inside your press.",
}

const insideQuotation = "This reads as an order, but stands inside the letter that you quoted, so it does not count. Type it above the quotation, with no > before it."

// weighStrays sorts strays by how much they read as orders.
func weighStrays(strays []quote.Stray, likenessOf func(text string) likeness) (u Unread) {
	seen := map[quote.Stray]bool{}
	for _, s := range strays {
		if seen[s] || keyLine.MatchString(s.Bare) {
			continue
		}
		seen[s] = true
		if len(seen) > mostStrays {
			note := "From here on, this letter has too much quoted or added text to search for orders. Send it again without that text."
			u.Mistakes = append(u.Mistakes, engine.Line{Text: shown(s), Verdict: engine.Wrong, Note: note})
			break
		}
		like := likenessOf(s.Bare)
		switch {
		case like >= mistakeFrom(s.Place) && !s.Uncertain:
			u.Mistakes = append(u.Mistakes, engine.Line{Text: shown(s), Verdict: engine.Wrong, Note: strayNotes[s.Place]})
		case like >= namedFrom(s):
			u.Named = append(u.Named, shown(s))
		}
	}
	return u
}

// mistakeFrom asks more of a line inside a quoted letter, since our HTML has lines that our plain text lacks.
func mistakeFrom(place quote.Place) likeness {
	if place == quote.InOurLetter || place == quote.InQuotation {
		return anOrder
	}
	return aWrongOrder
}

func namedFrom(s quote.Stray) likeness {
	switch {
	case s.Place == quote.InSignature:
		return perhapsAnOrder
	case s.Place == quote.AfterSignOff, s.Place == quote.Unattributed && !s.Uncertain:
		return unlikeAnOrder // It may have been meant as part of some press.
	}
	return aWrongOrder
}

// shown puts a ">" before a line from an unmarked quotation. Our answer's copy then cannot make it pass for one of our own lines.
func shown(s quote.Stray) string {
	quoted := s.Place == quote.InOurLetter || s.Place == quote.InQuotation || s.Place == quote.Unattributed
	if quoted && !quote.HasQuotationMark(s.Text) {
		return "> " + s.Text
	}
	return s.Text
}

// withoutLooseQuotations takes out the quoted lines that are in no message, such as those below a press of one line.
func withoutLooseQuotations(l message.Letter, cut func([]string) []spelling.Piece) (typed []string, strays []quote.Stray, ours []string) {
	lines, ours := l.WithoutOurWords()
	lines = TypedLines(lines)
	if !slices.ContainsFunc(lines, quote.HasQuotationMark) {
		return lines, l.Strays(), TypedLines(ours)
	}
	// Each is cut as a comment, so that it can neither open a message nor close one.
	masked := slices.Clone(lines)
	for i, line := range lines {
		if quote.HasQuotationMark(line) {
			masked[i] = "# quoted"
		}
	}
	inMessage := map[int]bool{}
	for _, p := range cut(masked) {
		inMessage[p.Line] = p.Kind == spelling.Continued
	}
	loose := quote.Omission{Place: quote.Unattributed}
	for i, line := range lines {
		if quote.HasQuotationMark(line) && !inMessage[i] {
			loose.Lines = append(loose.Lines, line)
		} else {
			typed = append(typed, line)
		}
	}
	l.Omitted = append([]quote.Omission{loose}, l.Omitted...)
	return typed, l.Strays(), TypedLines(ours)
}

// weighUnread adds to a request what must be said of the strays and the unread files.
func (r *parser) weighUnread(strays []quote.Stray, files []string) {
	decides := false
	u := weighStrays(strays, func(text string) likeness {
		like, deciding := r.likenessOf(text)
		decides = decides || deciding
		return like
	})
	decides = decides && u.Mistakes != nil
	for _, name := range files {
		if r.mayHoldOrders(name) {
			u.Mistakes = append(u.Mistakes, unreadFile(name))
			decides = decides || document.MatchString(name)
		} else {
			u.Named = append(u.Named, name+unreadLabel)
		}
	}
	r.Unread = u
	r.Wrong = append(r.Wrong, u.Mistakes...)
	r.Ignored = append(r.Ignored, u.Named...)
	// Where good orders stand beside wrong ones, the sender must not count as ready. Elsewhere the letter is refused.
	if decides && !r.Orders.Decides {
		r.Orders.Decides = true
		r.Orders.Lines = append(r.Orders.Lines, engine.Line{Text: engine.NotReady, Verdict: engine.Wrong})
	}
}

// likenessOf reads one line as if it had been typed alone. It also reports whether the line would answer the seat's decision.
func (r *parser) likenessOf(text string) (like likeness, decides bool) {
	alone := &parser{seat: r.seat}
	alone.read([]string{text}, "")
	if alone.Empty() && !alone.Trial {
		return unlikeAnOrder, false
	}
	cut := slices.DeleteFunc(alone.pieces, func(p spelling.Piece) bool { return p.Kind == spelling.Comment })
	formed := slices.ContainsFunc(cut, r.hasOrderForm)
	switch {
	case alone.Said != "" || alone.Orders.With(engine.Accepted) != nil && !alone.Trial:
		like = anOrder
	case !formed:
		return perhapsAnOrder, false
	case alone.Help && !slices.ContainsFunc(alone.Topics, command.IsTopic) && strings.Contains(text, " "), alone.Wrong != nil && nameOrTitle.MatchString(text):
		return perhapsAnOrder, false
	case alone.Wrong == nil:
		like = anOrder
	default:
		like = aWrongOrder
	}
	return like, alone.Orders.Decides && !alone.Trial
}

var (
	// nameOrTitle is the likes of "Transfer Pricing" and "Paris - London - New York", but not of "Paris - Munich".
	nameOrTitle = regexp.MustCompile(`^\p{Lu}\p{Ll}+((,? \p{Lu}\p{Ll}+)+|([ -]+\p{Lu}\p{Ll}{2,}){2,})$`)
	// smallNumber is a square, a count or some dice, and no part of a telephone number or a postcode.
	smallNumber = regexp.MustCompile(`(?i)^(\d{1,2}|\d*d\d+\S*)$`)
	// addressedPress names its readers, as "Press: 020 7946 0000" and "Press office: ask for Anne" do not.
	addressedPress = regexp.MustCompile(`(?i)^press\s+\S.*:|^(press\s+(to\s|-)|broadcast$)`)
	pressOffice    = regexp.MustCompile(`(?i)^press (office|officer|contacts?|enquiries|inquiries|secretary|relations|team|desk)\b`)
)

// hasOrderForm tells an order, right or wrong, from a name or a motto that starts with an order's word.
func (r *parser) hasOrderForm(p spelling.Piece) bool {
	words := spelling.Words(p.Text)
	n := notation(r.seat.view)
	if len(words) == 0 || pressOffice.MatchString(p.Text) {
		return false
	}
	c, taken := command.Recognise([]spelling.Piece{p})
	switch {
	case taken > 0 && command.Meant(c, p.Text):
		return true
	case isCommand(words):
		return len(words) == 1 || inCapitals(words[0]) || addressedPress.MatchString(p.Text)
	case n.Takes(nil, words):
		return true
	}
	// An initial before a surname is no verb.
	verb := inCapitals(words[0]) && (len(words[0]) > 1 || len(words) > 2 && strings.ContainsAny(p.Text, "-–>→"))
	numbered := slices.ContainsFunc(words[1:], smallNumber.MatchString)
	return verb || n.Opens(words) && (numbered || p.Text == strings.ToLower(p.Typed) && len(words) <= mostOrderWords)
}

// mostOrderWords is the length at which a line in small letters is more likely a sentence.
const mostOrderWords = 6

// after returns the letter as a refusal shows it: what was typed, and then what else is to be named.
func (u Unread) after(typed []string) []string { return slices.Concat(typed, u.Named) }

// UnnamedIn lists the lines that were not acted on, and that the answer to an earlier copy of the letter does not show.
func (r ForGame) UnnamedIn(answer string) (unnamed []string) {
	unwrapped := strings.NewReplacer("|", "", " ", "", "\n", "", "\t", "")
	answer = unwrapped.Replace(answer)
	lines := slices.Clone(r.Ignored)
	for _, line := range r.Wrong {
		lines = append(lines, line.Text)
	}
	for _, line := range lines {
		if !strings.Contains(answer, unwrapped.Replace(line)) {
			unnamed = append(unnamed, line)
		}
	}
	return unnamed
}
