package spelling

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Plain replaces the characters that keyboards and word processors put in place
// of ASCII, one for one. Long dashes and arrows are left, since they say more.
func Plain(text string) string { return strings.Map(plain, text) }

func plain(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case r < utf8.RuneSelf:
		return r
	case r >= '！' && r <= '～', r >= '﹐' && r <= '﹫', r >= '𝐀' && r <= '𝟿':
		r, _ = utf8.DecodeRuneInString(norm.NFKC.String(string(r)))
	}
	if ascii, ok := lookalikes[r]; ok {
		return ascii
	}
	return r
}

var lookalikes = map[rune]rune{
	'‘': '\'', '’': '\'', '‚': '\'', '‛': '\'', 'ʼ': '\'', '´': '\'', '′': '\'',
	'“': '"', '”': '"', '„': '"', '「': '"', '」': '"',
	'‐': '-', '‑': '-', '‒': '-', '−': '-', '―': '—',
	'、': ',', '。': '.', '【': '[', '】': ']', '\u037e': ';', '؛': ';',
}

// emphasis is the marks that are typed in pairs round a word or a line.
const emphasis = "*_`\"'«»"

// tidy takes the emphasis, spare spaces and closing stops off a plain order. A
// comma or question mark at the end may mean something, and stays.
func tidy(order string) string {
	// Any list number is gone by now, so this is a number that Words must not take for one.
	if number, rest, _ := strings.Cut(order, ":"); IsNumber(number) {
		order = number + " " + rest
	}
	runes := []rune(norm.NFC.String(order))
	var out strings.Builder
	for i, r := range runes {
		inside := i > 0 && i+1 < len(runes) && isWordRune(runes[i-1]) && isWordRune(runes[i+1])
		switch {
		case !inside && strings.ContainsRune(emphasis, r) && !multiplies(runes, i):
			out.WriteByte(' ')
		case inside && r == '`' && unicode.IsLetter(runes[i+1]):
			out.WriteByte('\'')
		case r == 'ー' && i > 0 && runes[i-1] < utf8.RuneSelf:
			// A Japanese keyboard's dash key gives this letter.
			out.WriteByte('-')
		default:
			out.WriteRune(r)
		}
	}
	return strings.TrimRight(strings.Join(strings.Fields(out.String()), " "), " .!…")
}

// multiplies reports whether a character is the star of "4 * 25", "4 *25" or "4* 25".
func multiplies(runes []rune, i int) bool {
	before := i - 1
	after := i + 1
	if before >= 0 && runes[before] == ' ' {
		before--
	}
	if after < len(runes) && runes[after] == ' ' {
		after++
	}
	if runes[i] != '*' || before < 0 || after >= len(runes) {
		return false
	}
	return unicode.IsDigit(runes[before]) && unicode.IsDigit(runes[after])
}
