package quote

import (
	"slices"
	"strings"
)

// Place is where some lines stood, which kept them out of a letter's Lines. It is stored with held letters.
type Place string

// The places where lines are left out.
const (
	// InSignature is also for a gateway's banner or footer, and "Sent from my phone".
	InSignature Place = "signature"
	// InIntroduction is for "On a date, someone wrote:" and blocks of header fields.
	InIntroduction Place = "introduction"
	// AfterSignOff is for all that follows the Judge's last line.
	AfterSignOff Place = "signoff"
	// InOurLetter is for a quotation that has one of our marker lines.
	InOurLetter Place = "our letter"
	// InQuotation is for one whose introduction names the club or the sender.
	InQuotation Place = "quotation"
	// Unattributed is for one with no introduction, or with one that names someone else.
	Unattributed Place = "unattributed"
)

// Omission is one signature, quotation or the like. Its lines hold no key and no password.
type Omission struct {
	Place Place
	Lines []string
}

// outcome is what became of a line of a text.
type outcome uint8

const (
	// The splitter passes over a quotation and its introduction.
	passedOver outcome = iota
	// A line that is trimmed was in a passage, but was taken for a signature or a notice.
	trimmed
	taken
)

// omissionFinder groups the lines that were not taken as typed.
type omissionFinder struct {
	Parties
	lines []textLine
	// bare has the same lines without their quotation marks.
	bare     []textLine
	outcomes []outcome
	found    []Omission
	// quotation is the place in found of the one that is open, and own that of the sender's earlier
	// letter, which goes on after any letter of ours within it. Each is none if there is no such thing.
	quotation, own int
	// framed is true between our two marker lines.
	framed bool
}

// none stands for an index where there is no such line.
const none = -1

func omissionsOf(lines []textLine, outcomes []outcome, p Parties) []Omission {
	f := omissionFinder{Parties: p, lines: lines, outcomes: outcomes, quotation: none, own: none}
	for i, l := range lines {
		if outcomes[i] == passedOver {
			f.bare = append(f.bare, textLine{text: Unquoted(l.text)})
		} else {
			f.bare = append(f.bare, textLine{})
		}
	}
	for i := 0; i < len(lines); {
		i = f.step(i)
	}
	return slices.DeleteFunc(f.found, func(o Omission) bool { return o.Lines == nil })
}

// step deals with the line at i and any that go with it, and returns the place after them.
func (f *omissionFinder) step(i int) int {
	l := f.lines[i]
	switch {
	case l.text == "":
		return i + 1
	case f.outcomes[i] != passedOver:
		// Typing ends a quotation that only its marks held together.
		if f.quotation != none && f.found[f.quotation].Place == Unattributed {
			f.quotation = none
		}
		if f.outcomes[i] == trimmed {
			f.addLine(InSignature, l.text)
		}
		return i + 1
	case hasMarker(l.text, openerPattern):
		f.quotation = f.open(InOurLetter)
		f.framed = true
	case f.framed && l.row:
		return i + 1 // The tables in our HTML are laid out unlike our plain text, and nobody types a row into them.
	case !f.framed:
		if n := f.introductionLength(i); n > 0 {
			f.introduce(i, i+n)
			return i + n
		}
	}
	if f.quotation == none {
		f.quotation = f.open(Unattributed)
	}
	quotation := &f.found[f.quotation]
	quotation.Lines = append(quotation.Lines, l.shown())
	if hasMarker(l.text, closerPattern) {
		quotation.Place = InOurLetter
		f.quotation = f.own
		f.framed = false
	}
	return i + 1
}

// introductionLength is strict within a quotation, whose own lines may look like an introduction.
func (f *omissionFinder) introductionLength(at int) int {
	intro := f.introductionAt(f.bare[at:])
	if f.lines[at].markup == asHeading {
		return max(1, intro.lines)
	}
	outside := !f.lines[at].quoted() && nextText(f.lines, at+intro.lines) < len(f.lines)
	if intro.sure || outside || f.quotation == none {
		return intro.lines
	}
	return 0
}

// introduce opens the quotation that some lines introduce.
func (f *omissionFinder) introduce(from, to int) {
	text := textOfLines(f.bare[from:to])
	// A title, a block of headers and an attribution may all introduce one quotation.
	if f.quotation == none || f.found[f.quotation].Lines != nil {
		f.quotation = f.open(Unattributed)
	}
	switch f.authorIn(text) {
	case theSender:
		f.found[f.quotation].Place = InQuotation
		f.own = f.quotation
	case theClub:
		f.found[f.quotation].Place = InQuotation
	case someoneElse:
	}
	for _, l := range f.lines[from:to] {
		if l.text != "" {
			f.addLine(InIntroduction, l.text)
		}
	}
}

func (f *omissionFinder) open(place Place) int {
	f.found = append(f.found, Omission{Place: place})
	return len(f.found) - 1
}

func (f *omissionFinder) addLine(place Place, line string) {
	last := len(f.found) - 1
	if last < 0 || f.found[last].Place != place {
		last = f.open(place)
	}
	f.found[last].Lines = append(f.found[last].Lines, line)
}

func textOfLines(lines []textLine) string {
	var text strings.Builder
	for _, l := range lines {
		text.WriteString(l.text + "\n")
	}
	return text.String()
}
