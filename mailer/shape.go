package mailer

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file tells kinds of line apart by their shape, which is much the same in every language.

var (
	clockTime    = regexp.MustCompile(`(^|[^\p{Nd}])\p{Nd}{1,2}([:.h：時时点시]| h |시 )\p{Nd}\p{Nd}($|[^\p{Nd}])`)
	calendarDate = regexp.MustCompile(`(^|\D)(199\d|2[05]\d\d)($|\D)|[^\P{Nd}0-9]{4}|\d\d?/\d\d?/\d\d|\d\d?\.\d\d?\.\d\d`)
)

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

func hasTime(text string) bool { return hasDigit(text) && clockTime.MatchString(text) }

func hasDate(text string) bool { return hasDigit(text) && calendarDate.MatchString(text) }

// HasAddress reports whether a text holds anything like a mail address.
func HasAddress(text string) bool {
	return strings.Contains(text, "@") && addressPattern.MatchString(text)
}

func endsInColon(text string) bool {
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `"')]*”’`))
	return strings.ContainsRune(".!?。！？", last)
}

func startsLower(text string) bool { return text != "" && text[0] >= 'a' && text[0] <= 'z' }

func notLetter(r rune) bool { return !unicode.IsLetter(r) }

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

func columns(text string) int { return utf8.RuneCountInString(text) }

// firstWord skips any bullet or number.
func firstWord(text string) string {
	word, _, _ := strings.Cut(strings.TrimLeftFunc(text, notLetter), " ")
	return word
}

// shorthand is an initial, an abbreviation, and then a dash and another or else another initial, as in "A Par-Bur".
var shorthand = regexp.MustCompile(`^\W*[A-Z] [A-Z][A-Za-z]{2}(/..)?( ?->? ?[A-Z][A-Za-z]{2}\b| [A-Z]( |$))`)

// commanding reports whether a line starts with a word in capitals, or is in shorthand, as the
// orders in our letters are. It is only ever a reason to keep a line.
func commanding(text string) bool {
	word := strings.TrimRight(firstWord(text), ".:")
	return len(word) == 1 && shorthand.MatchString(text) || len(word) >= 4 && !strings.ContainsFunc(word, func(r rune) bool { return r < 'A' || r > 'Z' })
}

// cutLabel cuts a line such as "Sent: Monday" or "PRESS zulu: hello" at its colon.
func cutLabel(text string) (label, value string, ok bool) {
	at := strings.IndexAny(upTo(text, 80), ":：")
	if at < 0 {
		return "", "", false
	}
	_, size := utf8.DecodeRuneInString(text[at:])
	label = strings.Trim(text[:at], "* \t")
	value = strings.Trim(text[at+size:], "* \t")
	ok = hasLetter(label) && !strings.HasPrefix(value, "//") && !strings.ContainsFunc(label, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsMark(r) && !strings.ContainsRune(" -.,'’", r)
	})
	return label, value, ok
}

// labelled reports whether a line, after any bullet, is a label and some text, as press is.
func labelled(text string) bool {
	_, value, ok := cutLabel(strings.TrimLeft(text, "-*•0123456789.) \t"))
	return ok && value != ""
}

const ruleCharacters = "-_=*—–─━"

// isRule reports whether a line is drawn across the page.
func isRule(text string) bool {
	return columns(text) >= 3 && strings.Trim(text, ruleCharacters+" ") == ""
}

// ruleTitle returns the words in a line such as "-----Original Message-----".
func ruleTitle(text string) string {
	if !strings.HasPrefix(text, "--") && !strings.HasPrefix(text, "==") && !strings.HasPrefix(text, "__") {
		return ""
	}
	if !strings.ContainsRune("-=_", rune(text[len(text)-1])) {
		return ""
	}
	return strings.Trim(text, ruleCharacters+" ")
}

// vocabulary splits a list of words and stems at its bars.
func vocabulary(list string) []string { return strings.Split(list, "|") }

func containsAny(text string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

func startsWithAny(text string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(text, word) })
}

// nextText finds the first line with text at or after a place, or returns len(lines).
func nextText(lines []textLine, at int) int {
	for at < len(lines) && lines[at].text == "" {
		at++
	}
	return at
}
