// Package spelling matches what players type against the words and names that
// a game knows, and guesses what a slip was meant to be.
package spelling

import (
	"slices"
	"strings"
	"unicode"
)

// Mentions reports whether any of a line's Words is one of some, in any case.
func Mentions(line string, anyOf ...string) bool {
	return slices.ContainsFunc(Words(line), func(word string) bool {
		return slices.ContainsFunc(anyOf, func(sought string) bool { return strings.EqualFold(word, sought) })
	})
}

// Words splits a line at everything but letters, digits and apostrophes. A list
// number in front, and a comment after a #, are left out.
func Words(line string) []string {
	line, _, _ = strings.Cut(line, " # ")
	if strings.HasPrefix(strings.TrimSpace(line), "#") {
		return nil
	}
	words := strings.FieldsFunc(line, func(r rune) bool { return !significant(r) && r != '\'' && r != '’' })
	words = slices.DeleteFunc(words, func(word string) bool { return !strings.ContainsFunc(word, significant) })
	if len(words) > 1 && IsNumber(words[0]) && !IsNumber(words[1]) {
		rest := strings.TrimPrefix(strings.TrimLeft(line, " \t("), words[0])
		if strings.IndexAny(rest, ".):") == 0 {
			return words[1:]
		}
	}
	return words
}

func significant(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// IsNumber reports whether a word is all digits.
func IsNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// Fold keeps only a name's letters and digits, in lower case.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if !significant(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Nearest returns the choice that a word is most likely a slip for, if any.
// Short choices allow one wrong, missing, extra or swapped letter; long ones two.
func Nearest(word string, choices []string) (string, bool) {
	typed := []rune(Fold(word))
	best, least := "", 3
	for _, choice := range choices {
		want := []rune(Fold(choice))
		allowed := 1
		if len(want) >= 7 {
			allowed = 2
		}
		if max(len(typed)-len(want), len(want)-len(typed)) > allowed {
			continue
		}
		if d := distance(typed, want); d <= allowed && d < least {
			best, least = choice, d
		}
	}
	return best, best != ""
}

// distance is the optimal string alignment distance.
func distance(a, b []rune) int {
	older, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, above, row = above, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			replace := above[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			row[j] = min(replace, above[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}

// Misspelt returns the keyword that a line of one word seems meant to be. A
// letter's last line is often a name, so there Drew and Chuck are let pass.
func Misspelt(word string, keywords []string, last bool) (string, bool) {
	keyword, ok := Nearest(word, keywords)
	if !ok {
		return "", false
	}
	typed, want := []rune(Fold(word)), []rune(Fold(keyword))
	titled := word != strings.ToUpper(word) && word != strings.ToLower(word)
	if last && titled && len(typed) == len(want) {
		slices.Sort(typed)
		slices.Sort(want)
		return keyword, slices.Equal(typed, want)
	}
	return keyword, true
}
