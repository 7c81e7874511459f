package quote

import (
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
	// asPress is a line within press or the like, which stays whatever it looks like.
	asPress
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
	lifter                  blockLifter
}

// NewPage returns an empty page, which shows each line that it is given to a function.
func NewPage(limits Limits, seen func(line string)) *Page {
	return &Page{limits: limits, seen: seen, lineRoom: 2*limits.Lines + spareLines, byteRoom: limits.Bytes + spareBytes}
}

// Full reports whether a line did not fit. The page then takes no more.
func (pg *Page) Full() bool { return pg.full }

// Empty reports whether the page has no lines.
func (pg *Page) Empty() bool { return len(pg.lines) == 0 }

// Clear drops the lines but gives no room back, so that many texts together cost no more than one may.
func (pg *Page) Clear() { pg.lines = nil }

// Of a vast quotation, a page keeps only so many lines, and then only the start of each.
const (
	mostQuotedLines = 5000
	clippedBytes    = 400
)

// add takes one line. It keeps one empty line of any run, and only the start of a vast quotation.
func (pg *Page) add(raw string, m markup) {
	if pg.full {
		return
	}
	lifted := pg.lift(raw, m)
	if lifted || raw == "" && !pg.endsInText() {
		return
	}
	line := textLine{markup: m, blockquoted: m == asQuotation || m == asIndented}
	// GroupWise sets its attribution between arrows.
	marked := strings.HasPrefix(raw, ">") && !strings.HasSuffix(strings.TrimSpace(raw), ">>>")
	if marked || m == asQuotation {
		pg.seen(raw)
		pg.quotations++
		if pg.quotations > mostQuotedLines && pg.endsInQuotation() {
			pg.lines[len(pg.lines)-1].clipped = true
			return
		}
		line.markup = asQuotation
		pg.quotedBytes += len(raw)
		line.clipped = pg.quotedBytes > spareBytes && len(raw) > clippedBytes
		if line.clipped {
			raw = raw[:clippedBytes]
		}
	}
	if pg.quotations > mostQuotedLines || !line.quoted() {
		pg.lineRoom--
		pg.byteRoom -= len(raw)
	}
	pg.full = pg.lineRoom < 0 || pg.byteRoom < 0
	if pg.full {
		return
	}
	// Cleaning turns Unicode's line separators into more lines, which take room too.
	before := len(pg.lines)
	for text := range strings.SplitSeq(prose.Clean(raw), "\n") {
		pg.addClean(line, text)
		if len(pg.lines) > before+1 {
			pg.lineRoom--
		}
	}
	pg.full = pg.lineRoom < 0
}

// addClean gives a line its text, and adds it.
func (pg *Page) addClean(l textLine, text string) {
	l.text = strings.TrimSpace(text)
	if l.text == "" && !pg.endsInText() {
		return
	}
	if l.text != "" {
		l.indent, _, _ = strings.Cut(text, l.text)
	}
	if text == signatureLine {
		l.text = text
	}
	if strings.HasPrefix(l.text, ">") || strings.HasPrefix(l.text, "＞") {
		l.markup = asQuotation
	}
	pg.seen(l.text)
	pg.lines = append(pg.lines, l)
}

func (pg *Page) endsInText() bool { return len(pg.lines) > 0 && pg.lines[len(pg.lines)-1].text != "" }

// endsInQuotation looks past an empty last line.
func (pg *Page) endsInQuotation() bool {
	last := len(pg.lines) - 1
	if last > 0 && !pg.endsInText() && pg.lines[last-1].quoted() {
		return true
	}
	return last >= 0 && pg.lines[last].quoted()
}

// AddText adds plain text, whose lines end in LF.
func (pg *Page) AddText(text string) {
	for line := range strings.SplitSeq(text, "\n") {
		pg.add(line, unmarked)
		if pg.full {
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
