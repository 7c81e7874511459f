package spelling

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	// listMark is 1. 1) (1) #1 a) (iv) [x] and the like.
	listMark = regexp.MustCompile(`^(?:[(\[]?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})[)\]]|\d{1,3}\.|#\d{1,3}[.:) ]|\[ \])`)
	// weakMark could as well be an initial, a count or a word, so an order must follow.
	// Word's hollow bullet comes as the letter o.
	weakMark     = regexp.MustCompile(`^(?:(?:[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})[.:]|\d{1,3} *[^\pL\pN +%]|[oØ] )`)
	leadingCount = regexp.MustCompile(`^\d{1,3} `)
)

// afterBullets returns a plain line from its first word on.
func (n Notation) afterBullets(line string) string {
	line = afterSymbols(line)
	if mark := listMark.FindString(line); mark != "" {
		if rest := afterSymbols(line[len(mark):]); rest != "" && !strings.ContainsAny(rest[:1], "0123456789+-") {
			return rest
		}
	}
	if mark := weakMark.FindString(line); mark != "" {
		if rest := afterSymbols(line[len(mark):]); n.opens(leadingWords(rest)) {
			return rest
		}
	}
	// "1 draw" is more likely a tally than an offer.
	if mark := leadingCount.FindString(line); mark != "" {
		if rest := afterSymbols(line[len(mark):]); len(leadingWords(rest)) > 1 && n.opens(leadingWords(rest)) {
			return rest
		}
	}
	return line
}

// afterSymbols passes over bullets and emphasis, but not a number's sign or the start of a comment.
func afterSymbols(line string) string {
	for i, r := range line {
		rest := clip(line[i:])
		signed := strings.ContainsRune("+-–—", r) && strings.IndexFunc(rest, unicode.IsDigit) == len(string(r))
		dashes := strings.HasPrefix(rest, "--") && !strings.HasPrefix(strings.TrimLeft(rest, "-"), ">")
		comment := dashes || strings.ContainsRune("#([{", r) || strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*")
		if isWordRune(r) || signed || comment {
			return line[i:]
		}
	}
	return ""
}

// clip keeps enough of a text to judge it by, so that a huge line costs no more for each mark.
func clip(text string) string { return text[:min(len(text), 80)] }

// leadingWords is the words before a text's first mark.
func leadingWords(text string) []string {
	text = clip(text)
	return Words(tidy(text[:findMark(text).start]))
}
