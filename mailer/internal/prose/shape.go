package prose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	clockTime    = regexp.MustCompile(`(^|[^\p{Nd}])\p{Nd}{1,2}([:.h：時时点시]| h |시 )\p{Nd}\p{Nd}($|[^\p{Nd}])`)
	calendarDate = regexp.MustCompile(`(^|\D)(199\d|2[05]\d\d)($|\D)|[^\P{Nd}0-9]{4}|\d\d?/\d\d?/\d\d|\d\d?\.\d\d?\.\d\d`)
)

// HasDigit reports whether a text has one, in any script.
func HasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// HasTime reports whether a text has something like "9:30".
func HasTime(text string) bool { return HasDigit(text) && clockTime.MatchString(text) }

// HasDate reports whether a text has a year, or a date in figures.
func HasDate(text string) bool { return HasDigit(text) && calendarDate.MatchString(text) }

// HasAddress reports whether a text holds anything like a mail address.
func HasAddress(text string) bool {
	return strings.Contains(text, "@") && AddressPattern.MatchString(text)
}

// EndsInColon also knows the wide colon of Chinese and Japanese.
func EndsInColon(text string) bool {
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// EndsSentence reports whether a text ends in a full stop or the like, before any closing quotation mark.
func EndsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `"')]*”’`))
	return strings.ContainsRune(".!?。！？", last)
}

// StartsLower reports whether a text starts with a letter from a to z.
func StartsLower(text string) bool { return text != "" && text[0] >= 'a' && text[0] <= 'z' }

func notLetter(r rune) bool { return !unicode.IsLetter(r) }

// HasLetter reports whether a text has one, in any script.
func HasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// Columns counts the characters in a text.
func Columns(text string) int { return utf8.RuneCountInString(text) }

// FirstWord skips any bullet or number.
func FirstWord(text string) string {
	word, _, _ := strings.Cut(strings.TrimLeftFunc(text, notLetter), " ")
	return word
}

// Shorthand is an initial, an abbreviation, and then a dash and another or else another initial, as in "A Par-Bur".
var Shorthand = regexp.MustCompile(`^\W*[A-Z] [A-Z][A-Za-z]{2}(/..)?( ?->? ?[A-Z][A-Za-z]{2}\b| [A-Z]( |$))`)

// StartsAsOrder reports whether a line starts with a word in capitals, or is in shorthand, as the
// orders in our letters are. It is only ever a reason to keep a line.
func StartsAsOrder(text string) bool {
	word := strings.TrimRight(FirstWord(text), ".:")
	if len(word) == 1 {
		return Shorthand.MatchString(text)
	}
	return len(word) >= 4 && !strings.ContainsFunc(word, func(r rune) bool { return r < 'A' || r > 'Z' })
}

// CutLabel cuts a line such as "Sent: Monday" or "PRESS zulu: hello" at its colon.
func CutLabel(text string) (label, value string, ok bool) {
	at := strings.IndexAny(UpTo(text, 80), ":：")
	if at < 0 {
		return "", "", false
	}
	_, size := utf8.DecodeRuneInString(text[at:])
	label = strings.Trim(text[:at], "* \t")
	value = strings.Trim(text[at+size:], "* \t")
	ok = HasLetter(label) && !strings.HasPrefix(value, "//") && !strings.ContainsFunc(label, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsMark(r) && !strings.ContainsRune(" -.,'’", r)
	})
	return label, value, ok
}

// Labelled reports whether a line, after any bullet, is a label and some text, as press is.
func Labelled(text string) bool {
	_, value, ok := CutLabel(strings.TrimLeft(text, "-*•0123456789.) \t"))
	return ok && value != ""
}

const ruleCharacters = "-_=*—–─━"

// IsRule reports whether a line is drawn across the page.
func IsRule(text string) bool {
	return Columns(text) >= 3 && strings.Trim(text, ruleCharacters+" ") == ""
}

// RuleTitle returns the words in a line such as "-----Original Message-----".
func RuleTitle(text string) string {
	if !strings.HasPrefix(text, "--") && !strings.HasPrefix(text, "==") && !strings.HasPrefix(text, "__") {
		return ""
	}
	if !strings.ContainsRune("-=_", rune(text[len(text)-1])) {
		return ""
	}
	return strings.Trim(text, ruleCharacters+" ")
}

// Vocabulary splits a list of words and stems at its bars.
func Vocabulary(list string) []string { return strings.Split(list, "|") }

// ContainsAny reports whether a text holds any of some words.
func ContainsAny(text string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// StartsWithAny reports whether a text starts with any of some words.
func StartsWithAny(text string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(text, word) })
}

// GoesOnAsOrder reports whether a line in capitals goes on as orders do, and not as the
// name of a firm: in shorthand, with a label in lower case, or to a small number.
func GoesOnAsOrder(text string) bool {
	if Shorthand.MatchString(text) {
		return true
	}
	words := strings.Fields(text)
	if len(words) <= 2 {
		return false
	}
	last := words[len(words)-1]
	smallNumber := len(last) <= 2 && strings.TrimFunc(last, unicode.IsDigit) == ""
	return smallNumber || Labelled(text) && StartsLower(words[1])
}

// AddressPattern matches anything like a mail address.
var AddressPattern = regexp.MustCompile(`[\w.+=&%'-]+@[\w-]+(?:\.[\w-]+)*`)
