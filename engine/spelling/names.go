package spelling

import (
	"slices"
	"strings"
)

// Names finds things by name, alias or prefix, in any letter case. Things are
// numbered in the order they were added.
type Names struct {
	proper    []string
	spellings []string
	owners    []int
}

// Add lists one more thing.
func (n *Names) Add(name string, aliases ...string) {
	for _, spelling := range append([]string{name}, aliases...) {
		n.spellings = append(n.spellings, Fold(spelling))
		n.owners = append(n.owners, len(n.proper))
	}
	n.proper = append(n.proper, name)
}

// All returns every thing's proper name.
func (n *Names) All() []string { return n.proper }

// Exact returns the thing that has just this name or alias.
func (n *Names) Exact(typed string) (int, bool) {
	i := slices.Index(n.spellings, Fold(typed))
	if i < 0 {
		return 0, false
	}
	return n.owners[i], true
}

// Match returns every thing that typed could name. A whole name beats a prefix.
func (n *Names) Match(typed string) []int {
	if thing, ok := n.Exact(typed); ok {
		return []int{thing}
	}
	typed = Fold(typed)
	var things []int
	for i, spelling := range n.spellings {
		if typed != "" && strings.HasPrefix(spelling, typed) && !slices.Contains(things, n.owners[i]) {
			things = append(things, n.owners[i])
		}
	}
	return things
}

// Nearest returns the proper name that typed is most likely a slip for.
func (n *Names) Nearest(typed string) (string, bool) {
	spelling, ok := Nearest(typed, n.spellings)
	if !ok {
		return "", false
	}
	return n.proper[n.owners[slices.Index(n.spellings, spelling)]], true
}
