package quote

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/mailer/internal/prose"
)

// Stray is a line that is not among a letter's Lines, though its sender may have typed it.
// Only a game or the club can tell whether it reads as an order.
type Stray struct {
	// Text is as it stood, and Bare is without its quotation marks.
	Text, Bare string
	Place      Place
	// Uncertain is true if the line may be from an earlier letter after all.
	Uncertain bool
}

// History is what is known of the letters that came before a reply.
type History struct {
	Earlier Correspondence
	// Answers is true if the reply answers a letter of ours, and Remembered if that letter is among the Earlier ones.
	Answers, Remembered bool
}

// Strays lists the omitted lines that are not plainly from an earlier letter, in order.
func (h History) Strays(omitted []Omission) []Stray {
	var strays []Stray
	for _, o := range omitted {
		switch o.Place {
		case InOurLetter, InQuotation:
			if h.Remembered {
				strays = append(strays, h.straysInQuotation(o)...)
			}
		case Unattributed:
			strays = append(strays, h.straysUnattributed(o)...)
		default:
			for _, line := range o.Lines {
				strays = append(strays, Stray{Text: line, Bare: line, Place: o.Place})
			}
		}
	}
	return slices.DeleteFunc(strays, func(s Stray) bool { return s.Bare == "" })
}

// straysInQuotation finds the lines that were added to a quoted letter, or changed in it.
func (h History) straysInQuotation(o Omission) (strays []Stray) {
	phrases := phrasesOf(o.Lines)
	source, recognised := h.Earlier.source(phrases)
	if !recognised && o.Place == InOurLetter {
		return nil // It is an older letter than any that is remembered.
	}
	sources := h.Earlier
	if recognised {
		sources = Correspondence{source}
	}
	depth := quotationDepth(o.Lines[0])
	for i, line := range o.Lines {
		// Neither the numbers in our HTML's tables are remembered, nor what the letter had behind a ">" of its own.
		checkable := phrases[i] != nil && prose.HasLetter(line) && quotationDepth(line) <= depth
		if !checkable || sources.holds(phrases[i], byUs, byPlayer) {
			continue
		}
		strays = append(strays, Stray{Text: line, Bare: Unquoted(line), Place: o.Place, Uncertain: !recognised})
	}
	return strays
}

// straysUnattributed gives every line, since nothing but its words says that it is a quotation.
func (h History) straysUnattributed(o Omission) (strays []Stray) {
	// With no memory of the letter that is answered, prose among the lines suggests that they are from it.
	mayBeOurs := !h.Remembered && h.Answers && slices.ContainsFunc(o.Lines, func(line string) bool {
		text := Unquoted(line)
		return !prose.StartsAsOrder(text) && strings.Count(text, " ") >= 2 && (prose.EndsSentence(text) || prose.EndsInColon(text))
	})
	var known []bool
	knownLines := 0
	for i, p := range phrasesOf(o.Lines) {
		if p == nil {
			continue
		}
		strays = append(strays, Stray{Text: o.Lines[i], Bare: Unquoted(o.Lines[i]), Place: o.Place})
		// Players repeat their orders, and seldom type the space that a program puts after its mark.
		held := !typedMark.MatchString(o.Lines[i]) && h.Earlier.holds(p, byUs, byPlayer)
		known = append(known, held)
		if held {
			knownLines++
		}
	}
	marked := len(strays) > 0 && HasQuotationMark(strays[0].Text)
	for i := range strays {
		strays[i].Uncertain = mayBeOurs || known[i] && (marked || 2*knownLines > len(strays))
	}
	return strays
}

// typedMark is a ">" that touches a word of one letter or of capitals, as in ">A Bur-Mun" and ">PASS".
var typedMark = regexp.MustCompile(`^>[A-Z]+\b`)

// WithoutOurWords divides typed lines into those to be read, and those in press that quote our
// own words, which may be the sender's secrets. Quoted press that we relayed is among the first.
func (h History) WithoutOurWords(typed, citedLines []string) (lines, ours []string) {
	cited := map[string]bool{}
	for _, line := range citedLines {
		cited[line] = true
	}
	for rest := typed; len(rest) > 0; {
		end := slices.IndexFunc(rest, func(line string) bool { return !HasQuotationMark(line) })
		if end == 0 {
			lines = append(lines, rest[0])
			rest = rest[1:]
			continue
		}
		if end < 0 {
			end = len(rest)
		}
		run := rest[:end]
		rest = rest[end:]
		relayed, quotesUs := h.Earlier.voicesIn(run)
		for i, line := range run {
			if !relayed[i] && (quotesUs || !h.Remembered && cited[strings.TrimSpace(line)]) {
				ours = append(ours, line)
			} else {
				lines = append(lines, line)
			}
		}
	}
	return lines, ours
}

// voicesIn says which of some quoted lines are a player's words, and whether most of the others are ours.
func (c Correspondence) voicesIn(run []string) (relayed []bool, quotesUs bool) {
	relayed = make([]bool, len(run))
	ours := 0
	unknown := 0
	for i, p := range phrasesOf(run) {
		text := strings.TrimLeft(run[i], quotationMarks+" \t")
		switch {
		case p == nil:
		case strings.HasPrefix(text, "|") || pressHeading.MatchString(text):
			relayed[i] = true
		case c.holds(p, byUs):
			ours++
		case c.holds(p, byPlayer):
			relayed[i] = true
		default:
			unknown++
		}
	}
	return relayed, ours > unknown
}
