package spelling

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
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
	return AppendWords(make([]string, 0, strings.Count(line, " ")+1), line)
}

// AppendWords adds a line's Words to a list.
func AppendWords(words []string, line string) []string {
	if strings.Contains(line, "#") {
		line, _, _ = strings.Cut(line, " # ")
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			return words
		}
	}
	first := len(words)
	start := 0
	counts := false
	for i, r := range line {
		switch {
		case 'a' <= r && r <= 'z' || r != ' ' && isWordRune(r):
			counts = true
		case r != '\'' && r != '’':
			if counts {
				words = append(words, line[start:i])
			}
			_, size := utf8.DecodeRuneInString(line[i:])
			start = i + size
			counts = false
		}
	}
	if counts {
		words = append(words, line[start:])
	}
	if len(words) > first+1 && IsNumber(words[first]) && !IsNumber(words[first+1]) {
		rest := strings.TrimPrefix(strings.TrimLeft(line, " \t("), words[first])
		if strings.IndexAny(rest, ".):") == 0 {
			return slices.Delete(words, first, first+1)
		}
	}
	return words
}

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

// IsNumber reports whether a word is all digits.
func IsNumber(word string) bool {
	for i := range len(word) {
		if word[i] < '0' || word[i] > '9' {
			return false
		}
	}
	return word != ""
}

// Fold keeps only a name's letters and digits, in lower case.
func Fold(name string) string {
	if folded := appendFolded(make([]byte, 0, nameBufferSize), name); string(folded) != name {
		return string(folded)
	}
	return name
}

// nameBufferSize is room enough to fold most names without allocating.
const nameBufferSize = 64

func appendFolded(folded []byte, name string) []byte {
	for _, r := range name {
		switch {
		case 'a' <= r && r <= 'z' || '0' <= r && r <= '9':
			folded = append(folded, byte(r))
		case isWordRune(r):
			folded = utf8.AppendRune(folded, unicode.ToLower(r))
		}
	}
	return folded
}

// Nearest returns the choice that a word is most likely a typo for, if any.
// Short choices allow one wrong, missing, extra or swapped letter; long ones two.
func Nearest(word string, choices []string) (string, bool) {
	typed := []rune(Fold(word))
	best := ""
	least := 3
	// A letter can have thousands of typos, so each choice is folded into the same buffer.
	folded := make([]byte, 0, nameBufferSize)
	want := make([]rune, 0, nameBufferSize)
	for _, choice := range choices {
		folded = appendFolded(folded[:0], choice)
		want = want[:0]
		for _, r := range string(folded) {
			want = append(want, r)
		}
		allowed := 1
		if len(want) >= 7 {
			allowed = 2
		}
		if max(len(typed)-len(want), len(want)-len(typed)) > allowed {
			continue
		}
		if d := distance(typed, want, allowed); d <= allowed && d < least {
			best = choice
			least = d
		}
	}
	return best, best != ""
}

// distance is the optimal string alignment distance or, if that is more than most, some number that is too.
func distance(a, b []rune, most int) int {
	width := len(b) + 1
	rows := slices.Grow(make([]int, 0, nameBufferSize), 3*width)[:3*width]
	older := rows[:width]
	above := rows[width : 2*width]
	row := rows[2*width:]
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
		// No later row can have less than this one's least.
		if slices.Min(row) > most {
			return most + 1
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
	typed := []rune(Fold(word))
	want := []rune(Fold(keyword))
	titled := word != strings.ToUpper(word) && word != strings.ToLower(word)
	if last && titled && len(typed) == len(want) {
		slices.Sort(typed)
		slices.Sort(want)
		return keyword, slices.Equal(typed, want)
	}
	return keyword, true
}
