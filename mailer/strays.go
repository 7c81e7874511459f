package mailer

import (
	"regexp"
	"slices"
	"strings"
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

// Strays lists the omitted lines that are not plainly from an earlier letter, in order.
func (l Letter) Strays() []Stray {
	remembered := l.Earlier.reaches(l.Thread)
	var strays []Stray
	for _, o := range l.Omitted {
		switch o.Place {
		case InOurLetter, InQuotation:
			if remembered {
				strays = append(strays, l.straysInQuotation(o)...)
			}
		case Unattributed:
			strays = append(strays, l.straysUnattributed(o, remembered)...)
		default:
			for _, line := range o.Lines {
				strays = append(strays, Stray{Text: line, Bare: line, Place: o.Place})
			}
		}
	}
	return slices.DeleteFunc(strays, func(s Stray) bool { return s.Bare == "" })
}

// straysInQuotation finds the lines that were added to a quoted letter, or changed in it.
func (l Letter) straysInQuotation(o Omission) (strays []Stray) {
	phrases := phrasesOf(o.Lines)
	source, recognised := l.Earlier.source(phrases)
	if !recognised && o.Place == InOurLetter {
		return nil // It is an older letter than any that is remembered.
	}
	sources := l.Earlier
	if recognised {
		sources = Correspondence{source}
	}
	depth := quotationDepth(o.Lines[0])
	for i, line := range o.Lines {
		// Neither the numbers in our HTML's tables are remembered, nor what the letter had behind a ">" of its own.
		if phrases[i] == nil || !hasLetter(line) || quotationDepth(line) > depth || sources.holds(phrases[i], ourVoice, playersVoice) {
			continue
		}
		strays = append(strays, Stray{Text: line, Bare: Unquoted(line), Place: o.Place, Uncertain: !recognised})
	}
	return strays
}

// straysUnattributed gives every line, since nothing but its words says that it is a quotation.
func (l Letter) straysUnattributed(o Omission, remembered bool) (strays []Stray) {
	// With no memory of the letter that is answered, prose among the lines suggests that they are from it.
	mayBeOurs := !remembered && l.Answered != nil && slices.ContainsFunc(o.Lines, func(line string) bool {
		text := Unquoted(line)
		return !commanding(text) && strings.Count(text, " ") >= 2 && (endsSentence(text) || endsInColon(text))
	})
	var known []bool
	knownLines := 0
	for i, p := range phrasesOf(o.Lines) {
		if p == nil {
			continue
		}
		strays = append(strays, Stray{Text: o.Lines[i], Bare: Unquoted(o.Lines[i]), Place: o.Place})
		// Players repeat their orders, and seldom type the space that a program puts after its mark.
		held := !typedMark.MatchString(o.Lines[i]) && l.Earlier.holds(p, ourVoice, playersVoice)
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

// WithoutOurWords divides the Lines into those to be read, and those in a message that quote our
// own words, which may be the sender's secrets. Quoted press that we relayed is among the first.
func (l Letter) WithoutOurWords() (lines, ours []string) {
	remembered := l.Earlier.reaches(l.Thread)
	cited := map[string]bool{}
	for _, line := range l.Cited {
		cited[line] = true
	}
	for rest := l.Lines; len(rest) > 0; {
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
		relayed, quotesUs := l.Earlier.voicesIn(run)
		for i, line := range run {
			if !relayed[i] && (quotesUs || !remembered && cited[strings.TrimSpace(line)]) {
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
		case c.holds(p, ourVoice):
			ours++
		case c.holds(p, playersVoice):
			relayed[i] = true
		default:
			unknown++
		}
	}
	return relayed, ours > unknown
}
