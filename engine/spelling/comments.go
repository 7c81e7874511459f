package spelling

import (
	"regexp"
	"slices"
	"strings"
)

type markKind int

const (
	// The end of a line counts as a semicolon.
	semicolon markKind = iota
	// A commentMark always starts a comment. Brackets and dashes may be punctuation.
	commentMark
	bracket
	dash
)

// mark is a place where an order may stop. It runs from start to end, and what it
// sets apart begins after an opener of so many bytes.
type mark struct {
	kind               markKind
	start, end, opener int
	inside             string
}

var (
	anyMark = regexp.MustCompile(`;|//|/\*|#+|[(\[{]|[-–—]+>?`)
	// These follow a semicolon that parts no orders: a wink, or the rest of a list of numbers.
	notAnOrderAfter = regexp.MustCompile(`^(?:-?[()] *$|-?\)|[\d ,]*\d[ .]*(?:;|$))`)
)

// findMark returns the first mark in a plain text.
func findMark(text string) mark {
	for at := 0; ; {
		found := anyMark.FindStringIndex(text[at:])
		if found == nil {
			return mark{start: len(text), end: len(text)}
		}
		start := at + found[0]
		end := at + found[1]
		before := text[:start]
		sign := text[start:end]
		after := text[end:]
		m := mark{kind: commentMark, start: start, end: len(text), opener: len(sign)}
		at = end
		switch {
		case sign == ";" && !notAnOrderAfter.MatchString(after):
			return mark{start: start, end: end}
		case sign == ";", strings.HasSuffix(sign, ">"), sign == "//" && strings.HasSuffix(before, ":"):
		case sign == "/*":
			if i := strings.Index(after, "*/"); i >= 0 {
				m.end = end + i + len("*/")
			}
			return m
		case sign == "//", sign[0] == '#' && (start == 0 || after == "" || after[0] == ' '):
			return m
		case strings.ContainsAny(sign, "([{"):
			m.kind = bracket
			m.inside = bracketed(after)
			m.end = min(len(text), end+len(m.inside)+1)
			return m
		case sign != "-" || strings.HasSuffix(before, " ") && strings.HasPrefix(after, " "):
			// A # against a word may be a number's sign or a map's mark, so it is as doubtful as a dash.
			m.kind = dash
			m.inside = after
			if i := strings.IndexAny(after, ";#([{"); i >= 0 {
				m.inside = after[:i]
			}
			m.inside, _, _ = strings.Cut(m.inside, "//")
			if i := nextDash.FindStringIndex(m.inside); i != nil {
				m.inside = m.inside[:i[0]]
			}
			m.end = end + len(m.inside)
			return m
		}
	}
}

var nextDash = regexp.MustCompile(`--|[–—]| - `)

// bracketed returns a text up to the close of a bracket that opened before it.
func bracketed(text string) string {
	depth := 1
	for i, r := range text {
		if strings.ContainsRune("([{", r) {
			depth++
		} else if strings.ContainsRune(")]}", r) {
			depth--
		}
		if depth == 0 {
			return text[:i]
		}
	}
	return text
}

// meaning is what the words after a mark are to the order before it.
type meaning int

const (
	partOfOrder meaning = iota
	onlyComment
	unclear
)

// classify weighs a mark, given the order so far and the line after the mark.
func (n Notation) classify(order string, m mark, after string) (meaning, string) {
	before := Words(tidy(clip(strings.TrimSpace(order))))
	aside := Words(tidy(clip(strings.TrimSpace(m.inside))))
	unclosed := m.kind == bracket && m.end-m.start == m.opener+len(m.inside)
	switch {
	case m.kind == commentMark:
		return onlyComment, ""
	case len(aside) == 0 || n.Takes == nil || len(before) > 0 && !n.opens(before):
		return partOfOrder, ""
	case len(before) == 0 && n.Takes(nil, aside):
		return unclear, "This could be an order or a comment. Write an order with nothing round it, and start a comment with #."
	case len(before) == 0 && unclosed, len(before) > 0 && n.Takes(before, aside):
		return partOfOrder, ""
	case len(before) > 0 && slices.Contains([]string{"if", "unless", "or"}, Fold(aside[0])):
		return unclear, "This order seems to depend on something, which it cannot. Write it plainly, and start a comment with #."
	case (m.kind == dash || unclosed) && n.hidesOrder(m.inside+after):
		// The comment has no close, so it would take the rest of the line with it.
		return unclear, "It is not clear where this comment ends. Give the order after it a line of its own."
	}
	return onlyComment, ""
}

// hidesOrder reports whether an order follows a semicolon in a comment.
func (n Notation) hidesOrder(comment string) bool {
	return slices.ContainsFunc(strings.Split(comment, ";")[1:], func(text string) bool {
		words := leadingWords(n.afterBullets(text))
		return n.opens(words) && n.Takes(nil, words[:min(2, len(words))])
	})
}

// correction is the order that an unclear mark was most likely typed with.
func correction(order string, m mark) string {
	order = tidy(order)
	if order == "" {
		return tidy(m.inside)
	}
	return order
}
