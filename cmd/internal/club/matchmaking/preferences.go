package matchmaking

import (
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Prefer carries out PREFER, which keeps a member's ranking of one game's roles. With no game named, it is the one with the most roles.
func Prefer(tx *clubtx.Tx, w *command.Words) error {
	about, named := tx.Catalog.TakeRules(w)
	for _, rules := range tx.Rules {
		if !named && len(rules.About().Roles) > len(about.Roles) {
			about = rules.About()
		}
	}
	me := tx.Sender.Member
	preferences := map[string]store.Ranking{}
	maps.Copy(preferences, me.Preferences)
	if w.Take("NONE", "OFF") {
		delete(preferences, about.Name)
	} else if !w.Empty() {
		ranking, err := w.Ranking(about)
		if err != nil {
			return err
		}
		preferences[about.Name] = ranking
	}
	if err := w.End(); err != nil {
		return err
	}
	note := templates.Note{Kind: templates.NotePreference, Name: about.Title}
	for _, tie := range preferences[about.Name] {
		note.Lines = append(note.Lines, spelling.List(tie, "or"))
	}
	tx.Answer(note)
	me.Preferences = preferences
	return tx.SaveMember(me)
}

// mostRanked bounds the search, which doubles with each role.
const mostRanked = 16

// chooseInTurn is for too many roles to search. Lots decide in which order the players get the best of those that are left.
func chooseInTurn(roles []engine.Role, rankings []store.Ranking, lots *rand.Rand) []engine.Role {
	order := make([]engine.Role, len(roles))
	left := slices.Clone(roles)
	players := lots.Perm(len(roles))
	// Those with no preference lose nothing by going last.
	slices.SortStableFunc(players, func(a, b int) int { return min(1, len(rankings[b])) - min(1, len(rankings[a])) })
	for _, player := range players {
		order[player] = slices.MinFunc(left, func(a, b engine.Role) int { return rankings[player].Rank(a) - rankings[player].Rank(b) })
		left = slices.DeleteFunc(left, func(role engine.Role) bool { return role == order[player] })
	}
	return order
}

// bestOrder orders some roles so that the sum of their ranks in some rankings is least. Of all such orders, each is as likely.
func bestOrder(roles []engine.Role, rankings []store.Ranking, lots *rand.Rand) []engine.Role {
	if len(roles) == len(rankings) && len(roles) > mostRanked {
		return chooseInTurn(roles, rankings, lots)
	}
	if len(roles) != len(rankings) || !slices.ContainsFunc(rankings, func(r store.Ranking) bool { return r != nil }) {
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
				lot -= n
				chosen = role
			}
		})
		order = append(order, roles[chosen])
		given |= 1 << chosen
	}
	return order
}
