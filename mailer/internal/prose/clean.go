package prose

import (
	"strings"
	"unicode"
)

// Clean drops what cannot be seen, and makes every kind of space a plain one.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~' || r == '\n' || r == '\t':
			return r
		case r == '\u2028' || r == '\u2029':
			return '\n'
		case r>>8 == symbolPage>>8:
			return fromSymbolPage(r)
		case unicode.IsSpace(r):
			return ' '
		// U+FFFC stands where Apple Mail had a picture.
		case unicode.IsControl(r) || unicode.Is(unicode.Cf, r) || r == '\ufffc':
			return -1
		}
		return r
	}, text)
}

// SingleLine makes text fit to show as one line of at most so many letters.
func SingleLine(text string, letters int) string {
	runes := []rune(strings.Join(strings.Fields(Clean(UpTo(text, longestLine))), " "))
	if len(runes) > letters {
		runes = append(runes[:letters-3], '.', '.', '.')
	}
	return string(runes)
}

// longestLine is the most of a text that SingleLine looks at.
const longestLine = 4 << 10

// UpTo returns the start of a text, of at most some bytes.
func UpTo[T string | []byte](text T, size int) T { return text[:min(len(text), size)] }
