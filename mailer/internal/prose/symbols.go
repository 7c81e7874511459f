package prose

import (
	"cmp"
	"strings"
)

// As one types, Word and Outlook turn "-->" and ":)" into letters in a font of symbols, and they
// draw bullets the same way. These are the letters that they use, and what each looks like.
var (
	wingdings = map[rune]rune{
		'J': '☺', 'K': '😐', 'L': '☹',
		'à': '→', 'è': '→', 'ð': '→', 'ß': '←', 'ç': '←', 'ï': '←', 'ó': '↔', 'á': '↑', 'â': '↓',
		'§': '•', 'Ø': '•', 'l': '•', 'n': '•', 'q': '•', 'u': '•', 'v': '•', 'w': '•', '¨': '•', 'ü': '✓', 'û': '✗',
	}
	symbolFont = map[rune]rune{'®': '→', 'Þ': '→', '¬': '←', 'Ü': '←', '«': '↔', 'Û': '↔', '·': '•', '¨': '•', '´': '×', '¾': '—', '-': '-'}
)

// symbolPage is where Windows puts the letters of such a font, in Unicode's private area.
const symbolPage = 0xf000

// Font says whether a font has letters or symbols. It is small, since every open tag has one.
type Font uint8

// InLetters is any ordinary font.
const (
	InLetters Font = iota
	inWingdings
	inSymbol
)

// FontOf goes by the first of a list of fonts, in lower case.
func FontOf(fonts string) Font {
	first, _, _ := strings.Cut(fonts, ",")
	switch strings.Trim(first, `"'`) {
	case "wingdings":
		return inWingdings
	case "symbol":
		return inSymbol
	}
	return InLetters
}

// Shows returns what a letter looks like in a font of symbols.
func (f Font) Shows(r rune) rune {
	if f == inWingdings {
		return cmp.Or(wingdings[r], r)
	}
	return cmp.Or(symbolFont[r], r)
}

// fromSymbolPage reads a letter whose font is not known, as in plain text.
func fromSymbolPage(r rune) rune { return cmp.Or(wingdings[r-symbolPage], symbolFont[r-symbolPage], r) }
