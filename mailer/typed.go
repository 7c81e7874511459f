package mailer

import "slices"

// typedText is what a sender wrote in one text.
type typedText struct {
	// lines has one empty line between paragraphs.
	lines []string
	// quotes is true if the text also held a quotation.
	quotes bool
	// omitted is the rest of the text, and cited those of the lines that seem to be quoted from our letter.
	omitted []Omission
	cited   []string
}

// typedIn leaves out a text's quotations, the lines that introduce them,
// signatures, and notices added on the way.
func typedIn(lines []textLine, p parties, limits Limits) (typedText, error) {
	lines, err := unarmour(lines)
	if err != nil {
		return typedText{}, err
	}
	sorted, err := sortLines(lines, p)
	if err != nil {
		return typedText{}, err
	}
	passages := sorted.passages
	// Weighing remarks is slow, and no signature or notice is this long.
	const additions = 64 << 10
	size := 0
	for _, l := range slices.Concat(passages...) {
		size += len(l.text)
	}
	if size > limits.TextBytes+additions {
		return typedText{}, ErrTooLong
	}
	typed := withoutAdditions(passages, false)
	// With nothing else, what HTML calls a signature is where the cursor was.
	if nextText(typed, 0) == len(typed) {
		typed = withoutAdditions(passages, true)
	}
	// A line's number counts from 1. One with none is a part of a line that holds one of our markers.
	fates := make([]fate, 1+len(sorted.lines))
	for _, l := range slices.Concat(passages...) {
		fates[l.number] = trimmed
	}
	var texts []string
	for _, l := range typed {
		fates[l.number] = taken
		texts = append(texts, l.indent+l.text)
	}
	return typedText{lines: paragraphs(texts), quotes: sorted.quotes, omitted: omissionsOf(sorted.lines, fates[1:], p), cited: sorted.cited}, nil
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

// paragraphs leaves one empty line wherever there were any between text.
func paragraphs(lines []string) []string {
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
