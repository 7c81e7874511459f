package table

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/induna/induna/engine"
)

// spelt reads a name without its case, spaces, quotation marks and hyphens. Unlike
// spelling.Fold, it tells +1 from -1, and one suit's sign from another's.
type spelt struct {
	rest string
	last rune
}

// next returns 0 at the end.
func (s *spelt) next() rune {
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

// key is the same for two spellings of a name.
func key(name string) string {
	var k strings.Builder
	s := spelt{rest: name}
	for r := s.next(); r != 0; r = s.next() {
		k.WriteRune(r)
	}
	return k.String()
}

func same(a, b string) bool {
	for x, y := (spelt{rest: a}), (spelt{rest: b}); ; {
		if r := x.next(); r != y.next() {
			return false
		} else if r == 0 {
			return true
		}
	}
}

func has(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return same(other, name) })
}

const longestName = 40

// checkName keeps a name fit to be typed in an order, and to stand in a sentence. Square brackets are for dice.
func checkName(what, name string) error {
	switch {
	case key(name) == "" || utf8.RuneCountInString(name) > longestName:
		return wrong("The name of a %s has 1 to %d characters.", what, longestName)
	case strings.ContainsAny(name, ",:;#[]{}|@") || strings.Contains(name, "//") || strings.ContainsFunc(name, unicode.IsControl):
		return wrong("The name of a %s cannot hold any of , : ; # [ ] { } | @ and //.", what)
	}
	return nil
}

// named lists the names of some things.
func named[T any](things []T, name func(T) string) []string {
	names := make([]string, len(things))
	for i, thing := range things {
		names[i] = name(thing)
	}
	return names
}

// other reads the name of another seat that is in play.
func (p *play) other(typed string) (*Seat, error) {
	role := engine.Role(strings.TrimSuffix(strings.ToLower(typed), "'s"))
	if !slices.Contains(p.playing(p.me.Role), role) {
		return nil, wrong("%q is not another seat in play. Those are: %s.", typed, engine.JoinRoles(p.playing(p.me.Role)))
	}
	return p.seat(role), nil
}

// roles reads a list of seats, or ALL, and returns them in the order of play.
func (p *play) roles(w *words) (roles []engine.Role, err error) {
	typed := strings.Fields(strings.ToLower(strings.ReplaceAll(w.all(), ",", " ")))
	everyone := false
	for _, word := range typed {
		switch {
		case slices.Contains(p.playing(), engine.Role(word)):
		case word == "me":
			typed = append(typed, string(p.me.Role))
		case slices.Contains([]string{"all", "each", "everyone", "everybody"}, word):
			everyone = true
		case word != "and":
			return nil, wrong("%q is not a seat in play. Those are: %s.", word, engine.JoinRoles(p.playing()))
		}
	}
	roles = slices.DeleteFunc(p.playing(), func(r engine.Role) bool { return !everyone && !slices.Contains(typed, string(r)) })
	if len(roles) == 0 {
		return nil, wrong("Name a seat, or write ALL.")
	}
	return roles, nil
}
