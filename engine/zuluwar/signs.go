package zuluwar

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/induna/induna/engine/spelling"
)

var (
	numberRange = regexp.MustCompile(`(\d)\s*(?:[-–—]|\.\.+)\s*(\d)`)
	negative    = regexp.MustCompile(`\s[-–—−](\d)`)
	minusSign   = regexp.MustCompile(`(?i)(\bbluff.*)[-–—−]\s*(\d+\W*(?: # .*)?)$`)
	// A > before a word, or before a bluff's sign, is an arrow.
	arrowhead  = regexp.MustCompile(`>\s*([\pL+])`)
	otherSigns = strings.NewReplacer("+", " plus ", "<=", " up to ", "≤", " up to ", ">=", " from ", "≥", " from ",
		"->", " ", "=>", " ", "%", " percent ", "<", " under ", ">", " over ")
)

// signedWords splits a standing order, keeping as words the signs that matter in one.
func signedWords(line string) []string {
	line = strings.TrimLeft(line, "+ ")
	if strings.ContainsFunc(line, isDash) {
		line = minusSign.ReplaceAllString(line, "$1 minus $2")
		line = negative.ReplaceAllString(numberRange.ReplaceAllString(line, "$1 to $2"), " minus $1")
	}
	if strings.Contains(line, ">") {
		line = arrowhead.ReplaceAllString(line, " $1")
	}
	if strings.ContainsFunc(line, isSign) {
		line = otherSigns.Replace(line)
	}
	return spelling.Words(line)
}

// The patterns are slow, and most lines have nothing for them to find.
func isDash(r rune) bool { return r == '-' || r == '.' || r >= utf8.RuneSelf }
func isSign(r rune) bool { return strings.ContainsRune("+<>%", r) || r >= utf8.RuneSelf }
