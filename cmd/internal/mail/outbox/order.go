package outbox

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/store"
)

// planned is a letter's place in the order of sending.
type planned struct {
	store.Queued
	to string
	// rank is the letter's own, or that of a more urgent one that it stands in front of.
	rank store.Rank
	// turn counts the address's letters that have just gone or go first.
	turn int
}

func planFor(q store.Queued) planned {
	return planned{Queued: q, to: strings.ToLower(q.To), rank: q.Rank}
}

// plan puts a queue in order: by rank, and then one letter for each address in
// turn. None overtakes an earlier one to the same address, so a player's newest
// letter always has the newest key.
func (l *ledger) plan(queue []store.Queued, now time.Time) []planned {
	plan := make([]planned, len(queue))
	best := map[string]store.Rank{}
	for i, q := range slices.Backward(queue) {
		letter := planFor(q)
		if behind, found := best[letter.to]; found {
			letter.rank = min(letter.rank, behind)
		}
		plan[i] = letter
		best[letter.to] = letter.rank
	}
	ahead := map[string]int{}
	for i, letter := range plan {
		plan[i].turn = ahead[letter.to] + len(since(l.each[share{to: letter.to}], now.Add(-time.Minute)))
		ahead[letter.to]++
	}
	slices.SortStableFunc(plan, func(x, y planned) int {
		return cmp.Or(cmp.Compare(x.rank, y.rank), cmp.Compare(x.turn, y.turn))
	})
	return plan
}

// leastTried moves to the front the address whose next letter has failed least, so that one address cannot fail every
// trial.
func leastTried(plan []planned, serves func(string) bool, due func(planned) bool) []planned {
	best := -1
	seen := map[string]bool{}
	for n, letter := range plan {
		eligible := !seen[letter.to] && serves(letter.to) && due(letter)
		if eligible && (best < 0 || letter.Tries < plan[best].Tries) {
			best = n
		}
		seen[letter.to] = true
	}
	if best < 0 {
		return plan
	}
	return slices.Concat(plan[best:best+1], plan[:best], plan[best+1:])
}
