package club

import (
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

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

// ranking takes roles, best first, by name or by initial, with ties in square brackets: E[FGR].
func (w *words) ranking(about engine.About) (ranks store.Ranking, err error) {
	tied := false
	for ; !w.empty(); w.next() {
		parts := strings.Fields(strings.NewReplacer("[", " [ ", "]", " ] ", ",", " ").Replace(w.peek()))
		named := func(part string) []engine.Role {
			if role, ok := (&words{rest: []string{part}}).role(about.Roles); ok {
				return []engine.Role{role}
			}
			return Initials(part, about.Roles)
		}
		if slices.ContainsFunc(parts, func(part string) bool { return part != "[" && part != "]" && named(part) == nil }) {
			break
		}
		for _, part := range parts {
			if part == "[" || part == "]" {
				tied = part == "["
				ranks = append(ranks, nil)
			}
			for _, role := range named(part) {
				if slices.Contains(slices.Concat(ranks...), role) {
					return nil, wrong("This preference has %s twice.", role)
				} else if !tied {
					ranks = append(ranks, nil)
				}
				ranks[len(ranks)-1] = append(ranks[len(ranks)-1], role)
			}
		}
	}
	ranks = slices.DeleteFunc(ranks, func(tie []engine.Role) bool { return tie == nil })
	if len(ranks) == 0 || tied {
		return nil, wrong("A preference lists sides, best first, by name or first letter, with any that tie between [ and ]. Those of %s are %s.",
			about.Title, spelling.List(about.Roles, "and"))
	}
	return ranks, nil
}

// prefer keeps a member's ranking of one game's roles. With no game named, it is the one with the most roles.
func (m *Meeting) prefer(w *words) (err error) {
	about, named := m.rules(w)
	for _, rules := range m.Rules {
		if !named && len(rules.About().Roles) > len(about.Roles) {
			about = rules.About()
		}
	}
	me := m.from.Member
	preferences := map[string]store.Ranking{}
	maps.Copy(preferences, me.Preferences)
	if w.take("NONE", "OFF") {
		delete(preferences, about.Name)
	} else if !w.empty() {
		preferences[about.Name], err = w.ranking(about)
	}
	if err != nil {
		return err
	} else if err := w.end(); err != nil {
		return err
	}
	note := templates.Note{Kind: templates.NotePreference, Name: about.Title}
	for _, tie := range preferences[about.Name] {
		note.Lines = append(note.Lines, spelling.List(tie, "or"))
	}
	m.answer(note)
	me.Preferences = preferences
	return m.save(me)
}

// mostRanked bounds the search, which doubles with each role.
const mostRanked = 16

// suit orders some roles so that the sum of their ranks in some rankings is least. Of all such orders, each is as likely.
func suit(roles []engine.Role, rankings []store.Ranking, lots *rand.Rand) []engine.Role {
	if len(roles) != len(rankings) || len(roles) > mostRanked || !slices.ContainsFunc(rankings, func(r store.Ranking) bool { return r != nil }) {
		return roles
	}
	// For each set of roles given to the first players, these have the least that the rest can cost, and in how many ways.
	all := 1<<len(roles) - 1
	cost := make([]int, all+1)
	ways := make([]int, all+1)
	each := func(given int, visit func(role, total, ways int)) {
		for i, role := range roles {
			if next := given | 1<<i; next != given {
				visit(i, rankings[bits.OnesCount(uint(given))].Rank(role)+cost[next], ways[next])
			}
		}
	}
	ways[all] = 1
	for given := all - 1; given >= 0; given-- {
		each(given, func(_, total, n int) {
			if ways[given] == 0 || total < cost[given] {
				cost[given] = total
				ways[given] = n
			} else if total == cost[given] {
				ways[given] += n
			}
		})
	}
	var order []engine.Role
	for given := 0; given != all; {
		lot := lots.IntN(ways[given])
		chosen := 0
		each(given, func(role, total, n int) {
			if total == cost[given] && lot >= 0 {
				lot = lot - n
				chosen = role
			}
		})
		order = append(order, roles[chosen])
		given = given | 1<<chosen
	}
	return order
}
