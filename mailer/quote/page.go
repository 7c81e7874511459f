package quote

import (
	"slices"
	"strings"

	"github.com/induna/induna/mailer/internal/prose"
)

// markup is what quotation marks or HTML say about a line.
type markup uint8

const (
	unmarked markup = iota
	asQuotation
	asSignature
	// asHeading is Outlook's heading above a quotation that is not itself marked.
	asHeading
	// A bar at the side, an indent and a coloured box may or may not be the writer's own.
	asBarred
	asIndented
	asBoxed
	// asMessage is a line within press or the like, which stays whatever it looks like.
	asMessage
)

// textLine is a line as its writer saw it, with no space at either end.
type textLine struct {
	text   string
	markup markup
	// indent is the space that it started with.
	indent string
	// number is its place in the text, once it has been given one.
	number int
	// clipped is true if some of a vast quotation was lost here.
	clipped bool
	// blockquoted is true if HTML marks it as quoted, so that any ">" in its text is a further mark.
	blockquoted bool
	// row is true if it joins several cells of a table.
	row bool
}

// shown gives a ">" to a line that is quoted in some other way.
func (l textLine) shown() string {
	switch {
	case l.text == "" || !l.quoted():
	case l.blockquoted:
		return "> " + l.text
	case !HasQuotationMark(l.text):
		return "> " + Unquoted(l.text)
	}
	return l.text
}

// inset reports whether a line started with a tab or several spaces.
func (l textLine) inset() bool {
	return strings.HasPrefix(l.indent, "\t") || strings.HasPrefix(l.indent, "  ")
}

func (l textLine) quoted() bool { return l.markup == asQuotation }

// signatureLine alone keeps its trailing space. RFC 3676 §4.3.
const signatureLine = "-- "

// What a page holds beyond the limits on typed text: room for an unmarked
// quotation many times the size of any letter of ours.
const (
	spareLines = 20_000
	spareBytes = 1 << 20
)

// Page gathers the lines of a text, at a bounded cost however long the text is.
type Page struct {
	lines  []textLine
	limits Limits
	// seen is shown every line, even those of a vast quotation that are not kept.
	seen func(line string)
	// The room left, and whether a line did not fit.
	lineRoom, byteRoom int
	full               bool
	// quotations counts the quoted lines, and quotedBytes their length.
	quotations, quotedBytes int
}

// NewPage returns an empty page, which shows each line that it is given to a function.
func NewPage(limits Limits, seen func(line string)) *Page {
	return &Page{limits: limits, seen: seen, lineRoom: 2*limits.Lines + spareLines, byteRoom: limits.Bytes + spareBytes}
}

// Full reports whether a line did not fit. The page then takes no more.
func (s *Page) Full() bool { return s.full }

// Empty reports whether the page has no lines.
func (s *Page) Empty() bool { return len(s.lines) == 0 }

// Clear drops the lines but gives no room back, so that many texts together cost no more than one may.
func (s *Page) Clear() { s.lines = nil }

// add takes one line. It keeps one empty line of any run, and only the start of a vast quotation.
func (s *Page) add(raw string, m markup) {
	const quotedLines, clippedBytes = 5000, 400
	blockquoted := m == asQuotation || m == asIndented
	clipped := false
	n := len(s.lines)
	if s.full || raw == "" && (n == 0 || s.lines[n-1].text == "") {
		return
	}
	if strings.HasPrefix(raw, ">") && !strings.HasSuffix(strings.TrimSpace(raw), ">>>") || m == asQuotation {
		s.seen(raw)
		s.quotations++
		if s.quotations > quotedLines && slices.ContainsFunc(s.lines[max(0, n-2):], textLine.quoted) &&
			(s.lines[n-1].quoted() || s.lines[n-1].text == "") {
			s.lines[n-1].clipped = true
			return
		}
		m = asQuotation
		s.quotedBytes += len(raw)
		clipped = s.quotedBytes > spareBytes && len(raw) > clippedBytes
		if clipped {
			raw = raw[:clippedBytes]
		}
	}
	if s.quotations > quotedLines || m != asQuotation {
		s.lineRoom = s.lineRoom - 1
		s.byteRoom = s.byteRoom - len(raw)
	}
	s.full = s.lineRoom < 0 || s.byteRoom < 0
	if s.full {
		return
	}
	for text := range strings.SplitSeq(prose.Clean(raw), "\n") {
		l := textLine{text: strings.TrimSpace(text), markup: m, clipped: clipped, blockquoted: blockquoted}
		if l.text != "" {
			l.indent, _, _ = strings.Cut(text, l.text)
		}
		if text == signatureLine {
			l.text = text
		}
		if strings.HasPrefix(l.text, ">") || strings.HasPrefix(l.text, "＞") {
			l.markup = asQuotation
		}
		if l.text != "" || len(s.lines) > 0 && s.lines[len(s.lines)-1].text != "" {
			s.seen(l.text)
			s.lines = append(s.lines, l)
		}
		if len(s.lines) > n+1 {
			s.lineRoom--
		}
	}
	s.full = s.lineRoom < 0
}

// AddText adds plain text, whose lines end in LF.
func (s *Page) AddText(text string) {
	for line := range strings.SplitSeq(text, "\n") {
		s.add(line, unmarked)
		if s.full {
			return
		}
	}
}

// nextText finds the first line with text at or after a place, or returns len(lines).
func nextText(lines []textLine, at int) int {
	for at < len(lines) && lines[at].text == "" {
		at++
	}
	return at
}
