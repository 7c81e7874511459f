package table

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/induna/induna/engine"
)

// nameScanner reads a name without its case, spaces, quotation marks and hyphens. Unlike
// spelling.Fold, it tells +1 from -1, and one suit's sign from another's.
type nameScanner struct {
	rest string
	last rune
}

// next returns the next character that counts, or 0 at the end.
func (s *nameScanner) next() rune {
	for s.rest != "" {
		r, size := utf8.DecodeRuneInString(s.rest)
		before := s.last
		s.rest = s.rest[size:]
		s.last = r
		switch r {
		case ' ', '\'', '’', '‘', '"', '“', '”', '*', '_', '.', '!', '`', 0:
		case '-', '–', '−':
			if after, _ := utf8.DecodeRuneInString(s.rest); !unicode.IsLetter(before) || !unicode.IsLetter(after) {
				return '-'
			}
		default:
			return unicode.ToLower(r)
		}
	}
	return 0
}

// nameKey is the same for two spellings of a name.
func nameKey(name string) string {
	var k strings.Builder
	s := nameScanner{rest: name}
	for r := s.next(); r != 0; r = s.next() {
		k.WriteRune(r)
	}
	return k.String()
}

// sameName compares two names as nameKey would, without allocating.
func sameName(a, b string) bool {
	x := nameScanner{rest: a}
	y := nameScanner{rest: b}
	for {
		r := x.next()
		if r != y.next() {
			return false
		}
		if r == 0 {
			return true
		}
	}
}

func hasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return sameName(other, name) })
}

const longestName = 40

// checkName keeps a name fit to be typed in an order, and to stand in a sentence. Square brackets are for dice.
func checkName(what, name string) error {
	switch {
	case nameKey(name) == "" || utf8.RuneCountInString(name) > longestName:
		return wrong("The name of a %s has 1 to %d characters.", what, longestName)
	case strings.ContainsAny(name, ",:;#[]{}|@") || strings.Contains(name, "//") || strings.ContainsFunc(name, unicode.IsControl):
		return wrong("The name of a %s cannot hold any of , : ; # [ ] { } | @ and //.", what)
	}
	return nil
}

// namesOf lists the names of some things.
func namesOf[T any](things []T, name func(T) string) []string {
	names := make([]string, len(things))
	for i, thing := range things {
		names[i] = name(thing)
	}
	return names
}

// typedRole reads a seat's name in any letter case, and with or without 's.
func typedRole(typed string) engine.Role {
	return engine.Role(strings.TrimSuffix(strings.ToLower(typed), "'s"))
}
