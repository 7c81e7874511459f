package quote

import (
	"errors"
	"slices"
)

// Typed is what a sender wrote in one text.
type Typed struct {
	// Lines has one empty line between paragraphs.
	Lines []string
	// Quotes is true if the text also held a quotation.
	Quotes bool
	// Omitted is the rest of the text, and Cited those of the Lines that seem to be quoted from our letter.
	Omitted []Omission
	Cited   []string
	// Blocks are what the page was asked to Lift.
	Blocks []Block
}

// Typed returns the page's lines without its quotations, the lines that introduce them,
// signatures, and notices added on the way.
func (pg *Page) Typed(p Parties) (Typed, error) {
	if pg.full {
		return Typed{}, ErrTooLong
	}
	lines, err := unarmour(pg.lines)
	if err != nil {
		return Typed{}, err
	}
	split, err := splitLines(lines, p)
	if err != nil {
		return Typed{}, err
	}
	passages := split.passages
	// Weighing paragraphs is slow, and no signature or notice is this long.
	const additions = 64 << 10
	size := 0
	for _, l := range slices.Concat(passages...) {
		size += len(l.text)
	}
	if size > pg.limits.Bytes+additions {
		return Typed{}, ErrTooLong
	}
	typed := withoutAdditions(passages, false)
	// With nothing else, what HTML calls a signature is where the cursor was.
	if nextText(typed, 0) == len(typed) {
		typed = withoutAdditions(passages, true)
	}
	// A line's number counts from 1. One with none is a part of a line that holds one of our markers.
	outcomes := make([]outcome, 1+len(split.lines))
	for _, l := range slices.Concat(passages...) {
		outcomes[l.number] = trimmed
	}
	var texts []string
	for _, l := range typed {
		outcomes[l.number] = taken
		texts = append(texts, l.indent+l.text)
	}
	omitted := omissionsOf(split.lines, outcomes[1:], p)
	found := Typed{Lines: Paragraphs(texts), Quotes: split.quotes, Omitted: omitted, Cited: split.cited}
	pg.lifter.takeBlocks(&found)
	return found, nil
}

func withoutAdditions(passages [][]textLine, keepMarked bool) []textLine {
	var lines []textLine
	for i, passage := range passages {
		if i == 0 {
			passage = withoutBanner(passage)
		}
		lines = append(lines, withoutDeviceLines(withoutFooter(withoutSignature(passage, keepMarked)))...)
	}
	return lines
}

// Blank reports whether nothing was typed.
func (t Typed) Blank() bool { return len(t.Lines)+len(t.Blocks) == 0 }

// Paragraphs leaves one empty line wherever there were any between text.
func Paragraphs(lines []string) []string {
	var out []string
	gap := false
	for _, line := range lines {
		if line == "" {
			gap = len(out) > 0
			continue
		}
		if gap {
			out = append(out, "")
		}
		out = append(out, line)
		gap = false
	}
	return out
}

// Why a text's typed lines were not found.
var (
	ErrTooLong   = errors.New("the letter has too much typed text")
	ErrEncrypted = errors.New("the letter is encrypted, and the moderator has no key to read it")
	// ErrUnclear refuses a letter where a guess could play an old order or lose a new one.
	ErrUnclear = errors.New("the letter holds the end of a letter of ours, with no top and no quotation marks")
)

// Limits bound the typed text of one letter.
type Limits struct{ Bytes, Lines int }

// Allow reports whether some typed lines are within the limits. Empty lines are not counted.
func (l Limits) Allow(lines []string) bool {
	size := 0
	count := 0
	for _, line := range lines {
		size += len(line) + 1
		if line != "" {
			count++
		}
	}
	return size-1 <= l.Bytes && count <= l.Lines
}
