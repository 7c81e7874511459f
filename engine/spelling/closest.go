package spelling

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Closest returns at most n of some choices, those most like a word first, however unlike it they are.
// One that the word starts, or that starts the word, counts as a single slip away.
func Closest(word string, choices []string, n int) []string {
	typed := Fold(word)
	slips := map[string]int{}
	for _, choice := range choices {
		want := Fold(choice)
		slips[choice] = distance([]rune(typed), []rune(want), len(typed)+len(want))
		if min(len(typed), len(want)) >= 3 && (strings.HasPrefix(want, typed) || strings.HasPrefix(typed, want)) {
			slips[choice] = min(1, slips[choice])
		}
	}
	sorted := slices.SortedFunc(maps.Keys(slips), func(a, b string) int {
		return cmp.Or(slips[a]-slips[b], strings.Compare(a, b))
	})
	return sorted[:min(n, len(sorted))]
}
