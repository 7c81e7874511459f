package table

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

// Span is the numbers From one To another. An end that is open is far past any roll.
type Span struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// Set reports whether the span was given. No die has the face 0.
func (s Span) Set() bool { return s != Span{} }

func (s Span) has(n int) bool { return n >= s.From && n <= s.To }

// String is as a box or an order writes it.
func (s Span) String() string {
	switch {
	case s.From == s.To:
		return fmt.Sprint(s.From)
	case s.To == tooMany:
		return fmt.Sprint(s.From, "+")
	case s.From == -tooMany:
		return fmt.Sprint(s.To, "-")
	}
	return fmt.Sprint(s.From, "-", s.To)
}

var spanWord = regexp.MustCompile(`^(?:(-?\d+)(?:'?s|([+-])|(?:-|\.\.)(-?\d+))?|([<>]=?)(-?\d+))$`)

var plainSigns = strings.NewReplacer("–", "-", "≥", ">=", "≤", "<=")

// readSpan takes 6, 6s, 1-2, 5+, 2-, >=5 and the like.
func readSpan(word string) (s Span, ok bool) {
	m := spanWord.FindStringSubmatch(plainSigns.Replace(word))
	if m == nil {
		return s, false
	}
	n := atoi(m[1] + m[5])
	switch m[2] + m[4] {
	case "+", ">=":
		s = Span{From: n, To: tooMany}
	case ">":
		s = Span{From: n + 1, To: tooMany}
	case "-", "<=":
		s = Span{From: -tooMany, To: n}
	case "<":
		s = Span{From: -tooMany, To: n - 1}
	default:
		s = Span{From: n, To: atoi(cmp.Or(m[3], m[1]))}
	}
	return s, s.From <= s.To
}

// span reads a span, which may be in several words, such as "5 or more".
func (w *words) span() (Span, bool) {
	word := w.next()
	if strings.Trim(word, "<>=≥≤") == "" {
		word += w.next()
	}
	if w.take("OR MORE", "AND OVER", "AND UP", "OR HIGHER", "OR BETTER") {
		word = strings.TrimSuffix(word, "s") + "+"
	} else if w.take("OR LESS", "AND UNDER", "OR LOWER") {
		word = strings.TrimSuffix(word, "s") + "-"
	}
	if s, ok := readSpan(word); ok && s.Set() {
		return s, true
	}
	return Span{}, false
}
