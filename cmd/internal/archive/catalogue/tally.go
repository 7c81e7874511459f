package catalogue

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/induna/induna/templates"
)

// fate is how a game ended for one player or side. The higher is the better.
type fate int

const (
	lost fate = iota
	drew
	won
)

func count(o *templates.Outcomes, f fate, n int) {
	switch f {
	case won:
		o.Won += n
	case drew:
		o.Drawn += n
	case lost:
		o.Lost += n
	}
}

// tally has running totals. It has no key whose games have all been taken out again.
type tally[K comparable] map[K]templates.Outcomes

func (t tally[K]) count(key K, f fate, n int) {
	outcomes := t[key]
	count(&outcomes, f, n)
	if outcomes.Played() == 0 {
		delete(t, key)
	} else {
		t[key] = outcomes
	}
}

type line[K comparable] struct {
	key K
	templates.Outcomes
}

// top returns the first few lines by some measure, without sorting the rest. Ties go by the keys.
func (t tally[K]) top(most int, measure func(a, b templates.Outcomes) int, keys func(a, b K) int) (lines []line[K]) {
	order := func(a, b line[K]) int {
		if by := measure(a.Outcomes, b.Outcomes); by != 0 {
			return by
		}
		return keys(a.key, b.key)
	}
	for key, outcomes := range t {
		next := line[K]{key: key, Outcomes: outcomes}
		if len(lines) == most && order(next, lines[most-1]) > 0 {
			continue
		}
		i, _ := slices.BinarySearchFunc(lines, next, order)
		lines = slices.Insert(lines, i, next)
		lines = lines[:min(most, len(lines))]
	}
	return lines
}

func mostPlayed(a, b templates.Outcomes) int { return cmp.Compare(b.Played(), a.Played()) }

func mostWins(a, b templates.Outcomes) int {
	return cmp.Or(cmp.Compare(b.Won, a.Won), cmp.Compare(b.Drawn, a.Drawn))
}

var (
	accents = regexp.MustCompile(`[\p{Mn}'’]`)
	numbers = regexp.MustCompile(`[0-9]+`)
)

// sortKey puts names in the order in which a reader looks for them: Émile among the Es, and Player 2 before Player 10.
func sortKey(name string) string {
	plain := accents.ReplaceAllString(norm.NFKD.String(strings.ToLower(name)), "")
	padded := numbers.ReplaceAllStringFunc(plain, func(digits string) string { return fmt.Sprintf("%012s", digits) })
	return padded + "\x00" + name
}

// pathFor names a list by some words, which may hold anything and so are kept out of the path.
func pathFor(folder string, words ...string) string {
	return fmt.Sprintf("%s/%.8x", folder, sha256.Sum256([]byte(strings.Join(words, "\n"))))
}
