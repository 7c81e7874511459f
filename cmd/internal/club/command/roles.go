package command

import (
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

// Role takes one of some roles, if it is next. "the Zulus" names zulu.
func (w *Words) Role(roles []engine.Role) (engine.Role, bool) {
	ahead := *w
	ahead.Take("THE")
	typed := strings.ToLower(ahead.Next())
	for _, role := range roles {
		if typed == string(role) || typed == string(role)+"s" {
			*w = ahead
			return role, true
		}
	}
	return "", false
}

// Initials reads a word as the first letters of roles, as in "frg". Each must fit one role, and come once.
func Initials(word string, roles []engine.Role) (named []engine.Role) {
	for _, letter := range strings.ToLower(word) {
		fits := slices.DeleteFunc(slices.Clone(roles), func(role engine.Role) bool { return !strings.HasPrefix(string(role), string(letter)) })
		if len(fits) != 1 || slices.Contains(named, fits[0]) {
			return nil
		}
		named = append(named, fits[0])
	}
	return named
}

// rolesIn reads a word as a role's name, or else as initials.
func rolesIn(word string, roles []engine.Role) []engine.Role {
	if role, ok := WordsOf(word).Role(roles); ok {
		return []engine.Role{role}
	}
	return Initials(word, roles)
}

var aroundBrackets = strings.NewReplacer("[", " [ ", "]", " ] ", ",", " ")

// Ranking takes roles, best first, by name or by initial, with ties in square brackets: E[FGR].
func (w *Words) Ranking(about engine.About) (store.Ranking, error) {
	isBracket := func(part string) bool { return part == "[" || part == "]" }
	isOther := func(part string) bool { return !isBracket(part) && rolesIn(part, about.Roles) == nil }

	var ranks store.Ranking
	tied := false
	for !w.Empty() {
		parts := strings.Fields(aroundBrackets.Replace(w.Peek()))
		if slices.ContainsFunc(parts, isOther) {
			break
		}
		w.Next()
		for _, part := range parts {
			if isBracket(part) {
				tied = part == "["
				ranks = append(ranks, nil)
			}
			for _, role := range rolesIn(part, about.Roles) {
				if slices.Contains(slices.Concat(ranks...), role) {
					return nil, Wrong("This preference has %s twice.", role)
				}
				if !tied {
					ranks = append(ranks, nil)
				}
				last := len(ranks) - 1
				ranks[last] = append(ranks[last], role)
			}
		}
	}
	ranks = slices.DeleteFunc(ranks, func(tie []engine.Role) bool { return tie == nil })
	if len(ranks) == 0 || tied {
		return nil, Wrong("A preference lists sides, best first, by name or first letter, with any that tie between [ and ]. Those of %s are %s.",
			about.Title, spelling.List(about.Roles, "and"))
	}
	return ranks, nil
}
